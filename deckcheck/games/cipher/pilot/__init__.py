"""The computer player. It has no rule for any one card. docs/goldfish.md states its policy in words.

`strategy` chooses among the actions. `planning` finds each turn's bond and plays, from the cards' `profiles` and what
it is `holding`. `attacks` weighs an attack, and `skill_worth` a skill, by the `verb_worth` of each of its steps.
`goldfish` plays the pilot against the dummy, and measures.

Every worth is in hundredths of a hit.
"""
