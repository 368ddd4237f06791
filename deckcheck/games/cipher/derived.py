"""A card's attack, range and the like as they are now: what is printed, with the modifiers that apply to it."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.games.cipher.board import BACK, FRONT, NOTHING_HIDDEN, Board, Scope
from deckcheck.games.cipher.cards import NEVER, Effect, PlayCard
from deckcheck.games.cipher.script import Grant, Skill

# The script that asks, if one does.
Outer = Scope | None
_LOSING = {"symbol": "no_symbol", "range": "no_range"}


def grants_on(
    board: Board, kind: str, card: PlayCard, against: PlayCard | None = None, outer: Outer = None
) -> Sequence[Grant]:
    """The card's modifiers of this kind that apply now, the latest last."""
    effects = board.in_force.get(kind, ())
    if card.innate:
        effects = card.innate.get(kind, ()) + effects
    grants = []
    for effect in effects:
        grant = effect.grant
        if not grant.targets and effect.card is not card:
            continue
        if not (
            grant.test or grant.targets or grant.only or grant.per or grant.values_from or "barred" in board.in_force
        ):
            grants.append(grant)
            continue
        hidden, being_worked_out = (outer.hidden, outer.outer) if outer else (NOTHING_HIDDEN, ())
        if effect not in being_worked_out:
            scope = Scope(board, effect.card, effect.names, hidden, (*being_worked_out, effect), (card,))
            if _applies(effect, scope, card, against):
                grants.append(grant.counted(scope))
    return grants


def _applies(effect: Effect, scope: Scope, card: PlayCard, against: PlayCard | None) -> bool:
    grant = effect.grant
    if grant.test and not grant.test(scope):
        return False
    if grant.targets and card not in grant.targets(scope):
        return False
    if effect.skill.kind == "constant" and grants_for(scope.board, "barred", effect.card, effect.skill, scope):
        return False
    return not (grant.only and against) or bool(grant.only(scope, against))


def has(board: Board, kind: str, card: PlayCard, against: PlayCard | None = None, outer: Outer = None) -> bool:
    return (kind in board.in_force or kind in card.innate) and bool(grants_on(board, kind, card, against, outer))


def grants_for(board: Board, kind: str, card: PlayCard, skill: Skill, outer: Outer = None) -> Sequence[Grant]:
    """Those that name one of the skill's tags."""
    if kind not in board.in_force:
        return ()
    return [grant for grant in grants_on(board, kind, card, None, outer) if not skill.tags.isdisjoint(grant.values)]


def is_used_up(board: Board, card: PlayCard, skill: Skill) -> bool:
    return skill.is_once and (card, skill) in board.used and not grants_for(board, "unlimited", card, skill)


def attack_of(board: Board, unit: PlayCard, outer: Outer = None) -> int:
    """Without its support."""
    attack = unit.face.attack
    for grant in grants_on(board, "attack", unit, None, outer):
        attack += grant.amount
    return attack if attack > 0 else 0


def support_of(board: Board, card: PlayCard, outer: Outer = None) -> int:
    return _figure(board, card, card.face.support, "support_is", "support", outer)


def cost_of(board: Board, card: PlayCard, outer: Outer = None) -> int:
    return _figure(board, card, card.face.cost, "cost_is", "cost", outer)


def promotion_cost_of(board: Board, card: PlayCard, outer: Outer = None) -> int:
    return _figure(board, card, card.face.promote, "promote_is", "promote", outer)


def _figure(board: Board, card: PlayCard, printed: int, setting: str, adding: str, outer: Outer) -> int:
    """The last modifier that sets the figure counts, and the others add to it."""
    if not (card.innate or setting in board.in_force or adding in board.in_force):
        return printed
    figure = [printed, *(grant.amount for grant in grants_on(board, setting, card, None, outer))][-1]
    if figure == NEVER:
        return NEVER
    change = sum(grant.amount for grant in grants_on(board, adding, card, None, outer))
    floors = [min(grant.amount, figure) for grant in grants_on(board, f"{adding}_floor", card, None, outer)]
    return max(figure + change, 0, *floors)


def symbols_of(board: Board, card: PlayCard, outer: Outer = None) -> frozenset[int | str]:
    """Its colours, weapons and types."""
    return _with_gains(board, "symbol", card, card.face.symbols, outer)


def range_of(board: Board, unit: PlayCard) -> frozenset[int | str]:
    return _with_gains(board, "range", unit, unit.face.range, None)


def _with_gains(
    board: Board, kind: str, card: PlayCard, printed: frozenset[int | str], outer: Outer
) -> frozenset[int | str]:
    """What is printed or gained, and not lost."""
    losing = _LOSING[kind]
    if kind not in board.in_force and losing not in board.in_force and not card.innate:
        return printed
    gains, losses = ([grant.values for grant in grants_on(board, each, card, None, outer)] for each in (kind, losing))
    return printed.union(*gains).difference(*losses)


def orbs_broken_by(board: Board, unit: PlayCard) -> int:
    orbs = highest(board, "orbs", unit, usual=1)
    if "more_orbs" in board.in_force:
        orbs += sum(grant.amount for grant in grants_on(board, "more_orbs", unit))
    return orbs


def highest(board: Board, kind: str, card: PlayCard, usual: int) -> int:
    """For a figure such as the orbs that a hit breaks."""
    if kind not in board.in_force:
        return usual
    return max([grant.amount for grant in grants_on(board, kind, card)], default=usual)


def is_class_changed(board: Board, unit: PlayCard, outer: Outer = None) -> bool:
    if not board.under.get(unit):
        return False
    return unit.face.promote != NEVER or promotion_cost_of(board, unit, outer) != NEVER


def is_name_taken(board: Board, card: PlayCard, going_on: PlayCard | None = None) -> bool:
    """Whether another unit's name keeps the card out of play."""
    others = [unit for unit in board.fields[card.owner].namesakes(card) if unit is not going_on]
    return bool(others) and not has(board, "many_of_name", card)


def lines_open_to(board: Board, card: PlayCard) -> list[int]:
    """Those to which no skill forbids deploying it."""
    if has(board, "no_deploy", card):
        return []
    return [line for line, kind in ((FRONT, "no_deploy_front"), (BACK, "no_deploy_back")) if not has(board, kind, card)]


def belongs_on(board: Board, card: PlayCard, unit: PlayCard) -> bool:
    return card.shares_a_name(unit) or has(board, "covers", card, unit)


def is_kept_from_covering(board: Board, card: PlayCard, unit: PlayCard) -> bool:
    """Whether a skill forbids that level-up."""
    return has(board, "no_level_up", unit, card) or has(board, "no_covering", card, unit)


def survives_the_hit(board: Board, defender: PlayCard, attacker: PlayCard, *, is_critical: bool) -> bool:
    if is_critical and has(board, "survives_critical", defender, attacker):
        return True
    return has(board, "survives_attack", defender, attacker)


def distance(board: Board, unit: PlayCard, target: PlayCard) -> int:
    """Front to front is 1, and each back line adds 1."""
    return 1 + (unit in board.back) + (target in board.back)


def reaches(board: Board, unit: PlayCard, target: PlayCard) -> bool:
    return distance(board, unit, target) in range_of(board, unit) or has(board, "reach", unit, target)


def is_barred_from(board: Board, unit: PlayCard, target: PlayCard) -> bool:
    """Whether a skill forbids the attack."""
    if "no_attack" not in board.in_force and "shield" not in board.in_force:
        return False
    return has(board, "no_attack", unit, target) or has(board, "shield", target, unit)


def can_evade(board: Board, defender: PlayCard, attacker: PlayCard) -> bool:
    return not (has(board, "no_evade", defender, attacker) or has(board, "unevadable", attacker, defender))


def battle_total(board: Board, fighter: PlayCard) -> int:
    """Its attack with its support, before any critical hit."""
    total = attack_of(board, fighter)
    for card in board.fields[fighter.owner].support:
        total += support_of(board, card)
    return total
