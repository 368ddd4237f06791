"""Run this after changing a shipped Cipher script: it writes the index of what the cards do and whom they name."""

import json

from deckcheck.cards.card import Card
from deckcheck.games.cipher.skills.library import scripts_folder, scripts_in
from deckcheck.games.cipher.skills.roles import ROLES, facts_of

PATH = scripts_folder() / "index.json"


def index_text():
    index = {"does": {role: [] for role in ROLES}, "mentions": {}}
    for path in sorted(scripts_folder().glob("[BSP]*.txt")):
        for number in scripts_in(path):
            for field, values in facts_of(Card(number, number)).items():
                for value in values:
                    index[field].setdefault(value, []).append(number[: len("B01-001")])
    index["mentions"] = dict(sorted(index["mentions"].items()))
    joined = {
        field: {value: " ".join(dict.fromkeys(ids)) for value, ids in values.items()} for field, values in index.items()
    }
    return json.dumps(joined, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PATH.write_text(index_text(), encoding="utf-8")
