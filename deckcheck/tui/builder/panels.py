"""What the builder's panels say: the status, the chosen card, the findings and the charts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.stats import figure_text
from deckcheck.building.admission import AddMode
from deckcheck.building.workbench import Workbench
from deckcheck.cards.catalog import ENGLISH, JAPANESE
from deckcheck.cards.columns import informative_fields
from deckcheck.cards.game import Game
from deckcheck.cards.skills import skill_pieces
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.checking.wording.violations import finding_for
from deckcheck.errors import DeckcheckError
from deckcheck.findings import Finding
from deckcheck.odds.stats import Chart, deck_stats
from deckcheck.phrases import listing
from deckcheck.tui.builder.session import Selection, Session
from deckcheck.tui.text import lines, text

_COLOURS = {
    "legal": "green",
    "illegal": "red",
    "error": "red",
    "unverified": "yellow",
    "unknown": "yellow",
    "warning": "yellow",
}
_MOST_FINDINGS = 50
_TONES = {"": "dim", "done": "green", "hint": "yellow", "refused": "red"}

_LONGEST_BAR, _GAP = 8, 2
Block = list[Text]


def status(bench: Workbench) -> Text:
    verdict = bench.report.verdict
    return Text("  ").join(
        [
            text(f" {verdict.upper()} ", f"bold reverse {_COLOURS[verdict]}"),
            text(". ".join(tallies_in_words(bench.report)), "bold"),
            text("saved" if bench.is_saved else "unsaved", "dim" if bench.is_saved else "yellow"),
            text(f"{bench.format.name}, {bench.document.path}", "dim"),
        ]
    )


def message_line(session: Session) -> Text:
    """What was just done; or else the swap that waits, or the gravest thing to mend."""
    message, tone = session.message
    if message:
        return text(message, _TONES[tone])
    if waiting := session.swapping:
        wanted = "comes in for" if waiting.is_in_deck else "goes out for"
        return text(f"Enter picks what {wanted} {session.name_of(waiting.card)}; Esc cancels.", "bold magenta")
    findings = (finding for finding in session.bench.report.findings if not finding.is_shortfall)
    return next(map(_finding, findings), text(""))


def card_title(session: Session, selection: Selection | None) -> Text:
    if not selection:
        return text("Card")
    names = session.catalog.names_by_language(selection.card)
    shown = session.name_of(selection.card)
    beside = names.get(JAPANESE if shown == selection.card.name else ENGLISH)
    return text(shown, "bold") + text(f"  {beside}" if beside and beside != shown else "", "not bold")


def card_panel(session: Session, selection: Selection | None) -> Text:
    if not selection:
        return text("No card selected.", "dim")
    card = selection.card
    if not card.is_known:
        return text("An unknown card: `deckcheck check --fix` offers close names.", "yellow")
    fields = informative_fields(session.catalog, card)
    facts = [Text.assemble((f"{field} ", "dim"), text(card.shown(field))) for field in fields]
    if session.owned:
        owned, held = session.owned.of(card), session.bench.deck.counts()[card.id]
        facts.insert(0, text(f"you own {owned}", "bold red" if held > owned else "bold"))
    parts = [_admission_line(session, selection), Text("  ").join([*facts, text(", ".join(card.codes), "dim")])]
    return lines(part for part in (*parts, *(_skill(session.catalog.game, line) for line in card.skills)) if part)


def _skill(game: Game, line: str) -> Text:
    pieces = skill_pieces(game, line)
    return Text().join(text(piece.written, "cyan" if piece.kind == "timing" else "") for piece in pieces)


def _admission_line(session: Session, selection: Selection) -> Text:
    admission = session.admission(selection)
    if not admission or admission.mode is AddMode.ADD:
        return text("")
    if admission.mode is AddMode.ANY_SWAP:
        return text("The deck is full, but a swap with any card lets this one in.", "green")
    if admission.mode is AddMode.SOME_SWAPS:
        names = listing(map(session.name_of, admission.partners), "or", most=3)
        return text(f"Only a swap with {names} lets this one in.", "yellow")
    worst = max(admission.objections, key=lambda violation: bool(violation.entries))
    return text(
        f"{'This swap' if session.swapping else 'One more'}: {finding_for(worst, session.catalog).message}.", "red"
    )


def page_of(all_lines: list[Text], room: int, turns: int) -> list[Text]:
    """The lines that show after so many turns of the page, if there are too many for the room."""
    if len(all_lines) <= room:
        return all_lines
    starts = range(0, len(all_lines), room - 1)
    page = turns % len(starts)
    shown = all_lines[starts[page] :][: room - 1]
    return [*shown, text(f"Page {page + 1} of {len(starts)}; ^P turns it.", "yellow")]


def findings_panel(bench: Workbench) -> Text:
    found = list(map(_finding, bench.report.findings[:_MOST_FINDINGS]))
    return lines(found) if found else text("Nothing to mend.", "green")


def _finding(finding: Finding) -> Text:
    return Text.assemble((finding.severity, _COLOURS.get(finding.severity, "cyan")), " ", text(finding.full_message))


def charts_panel(bench: Workbench, width: int) -> Text:
    try:
        pile = pile_for(bench.document, format_=bench.format, needs_leader=False)
        charts, figures, _ = deck_stats(pile).without_repeats()
    except DeckcheckError as error:
        return lines([findings_panel(bench), text(f"No charts: {error.summary}", "dim")])
    listed = [text(f"{figure.name}: ") + text(figure_text(figure, pile.size), "bold") for figure in figures]
    blocks = [*(list(_bars(chart)) for chart in charts), listed]
    return lines(
        [findings_panel(bench), *(line for row in _rows_of_blocks(blocks, width) for line in _side_by_side(row))]
    )


def _rows_of_blocks(blocks: list[Block], width: int) -> Iterator[list[Block]]:
    row: list[Block] = []
    for block in filter(None, blocks):
        if row and sum(_width(earlier) + _GAP for earlier in row) + _width(block) > width:
            yield row
            row = []
        row.append(block)
    yield row


def _side_by_side(row: list[Block]) -> Iterator[Text]:
    for parts in zip_longest(*row, fillvalue=Text()):
        line = Text()
        for part, block in zip(parts, row, strict=True):
            line += part + Text(" " * (_width(block) + _GAP - part.cell_len))
        line.rstrip()
        yield line


def _width(block: Block) -> int:
    return max(line.cell_len for line in block)


def _bars(chart: Chart) -> Iterator[Text]:
    yield text(chart.name, "bold cyan")
    most = max(chart.counts.values(), default=1)
    width = max((cell_len(str(value)) for value in chart.counts), default=0)
    for value, count in chart.counts.items():
        label = text(str(value))
        label.align("right", width)
        yield label + text(f" {count:>2} ") + text("█" * ceil(count * _LONGEST_BAR / most), "cyan")
