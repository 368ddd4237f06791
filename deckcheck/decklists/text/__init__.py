"""Reading a list as people write it, in four steps.

1. `spans` splits a line into spans, each claimed as something or left over.
2. `readings` lists what the line could be by itself: `items` its cards, `headings` a heading or a total.
3. `choice` chooses by one ordered table of named rules, from the line's `surroundings`.
4. `sections` and `totals` weigh the list as a whole, and keep the readings that lost narrowly.

The words of lists are in `words/`, a file a language, and in each game's `[words]`.
"""
