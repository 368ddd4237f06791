"""Invented lists of other names, and installing them."""

import json

from support import run, write

from deckcheck.cards.store.loading import store

JAPANESE = json.dumps([{"_image": "B01-008N_SAMPLE.png", "_title": "ためしの騎士", "_name": "カイン"}])
OLDER = "Name\tSet\tImagefile\nCain, Trial Rider+\tB01\tB01-008N\nMarker\tB01\ttoken\n"
GERMAN = 'msgid "Blaze"\nmsgstr "Probefeuer"\n\nmsgid "You win."\nmsgstr "Gewonnen."\n'


def imported(game, content):
    """A real list would be refused at this size."""
    name_lists = store().game(game).name_lists
    name_lists[:] = [name_list.model_copy(update={"cards": 1}) for name_list in name_lists]
    return run("catalog", "import", game, write("list", content))
