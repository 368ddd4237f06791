"""`deckcheck stats`."""

from __future__ import annotations

import click

from deckcheck.analysis.stats import DeckStats, StatsComparison
from deckcheck.cli import deal_options, options
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_error, print_failure, print_json, print_lines
from deckcheck.cli.views.stats import stats_comparison_lines, stats_lines
from deckcheck.cli.wildcards import DECK
from deckcheck.phrases import sentences


@click.command()
@options.deck_argument
@click.argument("others", metavar="[DECK]...", nargs=-1, type=DECK)
@deal_options.verbose_option
@deal_options.deck_options
def stats(path: str, others: tuple[str, ...], verbose: bool, flags: DeckFlags) -> None:
    """Show a deck's curves, counts and goals.

    They are of the pile, that is, without the leader. More decks go side by side, with only what differs. Exit 3 if
    unknown cards leave the figures incomplete.

    \b
    Examples:
      deckcheck stats starter-s01
      deckcheck stats box-vulca ten-moons
    """
    documents = flags.open_others(flags.open_deck(path), others)
    decks = [DeckStats(document, flags.pile_of(document, needs_leader=bool(document.goals))) for document in documents]
    compared = StatsComparison([path, *others], decks) if others else None
    if flags.as_json:
        print_json((compared or decks[0]).to_json())
    else:
        print_lines(*(stats_comparison_lines(compared, verbose) if compared else stats_lines(decks[0], verbose)))
    for deck in decks:
        for error in deck.goal_errors:
            print_failure(error)
    if any(deck.has_faulty_goal for deck in decks):
        raise SystemExit(2)
    if not all(deck.is_complete for deck in decks):
        advice = documents[0].catalog.update_advice
        print_error(sentences("unknown cards leave these figures incomplete.", advice), "unverified")
        raise SystemExit(3)
