"""Making and changing decks: new, add, remove, fix, convert, and collections."""
