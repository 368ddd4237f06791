"""`deckcheck stats` and `deckcheck hand`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from deckcheck.app.wording.stats import figure_text
from deckcheck.cli import dealing, options
from deckcheck.cli.output import bar, complain, paint, say, say_json, table, wrapped
from deckcheck.odds.deal import Settings, deal_for
from deckcheck.odds.stats import UNKNOWN, Chart, deck_stats


@click.command()
@options.deck_argument
@dealing.pile_options
def stats(path: str, leader: str | None, game: str | None, format_name: str | None, as_json: bool) -> None:
    """Show a deck's curves and counts.

    They are of the pile, that is, without the leader. Exit 3 if unknown cards leave them incomplete.

    \b
    Example:
      deckcheck stats starter-s01
    """
    pile = dealing.open_pile(options.open_deck(path, game), leader, format_name, as_json, needs_leader=False)
    charts, figures = deck_stats(pile)
    if as_json:
        counted = [
            {"name": c.name, "field": c.field, "counts": {str(v): n for v, n in c.counts.items()}} for c in charts
        ]
        listed = [figure._asdict() for figure in figures]
        say_json({"pile": pile.size, "charts": counted, "figures": listed, "assumptions": list(pile.assumptions)})
    else:
        say(*(line for assumption in pile.assumptions for line in wrapped(assumption)))
        for chart in charts:
            say(*_chart_lines(chart))
        if figures:
            say("", *table((), ([figure.name, figure_text(figure, pile.size)] for figure in figures)))
    if pile.strangers or any(UNKNOWN in chart.counts for chart in charts):
        complain(f"unknown cards leave these figures incomplete.{pile.catalog.update_advice}", "unverified")
        raise SystemExit(3)


def _chart_lines(chart: Chart) -> Iterator[str]:
    most = max(chart.counts.values(), default=0)
    rows = [[str(value), str(count), bar(count / most)] for value, count in chart.counts.items()]
    yield from ("", paint(chart.name, "strong"), *(table((), rows, right=[1], indent=2) or ["  none"]))


@click.command()
@options.deck_argument
@dealing.seed_option
@dealing.seen_options
@options.lang_option
@dealing.pile_options
def hand(
    path: str,
    seed: int | None,
    lang: str,
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Deal a sample hand.

    No mulligan is taken. With --turn or --draws, the cards that follow are shown too.

    \b
    Example:
      deckcheck hand starter-s01 --seed 7 --turn 3
    """
    from deckcheck.odds.dealer import new_seed
    from deckcheck.odds.simulation import sample_deal

    pile = dealing.open_pile(options.open_deck(path, game), leader, format_name, as_json)
    deal = deal_for(pile, Settings(**flags))
    seed = new_seed() if seed is None else seed
    cards = sample_deal(pile, deal.seen, seed)
    if as_json:
        names = [card.name for card in cards]
        dealt = {"hand": names[: deal.hand], "draws": names[deal.hand :]}
        say_json(
            {"seed": seed, "leader": pile.leader and pile.leader.name, **dealt, "assumptions": list(pile.assumptions)}
        )
        return
    fields = pile.catalog.game.fields_with("column")
    rows = [
        ["hand" if n < deal.hand else "draw", pile.catalog.name_in(card, lang), *map(card.shown, fields)]
        for n, card in enumerate(cards)
    ]
    say(*table(("", "name", *fields), rows, optional=range(len(fields) + 1, 3, -1)), "")
    say(*wrapped(" ".join([*pile.assumptions, f"Repeat it with --seed {seed}."])))
