"""An event, from what players sent to the pages that a judge, a player and the public read.

1. `sources` opens the files, and cuts each entry into pieces: lists and messages.
2. `rulings` holds the judge's answers, and applies them to a list.
3. `players` says whose each piece is and which list counts. It settles only what is plain; the rest are doubts.
4. `judge_event` runs those steps, and `player_questions` and `list_questions` offer rulings for the doubts.
5. `output` writes the folder.
"""
