"""The answer to `stats`: a deck's charts, figures, support and goals."""

from __future__ import annotations

from contextlib import suppress

from deckcheck.analysis.goals import stored_goal_results
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.battle import Support, support_by_unit
from deckcheck.odds.deal import Settings
from deckcheck.odds.pile import Pile
from deckcheck.odds.stats import UNKNOWN, Chart, Figure, deck_stats
from deckcheck.phrases import percent

ABOUT_SUPPORT = "Effective support is the mean of what a unit in play gets, with a miss or a printed X as 0."


def figure_text(figure: Figure, pile_size: int) -> str:
    if figure.value is None:
        return figure.remark
    text = f"{figure.value:.1f}" if isinstance(figure.value, float) else str(figure.value)
    if figure.share is not None:
        text += f" of {pile_size}, {percent(figure.share)}"
    return f"{text} ({figure.remark})" if figure.remark else text


class DeckStats:
    def __init__(self, document: Document, pile: Pile) -> None:
        self.pile = pile
        self.charts, self.figures = deck_stats(pile)
        self.supports = _supports(pile)
        self.goals = list(stored_goal_results(document, pile, Settings()))

    @property
    def goal_errors(self) -> list[DeckcheckError]:
        return [goal.error for goal in self.goals if goal.error]

    @property
    def has_faulty_goal(self) -> bool:
        """Whether some goal failed for another reason than unknown cards."""
        return any(not isinstance(error, UnknownFactsError) for error in self.goal_errors)

    @property
    def is_complete(self) -> bool:
        has_unknown_bar = any(UNKNOWN in chart.counts for chart in self.charts)
        return not (self.goal_errors or self.pile.unknown_cards or has_unknown_bar)

    @property
    def goal_assumptions(self) -> list[str]:
        setup = self.pile.catalog.game.setup
        if not self.goals:
            return []
        notes = []
        if setup.mulligans:
            notes.append("Each goal has the mulligan that is best for it.")
        if setup.first_player_skips_draw:
            notes.append("Turns are counted going first.")
        if setup.new_hand_each_turn:
            notes.append("A goal by a later round covers all the cards seen, not one hand.")
        return notes

    def to_json(self) -> dict[str, object]:
        about_support = [ABOUT_SUPPORT] if self.supports else []
        return {
            "pile": self.pile.size,
            "charts": [_chart_json(chart) for chart in self.charts],
            "figures": [figure._asdict() for figure in self.figures],
            "support": [_support_json(support) for support in self.supports],
            "goals": [goal.to_json() for goal in self.goals],
            "assumptions": [*self.pile.assumptions, *about_support, *self.goal_assumptions],
        }


def _supports(pile: Pile) -> list[Support]:
    """Each unit's support. Empty with unknown cards, or without the leader, who would be among the cards to flip."""
    game = pile.catalog.game
    if game.battle and (pile.leader or not game.leader):
        with suppress(DeckcheckError):
            return support_by_unit(pile)
    return []


def _chart_json(chart: Chart) -> dict[str, object]:
    counts = {str(value): count for value, count in chart.counts.items()}
    return {"name": chart.name, "field": chart.field, "counts": counts}


def _support_json(support: Support) -> dict[str, object]:
    return {"unit": support.name, "effective": float(support.effective), "miss_rate": float(support.miss_rate)}
