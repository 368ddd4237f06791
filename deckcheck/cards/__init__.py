"""Cards, games and their catalogs; name lookup and the filter language."""
