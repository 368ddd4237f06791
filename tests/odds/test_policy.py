"""The words for a mulligan policy."""

import random

from deckcheck.odds.policy import _cover


class InThisOrder(set):
    """A set that is gone through in a given order."""

    def __init__(self, points):
        super().__init__(points)
        self._points = points

    def __iter__(self):
        return iter(self._points)


def test_the_boxes_do_not_depend_on_a_sets_order():
    hands = [(first, second) for first in range(4) for second in range(4)]
    kept = [hand for hand in hands if sum(hand) >= 3]
    covers = set()
    for seed in range(20):
        random.Random(seed).shuffle(kept)
        covers.add(repr(_cover(InThisOrder(kept), set(hands) - set(kept), [(0, 3), (0, 3)])))
    assert len(covers) == 1
