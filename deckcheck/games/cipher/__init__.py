"""Fire Emblem Cipher, for two players.

`rules` and `battle` say what may be done and what follows, on the `state`, with the `actions`. They know no strategy.
`skills` are what is understood of the `cards`' text, and `emblems` carry out those of support cards.
The `pilot` chooses among the actions. In a `match`, a person plays against it or against the `dummy`.
"""
