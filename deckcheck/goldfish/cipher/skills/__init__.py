"""Skills as data: their `kinds`, `reading` them from a card's text, and those `coded` for cards that have none."""
