"""What the builder says of the odds: the pinned question, the deck's goals, a sample hand and the best swap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rich.text import Text

from deckcheck.analysis.advice import Advice
from deckcheck.analysis.piles import pile_for
from deckcheck.analysis.stored_goals import stored_goal_results
from deckcheck.analysis.tune_job import TuneOptions, job_for
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.columns import figure_columns, fitted
from deckcheck.errors import DeckcheckError
from deckcheck.odds.counting import Budget, TooLargeError
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import default_goal, game_goal_in_words
from deckcheck.odds.goals import GoalResult, goal_for, goal_result
from deckcheck.odds.pile import LeaderNeededError
from deckcheck.phrases import plural
from deckcheck.simulation.dealer import new_seed
from deckcheck.simulation.sample_hand import sample_game
from deckcheck.tui.builder.session import Session
from deckcheck.tui.text import lines, text
from deckcheck.tuning.plans import Plan
from deckcheck.tuning.search import USUAL_EFFORT, Search

# What can be worked out between two keystrokes.
_LIVE_STEPS = 60_000
# In points of the win rate. Plans that promised less have lost in play.
_SAFE_GAIN = 3
_STYLES = {"met": "green", "missed": "red"}
_DIALOG_WIDTH, _ZONE_AND_NAME_WIDTH = 72, 52
_MOST_LOSSES, _MOST_ALTERNATIVES = 4, 2


def default_title(bench: Workbench, settings: Settings) -> str:
    """The words for the goal that is followed while no question is typed."""
    title = ""
    with suppress(DeckcheckError):
        pile = pile_for(bench.document, format_=bench.format)
        title = pile.stored_goal or game_goal_in_words(pile, settings)[1]
    return title or "a card or a condition"


def odds_line(bench: Workbench, question: str, settings: Settings) -> Text:
    """The odds of the typed question, or else of the deck's default goal."""
    try:
        pile = pile_for(bench.document, format_=bench.format)
        goal = goal_for(pile, question, settings) if question.strip() else default_goal(pile, settings)
        if not goal:
            return text("Type a card or a condition to pin its odds.", "dim")
        deal, result = goal.deal(pile), goal_result(goal, goal.chance(pile, Budget(_LIVE_STEPS)))
    except DeckcheckError as error:
        return text(_in_short(bench, error), "dim")
    policy = "your keep rule" if settings.keep else "chosen best"
    mulligans = f"up to {plural(deal.mulligans, 'mulligan')}, {policy}" if deal.mulligans else "no mulligan"
    draws = f" and {deal.draws} drawn" if deal.draws else ""
    seen = "of all the cards seen: " if deal.draws and pile.catalog.game.setup.new_hand_each_turn else "in "
    return _figure(result) + text(f" {seen}a hand of {deal.hand}{draws} from {pile.size}; {mulligans}", "not bold dim")


def goal_lines(bench: Workbench, settings: Settings, room: int) -> Text:
    """A line for each of the deck's goals; or, without room for that, their figures alone in one."""
    try:
        pile = pile_for(bench.document, format_=bench.format)
    except DeckcheckError as error:
        return text(_in_short(bench, error), "dim")
    results = list(stored_goal_results(bench.document, pile, settings, _LIVE_STEPS))
    if len(results) <= room:
        return lines(_goal_line(bench, result) for result in results)
    return Text("  ").join(text(f"{number}: ", "dim") + _figure(result) for number, result in enumerate(results, 1))


def _goal_line(bench: Workbench, result: GoalResult) -> Text:
    reason = f" ({_in_short(bench, result.error)})" if result.error else ""
    return _figure(result) + text(f"{reason}  {result.title}", "not bold")


def _figure(result: GoalResult) -> Text:
    return Text.assemble((f"{result.figure} {result.status}".strip(), f"bold {_STYLES.get(result.status, '')}"))


def _in_short(bench: Workbench, error: DeckcheckError) -> str:
    if isinstance(error, LeaderNeededError):
        return f"Set the {bench.deck.game.leader_word} first."
    return "Too large to follow live; ask `deckcheck odds`." if isinstance(error, TooLargeError) else error.summary


def sample_hand(session: Session, settings: Settings) -> Text:
    sample = sample_game(pile_for(session.bench.document, format_=session.bench.format), settings, new_seed())
    dealt = [(zone, card) for zone, cards in sample.by_zone() for card in cards]
    game = session.catalog.game
    numbers = [column for column in figure_columns(game, [card for _, card in dealt]) if column.is_number]
    columns = fitted(game, numbers, _DIALOG_WIDTH - _ZONE_AND_NAME_WIDTH, gap=1)

    def row(start: Text, cells: list[str]) -> Text:
        start.truncate(_ZONE_AND_NAME_WIDTH, overflow="ellipsis", pad=True)
        figures = (f" {cell:>{column.width}}" for cell, column in zip(cells, columns, strict=True))
        return start + text("".join(figures), "not dim")

    found = [row(text("A sample hand", "bold"), [column.header for column in columns])]
    for zone, card in dealt:
        name = text(f"{zone:<13}", "dim") + text(session.name_of(card), "not dim")
        found.append(row(name, [card.shown(column.field) for column in columns]))
    return lines(found)


def best_swap(session: Session, question: str, settings: Settings) -> Advice:
    """The best single swap for the deck's goals, or else for the typed question, or else for Cipher's goal."""
    bench = session.bench
    goals = [question] if question.strip() and not bench.document.goals else []
    options = TuneOptions(goals, swaps=1, settings=settings, owned=session.owned)
    job = job_for(bench.document, pile_for(bench.document, format_=bench.format), bench.format, options)
    return Advice(job, options, Search(job, USUAL_EFFORT // 4).run(), bench.report)


def swap_to_offer(advice: Advice) -> Plan | None:
    """There is no time to play it, so one that nobody asked for must be expected to win clearly more."""
    if not advice.offered:
        return None
    plan = advice.gentler or advice.offered[-1]
    return None if advice.job.is_for_the_game and advice.shortlist.expected_gain(plan) < _SAFE_GAIN else plan


def swap_lines(session: Session, advice: Advice, plan: Plan) -> Iterator[Text]:
    if advice.errors:
        yield text("The deck is not legal as it stands.", "red")
    if plan.score < advice.outcome.plans[0].score:
        yield text("A single swap that is nearly the best, and loses less elsewhere", "bold")
    else:
        yield text("The best single swap" if plan.proven else "The best single swap that was found", "bold")
    for label, style, [step] in (("out", "red", plan.remove), ("in ", "green", plan.add)):
        yield text(f"{label} ", style) + text(f"{session.name_of(step.card)} {step.code}", "default")
        if step.alternatives:
            yield text(f"    or {_alternatives(session, step.alternatives)}", "dim")
    for before, after in zip(
        advice.shortlist.results(advice.outcome.before), advice.shortlist.results(plan), strict=True
    ):
        yield text(f"{before.figure} -> ") + _figure(after) + text(f"  {after.title}")
    losses = [effect for effect in advice.shortlist.side_effects(plan) if effect.is_loss and effect.matters]
    for loss in losses[:_MOST_LOSSES]:
        yield text(loss.in_words, "yellow")
    for caution in (*advice.texts_lost(plan), *advice.cautions(plan)):
        yield text(caution, "yellow")


def _alternatives(session: Session, cards: Sequence[Card]) -> str:
    names = "; ".join(map(session.name_of, cards[:_MOST_ALTERNATIVES]))
    more = len(cards) - _MOST_ALTERNATIVES
    return f"{names} and {more:,} more" if more > 0 else names
