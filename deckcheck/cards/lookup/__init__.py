"""From a half-remembered name to a card."""
