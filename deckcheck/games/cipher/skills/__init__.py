"""The script language of skills, which docs/scripts.md describes.

`library` finds a card's script, and `compiler` and `expressions` turn it into steps, by `grammar.lark`. `running`
carries those out. The language's words are in `selectors`, `verbs`, `modifiers` and `events`.
"""
