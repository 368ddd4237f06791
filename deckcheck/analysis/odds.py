"""One deck's answer to `odds`: a condition with its table, a hand to keep or not, or the usual questions."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from deckcheck.analysis.goals import GoalState
from deckcheck.cards.card import Card
from deckcheck.cards.query.parser import card_filter, parse_filter
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader_role import leader_role
from deckcheck.deck.references import Fit, named_card, resolve
from deckcheck.errors import DeckcheckError
from deckcheck.odds.answers import Answer, OddsRow, answer, by_step, chance_json, question_for
from deckcheck.odds.deal import Settings, deal_for, deal_in_words
from deckcheck.odds.goals import split_goal
from deckcheck.odds.holding import Holding, weigh_hand
from deckcheck.odds.pile import Pile
from deckcheck.odds.question import Question
from deckcheck.odds.usual import of_one_hand, usual_goals
from deckcheck.odds.varying import by_copies, by_matches
from deckcheck.phrases import quoted, sentences
from deckcheck.rules.format import Format

_COPIES_BEYOND, _MOST_MATCHES = 4, 200


class OddsTable(NamedTuple):
    """By turn, draws or copies. `current` is the row of the deck and the flags as they are."""

    unit: str
    steps: list[OddsRow]
    current: int | None
    assumptions: list[str]


class ConditionAnswer(NamedTuple):
    """`warnings` are assumptions without which the figure would mislead."""

    answer: Answer
    table: OddsTable
    warnings: list[str]
    floor: Fraction | None = None
    holding: Holding | None = None

    @property
    def assumptions(self) -> list[str]:
        return self.answer.assumptions + self.table.assumptions

    @property
    def state(self) -> GoalState:
        return GoalState(self.answer.condition, self.answer.fraction, self.floor)

    def to_json(self) -> dict[str, object]:
        unit = self.table.unit
        rows = [{unit: step.number, "seen": step.seen, **chance_json(step.chance)} for step in self.table.steps]
        data = {**self.answer.to_json(), "assumptions": self.assumptions, f"by_{unit}": rows}
        data |= {"holding": self.holding.to_json()} if self.holding else {}
        return data | ({} if self.floor is None else {"met": self.state.is_met})


class UsualAnswers(NamedTuple):
    answers: list[tuple[str, Answer]]
    assumptions: list[str]

    def to_json(self) -> dict[str, object]:
        return {
            "questions": [{"name": name, **own.to_json()} for name, own in self.answers],
            "assumptions": self.assumptions,
        }


def ask(pile: Pile, text: str, settings: Settings) -> ConditionAnswer:
    """`text` is a condition, or a goal with its own turn."""
    goal = split_goal(text)
    settings = goal.under(settings)
    question = question_for(pile, goal.condition, settings)
    result = answer(question, settings)
    unit, steps = by_step(pile, goal.condition, settings)
    notes = [] if steps else ["The table of later draws is too large to work out."]
    if steps and deal_for(pile, settings).mulligans and not settings.keep:
        notes.append("Each row of the table has the mulligan policy that is best for it.")
    table = OddsTable(unit, steps, settings.turn if unit == "turn" else settings.draws or 0, notes)
    return ConditionAnswer(result, table, question.about_the_leader(), goal.floor)


def with_hand(
    asked: ConditionAnswer, deck: Deck, pile: Pile, text: str, settings: Settings, cards: str
) -> ConditionAnswer:
    from deckcheck.analysis.holding import hand_in

    question, settings = _question(pile, text, settings)
    deal = deal_for(pile, settings)
    holding = weigh_hand(question, deal, hand_in(deck, pile, cards, deal.hand))
    notes = ["The hand is the first one dealt. The advice is for this condition alone."]
    if not deal.draws:
        notes.append("No draws are counted, so the hand either meets it or not; look further with --turn or --draws.")
    of_table = asked.table.assumptions if asked.table.unit == "copies" else []
    return asked._replace(holding=holding, table=asked.table._replace(assumptions=of_table + notes))


def with_variation(
    asked: ConditionAnswer, deck: Deck, pile: Pile, text: str, settings: Settings, vary: str, format_: Format
) -> ConditionAnswer:
    question, settings = _question(pile, text, settings)
    is_a_card = (
        card_filter(vary, pile.catalog, pile.unknown_cards) or resolve(pile.catalog, vary.strip()).fit > Fit.NONE
    )
    varied = _by_copies if is_a_card else _by_matches
    return asked._replace(table=varied(deck, question, settings, vary, format_))


def ask_usual(pile: Pile, settings: Settings) -> UsualAnswers:
    game = pile.catalog.game
    deal_for(pile, settings)
    goals = usual_goals(pile, settings)
    if not goals:
        raise DeckcheckError(f"{game.name} has no usual questions for this deck; give a condition")
    answers = [(goal.name, answer(goal.question(pile), goal.settings)) for goal in goals]
    return UsualAnswers(answers, list(_usual_assumptions(pile, settings, [name for name, _ in answers])))


def _usual_assumptions(pile: Pile, settings: Settings, names: list[str]) -> Iterator[str]:
    game = pile.catalog.game
    deal = deal_for(pile, of_one_hand(game, settings))
    yield from deal_in_words(pile, of_one_hand(game, settings), deal)
    if game.setup.new_hand_each_turn and not deal.draws:
        which = f"round {settings.turn}'s hand" if settings.turn else "one round's hand"
        yield f"These are about {which} alone. Every round has a new one, and the same odds."
    if any(", by turn" in name for name in names) and game.setup.first_player_skips_draw and not settings.turn:
        yield f"Going {'second' if settings.second else 'first'}."
    if needs := game.needs:
        yield (
            f"Drawn is only seen. On time is seen, costing no more than the turn, and with its {needs.field} on "
            "another card seen; that assumes a card to pay with on every turn."
        )
    if deal.mulligans:
        best = "each question has the mulligan choice that is best for it; ask it by itself to see which hands to keep"
        yield f"Policy: {f'keep a hand exactly when {settings.keep}' if settings.keep else best}."


def _question(pile: Pile, text: str, settings: Settings) -> tuple[Question, Settings]:
    goal = split_goal(text)
    return question_for(pile, goal.condition, goal.under(settings)), goal.under(settings)


def _copy_limit(format_: Format, card: Card) -> int | None:
    limits = (rule.kind.copy_limit(rule) for rule in format_.rules if rule.is_about(card))
    return min(filter(None, limits), default=None)


def _by_copies(deck: Deck, question: Question, settings: Settings, name: str, format_: Format) -> OddsTable:
    pile, card = question.pile, named_card(deck, name)
    if pile.leader and card.id == pile.leader.id and leader_role(deck.catalog).is_counted_apart:
        raise DeckcheckError(f"--vary: the {deck.game.leader_word} is never in the pile")
    current = sum(row.copies for row in pile.rows if row.card.id == card.id)
    limit = _copy_limit(format_, card) or current + _COPIES_BEYOND
    most = max(current, limit - (deck.counts()[card.id] - current))
    note = "Copies are those in the pile. They are traded against cards that match none of the terms."
    return OddsTable("copies", by_copies(question, deal_for(pile, settings), card, most), current, [note])


def _by_matches(deck: Deck, question: Question, settings: Settings, text: str, format_: Format) -> OddsTable:
    pile, catalog = question.pile, deck.catalog
    wanted = parse_filter(text, catalog, unknown_cards=pile.unknown_cards)
    cards = [
        card
        for card in catalog.cards
        if wanted.matches(card, pile.leader) and not leader_role(catalog).can_only_lead(card)
    ]
    current = sum(row.copies for row in pile.rows if pile.matches(wanted, row.card))
    if not cards and not current:
        raise DeckcheckError(
            sentences(f"--vary: no card that can be in the pile matches {quoted(text)}.", catalog.update_advice)
        )
    allowed = sum(_copy_limit(format_, card) or pile.size for card in cards if format_.admits(card))
    most = max(current, min(pile.size if catalog.partial else allowed, _MOST_MATCHES))
    steps, model = by_matches(question, deal_for(pile, settings), wanted, cards, most)
    note = (
        f"Copies are the pile's cards that match {text}, and more of them are like {model.name}. They are traded "
        "against the other cards that count for the fewest terms. Whether such a deck is legal is not checked."
    )
    return OddsTable("copies", steps, current, [note])
