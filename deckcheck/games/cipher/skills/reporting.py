"""The log's entries for what a skill does. Each effect follows the entry of its skill."""

from __future__ import annotations

from deckcheck.games.cipher.board import LINE_NAMES, Scope
from deckcheck.games.cipher.cards import PlayCard
from deckcheck.games.cipher.script import Do, Give, Run, Skill
from deckcheck.games.cipher.skills.modifiers import in_words
from deckcheck.games.cipher.skills.verbs import OF_NO_ONE_CARD
from deckcheck.games.cipher.table import Table


def who_sees(table: Table, card: PlayCard) -> set[int]:
    return {player for player in (0, 1) if table.is_seen(card, player)}


def report_deed(table: Table, run: Run, step: Do, card: PlayCard, unit: PlayCard | None, seen_by: set[int]) -> None:
    """`seen_by` are the players who saw the card before the deed."""
    facts: dict[str, object] = {}
    if step.verb in ("move", "deploy"):
        facts["line"] = LINE_NAMES[table.board.line_of(card)]
    if step.manner.is_tapped or step.manner.is_face_down:
        facts["manner"] = "tapped" if step.manner.is_tapped else "face down"
    if unit:
        facts["unit"] = unit.face.id
    if len(seen_by := seen_by | who_sees(table, card)) < 2:
        facts["seen_by"] = sorted(seen_by)
    if step.verb in OF_NO_ONE_CARD:
        table.report(run.card.owner, "effect", verb=step.verb, is_cost=step.is_cost, is_foes=False)
    else:
        _report(table, run, card, step.verb, step.is_cost, facts)


def report_draw(table: Table, run: Run, card: PlayCard) -> None:
    _report(table, run, card, "draw", False, {"seen_by": [card.owner]})


def report_gift(table: Table, run: Run, step: Give, card: PlayCard, scope: Scope) -> None:
    gains = [*(in_words(grant.counted(scope)) for grant in step.grants), *map(skill_in_words, step.skills)]
    _report(table, run, card, "get", False, {"gains": gains, "until": step.until})


def skill_in_words(skill: Skill) -> str:
    if skill.grants:
        return f"a skill ({' and '.join(map(in_words, skill.grants))}, where it applies)"
    return "an effect for later" if skill.triggers else "a skill to use"


def _report(table: Table, run: Run, card: PlayCard, verb: str, is_cost: bool, facts: dict[str, object]) -> None:
    whose = {"is_foes": card.owner != run.card.owner, "is_self": card is run.card}
    table.report(run.card.owner, "effect", card, verb=verb, is_cost=is_cost, **whose, **facts)
