"""Resolving a skill, one step at a time. A step that asks something goes on when the answer comes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from deckcheck.games.cipher.board import Scope
from deckcheck.games.cipher.cards import Effect, PlayCard, Term, effects_of
from deckcheck.games.cipher.changes import draw, is_ready, raise_event
from deckcheck.games.cipher.derived import grants_for, has, lines_open_to
from deckcheck.games.cipher.script import (
    Begin,
    Cause,
    Choose,
    Do,
    Draw,
    Each,
    Either,
    Flip,
    Give,
    If,
    Let,
    May,
    Pay,
    Run,
    Skill,
    Step,
)
from deckcheck.games.cipher.skills.costs import bonds_to_flip, can_pay, flippable, is_possible, options_for
from deckcheck.games.cipher.skills.reporting import report_deed, report_draw, report_gift, who_sees
from deckcheck.games.cipher.skills.verbs import OF_NO_ONE_CARD, VERBS, Deed, is_possible_there
from deckcheck.games.cipher.table import YES, Question, Table

# So many skills without an action between them are taken for a loop.
MOST_SKILLS_IN_A_ROW = 500
# In a question about a line, the name of the card that is to go there.
DEPLOYED = "_deployed"
_FLIPPED = "_flipped"
_FLIP_THEM = Do(reads=frozenset({_FLIPPED}), verb="flip", cards=lambda scope: scope.names[_FLIPPED], is_cost=True)


def resolve(table: Table, run: Run) -> None:
    """A skill's conditions are tested again, since things may have changed while it waited."""
    has_left_the_hand = run.skill.zone == "hand" and table.zone_of[run.card] != "hand"
    if not has_left_the_hand and is_ready(table, run.card, run.skill, run.names):
        _count_towards_a_loop(table)
        _carry_on(table, run)


def _count_towards_a_loop(table: Table) -> None:
    table.resolved += 1
    if table.resolved > MOST_SKILLS_IN_A_ROW:
        table.end(None)
        table.report(0, "endless")


def _carry_on(table: Table, run: Run | None) -> None:
    while run and run.steps and not table.is_over:
        step = run.steps[0]
        run = _PERFORM[type(step)](table, Run(run.card, run.skill, run.names, run.steps[1:]), step)


def _before(run: Run, *steps: Step) -> Run:
    return Run(run.card, run.skill, run.names, steps + run.steps)


def _naming(run: Run, name: str, cards: Sequence[PlayCard]) -> Run:
    return Run(run.card, run.skill, {**run.names, name: cards}, run.steps)


def _scope(table: Table, run: Run) -> Scope:
    return Scope(table.board, run.card, run.names, table.zones)


def _begin(table: Table, run: Run, step: Begin) -> Run:
    card, skill = run.card, run.skill
    table.board.used.add((card, skill))
    if skill.zone == "hand":
        # It is used by showing it.
        table.seen[1 - card.owner][card] = "hand"
    if table.log is not None:
        table.report(card.owner, "skill", card, number=skill.line, emblem=skill.emblem or None)
    raise_event(table, "uses", card, cause=Cause(skill.tags, card))
    return run


def _pay(table: Table, run: Run, step: Pay) -> Run:
    return run if grants_for(table.board, "free", run.card, run.skill) else _before(run, *step.cost)


def _flip(table: Table, run: Run, step: Flip) -> Run:
    count, bonds = bonds_to_flip(_scope(table, run), run.skill, step), flippable(_scope(table, run))
    return _before(run, Choose(name=_FLIPPED, cards=lambda _: bonds, count=lambda _: count, verb="flip"), _FLIP_THEM)


def _let(table: Table, run: Run, step: Let) -> Run:
    return _naming(run, step.name, tuple(step.cards(_scope(table, run))))


def _choose(table: Table, run: Run, step: Choose) -> Run | None:
    scope = _scope(table, run)
    return _choose_more(table, _naming(run, step.name, ()), step, options_for(scope, step), step.count(scope))


def _choose_more(table: Table, run: Run, step: Choose, options: Sequence[PlayCard], count: int) -> Run | None:
    """Cards are picked one at a time."""
    if count <= 0 or not options:
        return run
    is_obvious = step.is_exact and len(options) <= count and not (step.is_of_different_names or step.is_ordered)
    if is_obvious and not table.asks_the_obvious:
        return _naming(run, step.name, (*run.names[step.name], *options))
    then = partial(_chosen, run, step, options, count)
    if step.chooser == "chance":
        then(table, table.luck[run.card.owner].random.choice(options))
    else:
        player = 1 - run.card.owner if step.chooser == "foe" else run.card.owner
        table.ask(Question(player, "card", options, not step.is_exact, run, step), then)
    return None


def _chosen(
    run: Run, step: Choose, options: Sequence[PlayCard], count: int, table: Table, card: PlayCard | None
) -> None:
    if not card:
        _carry_on(table, run)
        return
    others = [other for other in options if other is not card]
    if step.is_of_different_names:
        others = [other for other in others if not other.shares_a_name(card)]
    elif step.verb == "deploy":
        others = [other for other in others if not other.shares_a_name(card) or has(table.board, "many_of_name", other)]
    run = _naming(run, step.name, (*run.names[step.name], card))
    _carry_on(table, _choose_more(table, run, step, others, count - 1))


def _do(table: Table, run: Run, step: Do) -> Run | None:
    scope, can = _scope(table, run), VERBS[step.verb].can
    # The dummy's support is in no zone once its battle is over.
    cards = [card for card in step.cards(scope) if card in table.zone_of and can(scope, card)]
    if step.verb == "shuffle":
        cards = cards[:1]
    return _do_to_each(table, _naming(run, step.name, ()) if step.name else run, step, cards)


def _do_to_each(table: Table, run: Run, step: Do, cards: Sequence[PlayCard]) -> Run | None:
    needs_a_line = step.verb == "deploy" and step.manner.line is None and not step.manner.unit
    for index, card in enumerate(cards):
        # One card may have taken the next one's place.
        if VERBS[step.verb].narrows and not VERBS[step.verb].can(_scope(table, run), card):
            continue
        if needs_a_line:
            asking = _naming(run, DEPLOYED, (card,))
            question = Question(run.card.owner, "line", lines_open_to(table.board, card), False, asking, step)
            table.ask(question, partial(_deploy_to, run, step, cards[index:]))
            return None
        run = _do_to(table, run, step, card, is_first=not index)
    return run


def _deploy_to(run: Run, step: Do, cards: Sequence[PlayCard], table: Table, line: int) -> None:
    run = _do_to(table, run, replace(step, manner=step.manner._replace(line=line)), cards[0], is_first=True)
    _carry_on(table, _do_to_each(table, run, step, cards[1:]))


def _do_to(table: Table, run: Run, step: Do, card: PlayCard, *, is_first: bool) -> Run:
    unit = None
    if step.manner.unit:
        unit = next(filter(table.board.is_in_play, step.manner.unit(_scope(table, run))), None)
        if not unit:
            return run
    seen_by = set() if table.log is None else who_sees(table, card)
    deed = Deed(table, run.card, _cause(run, is_cost=step.is_cost), step.manner, unit)
    if not is_possible_there(deed, step.verb, card):
        return run
    VERBS[step.verb].do(deed, card)
    if table.log is not None and (is_first or step.verb not in OF_NO_ONE_CARD):
        report_deed(table, run, step, card, unit, seen_by)
    return _naming(run, step.name, (*run.names[step.name], card)) if step.name else run


def _cause(run: Run, *, is_cost: bool = False) -> Cause:
    return Cause(("skill", "cost" if is_cost else "effect", *run.skill.origin), run.card)


def _draw(table: Table, run: Run, step: Draw) -> Run:
    player = 1 - run.card.owner if step.is_for_the_foe else run.card.owner
    drawn = []
    for _ in range(step.count(_scope(table, run))):
        if card := draw(table, player, _cause(run)):
            drawn.append(card)
            report_draw(table, run, card)
    return _naming(run, step.name, drawn) if step.name else run


def _give(table: Table, run: Run, step: Give) -> Run:
    scope = _scope(table, run)
    if step.until == "battle" and not table.board.battle:
        return run
    effects: list[Effect] = []
    for card in step.cards(scope):
        if table.log is not None:
            report_gift(table, run, step, card, scope)
        effects += effects_given(scope, run.skill, step, card)
    table.board.put_in_force(effects)
    return run


def effects_given(scope: Scope, skill: Skill, step: Give, card: PlayCard) -> list[Effect]:
    """What the step puts in force for one of its cards."""
    term = Term(step.until, scope.board.last_turn_of(step.until, scope.player), step.is_for_the_player)
    effects: list[Effect] = []
    for grant in step.grants:
        if grant.kind == "lends":
            effects += (each for copied in grant.counted(scope).values for each in effects_of(card, copied, term=term))
        else:
            effects.append(Effect(grant.kind, card, skill, grant.counted(scope), scope.names, term))
    for given in step.skills:
        effects += effects_of(card, given, scope.names, term)
    return effects


def _if(table: Table, run: Run, step: If) -> Run:
    return _before(run, *(step.steps if step.test(_scope(table, run)) else step.otherwise))


def _may(table: Table, run: Run, step: May) -> Run | None:
    """Nothing is asked if the cost cannot be paid, or if there is no cost and nothing to do."""
    scope = _scope(table, run)
    if not (can_pay(scope, run.skill, step.cost) if step.cost else is_possible(scope, step.steps)):
        return _before(run, *step.otherwise)
    player = run.card.owner ^ step.is_the_foes_choice
    table.ask(Question(player, "may", (YES,), True, run, step), partial(_accepted, run, step))
    return None


def _accepted(run: Run, step: May, table: Table, answer: str | None) -> None:
    if answer and step.is_repeated:
        _count_towards_a_loop(table)
        run = _before(run, step)
    _carry_on(table, _before(run, *(step.steps if answer else step.otherwise)))


def _either(table: Table, run: Run, step: Either) -> Run | None:
    scope = _scope(table, run)
    possible = [number for number, steps in enumerate(step.branches, 1) if is_possible(scope, steps)]
    if not possible:
        return run
    player = run.card.owner ^ step.is_the_foes_choice
    table.ask(Question(player, "branch", possible, False, run, step), partial(_branch_chosen, run, step))
    return None


def _branch_chosen(run: Run, step: Either, table: Table, number: int) -> None:
    _carry_on(table, _before(run, *step.branches[number - 1]))


def _each(table: Table, run: Run, step: Each) -> Run:
    steps: list[Step] = []
    for card in step.cards(_scope(table, run)):
        steps += (Let(name=step.name, cards=partial(_just, card)), *step.steps)
    return _before(run, *steps)


def _just(card: PlayCard, scope: Scope) -> Sequence[PlayCard]:
    return (card,)


# Each gives the run that is to go on, or None if a question has taken it over.
_PERFORM: dict[type[Step], Callable[[Table, Run, Any], Run | None]] = {
    Begin: _begin,
    Pay: _pay,
    Flip: _flip,
    Let: _let,
    Choose: _choose,
    Do: _do,
    Draw: _draw,
    Give: _give,
    If: _if,
    May: _may,
    Either: _either,
    Each: _each,
}
