"""`deckcheck odds`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import asdict

import click

from deckcheck.analysis.odds import OddsAnswer, OddsRequest, answer_request, comparison_json, completed
from deckcheck.cards.catalog import Catalog
from deckcheck.cli import deal_options, options
from deckcheck.cli.completing import complete_card
from deckcheck.cli.console import command_line
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_json, print_lines
from deckcheck.cli.views.odds import odds_lines
from deckcheck.cli.wildcards import matching
from deckcheck.deck.leader import leader_role, marked_leader
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.decklists.samples import is_a_share_code, is_sample
from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import split_goal
from deckcheck.odds.pile import Pile


@click.command()
@options.deck_argument
@click.argument("words", metavar="[DECK]... [CONDITION]", nargs=-1, shell_complete=complete_card)
@deal_options.settings_options
@click.option("--holding", metavar="CARDS", help="Keep this hand or not? Written like a line of a list.")
@click.option("--vary", metavar="CARD|FILTER", shell_complete=complete_card, help="Try each number of them.")
@deal_options.verbose_option
@deal_options.deck_options
def odds(
    path: str,
    words: tuple[str, ...],
    settings: Settings,
    holding: str | None,
    vary: str | None,
    verbose: bool,
    flags: DeckFlags,
) -> None:
    """Give the exact odds of a hand.

    A CONDITION counts cards: [filter]>=2, with and, or, not, distinct(...) and sum(field)[filter]. A card's name will
    do. Mulligans are chosen as is best for the condition. Without one, the game's usual questions are answered, for
    a player who mulligans for the deck's goal. More decks are compared side by side.

    \b
    Examples:
      deckcheck odds starter-s01 "[unit=@leader promote>=0]" --turn 3
      deckcheck odds first-army "[Guardian] and [Soldier]>=2" --vary Soldier
      deckcheck odds first-army Guardian --turn 2 --holding "2 Archer; Priest"
      deckcheck odds box-vulca box-hoax ten-moons
    """
    first = flags.open_deck(path)
    others, condition = _decks_and_condition(words, first)
    paths, documents = [path, *others], flags.open_others(first, others)
    piles = list(map(flags.pile_of, documents))
    request = completed(OddsRequest(condition, settings, holding, vary), piles[0])
    answers = [
        _answer(request, deck_path, document, pile, flags, is_one_of_several=bool(others))
        for deck_path, document, pile in zip(paths, documents, piles, strict=True)
    ]
    if flags.as_json:
        print_json(comparison_json(paths, answers))
    else:
        print_lines(*odds_lines(paths, answers, verbose))


def _decks_and_condition(words: Sequence[str], first: Document) -> tuple[list[str], str | None]:
    """The paths of further decks among the words, and the other words as one condition."""
    paths, others = [], []
    for word in words:
        if _is_a_deck(word, first.catalog):
            paths += matching(word)
        else:
            others.append(word)
    return paths, " ".join(others) if others else None


def _is_a_deck(word: str, catalog: Catalog) -> bool:
    may_be_one = type_by_extension(word) or os.path.isfile(word) or is_sample(word, catalog) or is_a_share_code(word)
    return bool(may_be_one) and not catalog.exactly(word)


def _answer(
    request: OddsRequest, path: str, document: Document, pile: Pile, flags: DeckFlags, is_one_of_several: bool
) -> OddsAnswer:
    try:
        return answer_request(request, document, pile, flags.format_name)
    except TooLargeError:
        if request.text is None:
            raise
        named = {
            "leader": _leader_asked_for(document, pile) or flags.leader,
            "game": flags.game,
            "format": flags.format_name,
        }
        command = _goldfish_command(path, request.text, request.settings, named)
        raise TooLargeError(f" Estimate it with:\n  {command}") from None
    except DeckcheckError as error:
        if is_one_of_several and not isinstance(error, QueryError):
            error.at(path)
        raise


def _leader_asked_for(document: Document, pile: Pile) -> str | None:
    """The leader's name if the list does not mark one, so that another command would need it too."""
    is_unmarked = not marked_leader(document.deck) and leader_role(document.catalog).needs_mark
    return pile.leader.name if pile.leader and is_unmarked else None


def _goldfish_command(path: str, text: str, settings: Settings, named: dict[str, str | None]) -> str:
    goal = split_goal(text)
    words = ["deckcheck", "goldfish", path, "--want", goal.condition]
    for flag, value in {**asdict(goal.applied_to(settings)), **named}.items():
        if value is True:
            words.append(f"--{flag}")
        elif value is not None and value is not False:
            words += [f"--{flag}", str(value)]
    return command_line(words)
