"""An event, from what players sent to the pages that a judge, a player and the public read.

1. `sources` gives plain `entries`: a form's row, a mail, a chat's message, a file.
2. `cutting` makes `pieces` of each: lists and messages.
3. The `event_judge` has `filing` put them under their `owners`, and the `player_judge` makes up each of the `players`:
   `judging` gives a list its report, `precedence` says which counts, and `mentions` whether a message may change it.
   `rulings` overrule them all.
4. `questions` offers rulings for what is left open. `writing` puts the `pages` and `messages` into the folder.
"""
