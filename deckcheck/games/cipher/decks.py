"""A deck made ready for the rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.cards import NEEDED_FIELDS, PlayCard, play_card
from deckcheck.games.cipher.skills.coded import lines_of, skills_of
from deckcheck.games.cipher.skills.from_text import skill_in
from deckcheck.odds.pile import Pile
from deckcheck.simulation.pilot import SkillsPlayed, require_facts


class PlayDeck(NamedTuple):
    """`cards` are the pile's, in the order of its rows."""

    main_character: PlayCard
    cards: list[PlayCard]
    skills: SkillsPlayed


def play_deck(pile: Pile, with_skills: bool) -> PlayDeck:
    if not pile.leader:
        raise DeckcheckError("the pilot needs a Main Character; name one with --leader")
    different = pile.different_cards
    require_facts(pile, different, NEEDED_FIELDS)
    made: dict[tuple[str, frozenset[str]], PlayCard] = {}

    def made_of(card: Card, code: str) -> PlayCard:
        new = play_card(card, code, skills_of(card) if with_skills else ())
        return made.setdefault((new.id, new.colors), new)

    cards = [card for row in pile.rows for card in [made_of(row.card, row.code)] * row.copies]
    return PlayDeck(made_of(pile.leader, ""), cards, _skills_played(different, with_skills))


def _skills_played(cards: Sequence[Card], with_skills: bool) -> SkillsPlayed:
    played = lines = 0
    not_played = {}
    for card in cards:
        skills = skills_of(card)
        understood = len(skills) - skills.count("not played") if with_skills else 0
        played, lines = played + understood, lines + len(skills)
        if understood < len(skills):
            not_played[card.name] = [
                line for line in lines_of(card) if not with_skills or skill_in(line) == "not played"
            ]
    return SkillsPlayed(played, lines, not_played)
