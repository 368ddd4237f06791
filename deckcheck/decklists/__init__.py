"""Documents: a deck with the file that it came from. Reading, writing and editing them."""
