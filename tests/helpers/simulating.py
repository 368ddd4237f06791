"""Playing a stacked deck, and comparing a simulated figure with the exact one."""

from random import Random

from support import deck_of

from deckcheck.analysis.piles import pile_for
from deckcheck.games.pilots import pilot_class
from deckcheck.odds.deal import Settings
from deckcheck.simulation.pilot import PilotOptions
from deckcheck.simulation.rng import Luck


def assert_near(result, exact):
    """Within twice the 95% interval."""
    value = result.get("probability", result.get("mean"))
    assert abs(value - exact) <= result["high"] - result["low"]


def play(leader, stack, reshuffles=(), options=None, log=None, **flags):
    """The pilot's record of one game on a stacked deck: for each label, its value or its values by turn."""
    deck = deck_of("\n".join([f"Leader: {leader}", *(f"1 {name}" for name in stack)]))
    pile = pile_for(deck)
    pilot = pilot_class(deck.game)(pile, Settings(**{"mulligans": 0, **flags}), PilotOptions(**options or {}))
    unused = list(pilot.card_ids)
    order = []
    for entry in deck.deck.entries[1:]:
        order.append(unused.index(entry.card.id))
        unused[order[-1]] = None
    orders = [order, *([order[index] for index in shuffle] for shuffle in reshuffles)]
    record = {}
    for measure, value in zip(pilot.measures, pilot.play(Luck(Random(1), orders), log), strict=True):
        if measure.turn:
            record.setdefault(measure.label, []).append(value)
        else:
            record.setdefault(measure.label, value)
    return record
