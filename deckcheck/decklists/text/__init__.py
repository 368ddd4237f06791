"""Reading a list as people write it: tokens, then a grammar, then context, then sections and totals.

1. `tokenizing` cuts a line into `tokens`, by way of `scanning`, `phrases`, `numbers`, `gaps` and `agreement`.
2. `grammar` says what a line can be, and `parser` finds its parses. `candidates` gives each its meaning.
3. `filters` remove the candidates that the list's `context` speaks against.
4. `sections` and `zones` apply headings to their cards, `doubts` adds the remote readings, and `totals` weighs them.

The words of lists are in `words/`, a file a language, and in each game's `[words]`.
"""
