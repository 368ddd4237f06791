"""A game of Cipher played by hand: the `match`, its `words`, and the `menus` of what the player can do."""
