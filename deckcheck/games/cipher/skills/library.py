"""Finding a card's script: its own, the one that is shipped for it, or the emblems that it names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckcheck.cards.card import GIVEN, SCRIPT, SKILLS, Card
from deckcheck.cards.names import name_key
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError
from deckcheck.files.locations import shipped
from deckcheck.files.toml import TomlFile
from deckcheck.games.cipher.script import Skill
from deckcheck.games.cipher.skills.compiler import compiled
from deckcheck.games.cipher.skills.expressions import looked_up
from deckcheck.phrases import quoted

# A line of a card's text that has no script.
NOT_PLAYED = ""
_EMBLEM = re.compile(r"emblem +(?P<name>\w+) *(?P<filler>.*)")
# These emblems ask for a unit, and the others that ask for anything for a colour.
_OF_A_UNIT = ("Mirage", "Sibling")
_NUMBER, _NUMBER_LENGTH = re.compile(r"[BSP]\d\d-\d{3}"), len("B01-001")


class ScriptLine(NamedTuple):
    """`number` is its line in the file at `path`. A user's own script has neither until it fails."""

    text: str
    path: Path | None = None
    number: int = 0


@cache
def scripts_folder() -> Path:
    return shipped("catalogs") / "cipher" / "scripts"


@cache
def scripts_in(path: Path) -> dict[str, list[ScriptLine]]:
    """The lines that are set in below each heading. A ? stands for one that is not played."""
    scripts: dict[str, list[ScriptLine]] = {}
    lines: list[ScriptLine] = []
    for number, text in enumerate(path.read_text("utf-8").splitlines() if path.exists() else (), 1):
        if text.startswith(" "):
            lines.append(ScriptLine(NOT_PLAYED if text.strip() == "?" else text.strip(), path, number))
        elif text and not text.startswith("#"):
            lines = scripts[text] = []
    return scripts


def _emblems() -> dict[str, list[ScriptLine]]:
    return scripts_in(scripts_folder() / "emblems.txt")


def text_of(card: Card, code: str = "") -> list[str]:
    """The lines of its text. Where its printings differ in colour, they do in text, and `code` says which is meant."""
    texts, colors = card.values(SKILLS) or ("",), card.values("color") or ()
    printed = next((each.values("color") for each in card.printings if each.code.startswith(code or "?")), ())
    text = texts[colors.index(printed[0])] if printed and len(texts) == len(colors) else texts[0]
    return [line.strip() for line in str(text).split("\n") if line.strip()]


def script_of(card: Card, code: str = "") -> list[ScriptLine]:
    """A line for each line of its text. `code` is the printing that a list names."""
    if own := card.values(SCRIPT):
        return [ScriptLine(line.strip()) for line in str(own[0]).split("\n") if line.strip()]
    # A few cards differ from printing to printing, and have a script for each.
    for key in (code, code[: _NUMBER_LENGTH + 1], code[:_NUMBER_LENGTH], card.id):
        if _NUMBER.match(key) and (script := scripts_in(scripts_folder() / f"{key[:3]}.txt").get(key)) is not None:
            return script
    emblems = [ScriptLine(_named_emblem(card, str(name))) for name in card.values("emblem") or ()]
    return [ScriptLine(NOT_PLAYED)] * (len(text_of(card)) - len(emblems)) + emblems


def _named_emblem(card: Card, written: str) -> str:
    """If it asks for a colour, a user's card is taken to mean its own. Of a printed card that is not known."""
    name = next((name for name in _emblems() if name_key(name) == name_key(written)), None)
    if not name or "$" not in _emblems()[name][0].text:
        return f"emblem {name}" if name else NOT_PLAYED
    colors = [str(color).replace("Colorless", "colorless") for color in card.values("color") or ()]
    is_known = card.values(GIVEN) and colors and name not in _OF_A_UNIT
    return f"emblem {name} {' or '.join(colors)}" if is_known else NOT_PLAYED


def has_only_words(card: Card) -> bool:
    """Whether a user gave their card a text, and nothing that says what it does."""
    given = card.values(GIVEN) or ()
    if not given or not text_of(card) or card.values(SCRIPT) or ("emblem" in given and card.values("emblem")):
        return False
    return not any(line.path for line in script_of(card))


def written_out(text: str) -> str:
    """The line, with an emblem's script in place of its name."""
    if not (emblem := _EMBLEM.fullmatch(text)):
        return text
    name, [definition] = emblem["name"], looked_up(emblem["name"], _emblems(), "emblem")
    if ("$" in definition.text) != bool(emblem["filler"]):
        needs = "needs a colour or a name after it" if "$" in definition.text else "takes nothing after it"
        raise DeckcheckError(f"the emblem {quoted(name)} {needs}")
    return f"#{name} {definition.text.replace('$', emblem['filler'])}"


def skills_in(text: str, line: int) -> Sequence[Skill]:
    """The skills of one line of a script."""
    emblem = _EMBLEM.fullmatch(text)
    return () if text == NOT_PLAYED else compiled(written_out(text), line, emblem["name"] if emblem else "")


def checked_script(card: Card, code: str = "") -> tuple[str, ...]:
    """Its script, which is sure to compile."""
    script = script_of(card, code)
    for number, line in enumerate(script, 1):
        try:
            skills_in(line.text, number)
        except DeckcheckError as error:
            path, at = (line.path, line.number) if line.path else _among_own_cards(card, line.text)
            raise DeckcheckError(f"the script of {quoted(card.name)}: {error.cause}", path, at) from None
    return tuple(line.text for line in script)


def _among_own_cards(card: Card, text: str) -> tuple[Path, int]:
    path = store().own_cards_path("cipher")
    file = TomlFile.read(path, megabytes=50)
    scripts = [(each.get(SCRIPT),) for each in file.data.get("cards", ())]
    index = scripts.index(script) if (script := card.values(SCRIPT)) in scripts else 0
    first = file.line_of("cards", index, SCRIPT)
    later = enumerate(file.text.split("\n")[first - 1 :], first)
    return path, next((number for number, line in later if text in line.replace('\\"', '"')), first)
