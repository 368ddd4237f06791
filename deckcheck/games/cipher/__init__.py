"""Fire Emblem Cipher, for two players.

The `table` holds a game as plain data: the open `board`, and the hidden cards. `rules` says which `actions` are legal
and applies them, through `turns`, `battle` and the `check` between steps. Every card moves through `changes`, and
`derived` works out attack and range. `skills` compile each card's `script` and run it. None of these knows strategy.

The `pilot` chooses among the actions. In a `match`, a person plays against it or against the `dummy`. `positions` are
tables in a file.
"""
