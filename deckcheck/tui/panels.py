"""What the builder's panels say. Everything is built as Text, so that a name is never taken for markup."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from deckcheck.building.guard import AddMode
from deckcheck.building.workbench import Workbench
from deckcheck.cards.catalog import ENGLISH, JAPANESE
from deckcheck.cards.columns import informative_fields
from deckcheck.cards.game import Game
from deckcheck.cards.skills import skill_pieces
from deckcheck.checking.wording.tallies import tallies_in_words
from deckcheck.checking.wording.violations import finding_for
from deckcheck.files.text import printable
from deckcheck.findings import Finding
from deckcheck.phrases import listing
from deckcheck.tui.session import Selection, Session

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


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def lines(parts: Iterable[Text]) -> Text:
    return Text("\n").join(parts)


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
