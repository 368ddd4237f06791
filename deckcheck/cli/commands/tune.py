"""`deckcheck tune`."""

from __future__ import annotations

from dataclasses import dataclass

import click

from deckcheck.analysis.advice import Advice
from deckcheck.analysis.offers import OfferAdvice
from deckcheck.analysis.tune_job import USUAL_SWAPS, USUAL_SWAPS_FOR_FLOORS, TuneOptions, job_for, offer_job_for
from deckcheck.building.save_changes import require_changeable, require_writable, save_as, save_in_place
from deckcheck.checking.check import check_document, format_for
from deckcheck.checking.report import Report
from deckcheck.cli import deal_options, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.progress import progress
from deckcheck.cli.views.tune import advice_lines, offer_lines
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.odds.deal import Settings
from deckcheck.tuning.job import TuneJob
from deckcheck.tuning.search import Search


@dataclass(frozen=True)
class _Destination:
    """Where the changed deck is to go, if anywhere."""

    out: str | None
    apply: bool
    force: bool

    @property
    def is_given(self) -> bool:
        return bool(self.out or self.apply)

    def require_usable(self, document: Document, path: str) -> None:
        if self.out and self.apply:
            raise DeckcheckError("give -o or --apply, not both")
        if self.apply:
            require_changeable(document, path)
        if self.out:
            require_writable(self.out, overwrite=self.force)

    def save(self, document: Document, advice: Advice | OfferAdvice) -> str | None:
        """Save the advice's change if it meets the goals. Returns the path that was written, if any."""
        if isinstance(advice, Advice) and advice.leaves_the_deck_alone:
            return None
        if advice.met and self.out:
            print_warnings(*save_as(document, advice.job.format, advice.apply_to, self.out, overwrite=self.force))
            return self.out
        warnings = save_in_place(document, advice.job.format, advice.apply_to) if advice.met and self.apply else None
        print_warnings(*warnings or ())
        return None if warnings is None else document.path


_destination_options = options.bundled(
    "destination",
    _Destination,
    click.option("-o", "--output", "out", metavar="FILE", type=options.FILE, help="Write the deck after the plan."),
    click.option("--apply", is_flag=True, help="Make the plan's swaps in the deck's own file."),
    options.overwrite_option,
)


@click.command()
@options.deck_argument
@click.argument("more", metavar="", nargs=-1)
@click.option("--goal", "goals", multiple=True, metavar="GOAL", help="Repeatable. Default: the deck's, or Cipher's.")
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
@click.option("--gentle", is_flag=True, help="Give up as much as half a point of the goal to lose least elsewhere.")
@click.option("--offer", "offers", multiple=True, metavar="CARD", help="God of War: an upgrade on offer. Repeatable.")
@deal_options.die_option
@_destination_options
@deal_options.settings_options
@options.lang_option
@deal_options.verbose_option
@deal_options.deck_options
def tune(
    path: str,
    more: tuple[str, ...],
    goals: tuple[str, ...],
    swaps: int | None,
    pool: str | None,
    owned: str | None,
    lock: tuple[str, ...],
    require: tuple[str, ...],
    gentle: bool,
    offers: tuple[str, ...],
    die: list[int],
    destination: _Destination,
    settings: Settings,
    lang: str,
    verbose: bool,
    flags: DeckFlags,
) -> None:
    """Find the swaps that best serve a goal.

    A GOAL is a condition as for odds, then perhaps "by turn 3", and perhaps "at 85%", which makes it a floor. One goal
    without a floor is raised as far as --swaps allows; for floors alone, the fewest swaps are found. Plans are legal,
    exact, and proven best unless it says otherwise. Exit 1 if the floors cannot be met.

    Without --goal, a Cipher plan is played against the deck as it is, and given only if it holds its own. Blue Moon
    and Art of War need a goal. God of War has no swaps: give the upgrades on --offer.

    \b
    Examples:
      deckcheck tune starter-s01
      deckcheck tune starter-s07 --goal "[support=30]>=2 and [cost=2] by turn 3"
      deckcheck tune first-army --goal "[Soldier]>=2 by turn 2 at 60%" --goal "Guardian at 70%"
      deckcheck tune kratos-illustration --offer "Melee 2" --offer "Number 5"
    """
    goals, offers = _with_further_words(goals, offers, more)
    if die and not offers:
        raise DeckcheckError("--die is for --offer")
    document = flags.open_deck(path)
    collection = options.open_collection(owned, document.game.id)
    wanted = TuneOptions(goals, swaps, pool, lock, require, settings, collection, gentle)
    # Before the search, so that its time is not lost.
    destination.require_usable(document, path)
    format_, pile = format_for(document, flags.format_name), flags.pile_of(document)
    advice: Advice | OfferAdvice
    if offers:
        advice = OfferAdvice(offer_job_for(document, pile, format_, wanted), offers, settings, die)
    else:
        report = check_document(document, format_, flags.leader)
        advice = _advised(job_for(document, pile, format_, wanted), wanted, report)
    written = destination.save(document, advice)
    if flags.as_json:
        print_json({**advice.to_json(), "path": written})
    else:
        if isinstance(advice, OfferAdvice):
            print_lines(*offer_lines(advice, lang, verbose))
        else:
            print_lines(*advice_lines(advice, lang, verbose))
        if destination.is_given:
            print_lines("", f"Wrote {written}" if written else "No file was changed.")
    lacks_skills = isinstance(advice, Advice) and advice.not_played
    raise SystemExit(1 if not advice.met else 3 if lacks_skills else 0)


def _with_further_words(
    goals: tuple[str, ...], offers: tuple[str, ...], more: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The goals and the offers, with any further words among them: `--offer A B` offers both."""
    if offers:
        return goals, offers + more
    if more and not goals:
        raise DeckcheckError('a goal follows --goal, as in --goal "CONDITION by turn 3"')
    return goals + more, offers


def _advised(job: TuneJob, wanted: TuneOptions, report: Report) -> Advice:
    search = Search(job)
    with progress("Searching", job.swaps, is_long=search.may_be_long) as bar:
        advice = Advice(job, wanted, search.run(lambda: bar.advance(1)), report)
    if advice.needs_a_trial:
        with progress("Playing", None, is_long=bool(advice.offered)) as bar:
            advice.play(bar.move_to)
    return advice
