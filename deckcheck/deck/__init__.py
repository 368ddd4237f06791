"""The plain deck, apart from any file: its cards, its leader, its hash."""
