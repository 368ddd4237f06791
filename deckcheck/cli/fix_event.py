"""`event --fix`: asking the judge each open question, and writing down the answers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import click

from deckcheck.cli.output import joined, print_lines, print_warnings, styled, wrapped
from deckcheck.errors import DeckcheckError
from deckcheck.event.judge_event import Event, EventJudge
from deckcheck.event.player_questions import Questions
from deckcheck.event.question import JudgeAnswer, JudgeQuestion
from deckcheck.event.rulings.rulings_file import Rulings
from deckcheck.phrases import plural

_LEAVE = "0"


def ask_for_rulings(event_judge: EventJudge, rulings: Rulings) -> Rulings:
    """The rulings with the judge's answers. Each is saved at once, so stopping halfway loses none."""
    session = _Session(event_judge, rulings)
    try:
        while question := next(Questions(session.event, session.rulings).without(session.left_open), None):
            session.ask(question)
    except click.Abort as abort:
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise
        # The answers came from a file or a pipe, and have run out.
    left = {topic for question in Questions(session.event, session.rulings).without(()) for topic in question.topics}
    said = f"{plural(session.answered, 'answer')} written, {plural(len(left), 'question')} left"
    print_lines("", f"{rulings.path}: {said}.", "")
    return session.rulings


class _Session:
    def __init__(self, event_judge: EventJudge, rulings: Rulings) -> None:
        self._judge, self.rulings = event_judge, rulings
        self.event: Event = event_judge.judge(rulings)
        self.left_open: set[str] = set()
        self.answered = 0

    def ask(self, question: JudgeQuestion) -> None:
        answers = _by_key(question.answers)
        print_lines("", *wrapped(joined(styled(question.who, "strong"), question.text)))
        for line in question.lines:
            print_lines(*wrapped(line.text, 2 + 2 * line.depth))
        _print_menu({key: answer.label for key, answer in answers.items()} | {_LEAVE: "leave it open"})
        while (key := _choice("Choose", list(answers))) != _LEAVE:
            outcome = answers[key].outcome
            if isinstance(outcome, JudgeQuestion):
                return self.ask(outcome)
            changes = outcome(_Prompts()) if callable(outcome) else outcome
            try:
                ruled = self.rulings.plus(changes, self._names_by_id())
                event = self._judge.judge(ruled)
            except DeckcheckError as error:
                print_lines(*wrapped(f"That cannot be taken: {error.cause}"))
                continue
            if changes:
                print_warnings(*ruled.save())
                if answers[key].waits:
                    self.left_open |= question.topics
                self._print_new_verdicts(event)
                self.rulings, self.event, self.answered = ruled, event, self.answered + 1
                return None
        self.left_open |= question.topics
        return None

    def _names_by_id(self) -> dict[str, str]:
        return {entry.id: entry.player or entry.source for entry in self.event.entries}

    def _print_new_verdicts(self, event: Event) -> None:
        before = {player.name: player.verdict for player in self.event.players}
        changed = [player for player in event.players if before.get(player.name) != player.verdict]
        if changed:
            print_lines(*wrapped(", ".join(f"{player.name} is {player.verdict.upper()}" for player in changed) + "."))


class _Prompts:
    def text(self, prompt: str) -> str:
        return str(click.prompt(prompt, default="", show_default=False)).strip()

    def pick(self, prompt: str, labels: Sequence[str]) -> int | None:
        menu = {str(number): label for number, label in enumerate(labels, 1)}
        _print_menu(menu | {_LEAVE: "none"})
        key = _choice(prompt, list(menu))
        return None if key == _LEAVE else int(key) - 1

    def confirm(self, prompt: str) -> bool:
        print_lines(*wrapped(prompt, 2))
        return click.confirm("Is that right?", default=True)

    def say(self, text: str) -> None:
        print_lines(*wrapped(text, 2))


def _by_key(answers: Sequence[JudgeAnswer]) -> dict[str, JudgeAnswer]:
    numbered = {str(number): answer for number, answer in enumerate((each for each in answers if not each.key), 1)}
    return numbered | {answer.key: answer for answer in answers if answer.key}


def _print_menu(labels: Mapping[str, str]) -> None:
    for key, label in labels.items():
        first, *others = label.split("\n")
        print_lines(*wrapped(first, 5, f"{key:>3}"), *(line for other in others for line in wrapped(other, 7)))


def _choice(prompt: str, keys: list[str]) -> str:
    choices = click.Choice([*keys, _LEAVE], case_sensitive=False)
    return str(click.prompt(prompt, type=choices, default=_LEAVE, show_choices=False))
