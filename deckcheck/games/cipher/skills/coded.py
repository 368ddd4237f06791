"""A card's skills: from its text, or where it has none, from the facts that are shipped for it and its `emblem`."""

from __future__ import annotations

import tomllib
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from deckcheck.cards.card import SKILLS, Card
from deckcheck.cards.names import name_key
from deckcheck.files.locations import shipped
from deckcheck.games.cipher.skills.from_text import skill_in
from deckcheck.games.cipher.skills.kinds import Description, Emblem, Skill


class _Coded(NamedTuple):
    """`emblems` are what each name usually does. Those `of_a_color` ask for a unit of a colour."""

    emblems: list[Emblem]
    of_a_color: list[str]
    cards: dict[str, list[Skill]]


def lines_of(card: Card) -> list[str]:
    """Of its first text: a further one is another translation of the same skills."""
    text = str(next(iter(card.values(SKILLS) or ()), ""))
    return [line.strip() for line in text.split("\n") if line.strip()]


def skills_of(card: Card) -> list[Skill]:
    """One for each line of its text, and for each emblem that only its `emblem` names."""
    lines = lines_of(card)
    skills: list[Skill] = list(map(skill_in, lines)) if lines else list(_coded().cards.get(card.id, ()))
    if card.values(SKILLS) is None:
        skills.append("not played")
    names = card.values("emblem")
    if names is None:
        return skills
    wanted = {name_key(str(name)) for name in names}
    kept = [skill for skill in skills if not isinstance(skill, Emblem) or name_key(skill.name) in wanted]
    known = {name_key(skill.name) for skill in skills if isinstance(skill, Emblem)}
    unwritten = [key for key in sorted(wanted - known) if not any(_is_about(line, key) for line in lines)]
    return kept + [_usual_emblem(card, key) for key in unwritten]


def _is_about(line: str, emblem_key: str) -> bool:
    return emblem_key in name_key(line.partition("SUPP|")[2].partition(":")[0])


def _usual_emblem(card: Card, key: str) -> Skill:
    """Without a text to name the colour that it asks for, that is taken to be the card's own."""
    emblem = next((emblem for emblem in _coded().emblems if name_key(emblem.name) == key), None)
    if emblem and emblem.name in _coded().of_a_color:
        return replace(emblem, unit=Description(symbols=frozenset(map(str, card.values("color") or ()))))
    return emblem or "not played"


@cache
def _coded() -> _Coded:
    text = (shipped("catalogs") / "cipher" / "skills.toml").read_text("utf-8")
    return TypeAdapter(_Coded).validate_python(tomllib.loads(text))
