"""The model: cards, games and their catalogs."""
