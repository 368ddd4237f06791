"""From a deck and what its player asks for, to the tuner's job; and from a plan back to the deck's file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from deckcheck.analysis.goals import GoalState, stored_goals
from deckcheck.building.codes import ready_to_save
from deckcheck.building.collection import Collection
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.cards.query.filters import Filter
from deckcheck.cards.query.parser import parse_card_or_filter
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import reference_to
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.conditions import parse_condition
from deckcheck.odds.deal import Settings
from deckcheck.odds.goals import Goal, goal_for
from deckcheck.odds.pile import Pile, PileRow
from deckcheck.odds.usual import usual_goals
from deckcheck.phrases import listing, quoted, sentences
from deckcheck.rules.format import Format
from deckcheck.tuning.job import TuneJob, raised_goal
from deckcheck.tuning.plans import Plan

USUAL_SWAPS, USUAL_SWAPS_FOR_FLOORS, MAX_SWAPS = 4, 20, 50
MAX_GOALS = 12


@dataclass(frozen=True)
class TuneOptions:
    """As the player wrote them. Without `goals`, the deck's own are taken."""

    goals: Sequence[str] = ()
    swaps: int | None = None
    pool: str | None = None
    lock: Sequence[str] = ()
    require: Sequence[str] = ()
    settings: Settings = field(default_factory=Settings)
    owned: Collection | None = None


def job_for(document: Document, pile: Pile, format_: Format, wishes: TuneOptions, *, is_offer: bool = False) -> TuneJob:
    """An offer needs neither a goal nor a pool."""
    _require_known(document)
    goals, others = _goals(document, pile, wishes)
    if not goals and not is_offer:
        example = '"CONDITION by turn 3"' if document.game.setup.draws else "CONDITION"
        raise DeckcheckError(f"the deck stores no goal; give one with --goal {example}", document.path)
    swaps = wishes.swaps
    if swaps is None:
        swaps = USUAL_SWAPS_FOR_FLOORS if raised_goal(goals) is None else USUAL_SWAPS
    if not 1 <= swaps <= MAX_SWAPS:
        raise DeckcheckError(f"--swaps must be from 1 to {MAX_SWAPS}, not {swaps}")
    pool = [] if is_offer else _pool(document.deck, pile, format_, wishes.pool)
    if (owned := wishes.owned) and not is_offer:
        held = document.deck.counts()
        pool = [row for row in pool if owned.of(row.card) > held[row.card.id]]
        if not pool:
            raise DeckcheckError("the pool is empty: --owned has none of its cards beyond those in the deck")
    required = [parse_condition(text, pile) for text in wishes.require]
    locked = frozenset(row for text in wishes.lock for row in _locked(pile, text))
    if pile.rows and locked.issuperset(pile.rows) and not is_offer:
        raise DeckcheckError("--lock: every card is locked, so none can be swapped")
    return TuneJob(
        document.deck,
        pile,
        format_,
        goals,
        min(swaps, pile.size),
        pool,
        locked,
        required,
        others,
        owned and owned.copies,
    )


def follow(bench: Workbench, plan: Plan) -> None:
    by_id = bench.deck.catalog.by_id
    out, into = (
        [(reference_to(by_id(step.card.id), code=step.code), step.copies) for step in steps]
        for steps in (plan.remove, plan.add)
    )
    bench.exchange(out, into)


def _require_known(document: Document) -> None:
    if unknown := [entry for entry in document.deck.entries if not entry.card.is_known]:
        names = listing(dict.fromkeys(quoted(entry.card.name) for entry in unknown))
        cause = f"a deck with unknown cards cannot be tuned: {names}; `deckcheck check --fix` offers close names."
        raise UnknownFactsError(sentences(cause, document.catalog.update_advice), document.path, unknown[0].line)


def _goals(document: Document, pile: Pile, wishes: TuneOptions) -> tuple[list[Goal], list[Goal]]:
    """Those to work for, and the others to report on."""
    stored = list(stored_goals(document, pile, wishes.settings))
    understood = [goal for goal in stored if isinstance(goal, Goal)]
    goals = [goal_for(pile, text, wishes.settings) for text in dict.fromkeys(wishes.goals)]
    if sum(goal.floor is None for goal in goals) > 1:
        raise DeckcheckError(
            "only one goal can be raised; give the others a floor, as in `at 80%`, or join them with `and`"
        )
    if not goals:
        for fault in (goal.error for goal in stored if isinstance(goal, GoalState) and goal.error):
            raise fault
        first = raised_goal(understood)
        goals = [goal for place, goal in enumerate(understood) if goal.floor is not None or place == first]
    if len(goals) > MAX_GOALS:
        raise DeckcheckError(f"that is over the limit of {MAX_GOALS} goals")
    asked = {(goal.condition, goal.settings) for goal in goals}
    usual = usual_goals(pile, Settings(second=wishes.settings.second))
    others = [goal for goal in understood if goal not in goals][:MAX_GOALS]
    return goals, others + [goal for goal in usual if (goal.condition, goal.settings) not in asked]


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
    catalog = deck.catalog
    wanted = _filter(pile, "--pool", text) if text is not None else None
    found = (card for card in catalog.cards if wanted.matches(card, pile.leader)) if wanted else _like_the_decks(deck)
    held = {entry.card.identity: entry for entry in deck.entries}
    rows: dict[str, PileRow] = {}
    for card in found:
        entry = held.get(card.identity)
        # Twins are one card, which comes in under the name that the deck has.
        if leader_role(catalog).can_only_lead(card) or not format_.admits(card) or (entry and entry.card is not card):
            continue
        code = entry.code if entry else ready_to_save(catalog, format_, reference_to(card)).code
        rows.setdefault(card.identity, PileRow(catalog.as_listed(card, code), 0, code))
    if not rows:
        raise DeckcheckError(
            sentences(
                f"the pool is empty: no {format_.name} card for the pile fits {quoted(text or '')}.",
                catalog.update_advice,
            )
        )
    return list(rows.values())


def _like_the_decks(deck: Deck) -> Iterator[Card]:
    shared = deck.game.tuning.shared
    values = {value for entry in deck.entries for value in entry.card.values(shared) or ()}
    return (card for card in deck.catalog.cards if not shared or values.issuperset(card.values(shared) or ()))
