"""Reading a list as people write it: tokens, then a grammar, then context, then sections and totals.

1. `tokenizing` cuts one of the `lines` into `tokens`, by way of `scanning`, `phrases` and `numbers`.
2. `grammar` says what a line can be, and `parser` finds its parses. `candidates` gives each its meaning.
3. `filters` remove the candidates that the list's `context` and `layout` speak against.
4. `sections` applies headings to their cards, `doubts` adds what the unexplained words may do, and `totals` weighs it.

The words of lists are in `words/`, a file a language, and in each game's `[words]`.
"""
