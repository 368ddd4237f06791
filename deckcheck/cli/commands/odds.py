"""`deckcheck odds`."""

from __future__ import annotations

import os
from dataclasses import asdict
from typing import Any

import click

from deckcheck.analysis.odds import ConditionAnswer, UsualAnswers, ask, ask_usual, with_hand, with_variation
from deckcheck.checking.check import format_for
from deckcheck.cli import dealing, options
from deckcheck.cli.console import command_line
from deckcheck.cli.output import print_json, print_lines
from deckcheck.cli.views.odds import comparison_lines, one_deck_lines
from deckcheck.cli.wildcards import matching
from deckcheck.deck.leader import marked_leader
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes import type_by_extension
from deckcheck.decklists.samples import is_a_share_code, is_sample
from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import split_goal
from deckcheck.odds.pile import Pile
from deckcheck.odds.usual import pinned_question


@click.command()
@options.deck_argument
@click.argument("words", metavar="[DECK]... [CONDITION]", nargs=-1, shell_complete=options.complete_card)
@dealing.seen_options
@dealing.mulligan_options
@click.option("--holding", metavar="CARDS", help="Keep this hand or not? Written like a line of a list.")
@click.option("--vary", metavar="CARD|FILTER", shell_complete=options.complete_card, help="Try each number of them.")
@dealing.pile_options
def odds(
    path: str,
    words: tuple[str, ...],
    holding: str | None,
    vary: str | None,
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Give the exact odds of a hand.

    A CONDITION counts cards: [filter]>=2, with and, or, not, distinct(...) and sum(field)[filter]. A card's name will
    do. Mulligans are chosen as is best for the condition. Without one, the game's usual questions are answered. More
    decks are compared side by side.

    \b
    Examples:
      deckcheck odds starter-s01 "[unit=@leader promote>=0]" --turn 3
      deckcheck odds first-army "[Guardian] and [Soldier]>=2" --vary Soldier
      deckcheck odds first-army Guardian --turn 2 --holding "2 Archer; Priest"
      deckcheck odds box-vulca box-hoax ten-moons
    """
    first = options.open_deck(path, game)
    deck_words = [word for word in words if _is_a_deck(word, first)]
    others = [own for word in deck_words for own in matching(word)]
    paths, decks = [path, *others], dealing.with_others(first, others, game)
    said = [word for word in words if word not in deck_words]
    settings = Settings(**flags)
    text = " ".join(said) if said else vary
    if text is None and holding is not None:
        text = _what_a_hand_is_for(first, settings)
    elif text is not None and (settings.turn or settings.draws) and split_goal(text).under(settings) != settings:
        raise DeckcheckError("the condition has its own turn, so it cannot go with --turn or --draws")

    def answer_for(deck_path: str, deck: Document) -> ConditionAnswer | UsualAnswers:
        pile = dealing.open_pile(deck, leader, format_name, as_json)
        if text is None:
            return ask_usual(pile, settings)
        try:
            asked = ask(pile, text, settings)
            if vary:
                asked = with_variation(asked, deck.deck, pile, text, settings, vary, format_for(deck, format_name))
            return asked if holding is None else with_hand(asked, deck.deck, pile, text, settings, holding)
        except TooLargeError:
            named = {"leader": _leader_to_name(deck, pile) or leader, "game": game, "format": format_name}
            raise TooLargeError(
                f" Estimate it with:\n  {_goldfish_command(deck_path, text, settings, named)}"
            ) from None
        except DeckcheckError as error:
            raise (error.at(deck_path) if others and not isinstance(error, QueryError) else error) from None

    answers = list(map(answer_for, paths, decks))
    if as_json:
        each = [{"path": own, **answer.to_json()} for own, answer in zip(paths, answers, strict=True)]
        print_json({"condition": each[0].get("condition"), "decks": each} if others else answers[0].to_json())
    else:
        print_lines(*(comparison_lines(paths, answers) if others else one_deck_lines(answers[0])))


def _what_a_hand_is_for(deck: Document, settings: Settings) -> str:
    if deck.goals:
        return deck.goals[0]
    if not any(question.pinned for question in deck.game.questions):
        raise DeckcheckError("--holding needs a condition, or a goal stored in the deck: what is the hand to do?")
    return pinned_question(deck.game, settings)


def _is_a_deck(word: str, first: Document) -> bool:
    """As against a word of the condition. A card's name is never a deck's."""
    may_be_one = (
        type_by_extension(word) or os.path.isfile(word) or is_sample(word, first.catalog) or is_a_share_code(word)
    )
    return bool(may_be_one) and not first.catalog.exactly(word)


def _leader_to_name(deck: Document, pile: Pile) -> str | None:
    was_asked_for = not marked_leader(deck.deck) and leader_role(deck.catalog).needs_mark
    return pile.leader.name if pile.leader and was_asked_for else None


def _goldfish_command(path: str, text: str, settings: Settings, named: dict[str, str | None]) -> str:
    goal = split_goal(text)
    words = ["deckcheck", "goldfish", path, "--want", goal.condition]
    for flag, value in {**asdict(goal.under(settings)), **named}.items():
        if value is not None and value is not False:
            words += [f"--{flag}"] if value is True else [f"--{flag}", str(value)]
    return command_line(words)
