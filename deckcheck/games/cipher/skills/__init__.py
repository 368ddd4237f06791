"""Skills as data: their `kinds`, those read `from_text`, and those `coded` for cards that have none."""
