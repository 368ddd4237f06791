"""How the builder shares out a terminal of any size."""

from __future__ import annotations

from typing import NamedTuple

from deckcheck.tui.builder.session import Pane

_WIDE, _TALL, _KEYS_IN_ONE_LINE = 130, 38, 150
# The status, the two boxes, the odds and the message.
_SINGLE_LINES = 5
_NARROWEST_LIST, _SHORTEST_LIST = 21, 4
_USUAL_HEIGHT, _LINES_A_GOAL = 24, 4
_SHORTEST_CARD, _TALLEST_CHARTS = 7, 13


class Layout(NamedTuple):
    """The panes' sizes in a terminal of this width and height. A pane's height counts its title."""

    width: int
    height: int
    pane: Pane
    goals: int = 0

    @property
    def is_wide(self) -> bool:
        """Whether both lists have room for their columns. If not, the one in use has."""
        return self.width >= _WIDE

    @property
    def is_tall(self) -> bool:
        return self.height >= _TALL

    @property
    def shows_charts(self) -> bool:
        return self.is_tall or self.pane == "charts"

    @property
    def key_lines(self) -> int:
        return 1 if self.width >= _KEYS_IN_ONE_LINE else 2

    @property
    def goal_lines(self) -> int:
        return self.goals if self.goals <= 1 + (self.height - _USUAL_HEIGHT) // _LINES_A_GOAL else min(self.goals, 1)

    @property
    def card_width(self) -> int:
        return self.width - self._side_width - 1 if self.is_wide else self.width

    @property
    def columns(self) -> str:
        return f"{self._side_width} 1fr" if self.pane == "deck" and not self.is_wide else f"1fr {self._side_width}"

    def rows(self, card_lines: int, chart_lines: int) -> str:
        """The grid's rows, in CSS. The card's pane grows to hold all of its text, at the lists' cost."""
        if self.shows_charts and not self.is_tall:
            return "1fr"
        charts = self._charts_height(chart_lines)
        card = min(max(card_lines + 1, _SHORTEST_CARD), self.most_card_lines(chart_lines) + 1)
        return f"1fr {card} {charts}" if charts else f"1fr {card}"

    def most_card_lines(self, chart_lines: int) -> int:
        others = _SINGLE_LINES + self.goal_lines + self.key_lines + self._charts_height(chart_lines) + _SHORTEST_LIST
        return max(self.height - others - 1, 2)

    def _charts_height(self, chart_lines: int) -> int:
        return min(chart_lines + 1, _TALLEST_CHARTS) if self.is_tall else 0

    @property
    def _side_width(self) -> int:
        return self.width * 45 // 100 if self.is_wide else _NARROWEST_LIST + max(self.width - 80, 0) // 3
