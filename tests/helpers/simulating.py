"""Playing a stacked deck, and comparing a simulated figure with the exact one."""

from support import deck_of

from deckcheck.analysis.piles import pile_for
from deckcheck.goldfish.pilots import pilot_class
from deckcheck.odds.deal import Settings, deal_for
from deckcheck.odds.pile import PileRow


def assert_near(result, exact):
    """Within twice the 95% interval."""
    value = result.get("probability", result.get("mean"))
    assert abs(value - exact) <= result["high"] - result["low"]


def play(leader, stack, reshuffles=(), die=(), **flags):
    """The pilot's record of one game on a stacked deck: for each label, its value or its values by turn."""
    deck = deck_of("\n".join([f"Leader: {leader}", *(f"1 {name}" for name in stack)]))
    pile, settings = pile_for(deck), Settings(**flags)
    places = [PileRow(entry.card, 1, entry.code) for entry in deck.deck.entries[1:]]
    pilot = pilot_class(deck.game)(pile, places, deal_for(pile, settings), settings, die)
    record = {}
    for measure, value in zip(pilot.measures, pilot.play(list(range(pilot.cards_needed)), *reshuffles), strict=True):
        record[measure.label] = [*record.get(measure.label, []), value] if measure.turn else value
    return record
