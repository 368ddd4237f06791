"""The messages that need a translation. `python tests/helpers/messages.py` brings the catalogs up to date."""

import re
import tomllib
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from deckcheck.language import GAME_WORDS, TRANSLATED

ROOT = Path(__file__).resolve().parents[2]
SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
KEYWORDS = {"tr": None, "trn": (1, 2), "N_": None}
# Headers that Babel fills with made-up names and addresses.
PLACEHOLDERS = re.compile(
    rb'(?m)^"(Report-Msgid-Bugs-To|PO-Revision-Date|Last-Translator|Language-Team|Generated-By):.*\n'
)
# The nouns that stand in where a rule has no `what`, and the fields and values that findings and sheets show.
GAME_TERMS = """a card, all cards, cards, cost, promote, attack, support, moons, fire, earth, people, unit, color, type,
origin, character, booster, leadership, leader, Red, Blue, White, Black, Green, Purple, Yellow, Brown, Colorless"""


def phrases_of(game):
    rules = [rule for format_ in game["formats"].values() for rule in format_.get("rules", {}).values()]
    yield from (rule[key] for rule in rules for key in ("what", "advice") if key in rule)
    yield from (each["holds"] for each in game.get("name_lists", ()))
    yield from filter(None, (game["leader"]["word"], game.get("upstream", {}).get("lacks")))


def wanted():
    template = Catalog()
    for _, _, message, _, _ in extract_from_dir(ROOT / "deckcheck", SOURCES, keywords=KEYWORDS):
        if isinstance(message, str) or message[0]:
            template.add(message if isinstance(message, str) or message[1] else message[0])
    games = (tomllib.loads(path.read_text("utf-8")) for path in sorted(ROOT.glob("catalogs/*/game.toml")))
    for phrase in (*map(str.strip, GAME_TERMS.split(",")), *(each for game in games for each in phrases_of(game))):
        template.add(phrase, context=GAME_WORDS)
    return template


def path_of(language):
    return ROOT / "deckcheck" / "locales" / f"{language}.po"


def catalog_of(language):
    with path_of(language).open("rb") as source:
        return read_po(source)


def updated(language):
    catalog = catalog_of(language)
    catalog.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    return catalog


def write(language, catalog):
    out = BytesIO()
    write_po(out, catalog, width=120, ignore_obsolete=True)
    path_of(language).write_bytes(PLACEHOLDERS.sub(b"", out.getvalue()))


if __name__ == "__main__":
    for language in TRANSLATED:
        write(language, updated(language))
