"""How odds look in the terminal, for one deck or for several side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from deckcheck.analysis.odds import ConditionAnswer, OddsAnswer
from deckcheck.analysis.usual import UsualAnswers
from deckcheck.cli.output import Line, bar, joined, styled, wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.common import closing_lines, exactly, goal_status, legend, letters_for
from deckcheck.odds.answers import HandAdvice, OddsRow, OddsTable
from deckcheck.odds.assumptions import Assumptions, of_several_decks
from deckcheck.phrases import percent

# A long table by copies ends once more of them change next to nothing.
_NEARLY_SURE, _SHORT_TABLE = Fraction(995, 1000), 12
_ROW_LABELS = {"turn": "by turn {}", "draws": "with {} drawn", "copies": "with {} in the pile"}


def odds_lines(paths: Sequence[str], answers: Sequence[OddsAnswer], verbose: bool) -> Iterator[Line]:
    first = answers[0]
    if len(answers) > 1:
        return _comparison_lines(paths, answers, verbose)
    return _usual_lines(first, verbose) if isinstance(first, UsualAnswers) else _condition_lines(first, verbose)


def _usual_lines(usual: UsualAnswers, verbose: bool) -> Iterator[Line]:
    rows = usual.rows if verbose else usual.telling_rows
    has_two_figures = any(row.kept != row.best.fraction for row in rows)
    indent = 18 if has_two_figures else 9
    if has_two_figures:
        yield styled(f"{'kept':>7}  {'best':>7}", "faint")
    for row in rows:
        figures = styled(percent(row.kept).rjust(7), "strong")
        if has_two_figures:
            figures = joined(figures, styled(percent(row.best.fraction).rjust(7), "faint"))
        yield from wrapped(f"{row.name} (the goal)" if row.is_goal else row.name, indent, figures)
        if verbose:
            yield from wrapped(styled(row.best.condition, "faint"), indent)
    yield from closing_lines(usual.assumed, verbose)


def _condition_lines(asked: ConditionAnswer, verbose: bool) -> Iterator[Line]:
    yield from _warning_lines(asked)
    yield from wrapped(asked.title)
    yield from _holding_lines(asked.holding, verbose) if asked.holding else _figure_lines(asked, verbose)
    details = [line for line in asked.assumed.details if line not in asked.warnings]
    yield from closing_lines(Assumptions(asked.assumed.main, details), verbose)


def _warning_lines(asked: ConditionAnswer) -> Iterator[Line]:
    for warning in asked.warnings:
        yield from wrapped(styled(warning, "warning"))


def _figure_lines(asked: ConditionAnswer, verbose: bool) -> Iterator[Line]:
    yield joined(
        styled(asked.result.figure, "strong"), exactly(asked.answer.fraction, verbose), goal_status(asked.result)
    )
    is_all_zeros = not any(row.chance for row in asked.table.rows)
    if asked.table.rows and not is_all_zeros:
        rows = [_row_cells(row, asked.table) for row in _worth_showing(asked.table)]
        yield ""
        yield from table((asked.table.unit, "seen", "chance", ""), rows, right=[0, 1, 2], uncut=[3], indent=2)


def _row_cells(row: OddsRow, odds_table: OddsTable) -> list[Line]:
    pointer = ">" if row.number == odds_table.current else ""
    return [f"{pointer} {row.number}", str(row.seen), percent(row.chance), bar(float(row.chance))]


def _holding_lines(holding: HandAdvice, verbose: bool) -> Iterator[Line]:
    if holding.redraw is None:
        yield styled("There is no redraw.", "strong")
    elif holding.keep == holding.redraw == 0:
        yield styled("No hand can meet this.", "strong")
    elif holding.keep == holding.redraw:
        yield styled("Either will do.", "strong")
    else:
        yield styled(f"{holding.advice.capitalize()}.", "strong")
    for label, chance in (("keep", holding.keep), ("redraw", holding.redraw)):
        if chance is not None:
            yield joined(f"  {label:<6} {percent(chance):>7}", exactly(chance, verbose))


def _worth_showing(odds_table: OddsTable) -> list[OddsRow]:
    rows = odds_table.rows
    while odds_table.unit == "copies" and len(rows) > max(_SHORT_TABLE, (odds_table.current or 0) + 2):
        if rows[-2].chance < _NEARLY_SURE and rows[-2].chance != rows[-1].chance:
            break
        rows = rows[:-1]
    return rows


def _comparison_lines(paths: Sequence[str], answers: Sequence[OddsAnswer], verbose: bool) -> Iterator[Line]:
    yield from legend(paths)
    if isinstance(first := answers[0], ConditionAnswer):
        yield from _warning_lines(first)
        yield from ("", *wrapped(first.title))
    columns = [_figures(answer) for answer in answers]
    labels = list(dict.fromkeys(label for column in columns for label in column))
    cells = ([column.get(label, "-") for column in columns] for label in labels)
    header, *rows = table(letters_for(paths), cells, right=range(len(paths)), indent=2)
    yield from ("", header)
    for label, row in zip(labels, rows, strict=True):
        yield from wrapped(label, row.cell_len + 2, row)
    yield from closing_lines(of_several_decks(paths, [answer.assumed for answer in answers]), verbose)


def _figures(answer: OddsAnswer) -> dict[str, str]:
    """One deck's column of a comparison, by the rows' labels."""
    if isinstance(answer, UsualAnswers):
        return {row.name: percent(row.kept) for row in answer.rows}
    if not answer.holding:
        label = _ROW_LABELS[answer.table.unit]
        rows = {label.format(row.number): percent(row.chance) for row in _worth_showing(answer.table)}
        return {"as asked": answer.result.figure, **rows}
    keep, redraw = answer.holding
    if redraw is None:
        return {"keep": percent(keep)}
    return {"keep": percent(keep), "redraw": percent(redraw), "advice": answer.holding.advice}
