"""Cipher's rules on invented cards. A board is stated as a position."""

from collections import Counter
from dataclasses import replace
from random import Random

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.cards.card import Card
from deckcheck.games.cipher.board import BACK, FRONT
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.decks import face_of, with_skills
from deckcheck.games.cipher.derived import attack_of
from deckcheck.games.cipher.legality import legal_actions
from deckcheck.games.cipher.pilot.army import Army
from deckcheck.games.cipher.positions import PlacedUnit, PositionMove, Side, after_moves, laid_out
from deckcheck.games.cipher.rules import Player, apply, new_game
from deckcheck.simulation.rng import Luck


def card(card_id, *script, **facts):
    """Its unit's name is the first word of its id."""
    usual = {"unit": card_id.split()[0], "color": "Red", "cost": 1, "attack": 40, "support": 10, "range": 1}
    face = face_of(Card(card_id, card_id, facts=usual | facts), has_skills=False)
    return with_skills(replace(face, script=script))


FILLER = card("Filler", support=0)
ANN, BEN, CY, DI, ED = map(card, ("Ann", "Ben", "Cy", "Di", "Ed"))


def _side(owner, front=(), back=(), tapped=(), main=None, pile=(), orbs=(FILLER,) * 5, fill=10, **zones):
    """A tuple in a line is a stack, from the bottom up. The pile has `fill` Fillers below it."""

    def copies(faces):
        return [PlayCard(face, owner) for face in faces]

    stacks = [
        (each if isinstance(each, tuple) else (each,), line) for line in (FRONT, BACK) for each in (front, back)[line]
    ]
    units = [PlacedUnit(copies(stack), line, stack[-1] in tapped) for stack, line in stacks]
    zones |= {"pile": [*pile, *[FILLER] * fill], "orbs": orbs}
    main = next(unit.top for unit in units if main in (None, unit.top.face))
    return Side(main, units, {zone: copies(faces) for zone, faces in zones.items()})


def position(you=None, foe=None, phase="act"):
    return laid_out([_side(0, **{"front": [ANN]} | (you or {})), _side(1, **{"front": [BEN]} | (foe or {}))], phase, 0)


def move(kind, face=None, target=None, **keys):
    def ids(value):
        return [each.id for each in value] if isinstance(value, list) else getattr(value, "id", value)

    return PositionMove(kind, ids(face or ""), ids(target or ""), **{key: ids(value) for key, value in keys.items()})


END = move("end")


def after(table, *moves):
    table, refused = after_moves(table, moves)
    assert not refused, refused
    return table


def reason(table, *moves):
    """Why the last of the moves is refused."""
    refused = after_moves(table, moves)[1]
    assert refused and refused.move == len(moves), refused
    return refused.reason


def ids(table, zone, player=0):
    cards = table.zones[player]["units" if zone in ("front", "back") else zone]
    return [
        each.face.id
        for each in cards
        if zone not in ("front", "back") or (each in table.board.back) == (zone == "back")
    ]


def copy_of(table, face, player=0):
    return next(each for each in table.zone_of if each.face is face and each.owner == player)


def attack(table, face, player=0):
    return attack_of(table.board, copy_of(table, face, player))


def last_attack(table):
    return next(event.facts for event in reversed(table.log) if event.action == "attack")


def game_of(decks, seed):
    """Each deck is a Main Character and the other faces."""
    players = [
        Player(PlayCard(main, owner), [PlayCard(face, owner) for face in rest])
        for owner, (main, *rest) in enumerate(decks)
    ]
    return new_game(players, [Luck(Random(seed))] * 2, seed % 2, []), players


def army_of(name):
    pile = pile_for(deckcheck.load_deck(name))
    return Army(pile, by_hand=True)


def state(table):
    """Everything about a game, with the luck that is still to come."""
    board = table.board
    marks = [set(each) for each in (board.back, board.tapped, board.attacked, board.moved, board.used)]
    fields = [(each.main, dict(each.counts), each.colors, each.turn, each.spent) for each in board.fields]
    return (
        [{zone: list(cards) for zone, cards in zones.items()} for zones in table.zones],
        (dict(table.zone_of), marks, fields, dict(board.under), dict(board.in_force), board.timed, repr(board.battle)),
        (board.active, board.phase, board.turns, board.attacks, [dict(seen) for seen in table.seen]),
        (table.question, list(table.agenda), list(table.waiting), dict(table.doomed), table.is_over, list(table.log)),
        [luck.random.getstate() for luck in table.luck],
    )


def require_whole(table, players, with_effects=True):
    """Every card is in exactly one zone, and what the table derives from the zones is true of them."""
    board = table.board
    for player, zones, field in zip(players, table.zones, board.fields, strict=True):
        found = [(each, zone) for zone, cards in zones.items() for each in cards]
        if board.phase != "set-up":
            assert Counter(each for each, _ in found) == Counter([player.main, *player.deck])
        assert all(table.zone_of[each] == zone for each, zone in found)
        assert field.counts == {zone: len(zones[zone]) for zone in field.counts}
        assert Counter(field.stacked) == Counter(each for unit in field.units for each in board.under.get(unit, ()))
        assert field.main in field.units and field.colors == {
            color for bond in field.bonds for color in bond.face.colors
        }
    assert all(map(board.is_in_play, board.back | board.tapped))
    if not with_effects:
        return
    standing = [effect for each, zone in table.zone_of.items() for effect in each.standing.get(zone, ())]
    assert Counter(effect for effects in board.in_force.values() for effect in effects) == Counter(
        [*standing, *board.timed]
    )


_WEIGHTS, _CARD_PARTS = {"Pass": 0.5, "Move": 0.2, "Use": 3, "LevelUp": 4}, ("card", "unit", "target")


def random_action(table, chance, favoured=None):
    """Passing seldom, and using skills often, makes for fuller games. What a `favoured` card does is likelier still."""

    def weight(action):
        is_favoured = any(getattr(action, part).face is favoured for part in _CARD_PARTS if hasattr(action, part))
        return _WEIGHTS.get(type(action).__name__, 1) * (6 if is_favoured else 1)

    actions = legal_actions(table.view(table.to_decide))
    return chance.choices(actions, list(map(weight, actions)))[0]


def play_at_random(table, players, chance, steps=400):
    for _ in range(steps):
        if table.is_over:
            break
        apply(table, random_action(table, chance))
        require_whole(table, players)
    return table
