"""An event, from what players sent to the pages that a judge, a player and the public read.

1. `sources` gives plain `entries`: a form's row, a mail, a chat's message, a file.
2. `pieces` cuts each into lists and messages, by way of `splitting` and `mentions`.
3. `owners` says whose each piece is, and `precedence` which list counts. `rulings` overrule both.
4. `judging` gives each list its report, after `amending`, and `players` each player their verdict.
5. `questions` offers rulings for what is left open. `pages`, `messages` and `writing` make the folder.
"""
