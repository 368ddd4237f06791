"""Cipher's rules on invented cards."""

from random import Random

from deckcheck.cards.card import Card
from deckcheck.games.cipher.actions import PASS, Attack
from deckcheck.games.cipher.cards import play_card
from deckcheck.games.cipher.rules import Game
from deckcheck.games.cipher.skills.from_text import skill_in
from deckcheck.games.cipher.state import Side
from deckcheck.games.cipher.units import FRONT
from deckcheck.simulation.rng import Luck


def card(unit, *lines, **facts):
    usual = {"unit": unit, "color": "Red", "cost": 1, "attack": 40, "support": 10, "range": 1}
    name = f"{unit} {sorted(facts.items())}"
    skills = list(map(skill_in, lines))
    assert "not played" not in skills
    return play_card(Card(name, name, facts=usual | facts), "", skills)


FILLER = card("Filler", support=0)


def side_of(main, hand=(), top=(), size=40):
    """`top` is what follows the orbs."""
    cards = [*hand, *[FILLER] * (11 - len(hand)), *top]
    cards += [FILLER] * (size - len(cards))
    return Side(main, cards, Luck(Random(1), [range(len(cards))]))


def duel(first, second, until="act"):
    """The second player's first turn, when attacks begin, after a turn in which nothing was done."""
    game = Game(second, first, [], mulligans=0)
    while game.to_decide is not first or game.table.phase != until:
        game.apply(PASS)
    return game


def battle(attacker, defender, flip=FILLER, foes_flip=FILLER, hand=(), foes_hand=(), allies=(), enemies=(), target=0):
    """The game just after the first's Main Character has begun an attack."""
    own, foe = side_of(attacker, hand, [FILLER, flip]), side_of(defender, foes_hand, [foes_flip])
    game = duel(own, foe)
    for side, cards in ((own, allies), (foe, enemies)):
        for each in cards:
            side.enter(each, FRONT)
    take(game, Attack(own.main, foe.units[target]))
    return game, own, foe


def take(game, *actions):
    for action in actions:
        assert action in game.legal_actions(), game.why_not(action)
        game.apply(action)


def last_attack(game):
    return next(event.facts for event in reversed(game.table.log) if event.action == "attack")
