"""Invented lists of other names, and installing them."""

import json
from unittest.mock import patch

from support import run, write

JAPANESE = json.dumps([{"_image": "B01-008N_SAMPLE.png", "_title": "ためしの騎士", "_name": "カイン"}])
OLDER = "Name\tSet\tImagefile\nCain, Trial Rider+\tB01\tB01-008N\nMarker\tB01\ttoken\n"
GERMAN = 'msgid "Blaze"\nmsgstr "Probefeuer"\n\nmsgid "You win."\nmsgstr "Gewonnen."\n'


def imported(game, content):
    """A real list would be refused at this size."""
    with patch("deckcheck.cards.store.install._require_whole"):
        return run("catalog", "import", game, write("list", content))
