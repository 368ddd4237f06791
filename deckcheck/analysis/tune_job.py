"""From a deck and what its player asks for, to the tuner's job."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from deckcheck.analysis.stored_goals import stored_goals
from deckcheck.building.codes import ready_to_save
from deckcheck.building.collection import Collection
from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import Filter
from deckcheck.cards.query.parser import parse_card_or_filter
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import leader_role
from deckcheck.deck.references import reference_to
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.conditions import Condition, Logic, parse_condition
from deckcheck.odds.deal import Settings
from deckcheck.odds.default_goal import brings_goal_forward, game_goal
from deckcheck.odds.goals import Goal, GoalResult, goal_for
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.odds.usual import usual_goals, with_label
from deckcheck.phrases import listing, quoted, sentences
from deckcheck.rules.format import Format
from deckcheck.tuning.appraisal import Appraisal, appraisal_for
from deckcheck.tuning.job import TuneJob, raised_goal, seldom_playable
from deckcheck.tuning.side_effects import pile_means

USUAL_SWAPS, USUAL_SWAPS_FOR_FLOORS, MAX_SWAPS = 4, 20, 50
MAX_GOALS = 12


class GoalNeededError(DeckcheckError):
    """The game has no goal for which a plan could be trusted."""


@dataclass(frozen=True)
class TuneOptions:
    """The options as the player wrote them. Without `goals`, the deck's are taken, or in Cipher its game's."""

    goals: Sequence[str] = ()
    swaps: int | None = None
    pool: str | None = None
    lock: Sequence[str] = ()
    require: Sequence[str] = ()
    settings: Settings = field(default_factory=Settings)
    owned: Collection | None = None
    gentle: bool = False


def job_for(document: Document, pile: Pile, format_: Format, options: TuneOptions) -> TuneJob:
    """The job of searching for swaps."""
    game = document.game
    if game.tuning.offered:
        raise DeckcheckError(f"{game.name} has no swaps; `tune --offer CARD` ranks the upgrades on offer")
    is_for_the_game = not (options.goals or document.goals)
    if is_for_the_game and game.setup.pilot != "cipher":
        raise GoalNeededError(_usual_goals_in_words(pile, options.settings), document.path)
    fallback = game_goal(pile, options.settings) if is_for_the_game else None
    job = _job_without_pool(document, pile, format_, options, fallback)
    swaps = min(_most_swaps(options, job.goals), pile.size)
    pool = _pool(document.deck, pile, format_, options.pool)
    if options.owned:
        pool = _spare(pool, options.owned, document.deck)
    required = [parse_condition(text, pile) for text in options.require]
    if pile.rows and job.locked.issuperset(pile.rows):
        raise DeckcheckError("--lock: every card is locked, so none can be swapped")
    owned = options.owned.copies if options.owned else None
    avoided = {card.id for card in seldom_playable(pile, [row.card for row in (*pile.rows, *pool)])}
    appraisal = appraisal_for(pile)
    if appraisal.is_by_play and not options.goals:
        pool = [row for row in pool if not appraisal.has_unweighed_text(row.card)]
    if is_for_the_game:
        # They would leave the deck with another goal than the one that the plan is for.
        avoided |= {card.id for card in brings_goal_forward(pile)}
    return job._replace(
        swaps=swaps,
        pool=pool,
        appraisal=appraisal,
        required=required,
        owned=owned,
        avoided=frozenset(avoided),
        is_for_the_game=is_for_the_game and not required,
    )


def _usual_goals_in_words(pile: Pile, settings: Settings) -> str:
    lines: list[str] = []
    for goal in usual_goals(pile, settings):
        text = str(_opposite(goal.condition) if goal.is_unwanted else goal.condition)
        text += f" by turn {goal.settings.turn}" if goal.settings.turn else ""
        # A game's question may name a value that no installed card has, and a player's goal may not.
        with suppress(DeckcheckError):
            goal_for(pile, text, settings)
            lines += (f"  {'To avoid: ' if goal.is_unwanted else ''}{goal.name}", f"    --goal {_for_a_shell(text)}")
    cause = "no card's text is played in this game, so give a --goal of your own."
    return "\n".join([f"{cause} These are the usual ones:", *lines]) if lines else cause


def _for_a_shell(text: str) -> str:
    """Windows knows only double quotes."""
    return shlex.quote(text) if '"' in text else f'"{text}"'


def _opposite(condition: Condition) -> Condition:
    if isinstance(condition, Logic) and condition.word == "not":
        return condition.members[0]
    return Logic("not", (condition,))


def offer_job_for(document: Document, pile: Pile, format_: Format, options: TuneOptions) -> TuneJob:
    """The job of weighing an offer, which needs no goal."""
    if options.swaps is not None or options.pool is not None or options.require or options.owned or options.gentle:
        raise DeckcheckError(
            "--offer is one change, so it cannot go with --swaps, --pool, --owned, --require or --gentle"
        )
    return _job_without_pool(document, pile, format_, options)


def _job_without_pool(
    document: Document, pile: Pile, format_: Format, options: TuneOptions, fallback: Goal | None = None
) -> TuneJob:
    _require_known(document)
    stored = list(stored_goals(document, pile, options.settings))
    goals = _given_goals(pile, options) or _stored_goals_to_tune(stored)
    if fallback:
        goals.append(fallback)
    if len(goals) > MAX_GOALS:
        raise DeckcheckError(f"that is over the limit of {MAX_GOALS} goals")
    locked = frozenset(row for text in options.lock for row in _locked(pile, text))
    others = _other_goals(pile, options.settings, stored, goals)
    job = TuneJob(document.deck, pile, format_, goals, swaps=1, pool=[], appraisal=Appraisal(pile))
    return job._replace(locked=locked, others=others, means=pile_means(pile))


def _most_swaps(options: TuneOptions, goals: Sequence[Goal]) -> int:
    if options.swaps is None:
        return USUAL_SWAPS_FOR_FLOORS if raised_goal(goals) is None else USUAL_SWAPS
    if not 1 <= options.swaps <= MAX_SWAPS:
        raise DeckcheckError(f"--swaps must be from 1 to {MAX_SWAPS}, not {options.swaps}")
    return options.swaps


def _given_goals(pile: Pile, options: TuneOptions) -> list[Goal]:
    goals = [with_label(goal_for(pile, text, options.settings), pile) for text in dict.fromkeys(options.goals)]
    if sum(goal.floor is None for goal in goals) > 1:
        raise DeckcheckError(
            "only one goal can be raised; give the others a floor, as in `at 80%`, or join them with `and`"
        )
    return goals


def _stored_goals_to_tune(stored: Sequence[Goal | GoalResult]) -> list[Goal]:
    """All the floors, and the first goal that has none. Raises for one that cannot be understood."""
    goals: list[Goal] = []
    for goal in stored:
        if isinstance(goal, GoalResult):
            assert goal.error
            raise goal.error
        if goal.floor is not None or raised_goal(goals) is None:
            goals.append(goal)
    return goals


def _other_goals(pile: Pile, settings: Settings, stored: Sequence[Goal | GoalResult], tuned: list[Goal]) -> list[Goal]:
    """The stored goals and usual questions on which a plan's side effects are reported."""
    others = [goal for goal in stored if isinstance(goal, Goal) and goal not in tuned][:MAX_GOALS]
    asked = {(goal.condition, goal.settings) for goal in tuned}
    usual = usual_goals(pile, Settings(second=settings.second))
    return others + [goal for goal in usual if (goal.condition, goal.settings) not in asked]


def _require_known(document: Document) -> None:
    if unknown := [entry for entry in document.deck.entries if not entry.card.is_known]:
        names = listing(dict.fromkeys(quoted(entry.card.name) for entry in unknown))
        cause = f"a deck with unknown cards cannot be tuned: {names}; `deckcheck check --fix` offers close names."
        raise UnknownFactsError(sentences(cause, document.catalog.update_advice), document.path, unknown[0].line)


def _filter(pile: Pile, flag: str, text: str) -> Filter:
    wanted = parse_card_or_filter(text, pile.catalog)
    if wanted.uses_leader and not pile.leader:
        raise DeckcheckError(f"{flag}: the deck has no single {pile.catalog.game.leader_word}; name one with --leader")
    return wanted


def _locked(pile: Pile, text: str) -> list[PileRow]:
    wanted = _filter(pile, "--lock", text)
    rows = [row for row in pile.rows if pile.matches(wanted, row.card) is not False]
    if not rows and not (pile.leader and wanted.matches(pile.leader, pile.leader)):
        raise DeckcheckError(f"--lock: no card of the deck matches {quoted(text)}")
    return rows


def _pool(deck: Deck, pile: Pile, format_: Format, text: str | None) -> list[PileRow]:
    """A row, with no copies, for each card that may come in."""
    catalog = deck.catalog
    held = {entry.card.identity: entry for entry in deck.entries}
    rows: dict[str, PileRow] = {}
    for card in _cards_wanted(deck, pile, text):
        entry = held.get(card.identity)
        # Twins are one card, which comes in under the name that the deck has.
        if leader_role(catalog).can_only_lead(card) or not format_.admits(card) or (entry and entry.card is not card):
            continue
        code = entry.code if entry else ready_to_save(catalog, format_, reference_to(card)).code
        rows.setdefault(card.identity, PileRow(catalog.as_listed(card, code), 0, code))
    if not rows:
        cause = f"the pool is empty: no {format_.name} card for the pile fits {quoted(text or '')}."
        raise DeckcheckError(sentences(cause, catalog.update_advice))
    return list(rows.values())


def _cards_wanted(deck: Deck, pile: Pile, text: str | None) -> list[Card]:
    """The cards that match --pool; without it, those that bring no new value, such as a colour, into the deck."""
    cards = deck.catalog.cards
    if text is not None:
        wanted = _filter(pile, "--pool", text)
        return [card for card in cards if wanted.matches(card, pile.leader)]
    return _with_the_decks_values(deck, deck.game.tuning.shared) if deck.game.tuning.shared else list(cards)


def _with_the_decks_values(deck: Deck, field: str) -> list[Card]:
    values = {value for entry in deck.entries for value in entry.card.values(field) or ()}
    return [card for card in deck.catalog.cards if values.issuperset(card.values(field) or ())]


def _spare(pool: list[PileRow], owned: Collection, deck: Deck) -> list[PileRow]:
    held = deck.counts()
    spare = [row for row in pool if owned.of(row.card) > held[row.card.id]]
    if not spare:
        raise DeckcheckError("the pool is empty: --owned has none of its cards beyond those in the deck")
    return spare
