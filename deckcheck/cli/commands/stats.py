"""`deckcheck stats`."""

from __future__ import annotations

import click

from deckcheck.analysis.stats import DeckStats
from deckcheck.cli import dealing, options
from deckcheck.cli.dealing import DeckFlags
from deckcheck.cli.output import print_error, print_failure, print_json, print_lines
from deckcheck.cli.views.stats import stats_lines
from deckcheck.phrases import sentences


@click.command()
@options.deck_argument
@dealing.deck_options
def stats(path: str, flags: DeckFlags) -> None:
    """Show a deck's curves, counts and goals.

    They are of the pile, that is, without the leader. Exit 3 if unknown cards leave them incomplete.

    \b
    Example:
      deckcheck stats starter-s01
    """
    document = flags.open_deck(path)
    found = DeckStats(document, flags.pile_of(document, needs_leader=bool(document.goals)))
    if flags.as_json:
        print_json(found.to_json())
    else:
        print_lines(*stats_lines(found))
    for error in found.goal_errors:
        print_failure(error)
    if found.has_faulty_goal:
        raise SystemExit(2)
    if not found.is_complete:
        advice = document.catalog.update_advice
        print_error(sentences("unknown cards leave these figures incomplete.", advice), "unverified")
        raise SystemExit(3)
