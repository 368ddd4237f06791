"""`deckcheck tune`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from deckcheck.analysis.advice import Advice
from deckcheck.analysis.offers import Offer
from deckcheck.analysis.tuning import USUAL_SWAPS, USUAL_SWAPS_FOR_FLOORS, TuneOptions, follow, job_for
from deckcheck.building.convert import converted
from deckcheck.building.workbench import Workbench
from deckcheck.checking.check import format_for
from deckcheck.cli import dealing, options
from deckcheck.cli.output import print_error, print_json, print_lines, progress
from deckcheck.cli.views.advice import advice_lines, offer_lines
from deckcheck.decklists.document import Document
from deckcheck.decklists.editing.edits import is_editable, require_editable
from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.errors import DeckcheckError
from deckcheck.files.locking import locked
from deckcheck.files.saving import save
from deckcheck.odds.deal import Settings
from deckcheck.rules.format import Format
from deckcheck.tuning.job import TuneJob
from deckcheck.tuning.search import Search


@click.command()
@options.deck_argument
@click.argument("more", metavar="", nargs=-1)
@click.option("--goal", "goals", multiple=True, metavar="GOAL", help="Repeatable. Default: the deck's own goals.")
@click.option(
    "--swaps",
    type=int,
    metavar="N",
    help=f"The most. Default: {USUAL_SWAPS}, or {USUAL_SWAPS_FOR_FLOORS} for floors alone.",
)
@click.option("--pool", metavar="FILTER", help="The cards that may come in. Default: the format's.")
@options.owned_option("Only the spare cards of this collection may come in.")
@click.option("--lock", multiple=True, metavar="FILTER", help="Cards that must stay. Repeatable.")
@click.option("--require", multiple=True, metavar="CONDITION", help="What the whole pile must have. Repeatable.")
@click.option("--offer", "offers", multiple=True, metavar="CARD", help="God of War: an upgrade on offer. Repeatable.")
@dealing.die_option
@click.option("-o", "--output", "out", metavar="FILE", type=options.FILE, help="Write the deck after the last plan.")
@click.option("--apply", is_flag=True, help="Make the last plan's swaps in the deck's own file.")
@options.overwrite_option
@dealing.seen_options
@dealing.mulligan_options
@options.lang_option
@dealing.pile_options
def tune(
    path: str,
    more: tuple[str, ...],
    goals: tuple[str, ...],
    offers: tuple[str, ...],
    owned: str | None,
    die: list[int],
    out: str | None,
    apply: bool,
    force: bool,
    lang: str,
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Find the swaps that best serve a goal.

    A GOAL is a condition as for odds, then perhaps "by turn 3", and perhaps "at 85%", which makes it a floor. One goal
    without a floor is raised as far as --swaps allows; for floors alone, the fewest swaps are found. Plans are legal,
    exact, and proven best unless it says otherwise. Exit 1 if the floors cannot be met.

    \b
    Examples:
      deckcheck tune starter-s07 --goal "[support=30]>=2 and [cost=2] by turn 3"
      deckcheck tune first-army --goal "[Soldier]>=2 by turn 2 at 60%" --goal "Guardian at 70%"
      deckcheck tune kratos-illustration --offer "Melee 2" --offer "Number 5"
    """
    if more and not (goals or offers):
        raise DeckcheckError('a goal follows --goal, as in --goal "CONDITION by turn 3"')
    goals, offers = (goals, offers + more) if offers else (goals + more, offers)
    swaps, pool, lock, require = (flags.pop(name) for name in ("swaps", "pool", "lock", "require"))
    document = options.open_deck(path, game)
    collection = options.open_collection(owned, document.game.id) if owned else None
    wishes = TuneOptions(goals, swaps, pool, lock, require, Settings(**flags), collection)
    _require_sensible(wishes, bool(offers), bool(die))
    _require_writable(document, path, out, apply, force)
    format_ = format_for(document, format_name)
    job = job_for(
        document, dealing.open_pile(document, leader, format_name, as_json), format_, wishes, is_offer=bool(offers)
    )
    answer = Offer(job, offers, wishes.settings, die) if offers else _advice(job, wishes)
    written = _write(document, format_, _change_by(answer), out, force) if answer.met and (out or apply) else None
    if as_json:
        print_json({**answer.to_json(), "path": written})
    else:
        print_lines(*(offer_lines(answer, lang) if isinstance(answer, Offer) else advice_lines(answer, lang)))
    if (out or apply) and not as_json:
        print_lines("", f"Wrote {written}" if written else "No file was changed.")
    raise SystemExit(0 if answer.met else 1)


def _require_sensible(wishes: TuneOptions, is_offer: bool, has_die: bool) -> None:
    if is_offer and (wishes.swaps is not None or wishes.pool is not None or wishes.require or wishes.owned):
        raise DeckcheckError("--offer is one change, so it cannot go with --swaps, --pool, --owned or --require")
    if has_die and not is_offer:
        raise DeckcheckError("--die is for --offer")


def _require_writable(document: Document, path: str, out: str | None, apply: bool, force: bool) -> None:
    """Before the search, so that its time is not lost."""
    if out and apply:
        raise DeckcheckError("give -o or --apply, not both")
    if apply and (document.path != path or document.source.on_disk is None):
        raise DeckcheckError("a sample deck or a share code cannot be changed; write the result with -o FILE")
    if apply:
        require_editable(document)
    if out == "-":
        raise DeckcheckError("standard output holds the advice; give -o a file")
    if out and Path(out).exists() and not force:
        raise DeckcheckError("the file exists; --force replaces it", out)


def _advice(job: TuneJob, wishes: TuneOptions) -> Advice:
    search = Search(job)
    with progress("Searching", job.swaps, is_long=search.may_be_long) as bar:
        return Advice(job, wishes, search.run(lambda: bar.advance(1)))


def _change_by(answer: Advice | Offer) -> Callable[[Workbench], None]:
    if isinstance(answer, Offer):
        return answer.follow
    return lambda bench: follow(bench, answer.outcome.plans[-1]) if answer.outcome.plans else None


def _write(
    document: Document, format_: Format, change: Callable[[Workbench], None], out: str | None, force: bool
) -> str | None:
    """The path that was written, if any."""
    warnings: list[str] = []
    file_type = (own.name if (own := type_by_extension(out)) else None) if out else None
    file_type = file_type or document.source.file_type
    if out and (file_type != document.source.file_type or not is_editable(document)):
        document, warnings = converted(document, "toml", out)
    bench = Workbench(document, format_)
    change(bench)
    if not out:
        if bench.is_saved:
            return None
        with locked(Path(document.path)):
            bench.save()
        return document.path
    document = bench.document
    if file_type != document.source.file_type:
        document, more = converted(document, file_type, out)
        warnings += more
    save(Path(out), document.source.data, overwrite=force)
    for warning in warnings:
        print_error(warning, "warning")
    return out
