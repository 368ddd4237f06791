"""`event --fix`: asking the judge each open question, and writing down the answers."""

from __future__ import annotations

from collections.abc import Sequence

import click

from deckcheck.cli.output import Line, joined, print_lines, styled, wrapped
from deckcheck.errors import DeckcheckError
from deckcheck.event.answers import Answer, Prompts, Question
from deckcheck.event.event_judge import EventJudge
from deckcheck.event.outcome import Event
from deckcheck.event.questions import questions_in
from deckcheck.event.rulings import Rulings
from deckcheck.phrases import plural

_LEAVE = "0"


def ask_for_rulings(event_judge: EventJudge, rulings: Rulings) -> Rulings:
    """Each answer is saved at once, so stopping halfway loses none."""
    event = event_judge.judge(rulings)
    asked: set[tuple[str, ...]] = set()
    settled = 0
    while question := next(
        (each for each in questions_in(event, event_judge.player_judge, rulings) if each.about not in asked), None
    ):
        asked.add(question.about)
        try:
            ruled = _settle(question, event_judge, rulings)
        except click.Abort:
            break
        if ruled:
            rulings, event = ruled
            rulings.save()
            settled += 1
    left = len({question.about for question in questions_in(event, event_judge.player_judge, rulings)})
    print_lines("", f"{rulings.path}: {plural(settled, 'answer')} written, {plural(left, 'question')} left.", "")
    return rulings


def _settle(question: Question, event_judge: EventJudge, rulings: Rulings) -> tuple[Rulings, Event] | None:
    """The rulings with the judge's answer, and the event by them. None if the question is left."""
    answers = _by_key(question.answers())
    print_lines("", *wrapped(joined(styled(question.player.name, "strong"), question.text)))
    print_lines(*(line for quote in question.quotes for line in wrapped(quote, 4)), *_menu(answers))
    choices = click.Choice([*answers, _LEAVE], case_sensitive=False)
    while (key := click.prompt("Choose", type=choices, default=_LEAVE, show_choices=False)) != _LEAVE:
        answer = answers[key].changes
        changes = answer(Prompts(_ask_text, _ask_lines)) if callable(answer) else answer
        try:
            ruled = rulings.plus(changes, comment=question.player.name)
            return ruled, event_judge.judge(ruled)
        except DeckcheckError as error:
            print_lines(*wrapped(f"That cannot be taken: {error.cause}"))
    return None


def _by_key(answers: Sequence[Answer]) -> dict[str, Answer]:
    numbered = {str(number): answer for number, answer in enumerate((each for each in answers if not each.key), 1)}
    return numbered | {answer.key: answer for answer in answers if answer.key}


def _menu(answers: dict[str, Answer]) -> list[Line]:
    labels = {key: answer.label for key, answer in answers.items()} | {_LEAVE: "leave it open"}
    return [line for key, label in labels.items() for line in wrapped(label, 5, f"  {key}  ")]


def _ask_text(prompt: str) -> str:
    while not (text := str(click.prompt(prompt)).strip()):
        pass
    return text


def _ask_lines(prompt: str) -> list[str]:
    def ask() -> str:
        return str(click.prompt(f"{prompt} (nothing to go on)", default="", show_default=False)).strip()

    return list(iter(ask, ""))
