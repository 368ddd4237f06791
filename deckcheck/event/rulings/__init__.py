"""The judge's rulings: their file, and what they do to a list."""
