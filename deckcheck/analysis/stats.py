"""The answer to `stats`: a deck's charts, figures, support and goals."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from deckcheck.analysis.stored_goals import stored_goal_results
from deckcheck.cards.catalog import ENGLISH
from deckcheck.cards.names import name_key
from deckcheck.deck.diff import card_changes
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.assumptions import Assumptions, of_several_decks
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import default_mulligan
from deckcheck.odds.pile import Pile
from deckcheck.odds.promotions import unit_lines
from deckcheck.odds.stats import UNKNOWN, Chart, Figure, deck_stats
from deckcheck.odds.support import Support, support_by_unit
from deckcheck.phrases import listing, percent, plural

_ABOUT_SUPPORT = "Effective support is the mean of what a unit in play gets, with a miss or a printed X as 0."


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
        self.deck, self.counted = document.deck, deck_stats(pile)
        self.charts, self.figures = self.counted.charts, self.counted.figures
        self.mulligan = default_mulligan(pile, Settings())
        self.lines = unit_lines(pile, self.mulligan)
        self.supports = _supports(pile)
        self.goals = list(stored_goal_results(document, pile, Settings()))

    @property
    def warnings(self) -> list[str]:
        """With unknown cards, nobody can say what the deck lacks."""
        return [] if self.pile.unknown_cards else self._without_a_base + self._without_a_partner

    @property
    def _without_a_base(self) -> list[str]:
        promotion = self.pile.catalog.game.promotion
        return [
            f"{line.unit} has {plural(line.promotions, promotion.word)} and no base card."
            for line in self.lines
            if promotion and line.lacks_base
        ]

    @property
    def _without_a_partner(self) -> list[str]:
        """A sentence for each card whose skills name a unit that the deck lacks."""
        cards, field = self.pile.different_cards, self.pile.catalog.game.unit_field
        units = {name_key(str(unit)) for card in cards for unit in card.values(field) or ()}
        lacking = {
            card: [str(unit) for unit in card.values("mentions") or () if name_key(str(unit)) not in units]
            for card in cards
        }
        return [f"{card.name} names {listing(names)}, whom the deck lacks." for card, names in lacking.items() if names]

    @property
    def assumed(self) -> Assumptions:
        setup = self.pile.catalog.game.setup
        main = self.pile.assumed.all
        details = [_ABOUT_SUPPORT] if self.supports else []
        if any(line.chance is not None for line in self.lines):
            main.append("Chances are going first, with the mulligan for the deck's goal.")
            details.append(
                "A line's chance is that of having seen both of its cards by the first turn on which they can be "
                f"played, whatever their colours. Policy: {self.mulligan.in_words}."
            )
        if self.goals and setup.mulligans:
            main.append("Each goal has the mulligan that is best for it.")
        if self.goals and setup.first_player_skips_draw:
            details.append("A goal's turns are counted going first.")
        if self.goals and setup.new_hand_each_turn:
            details.append("A goal by a later round covers all the cards seen, not one hand.")
        return Assumptions(main, details)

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

    def to_json(self) -> dict[str, object]:
        return {
            "pile": self.pile.size,
            "charts": [_chart_json(chart) for chart in self.charts],
            "figures": [figure._asdict() for figure in self.figures],
            "support": [_support_json(support) for support in self.supports],
            "goals": [goal.to_json() for goal in self.goals],
            "lines": [line.to_json() for line in self.lines],
            "warnings": self.warnings,
            "assumptions": self.assumed.all,
        }

    def by_label(self) -> dict[tuple[str, str], str]:
        """Every figure as a short text, under its section and its name, for comparing with another deck's."""
        found = {("", "Cards in the pile"): str(self.pile.size)}
        for figure in self.figures:
            found["", figure.name] = figure_text(figure._replace(share=None, remark=""), self.pile.size) or "-"
        for chart in self.charts:
            found |= {(chart.name, str(value)): str(count) for value, count in chart.counts.items() if count}
        for support in self.supports:
            if support.unit is self.pile.leader:
                found["", f"The {self.deck.game.leader_word}'s effective support"] = f"{float(support.effective):.1f}"
        for line in self.lines:
            if line.chance is not None:
                found["Lines", f"{line.unit}, by turn {line.turn}"] = percent(line.chance)
        return found | {("Goals", goal.title): f"{goal.figure} {goal.status}".strip() for goal in self.goals}


class StatsComparison:
    """Versions of a deck side by side."""

    def __init__(self, paths: Sequence[str], decks: Sequence[DeckStats]) -> None:
        self.paths, self.decks = paths, decks

    @property
    def assumed(self) -> Assumptions:
        by_deck = [deck.assumed.as_details() + deck.pile.assumed for deck in self.decks]
        return Assumptions(["Only what differs is shown."]) + of_several_decks(self.paths, by_deck)

    def figures_that_differ(self) -> dict[str, list[tuple[str, list[str]]]]:
        """For each section, the names of the figures that are not the same in all decks, with each deck's."""
        columns = [deck.by_label() for deck in self.decks]
        repeats = set.intersection(*(deck.counted.repeats for deck in self.decks))
        charts = {chart.name for deck in self.decks for chart in deck.charts}
        sections: dict[str, list[tuple[str, list[str]]]] = {}
        for section, name in dict.fromkeys(label for column in columns for label in column):
            cells = [column.get((section, name), "0" if section in charts else "-") for column in columns]
            if len(set(cells)) > 1 and (section or name) not in repeats:
                sections.setdefault(section, []).append((name, cells))
        for rows in sections.values():
            if all(name.isdecimal() for name, _ in rows):
                rows.sort(key=lambda row: int(row[0]))
        return sections

    def cards_that_differ(self) -> list[tuple[str, list[str]]]:
        """The names of the cards that the decks hold in different numbers, with each deck's."""
        first, *others = (stats.deck for stats in self.decks)
        changes = [{change.name: change for change in card_changes(first, other, ENGLISH)} for other in others]
        before = {name: change.before for found in changes for name, change in found.items()}
        return [
            (name, [str(count), *(str(found[name].after if name in found else count) for found in changes)])
            for name, count in sorted(before.items())
        ]

    def to_json(self) -> dict[str, object]:
        return {"decks": [{"path": path, **deck.to_json()} for path, deck in zip(self.paths, self.decks, strict=True)]}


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
