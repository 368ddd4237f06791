"""`deckcheck odds`."""

from __future__ import annotations

import shlex
from dataclasses import asdict
from typing import Any

import click

from deckcheck.app.check import format_for
from deckcheck.cli import dealing, options
from deckcheck.cli.output import bar, joined, paint, say, say_json, table, wrapped
from deckcheck.deck.diff import marked_leader
from deckcheck.deck.references import named_card
from deckcheck.decklists.document import Document
from deckcheck.findings import DeckcheckError, percent
from deckcheck.odds.answers import (
    Step,
    answer,
    by_copies,
    by_step,
    chance_json,
    fraction_text,
    question_for,
    usual_questions,
)
from deckcheck.odds.counting import TooLargeError
from deckcheck.odds.deal import Settings, deal_for, deal_in_words
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question

_COPIES_BEYOND = 4


@click.command()
@options.deck_argument
@click.argument("words", metavar="[CONDITION]", nargs=-1, shell_complete=options.complete_card)
@dealing.seen_options
@dealing.mulligan_options
@click.option("--vary", metavar="CARD", shell_complete=options.complete_card, help="Try each number of its copies.")
@dealing.pile_options
def odds(
    path: str,
    words: tuple[str, ...],
    vary: str | None,
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Give the exact odds of a hand.

    A CONDITION counts cards: [filter]>=2, with and, or, not, distinct(...) and sum(field)[filter]. A card's name will
    do. Mulligans are chosen as is best for the condition. Without one, the game's usual questions are answered.

    \b
    Examples:
      deckcheck odds starter-s01 "[unit=@leader promote>=0]" --turn 3
      deckcheck odds first-army "[Guardian] and [Soldier]>=2" --vary Soldier
      deckcheck odds box-vulca
    """
    deck = options.open_deck(path, game)
    pile, settings = dealing.open_pile(deck, leader, format_name, as_json), Settings(**flags)
    condition = " ".join(words) if words else vary
    if condition is None:
        _answer_usual(pile, settings, as_json)
        return
    question = question_for(pile, condition, settings)
    try:
        _answer_one(deck, question, settings, vary, format_name, as_json)
    except TooLargeError:
        asked_for = pile.leader and not marked_leader(deck.deck) and not deck.game.leader_is_implied
        named = {
            **asdict(settings),
            "leader": pile.leader.name if pile.leader and asked_for else leader,
            "game": game,
            "format": format_name,
        }
        raise TooLargeError(f" Estimate it with:\n  {_goldfish_command(path, condition, named)}") from None


def _goldfish_command(path: str, condition: str, flags: dict[str, object]) -> str:
    words = ["deckcheck", "goldfish", path, "--want", condition]
    for flag, value in flags.items():
        if value is not None and value is not False:
            words += [f"--{flag}"] if value is True else [f"--{flag}", str(value)]
    return shlex.join(words)


def _answer_one(
    deck: Document, question: Question, settings: Settings, vary: str | None, format_name: str | None, as_json: bool
) -> None:
    result = answer(question, settings)
    assumptions = list(result.assumptions)
    if vary:
        unit, steps, current = "copies", *_varied(deck, question, settings, vary, format_name)
        assumptions.append("Copies are those in the pile. They are traded against cards that match none of the terms.")
    else:
        unit, steps = by_step(question, settings)
        current = settings.turn if unit == "turn" else settings.draws or 0
        if not steps:
            assumptions.append("The table of later draws is too large to work out.")
        elif deal_for(question.pile, settings).mulligans and not settings.keep:
            assumptions.append("Each row of the table has the mulligan policy that is best for it.")
    if as_json:
        rows = [{unit: step.number, "seen": step.seen, **chance_json(step.chance)} for step in steps]
        say_json({**result.to_json(), "assumptions": assumptions, f"by_{unit}": rows})
        return
    say(
        *wrapped(result.condition),
        joined(paint(percent(result.fraction), "strong"), f"exactly {fraction_text(result.fraction)}"),
    )
    if steps:
        cells = [
            [f"{'>' * (s.number == current)} {s.number}", str(s.seen), percent(s.chance), bar(float(s.chance))]
            for s in steps
        ]
        say("", *table((unit, "seen", "chance", ""), cells, right=[0, 1, 2], indent=2))
    say(*dealing.assumption_lines(assumptions))


def _varied(
    deck: Document, question: Question, settings: Settings, name: str, format_name: str | None
) -> tuple[list[Step], int | None]:
    pile, card = question.pile, named_card(deck.deck, name)
    if pile.leader and card.id == pile.leader.id and deck.game.leader_is_implied:
        raise DeckcheckError(f"--vary: the {deck.game.leader_word} is never in the pile")
    current = sum(row.copies for row in pile.rows if row.card.id == card.id)
    rules = [
        rule
        for rule in format_for(deck, format_name).rules
        if rule.kind == "copies" and (not rule.of or rule.of.matches(card))
    ]
    limit = min((rule.max for rule in rules if rule.max), default=current + _COPIES_BEYOND)
    most = max(current, limit - (deck.deck.counts()[card.id] - current))
    return list(by_copies(question, deal_for(pile, settings), card, most)), current


def _answer_usual(pile: Pile, settings: Settings, as_json: bool) -> None:
    deal = deal_for(pile, settings)
    answers = list(usual_questions(pile, settings))
    assumptions = deal_in_words(pile, settings, deal)
    if any(", by turn" in name for name, _ in answers) and pile.catalog.game.setup.first_player_skips_draw:
        assumptions.append(f"Going {'second' if settings.second else 'first'}.")
    if deal.mulligans:
        best = "each question has the mulligan choice that is best for it; ask it by itself to see which hands to keep"
        assumptions.append(f"Policy: {f'keep a hand exactly when {settings.keep}' if settings.keep else best}.")
    if as_json:
        say_json({"questions": [{"name": name, **own.to_json()} for name, own in answers], "assumptions": assumptions})
        return
    for name, own in answers:
        say(
            *wrapped(name, 9, paint(percent(own.fraction).rjust(7), "strong")),
            *(paint(s, "faint") for s in wrapped(own.condition, 9)),
        )
    say(*dealing.assumption_lines(assumptions))
