"""An attack's exact chance. Each pair of cards that may be flipped is played through the battle, on a copy.

All that is optional is declined, and so is an evade.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from deckcheck.games.cipher import battle
from deckcheck.games.cipher.cards import Face, PlayCard
from deckcheck.games.cipher.changes import lay_out, move_card
from deckcheck.games.cipher.derived import has, survives_the_hit
from deckcheck.games.cipher.fighting import make_critical
from deckcheck.games.cipher.rules import proceed
from deckcheck.games.cipher.table import Table

_BLANKS = [PlayCard(Face(), owner) for owner in (0, 1)]
# Cards that stand for others like them, with the number that each stands for.
_Flips = Counter[PlayCard]


class Totals(NamedTuple):
    """The attacker's and the defender's. Unless it `can_hit`, a skill saves the defender whatever they are."""

    total: int
    against: int
    can_hit: bool

    @property
    def is_a_hit(self) -> bool:
        return self.can_hit and self.total >= self.against


class Outcome(NamedTuple):
    """How a battle ends without a critical hit, and with one. They are the same if a skill forbids that."""

    plain: Totals
    critical: Totals


class AttackChance(NamedTuple):
    """The chance of each outcome."""

    outcomes: dict[Outcome, Fraction]

    @property
    def plain(self) -> Fraction:
        return sum((share for (plain, _), share in self.outcomes.items() if plain.is_a_hit), Fraction(0))

    @property
    def critical(self) -> Fraction:
        """Of a hit, if a critical hit is made wherever it is needed."""
        hits = (share for (plain, critical), share in self.outcomes.items() if plain.is_a_hit or critical.is_a_hit)
        return sum(hits, Fraction(0))

    def totals(self, *, of_the_defender: bool = False) -> dict[int, Fraction]:
        """The chance of each total, the lowest first."""
        shares: dict[int, Fraction] = {}
        for (plain, _), share in self.outcomes.items():
            total = plain.against if of_the_defender else plain.total
            shares[total] = shares.get(total, 0) + share
        return dict(sorted(shares.items()))


def attack_chance(table: Table, unit: PlayCard, target: PlayCard) -> AttackChance:
    """For all that the attacking player has seen."""
    declared = after_declaring(table, unit, target)
    flips, foes_flips = (_possible_flips(table, declared, unit.owner, each.owner) for each in (unit, target))
    return chance_with_flips(declared, flips, foes_flips)


def after_declaring(table: Table, unit: PlayCard, target: PlayCard) -> Table:
    """A copy of the table, on which that attack stands just before the flips."""
    declared = table.copy(with_log=False)
    battle.declare(declared, unit, target)
    declared.agenda.clear()
    _play_on(declared)
    return declared


def chance_with_flips(declared: Table, flips: Sequence[PlayCard], foes_flips: Sequence[PlayCard]) -> AttackChance:
    """Each side's cards are all equally likely to be flipped."""
    assert declared.board.battle
    own = declared.board.battle.attacker.owner
    ours, theirs = _kinds_of(declared, flips or [_BLANKS[own]]), _kinds_of(declared, foes_flips or [_BLANKS[1 - own]])
    outcomes: dict[Outcome, Fraction] = {}
    for flip, foes_flip in product(ours, theirs):
        for (top, share), (foes_top, foes_share) in product(
            _tops(ours, flip, foes_flip), _tops(theirs, foes_flip, flip)
        ):
            outcome = _outcome(declared, top, foes_top)
            outcomes[outcome] = outcomes.get(outcome, 0) + share * foes_share
    return AttackChance(outcomes)


def _possible_flips(table: Table, declared: Table, viewer: int, player: int) -> Sequence[PlayCard]:
    """The cards that are equally likely to be on top of that player's pile, once the attack is declared."""
    if table.dummy and table.board.fields[player].is_dummy:
        return table.dummy.supports
    top = declared.zones[player]["pile"][:1]
    if top and table.is_seen(top[0], viewer) and declared.is_seen(top[0], viewer):
        return top
    # A pile that was made of the retreat holds only cards that both players saw there.
    zones = ("pile",) if player in table.reshuffled else ("pile", "hand", "orbs")
    return [card for zone in zones for card in table.zones[player][zone] if not table.is_seen(card, viewer)]


def _kinds_of(declared: Table, cards: Sequence[PlayCard]) -> _Flips:
    """Cards are of one kind if they have the same support and support skills, and do the same against a blank."""
    assert declared.board.battle
    other_role = "defending" if cards[0].owner == declared.board.battle.attacker.owner else "attacking"
    copies, kinds = Counter(card.face for card in cards), Counter[PlayCard]()
    first_of_its_kind: dict[object, PlayCard] = {}
    for card in {card.face: card for card in cards}.values():
        skills = tuple(skill.text for skill in card.support_skills if skill.role != other_role)
        kind = (card.face.support, skills, _outcome(declared, [card], [_BLANKS[1 - card.owner]]))
        kinds[first_of_its_kind.setdefault(kind, card)] += copies[card.face]
    return kinds


def _tops(kinds: _Flips, flip: PlayCard, others_flip: PlayCard) -> Iterator[tuple[list[PlayCard], Fraction]]:
    """The top of a pile that begins with the flip, and its chance. The other flip may copy the next card's support."""
    share = Fraction(kinds[flip], kinds.total())
    rest = kinds - Counter([flip])
    if rest and any({"foe.top", "support_is"} <= skill.words for skill in others_flip.support_skills):
        for card, copies in rest.items():
            yield [flip, PlayCard(card.face, card.owner)], share * Fraction(copies, rest.total())
    else:
        yield [flip], share


def _outcome(declared: Table, *tops: Sequence[PlayCard]) -> Outcome:
    trial = declared.copy(with_log=False, with_luck=False)
    for top in tops:
        for card in reversed(top):
            _put_on_top(trial, card)
    trial.agenda += reversed(battle.STEPS_BEFORE_A_CRITICAL_HIT)
    _play_on(trial)
    return _with_and_without_a_critical_hit(trial)


def outcome_as_it_stands(table: Table) -> Outcome:
    """Of the battle that is being fought, if nothing else were to happen in it."""
    trial = table.copy(with_log=False)
    trial.agenda.clear()
    trial.waiting.clear()
    trial.question = None
    return _with_and_without_a_critical_hit(trial)


def _with_and_without_a_critical_hit(trial: Table) -> Outcome:
    plain = _totals(trial)
    fought = trial.board.battle
    assert fought
    if fought.is_broken_off or fought.is_critical or has(trial.board, "no_critical", fought.attacker):
        return Outcome(plain, plain)
    make_critical(trial)
    _play_on(trial)
    return Outcome(plain, _totals(trial))


def _totals(table: Table) -> Totals:
    board, fought = table.board, table.board.battle
    assert fought
    is_saved = survives_the_hit(board, fought.defender, fought.attacker, is_critical=fought.is_critical)
    return Totals(*battle.totals(board, fought), not (fought.is_broken_off or is_saved))


def _play_on(table: Table) -> None:
    proceed(table)
    while table.question and not table.is_over:
        table.answer(None if table.question.may_pass else 0)
        proceed(table)


def _put_on_top(table: Table, card: PlayCard) -> None:
    """It changes places with the pile's last card, so that no other zone changes its size."""
    if table.dummy and table.board.fields[card.owner].is_dummy:
        table.dummy = table.dummy._replace(supports=[card])
        return
    if card not in table.zone_of:
        lay_out(table, [card], card.owner, "pile")
    pile, zone = table.zones[card.owner]["pile"], table.zone_of[card]
    move_card(table, card, "pile", on_top=True)
    if zone != "pile" and len(pile) > 1:
        move_card(table, pile[-1], zone)
