"""How odds look in the terminal, for one deck or for several side by side."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from deckcheck.analysis.odds import ConditionAnswer, OddsTable, UsualAnswers
from deckcheck.cli.dealing import assumption_lines, goal_word, letters_for, merged_assumptions
from deckcheck.cli.output import bar, joined, styled, table, wrapped
from deckcheck.odds.answers import OddsRow, fraction_text
from deckcheck.odds.holding import Holding
from deckcheck.phrases import percent

# A long table by copies ends once more of them change next to nothing.
_NEARLY_SURE, _SHORT_TABLE = Fraction(995, 1000), 12


def one_deck_lines(answer: ConditionAnswer | UsualAnswers) -> Iterator[str]:
    if isinstance(answer, UsualAnswers):
        for name, own in answer.answers:
            yield from wrapped(name, 9, styled(percent(own.fraction).rjust(7), "strong"))
            yield from (styled(line, "faint") for line in wrapped(own.condition, 9))
    else:
        yield from (styled(line, "warning") for warning in answer.warnings for line in wrapped(warning))
        yield from wrapped(answer.answer.condition)
        yield from _holding_lines(answer.holding) if answer.holding else _figure_lines(answer)
    yield from assumption_lines(line for line in answer.assumptions if line not in getattr(answer, "warnings", ()))


def _figure_lines(asked: ConditionAnswer) -> Iterator[str]:
    exactly = f"exactly {fraction_text(asked.answer.fraction)}"
    yield joined(styled(asked.state.figure, "strong"), exactly, goal_word(asked.state))
    own = asked.table
    rows = [
        [
            f"{'>' * (step.number == own.current)} {step.number}",
            str(step.seen),
            percent(step.chance),
            bar(float(step.chance)),
        ]
        for step in _worth_showing(own)
    ]
    if rows and not (asked.warnings and not asked.answer.fraction):
        yield from ("", *table((own.unit, "seen", "chance", ""), rows, right=[0, 1, 2], indent=2))


def _holding_lines(holding: Holding) -> Iterator[str]:
    advice = (
        "There is no redraw"
        if holding.redraw is None
        else "Either will do"
        if holding.keep == holding.redraw
        else holding.advice.capitalize()
    )
    yield styled(f"{advice}.", "strong")
    for label, chance in (("keep", holding.keep), ("redraw", holding.redraw)):
        if chance is not None:
            yield f"  {label:<6} {percent(chance):>7}  exactly {fraction_text(chance)}"


def _worth_showing(own: OddsTable) -> list[OddsRow]:
    steps = own.steps
    while own.unit == "copies" and len(steps) > max(_SHORT_TABLE, (own.current or 0) + 2):
        if steps[-2].chance < _NEARLY_SURE and steps[-2].chance != steps[-1].chance:
            break
        steps = steps[:-1]
    return steps


def comparison_lines(paths: Sequence[str], answers: Sequence[ConditionAnswer | UsualAnswers]) -> Iterator[str]:
    letters = letters_for(paths)
    yield from (f"{letter}: {path}" for letter, path in zip(letters, paths, strict=True))
    first = answers[0]
    if isinstance(first, ConditionAnswer):
        yield from (styled(line, "warning") for warning in first.warnings for line in wrapped(warning))
        yield from ("", *wrapped(first.answer.condition))
    columns = list(map(_figures, answers))
    labels = list(dict.fromkeys(label for column in columns for label in column))
    header, *rows = table(
        letters, ([column.get(label, "-") for column in columns] for label in labels), right=range(len(paths)), indent=2
    )
    yield from ("", header)
    for label, row in zip(labels, rows, strict=True):
        yield from wrapped(label, len(row) + 2, row)
    yield from assumption_lines(merged_assumptions(paths, [answer.assumptions for answer in answers]))


def _figures(answer: ConditionAnswer | UsualAnswers) -> Mapping[str, str]:
    if isinstance(answer, UsualAnswers):
        return {name: percent(own.fraction) for name, own in answer.answers}
    if holding := answer.holding:
        redraw = {} if holding.redraw is None else {"redraw": percent(holding.redraw), "advice": holding.advice}
        return {"keep": percent(holding.keep), **redraw}
    own = answer.table
    labels = {"turn": "by turn {}", "draws": "with {} drawn", "copies": "with {} in the pile"}
    return {"as asked": answer.state.figure} | {
        labels[own.unit].format(step.number): percent(step.chance) for step in _worth_showing(own)
    }
