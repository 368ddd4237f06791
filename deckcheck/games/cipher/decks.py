"""From the catalog's cards to those that are played with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.names import name_key
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.games.cipher.cards import NEVER, Face, PlayCard
from deckcheck.games.cipher.rules import Player
from deckcheck.games.cipher.skills.library import NOT_PLAYED, checked_script, has_only_words, script_of, skills_in
from deckcheck.odds.pile import Pile
from deckcheck.phrases import listing, quoted
from deckcheck.simulation.pilot import SkillsPlayed, require_facts

NEEDED_FIELDS = ("unit", "cost", "promote", "color", "attack", "support", "range")


class DeckList(NamedTuple):
    """Plain facts, whose scripts are not yet compiled. `cards` are the pile's, in the order of its rows."""

    main: Face
    cards: list[Face]
    skills: SkillsPlayed

    def player(self, owner: int) -> Player:
        """A copy of each card, with its skills."""
        faces = {face: with_skills(face) for face in dict.fromkeys([self.main, *self.cards])}
        return Player(PlayCard(faces[self.main], owner), [PlayCard(faces[face], owner) for face in self.cards])


def deck_list(pile: Pile, *, has_skills: bool = True, by_hand: bool = False) -> DeckList:
    """In a game `by_hand`, a text that has no script is the player's to carry out."""
    if not pile.leader:
        raise DeckcheckError("the pilot needs a Main Character; name one with --leader")
    different = pile.different_cards
    require_facts(pile, different, NEEDED_FIELDS)
    if has_skills and not by_hand:
        require_scripts(different, "; or leave all skills out, with --skills none")
    made: dict[object, Face] = {}

    def made_of(card: Card, code: str) -> Face:
        face = face_of(card, code, has_skills=has_skills)
        return made.setdefault((face.id, face.colors, face.script), face)

    cards = [face for row in pile.rows for face in [made_of(row.card, row.code)] * row.copies]
    return DeckList(made_of(pile.leader, ""), cards, _skills_played(different, has_skills))


def is_playable(card: Card) -> bool:
    """Whether its facts are known, and every line of its text is played."""
    is_known = all(card.values(field) is not None for field in NEEDED_FIELDS)
    return is_known and all(line.text != NOT_PLAYED for line in script_of(card))


def require_scripts(cards: Sequence[Card], other_way: str = "") -> None:
    if unknown := [quoted(card.name) for card in cards if has_only_words(card)]:
        raise UnknownFactsError(
            f"what the text of {listing(unknown)} does is unknown. Give each a `script` in your cards.toml{other_way}."
        )


def face_of(card: Card, code: str = "", *, has_skills: bool = True) -> Face:
    """`code` is the printing that the list names: a few cards were printed in two colours, one to a printing."""
    printed = [printing for printing in card.printings if "color" in printing.facts and printing.code.startswith(code)]
    colors = frozenset(map(str, printed[0].values("color") if printed else card.values("color") or ())) - {"Colorless"}
    names = [name_key(str(name)) for name in card.values("unit") or ()] or [card.id]
    return Face(
        id=card.id,
        code=code,
        title=card.name,
        name=names[0],
        names=frozenset(names),
        colors=colors,
        symbols=colors | {str(symbol).title() for symbol in card.values("type") or ()},
        cost=_cost(card, "cost"),
        promote=_cost(card, "promote"),
        attack=card.number("attack"),
        support=card.number("support"),
        range=frozenset(distance for distance in card.values("range") or () if isinstance(distance, int)),
        can_be_bonded=not card.has("trait", "unbondable"),
        takes_support_of_its_name=card.has("trait", "self-support"),
        script=checked_script(card, code) if has_skills else (),
    )


def with_skills(face: Face) -> Face:
    skills = [skill for number, line in enumerate(face.script, 1) for skill in skills_in(line, number)]
    return replace(face, skills=tuple(skills))


def _cost(card: Card, field: str) -> int:
    return next((value for value in card.values(field) or () if isinstance(value, int)), NEVER)


def _skills_played(cards: Sequence[Card], has_skills: bool) -> SkillsPlayed:
    lines, not_played = 0, {}
    for card in cards:
        script = script_of(card)
        lines += len(script)
        if numbers := [number for number, line in enumerate(script, 1) if line.text == NOT_PLAYED or not has_skills]:
            not_played[card.name] = numbers
    return SkillsPlayed(lines - sum(map(len, not_played.values())), lines, not_played, is_off=not has_skills)
