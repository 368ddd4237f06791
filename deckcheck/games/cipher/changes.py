"""The things that can happen to cards. Each raises its event, and every change of zone goes through `move_card`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.games.cipher.board import BACK, OPEN_ZONES, Board, Happening
from deckcheck.games.cipher.cards import HIDDEN_ZONES, Effect, PlayCard
from deckcheck.games.cipher.derived import grants_for, has, is_used_up
from deckcheck.games.cipher.script import Cause, Names, Run, Skill
from deckcheck.games.cipher.table import Table

NO_CAUSE, BY_PLAY = Cause(), Cause(("play",))
_FROM = {zone: f"from_{zone}" for zone in (*OPEN_ZONES, *HIDDEN_ZONES)} | {
    "flipped": "from_bonds",
    "open_orbs": "from_orbs",
}
_IN_PLAY, _FACE_DOWN = {"units", "stacked"}, {"pile", "orbs"}
# The events that a script may ask about for the rest of their turn.
REMEMBERED = {"deployed", "levelled", "class_changed", "grown", "uses", "destroys", "destroyed", "loses_orb"}


def raise_event(table: Table, event: str, *cards: PlayCard | None, cause: Cause = NO_CAUSE) -> None:
    """Set off the triggers that fit. They wait for the next check."""
    board = table.board
    if event in REMEMBERED and cards[0]:
        board.history += (Happening(event, cards[0], cause),)
    effects = board.in_force.get(event, ())
    if event in table.hand_triggers:
        effects += tuple(effect for effect in table.hand_triggers[event] if table.zone_of.get(effect.card) == "hand")
    for effect in effects:
        names = _names_in_event(table, effect, cards)
        if names is None or not _has_its_cause(table, effect, names, cause):
            continue
        if is_ready(table, effect.card, effect.skill, names):
            table.waiting.append((table.resolved, Run(effect.card, effect.skill, names, effect.skill.steps)))
            table.needs_check = True


def _has_its_cause(table: Table, effect: Effect, names: Names, cause: Cause) -> bool:
    trigger, source = effect.trigger, cause.source
    if trigger.causes or trigger.ruled_out:
        whose = ["mine" if source.owner == effect.card.owner else "theirs"] if source else []
        words = {*cause.words, *whose}
        if not trigger.causes <= words or trigger.ruled_out & words:
            return False
    return not trigger.source or source in trigger.source(table.scope(effect.card, names))


def _names_in_event(table: Table, effect: Effect, cards: Sequence[PlayCard | None]) -> Names | None:
    """The names with those that the trigger gives to the event's cards, or None if these do not fit it."""
    card, names = effect.card, effect.names
    for pattern, found in zip(effect.trigger.patterns, cards, strict=False):
        if not found or found not in pattern.cards(table.scope(card, names)):
            return None
        if pattern.name:
            names = {**names, pattern.name: (found,)}
    return names


def is_ready(table: Table, card: PlayCard, skill: Skill, names: Names) -> bool:
    """Whether its condition holds, and it is neither barred nor used up for this turn."""
    if is_used_up(table.board, card, skill) or grants_for(table.board, "barred", card, skill):
        return False
    return not skill.test or bool(skill.test(table.scope(card, names)))


def lay_out(table: Table, cards: Sequence[PlayCard], owner: int, zone: str) -> None:
    """Put cards on the table before the game. Nothing follows from it."""
    field = table.board.fields[owner]
    table.zones[owner][zone] += cards
    table.zone_of.update(dict.fromkeys(cards, zone))
    if zone in HIDDEN_ZONES:
        field.counts[zone] += len(cards)
        return
    for card in cards:
        table.board.put_in_force(card.standing.get(zone, ()))
    if zone == "bonds":
        field.colors = _colors_of(field.bonds)


def move_card(table: Table, card: PlayCard, zone: str, *, on_top: bool = False, cause: Cause = NO_CAUSE) -> None:
    """Move it to one of its owner's zones. A unit takes the cards below it along."""
    board, source = table.board, table.zone_of[card]
    field, zones = board.fields[card.owner], table.zones[card.owner]
    below = _leave_play(table, card, source) if source in _IN_PLAY else ()
    if zone in _FACE_DOWN or table.seen[0] or table.seen[1]:
        _follow_with_eyes(table, card, zone)

    zones[source].remove(card)
    if on_top:
        zones[zone].insert(0, card)
    else:
        zones[zone].append(card)
    table.zone_of[card] = zone
    if source in field.counts:
        field.counts[source] -= 1
    if zone in field.counts:
        field.counts[zone] += 1
    if zone == "bonds":
        field.colors |= card.face.colors
    elif source == "bonds":
        field.colors = _colors_of(field.bonds)

    if source in card.standing or zone in card.standing or board.timed:
        _exchange_effects(board, card, source, zone)
    # To turn a bond or an orb over is not to place it.
    if ("placed" in board.in_force or table.hand_triggers) and _FROM[source] != _FROM[zone]:
        raise_event(table, "placed", card, cause=_from(source, cause))
    for other in below:
        move_card(table, other, zone, on_top=on_top, cause=cause)
    if not zones["pile"] and not field.is_dummy:
        refill_pile(table, card.owner)


def _from(zone: str, cause: Cause) -> Cause:
    return Cause((*cause.words, _FROM[zone]), cause.source)


def _exchange_effects(board: Board, card: PlayCard, source: str, zone: str) -> None:
    """Those that the card had in its old zone end, and those of its new zone begin."""
    if source in card.standing:
        board.end(card.standing[source])
    for effect in board.timed:
        if effect.card is card and effect.term and not effect.term.outlives_its_card:
            board.end([effect])
    if zone in card.standing:
        board.put_in_force(card.standing[zone])


def _colors_of(bonds: Sequence[PlayCard]) -> frozenset[str]:
    return frozenset().union(*[bond.face.colors for bond in bonds])


def _leave_play(table: Table, unit: PlayCard, zone: str) -> Sequence[PlayCard]:
    """Forget all about the unit, or the card of a stack. Returns the cards that were below it."""
    board = table.board
    if zone == "stacked":
        board.under = {top: tuple(card for card in cards if card is not unit) for top, cards in board.under.items()}
        return ()
    if board.battle and unit in (board.battle.attacker, board.battle.defender):
        board.battle.is_broken_off = True
    for marked in (board.back, board.tapped, board.attacked, board.moved):
        marked.discard(unit)
    board.used.difference_update([(unit, skill) for skill in unit.face.skills])
    table.doomed.pop(unit, None)
    table.needs_check = True
    return board.under.pop(unit, ())


def _follow_with_eyes(table: Table, card: PlayCard, zone: str) -> None:
    """A player who saw the card still knows it once it lies face down."""
    for player, seen in enumerate(table.seen):
        if zone in _FACE_DOWN and table.is_seen(card, player):
            seen[card] = zone
        else:
            seen.pop(card, None)


def refill_pile(table: Table, player: int) -> None:
    """An empty pile is replaced by the shuffled retreat at once. If that is empty too, the check ends the game."""
    zones = table.zones[player]
    cards = zones["retreat"].copy()
    zones["retreat"].clear()
    for card in cards:
        table.board.end(card.standing.get("retreat", ()))
    lay_out(table, cards, player, "pile")
    shuffle_pile(table, player)
    table.reshuffled |= {player}
    table.needs_check = True


def shuffle_pile(table: Table, player: int) -> None:
    pile = table.zones[player]["pile"]
    table.luck[player].random.shuffle(pile)
    for seen in table.seen:
        for card in pile:
            seen.pop(card, None)


def draw(table: Table, player: int, cause: Cause = NO_CAUSE) -> PlayCard | None:
    pile = table.zones[player]["pile"]
    if not pile or has(table.board, "no_draw", table.board.fields[player].main):
        return None
    card = pile[0]
    move_card(table, card, "hand", cause=cause)
    raise_event(table, "draws", table.board.fields[player].main, card, cause=cause)
    return card


def deploy(table: Table, card: PlayCard, line: int, cause: Cause, *, is_tapped: bool = False) -> None:
    board, source = table.board, table.zone_of[card]
    move_card(table, card, "units", cause=cause)
    if line == BACK:
        board.back.add(card)
    if is_tapped:
        board.tapped.add(card)
    _note_namesakes(table, card)
    raise_event(table, "deployed", card, cause=_from(source, cause))


def level_up(table: Table, card: PlayCard, unit: PlayCard, cause: Cause, *, is_class_change: bool) -> None:
    cause = _from(table.zone_of[card], cause)
    cover(table, card, unit, cause)
    raise_event(table, "levelled", card, unit, cause=cause)
    if is_class_change:
        table.draws_owed.append(card.owner)
        raise_event(table, "class_changed", card, unit, cause=cause)


def cover(table: Table, card: PlayCard, unit: PlayCard, cause: Cause) -> None:
    below = tuple(each for each in table.board.under.get(unit, ()) if each is not card)
    _replace_top(table, unit, card, "stacked", cause)
    table.board.under[card] = (*below, unit)


def uncover(table: Table, unit: PlayCard, cause: Cause) -> None:
    """Its top card goes to the retreat, and the next one is the unit."""
    *below, card = table.board.under[unit]
    _replace_top(table, unit, card, "retreat", cause)
    table.board.under[card] = tuple(below)


def _replace_top(table: Table, unit: PlayCard, card: PlayCard, zone: str, cause: Cause) -> None:
    """The card takes the unit's place in all things, but for its timed effects and used skills, which are dropped."""
    board, field, battle = table.board, table.board.fields[card.owner], table.board.battle
    marks = [marked for marked in (board.back, board.tapped, board.attacked, board.moved) if unit in marked]
    lasting = [each for each in board.timed if each.card is unit and each.term and each.term.until == "leaving"]
    place, orbs_doomed = field.units.index(unit), table.doomed.get(unit)
    if battle and battle.attacker is unit:
        battle.attacker = card
    if battle and battle.defender is unit:
        battle.defender = card
    if field.main is unit:
        field.main = card

    move_card(table, card, "units", cause=cause)
    board.under.pop(unit, None)
    move_card(table, unit, zone, cause=cause)
    field.units.insert(place, field.units.pop())
    for marked in marks:
        marked.add(card)
    board.put_in_force([replace(effect, card=card) for effect in lasting])
    if orbs_doomed:
        table.doomed[card] = orbs_doomed
    _note_namesakes(table, card)


def _note_namesakes(table: Table, unit: PlayCard) -> None:
    if table.board.fields[unit.owner].namesakes(unit):
        table.has_namesakes = table.needs_check = True


def put_under(table: Table, card: PlayCard, unit: PlayCard, cause: Cause) -> None:
    move_card(table, card, "stacked", cause=cause)
    table.board.under[unit] = (card, *table.board.under.get(unit, ()))


def grow(table: Table, card: PlayCard, unit: PlayCard, cause: Cause) -> None:
    put_under(table, card, unit, cause)
    raise_event(table, "grown", unit, cause=cause)


def change_line(table: Table, unit: PlayCard, cause: Cause) -> None:
    table.board.back ^= {unit}
    table.board.moved.add(unit)
    table.needs_check = True
    raise_event(table, "moved", unit, cause=cause)


def tap(table: Table, unit: PlayCard, cause: Cause) -> None:
    table.board.tapped.add(unit)
    raise_event(table, "tapped", unit, cause=cause)


def untap(table: Table, unit: PlayCard, cause: Cause) -> None:
    table.board.tapped.remove(unit)
    raise_event(table, "untapped", unit, cause=cause)


def destroy(table: Table, unit: PlayCard, cause: Cause, orbs: int = 1) -> None:
    """The unit leaves at the next check, before the triggers that this sets off are resolved."""
    table.doomed[unit] = orbs
    table.needs_check = True
    raise_event(table, "destroys", cause.source, unit, cause=cause)
    raise_event(table, "destroyed", unit, cause.source, cause=cause)


def break_orb(table: Table, orb: PlayCard, cause: Cause) -> None:
    is_burnt = cause.source and "attack" in cause.words and has(table.board, "burns_orbs", cause.source)
    move_card(table, orb, "retreat" if is_burnt else "hand", cause=cause)
    raise_event(table, "loses_orb", table.board.fields[orb.owner].main, cause=cause)
