"""What the builder says of the odds: the pinned question, the deck's goals, a sample hand and the best swap."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from deckcheck.analysis.advice import Advice
from deckcheck.analysis.goals import GoalState, goal_states, state_of
from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.tuning import TuneOptions, job_for
from deckcheck.building.workbench import Workbench
from deckcheck.errors import DeckcheckError
from deckcheck.goldfish.dealer import new_seed
from deckcheck.goldfish.sample import sample_game
from deckcheck.odds.counting import Budget, TooLargeError
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import goal_for
from deckcheck.odds.pile import LeaderNeededError
from deckcheck.phrases import percent, plural
from deckcheck.tui.panels import lines, text
from deckcheck.tui.session import Session, first_line
from deckcheck.tuning.search import USUAL_EFFORT, Search

# What can be worked out between two keystrokes.
_LIVE_STEPS = 60_000
_STYLES = {"met": "green", "missed": "red"}
_MOST_LOSSES, _MOST_ALTERNATIVES = 4, 2


def odds_line(bench: Workbench, question: str, settings: Settings) -> Text:
    if not question.strip():
        return text("Type a card or a condition to pin its odds.", "dim")
    try:
        pile = pile_for(bench.document, format_=bench.format)
        goal = goal_for(pile, question, settings)
        deal, state = goal.deal(pile), state_of(goal, goal.chance(pile, Budget(_LIVE_STEPS)))
    except DeckcheckError as error:
        return text(_in_short(bench, error), "dim")
    policy = "your keep rule" if settings.keep else "chosen best"
    mulligans = f"up to {plural(deal.mulligans, 'mulligan')}, {policy}" if deal.mulligans else "no mulligan"
    draws = f" and {deal.draws} drawn" if deal.draws else ""
    seen = "of all the cards seen: " if deal.draws and pile.catalog.game.setup.new_hand_each_turn else "in "
    return _figure(state) + text(f" {seen}a hand of {deal.hand}{draws} from {pile.size}; {mulligans}", "not bold dim")


def goal_lines(bench: Workbench, settings: Settings, room: int) -> Text:
    """A line each; or, without room for that, their figures alone in one."""
    try:
        pile = pile_for(bench.document, format_=bench.format)
    except DeckcheckError as error:
        return text(_in_short(bench, error), "dim")
    states = list(goal_states(bench.document, pile, settings, _LIVE_STEPS))
    if len(states) > room:
        return Text("  ").join(text(f"{place}: ", "dim") + _figure(state) for place, state in enumerate(states, 1))
    reasons = (f" ({_in_short(bench, state.error)})" if state.error else "" for state in states)
    return lines(
        _figure(own) + text(f"{why}  {own.text}", "not bold") for own, why in zip(states, reasons, strict=True)
    )


def _figure(state: GoalState) -> Text:
    return Text.assemble((f"{state.figure} {state.word}".strip(), f"bold {_STYLES.get(state.word, '')}"))


def _in_short(bench: Workbench, error: DeckcheckError) -> str:
    if isinstance(error, LeaderNeededError):
        return f"Set the {bench.deck.game.leader_word} first."
    return "Too large to follow live; ask `deckcheck odds`." if isinstance(error, TooLargeError) else first_line(error)


def sample_hand(session: Session, settings: Settings) -> Text:
    sample = sample_game(pile_for(session.bench.document, format_=session.bench.format), settings, new_seed())
    found = [text("A sample hand", "bold")]
    for place, cards in groupby(sample.places(), key=lambda own: own[0]):
        found += [text(f"{place:<13}", "dim") + text(session.name_of(card), "not dim") for _, card in cards]
    return lines(found)


def best_swap(session: Session, question: str, settings: Settings) -> Advice:
    """For the deck's goals, or else for the pinned question."""
    bench = session.bench
    wishes = TuneOptions(() if bench.document.goals else (question,), swaps=1, settings=settings, owned=session.owned)
    if not bench.document.goals and not question.strip():
        raise DeckcheckError("Pin a question first (^O), or store a goal in the deck.")
    job = job_for(bench.document, pile_for(bench.document, format_=bench.format), bench.format, wishes)
    return Advice(job, wishes, Search(job, USUAL_EFFORT // 4).run())


def swap_lines(session: Session, advice: Advice) -> Iterator[Text]:
    [plan] = advice.outcome.plans
    yield text("The best single swap" + ("" if plan.proven else " that was found"), "bold")
    for label, style, [step] in (("out", "red", plan.remove), ("in ", "green", plan.add)):
        yield text(f"{label} ", style) + text(f"{session.name_of(step.card)} {step.code}", "default")
        if others := step.alternatives:
            more = f" and {len(others) - _MOST_ALTERNATIVES:,} more" * (len(others) > _MOST_ALTERNATIVES)
            yield text(f"    or {'; '.join(map(session.name_of, others[:_MOST_ALTERNATIVES]))}{more}", "dim")
    for before, after in zip(advice.states(advice.outcome.before), advice.states(plan), strict=True):
        yield text(f"{before.figure} -> ") + _figure(after) + text(f"  {after.text}")
    for effect in [own for own in advice.side_effects(plan) if own.is_loss and own.matters][:_MOST_LOSSES]:
        yield text(f"{percent(effect.before)} -> {percent(effect.after)}  {effect.goal.name}", "yellow")
