"""The computer player.

`strategy` chooses among the actions, by `planning` each turn, and with `tactics` against an opponent who fights back.
`goldfish` plays it against the dummy, and measures.
"""
