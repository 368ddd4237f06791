"""What the builder's panels say. Everything is built as Text, so that a name is never taken for markup."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from deckcheck.app.dealing import pile_for
from deckcheck.app.wording.standing import standing
from deckcheck.app.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.files.text import printable
from deckcheck.findings import DeckcheckError, percent, plural
from deckcheck.odds.answers import question_for
from deckcheck.odds.counting import Budget, TooLargeError
from deckcheck.odds.deal import Settings, deal_for
from deckcheck.odds.exact import solve
from deckcheck.odds.pile import LeaderNeededError
from deckcheck.odds.stats import deck_stats

_COLOURS = {
    "legal": "green",
    "illegal": "red",
    "error": "red",
    "unverified": "yellow",
    "unknown": "yellow",
    "warning": "yellow",
}
# What can be worked out between two keystrokes.
_LIVE_STEPS = 60_000
_LONGEST_BAR = 8


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def lines(parts: Iterable[Text]) -> Text:
    return Text("\n").join(parts)


def status(bench: Workbench) -> Text:
    verdict = bench.report.verdict
    return Text("  ").join(
        [
            text(f" {verdict.upper()} ", f"bold reverse {_COLOURS[verdict]}"),
            text(". ".join(standing(bench.report)), "bold"),
            text("saved" if bench.is_saved else "unsaved", "dim" if bench.is_saved else "yellow"),
            text(f"{bench.format.name}, {bench.document.path}", "dim"),
        ]
    )


def card_row(card: Card, copies: int, mark: str = " ") -> Text:
    """The mark is x for a card that cannot be added, * for the leader and ? for an unknown card."""
    style = {"x": "dim", "*": "bold", "?": "yellow"}.get(mark, "")
    return Text.assemble((mark, "bold red" if mark == "x" else style), text(f"{copies or '':>2} {card.name}", style))


def card_panel(catalog: Catalog, card: Card | None, objection: str) -> Text:
    if not card:
        return text("No card selected.", "dim")
    if not card.is_known:
        return lines([text(card.name, "bold"), text("An unknown card.", "yellow")])
    columns = catalog.game.fields_with("column")
    fields = columns + [field for field in catalog.fields_to_show() if field not in (*columns, "text")]
    facts = [Text.assemble((f"{field} ", "dim"), text(card.shown(field))) for field in fields if card.shown(field)]
    parts = [
        text(card.name, "bold"),
        text(objection, "red"),
        Text("  ").join(facts),
        text(", ".join(card.codes), "dim"),
    ]
    return lines(part for part in (*parts, *map(text, card.shown("text").split("\n"))) if part)


def findings_panel(bench: Workbench) -> Text:
    found = [
        Text.assemble((f.severity, _COLOURS.get(f.severity, "cyan")), " ", text(f.full_message))
        for f in bench.report.findings[:50]
    ]
    return lines(found) if found else text("Nothing to mend.", "green")


def curve_panel(bench: Workbench) -> tuple[str, Text]:
    try:
        charts, _ = deck_stats(pile_for(bench.document, format_=bench.format, needs_leader=False))
    except DeckcheckError:
        charts = []
    if not charts:
        return "Curve", text("")
    counts = charts[0].counts
    most, width = max(counts.values(), default=1), min(max((len(str(value)) for value in counts), default=1), 8)
    rows = (
        text(f"{str(value)[:width]:>{width}} {count:>2} ") + text("█" * -(-count * _LONGEST_BAR // most), "cyan")
        for value, count in counts.items()
    )
    return charts[0].name, lines(rows)


def odds_line(bench: Workbench, condition: str, settings: Settings) -> Text:
    if not condition.strip():
        return text("Type a card or a condition to pin its odds.", "dim")
    try:
        pile = pile_for(bench.document, format_=bench.format)
        deal = deal_for(pile, settings)
        chance = solve(question_for(pile, condition, settings), deal, Budget(_LIVE_STEPS)).chance
    except LeaderNeededError:
        return text(f"Set the {bench.deck.game.leader_word} first.", "dim")
    except TooLargeError:
        return text("Too large to follow live; ask `deckcheck odds`.", "dim")
    except DeckcheckError as error:
        return text(first_line(error), "dim")
    policy = "your keep rule" if settings.keep else "chosen best"
    mulligans = f"up to {plural(deal.mulligans, 'mulligan')}, {policy}" if deal.mulligans else "no mulligan"
    draws = f" and {deal.draws} drawn" if deal.draws else ""
    return (
        Text()
        + text(percent(chance), "bold")
        + text(f" in a hand of {deal.hand}{draws} from {pile.size}; {mulligans}", "dim")
    )


def first_line(error: DeckcheckError) -> str:
    return error.cause.partition("\n")[0]
