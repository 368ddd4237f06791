"""How odds look in the terminal, for one deck or for several side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from deckcheck.analysis.battle import BattleOdds
from deckcheck.analysis.comparing import merged_assumptions
from deckcheck.analysis.odds import ConditionAnswer, OddsAnswer, UsualAnswers
from deckcheck.cli.output import Line, bar, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.analysis import assumption_lines, goal_status, legend, letters_for
from deckcheck.odds.answers import OddsRow, OddsTable, fraction_text
from deckcheck.odds.holding import HandAdvice
from deckcheck.phrases import percent

# A long table by copies ends once more of them change next to nothing.
_NEARLY_SURE, _SHORT_TABLE = Fraction(995, 1000), 12
_ROW_LABELS = {"turn": "by turn {}", "draws": "with {} drawn", "copies": "with {} in the pile"}


def odds_lines(paths: Sequence[str], answers: Sequence[OddsAnswer]) -> Iterator[Line]:
    first = answers[0]
    if len(answers) > 1:
        return _comparison_lines(paths, answers)
    return _usual_lines(first) if isinstance(first, UsualAnswers) else _condition_lines(first)


def _usual_lines(usual: UsualAnswers) -> Iterator[Line]:
    for name, answer in usual.answers:
        yield from wrapped(name, 9, styled(percent(answer.fraction).rjust(7), "strong"))
        yield from wrapped(styled(answer.condition, "faint"), 9)
    yield from assumption_lines(usual.assumptions)


def _condition_lines(asked: ConditionAnswer) -> Iterator[Line]:
    yield from _warning_lines(asked)
    yield from wrapped(asked.answer.condition)
    yield from _holding_lines(asked.holding) if asked.holding else _figure_lines(asked)
    yield from assumption_lines(line for line in asked.assumptions if line not in asked.warnings)


def _warning_lines(asked: ConditionAnswer) -> Iterator[Line]:
    for warning in asked.warnings:
        yield from wrapped(styled(warning, "warning"))


def _figure_lines(asked: ConditionAnswer) -> Iterator[Line]:
    exactly = f"exactly {fraction_text(asked.answer.fraction)}"
    yield joined(styled(asked.result.figure, "strong"), exactly, goal_status(asked.result))
    is_all_zeros = asked.warnings and not asked.answer.fraction
    if asked.table.rows and not is_all_zeros:
        rows = [_row_cells(row, asked.table) for row in _worth_showing(asked.table)]
        yield ""
        yield from table((asked.table.unit, "seen", "chance", ""), rows, right=[0, 1, 2], uncut=[3], indent=2)


def _row_cells(row: OddsRow, odds_table: OddsTable) -> list[Line]:
    pointer = ">" if row.number == odds_table.current else ""
    return [f"{pointer} {row.number}", str(row.seen), percent(row.chance), bar(float(row.chance))]


def _holding_lines(holding: HandAdvice) -> Iterator[Line]:
    if holding.redraw is None:
        yield styled("There is no redraw.", "strong")
    elif holding.keep == holding.redraw:
        yield styled("Either will do.", "strong")
    else:
        yield styled(f"{holding.advice.capitalize()}.", "strong")
    for label, chance in (("keep", holding.keep), ("redraw", holding.redraw)):
        if chance is not None:
            yield f"  {label:<6} {percent(chance):>7}  exactly {fraction_text(chance)}"


def _worth_showing(odds_table: OddsTable) -> list[OddsRow]:
    rows = odds_table.rows
    while odds_table.unit == "copies" and len(rows) > max(_SHORT_TABLE, (odds_table.current or 0) + 2):
        if rows[-2].chance < _NEARLY_SURE and rows[-2].chance != rows[-1].chance:
            break
        rows = rows[:-1]
    return rows


def _comparison_lines(paths: Sequence[str], answers: Sequence[OddsAnswer]) -> Iterator[Line]:
    yield from legend(paths)
    if isinstance(first := answers[0], ConditionAnswer):
        yield from _warning_lines(first)
        yield from ("", *wrapped(first.answer.condition))
    columns = [_figures(answer) for answer in answers]
    labels = list(dict.fromkeys(label for column in columns for label in column))
    cells = ([column.get(label, "-") for column in columns] for label in labels)
    header, *rows = table(letters_for(paths), cells, right=range(len(paths)), indent=2)
    yield from ("", header)
    for label, row in zip(labels, rows, strict=True):
        yield from wrapped(label, row.cell_len + 2, row)
    yield from assumption_lines(merged_assumptions(paths, [answer.assumptions for answer in answers]))


def _figures(answer: OddsAnswer) -> dict[str, str]:
    """One deck's column of a comparison, by the rows' labels."""
    if isinstance(answer, UsualAnswers):
        return {name: percent(found.fraction) for name, found in answer.answers}
    if not answer.holding:
        label = _ROW_LABELS[answer.table.unit]
        rows = {label.format(row.number): percent(row.chance) for row in _worth_showing(answer.table)}
        return {"as asked": answer.result.figure, **rows}
    keep, redraw = answer.holding
    if redraw is None:
        return {"keep": percent(keep)}
    return {"keep": percent(keep), "redraw": percent(redraw), "advice": answer.holding.advice}


def battle_lines(odds: BattleOdds, lang: str) -> Iterator[Line]:
    for label, (pile, combatant) in (("Attacks", odds.attacker), ("Defends", odds.defender)):
        name = pile.catalog.name_in(combatant.support.unit, lang)
        bonus = f" {combatant.bonus:+}" if combatant.bonus else ""
        yield from wrapped(f"{name}: {combatant.power}{bonus}", 9, label)
        yield from wrapped(", ".join(f"{total} at {float(share):.0%}" for total, share in combatant.totals.items()), 9)
    yield ""
    for chance, when in ((odds.chance, "to win"), (odds.critical_chance, "with a critical hit")):
        yield joined(styled(percent(chance).rjust(7), "strong"), f"{when}; exactly {fraction_text(chance)}")
    yield from assumption_lines(odds.assumptions)
