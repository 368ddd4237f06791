"""Ranking the cards that a player is offered between rounds against thinning the deck."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from deckcheck.analysis.advice import goal_assumptions
from deckcheck.building.card_line import items_in
from deckcheck.building.workbench import Workbench
from deckcheck.cards.card import Card
from deckcheck.deck.references import named_card, reference_to
from deckcheck.errors import DeckcheckError
from deckcheck.games.pilots import pilot_class
from deckcheck.odds.answers import chance_json, fraction_text
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.deal import Settings, deal_for
from deckcheck.odds.goals import goal_result
from deckcheck.odds.pile import Pile
from deckcheck.odds.usual import for_one_hand
from deckcheck.tuning.job import TuneJob, raised_goal, score_of
from deckcheck.tuning.offers import OfferChoice, as_offered, ranked_choices


class OfferAdvice:
    """The choices from the best down: by the job's goals, or else by the pilot's measure of a hand."""

    def __init__(self, job: TuneJob, texts: Sequence[str], settings: Settings, die: Sequence[int]) -> None:
        game = job.deck.game
        if not game.tuning.offered:
            raise DeckcheckError(f"--offer is for a game whose decks grow in play, which {game.name} is not")
        if job.goals and die:
            raise DeckcheckError("--die has no effect on a goal")
        self.job, self._settings, self._die = job, for_one_hand(game, settings), die
        self.measure = job.goals[raised_goal(job.goals) or 0].name if job.goals else pilot_class(game).strength_name
        if not self.measure:
            raise DeckcheckError(f"{game.name} has no measure of a hand; rank the choices by a --goal")
        self._defences: dict[Pile, Fraction] = {}
        self.choices, self._barred = ranked_choices(job, self._cards(texts), self._weigh)

    def figure_of(self, choice: OfferChoice) -> Fraction:
        return choice.figures[raised_goal(self.job.goals) or 0]

    @property
    def title(self) -> str:
        return self.job.goals[raised_goal(self.job.goals) or 0].title

    def defence_of(self, choice: OfferChoice) -> Fraction:
        """The mean of a hand's best defence after the choice."""
        if choice.pile not in self._defences:
            pile, pilot = choice.pile, pilot_class(self.job.deck.game)
            self._defences[pile] = pilot.mean_defence(pile, deal_for(pile, self._settings).seen)
        return self._defences[choice.pile]

    @property
    def met(self) -> bool:
        return self.choices[0].score >= 0

    @property
    def assumed(self) -> Assumptions:
        pile = self.job.pile
        measure = goal_assumptions(self.job.goals, pile).as_details() if self.job.goals else self._of_the_measure()
        barred = [
            f"To {choice.action} {choice.card.name} would break a rule." for choice in self._barred if choice.card
        ]
        return measure + Assumptions(["No card's text is weighed.", *barred]) + pile.assumed

    def _of_the_measure(self) -> Assumptions:
        die = f"less the die ({', '.join(map(str, self._die))})" if self._die else "before the enemy die; see --die"
        return Assumptions(
            main=[f"Means of a hand's best, with the attack {die}."],
            details=[
                f"The {self.measure} is exact, and of any one round's hand. No attack counts as 0.",
                "Defence is shown, but the order is by attack alone.",
            ],
        )

    def apply_to(self, bench: Workbench) -> None:
        """Make the best choice."""
        best = self.choices[0]
        copies = [(reference_to(best.card), 1)] if best.card else []
        if best.action == "take":
            bench.exchange([], copies)
        else:
            bench.exchange(copies, [])

    def to_json(self) -> dict[str, object]:
        choices = list(map(self._choice_json, self.choices))
        return {"measure": self.measure, "choices": choices, "met": self.met, "assumptions": self.assumed.all}

    def _cards(self, texts: Sequence[str]) -> list[Card]:
        deck = self.job.deck
        cards = []
        for text in texts:
            for item in items_in(deck.catalog, text, names_first=True):
                card = item.reference.card if item.reference.card.is_known else named_card(deck, item.reference.text)
                cards.append(as_offered(deck.catalog, card))
        return cards

    def _weigh(self, pile: Pile) -> tuple[tuple[Fraction, ...], Fraction]:
        if goals := self.job.goals:
            chances = tuple(goal.chance(pile) for goal in goals)
            return chances, score_of(goals, chances)
        mean = pilot_class(pile.catalog.game).mean_strength(pile, deal_for(pile, self._settings).seen, self._die)
        return (mean,), mean

    def _choice_json(self, choice: OfferChoice) -> dict[str, object]:
        card = {"name": choice.card and choice.card.name, "id": choice.card and choice.card.id}
        figure = self.figure_of(choice)
        if not self.job.goals:
            means = {
                "fraction": fraction_text(figure),
                "mean": float(figure),
                "defence": float(self.defence_of(choice)),
            }
            return {"action": choice.action, **card, **means}
        goals = [result.to_json() for result in map(goal_result, self.job.goals, choice.figures)]
        return {"action": choice.action, **card, **chance_json(figure), "goals": goals}
