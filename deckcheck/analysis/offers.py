"""Ranking the cards that a player is offered between rounds against thinning the deck."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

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
from deckcheck.odds.usual import for_one_hand
from deckcheck.phrases import listing
from deckcheck.simulation.pilot import MeanHand, Pilot
from deckcheck.tuning.job import TuneJob, raised_goal, score_of
from deckcheck.tuning.offers import OfferChoice, as_offered, legal_choices

_MEASURE = "attack and defence together"


class RankedChoice(NamedTuple):
    """It has the `chances` of the goals, if there are any, and a `hand` if the game has a measure of one."""

    choice: OfferChoice
    chances: tuple[Fraction, ...]
    hand: MeanHand | None


class OfferAdvice:
    """The choices from the best down: by the job's goals, and then by the strength of a hand.

    Without a goal, a card whose worth is in its text cannot be ranked.
    """

    def __init__(self, job: TuneJob, texts: Sequence[str], settings: Settings, die: Sequence[int]) -> None:
        game = job.deck.game
        if not game.tuning.offered:
            raise DeckcheckError(f"--offer is for a game whose decks grow in play, which {game.name} is not")
        if job.goals and die:
            raise DeckcheckError("--die has no effect on a goal")
        self.job, self._settings, self._die = job, for_one_hand(game, settings), die
        self._pilot = pilot_class(game) if game.setup.pilot else Pilot
        choices, self._barred = legal_choices(job, self._cards(texts))
        self.unranked = [each for each in choices if each.card and not (job.goals or self._pilot.is_weighed(each.card))]
        weighed = [self._weighed(choice) for choice in choices if choice not in self.unranked]
        self.as_it_is = weighed[0]
        if not (job.goals or self.as_it_is.hand):
            raise DeckcheckError(f"{game.name} has no measure of a hand; rank the choices by a --goal")
        self.ranked = sorted(weighed, key=self._merit, reverse=True)

    @property
    def title(self) -> str:
        return self.job.goals[raised_goal(self.job.goals) or 0].title if self.job.goals else _MEASURE

    def chance_of(self, ranked: RankedChoice) -> Fraction:
        return ranked.chances[raised_goal(self.job.goals) or 0]

    @property
    def met(self) -> bool:
        return self._score(self.ranked[0]) >= 0

    @property
    def assumed(self) -> Assumptions:
        pile = self.job.pile
        measure = goal_assumptions(self.job.goals, pile).as_details() if self.job.goals else self._of_the_measure()
        barred = [f"To {each.action} {each.card.name} would break a rule." for each in self._barred if each.card]
        unranked = listing(f"{each.action} {each.card.name}" for each in self.unranked if each.card)
        text = f"Not ranked, since no card's text is played: {unranked}." if unranked else "No card's text is played."
        return Assumptions([text, *barred]) + measure + pile.assumed

    def _of_the_measure(self) -> Assumptions:
        die = f"each less the die ({', '.join(map(str, self._die))})" if self._die else "before the die (--die)"
        return Assumptions(
            main=[f"Means of all a hand's attacks, {die}, and of its best defence."],
            details=[
                "The means are exact, and of any one round's hand. No attack counts as 0.",
                "The attack and the defence each have all the hand's number cards.",
                "Of choices that are equally strong, the one with the fewest status cards comes first.",
            ],
        )

    def apply_to(self, bench: Workbench) -> None:
        """Make the best choice."""
        best = self.ranked[0].choice
        copies = [(reference_to(best.card), 1)] if best.card else []
        if best.action == "take":
            bench.exchange([], copies)
        else:
            bench.exchange(copies, [])

    def to_json(self) -> dict[str, object]:
        return {
            "measure": self.job.goals[raised_goal(self.job.goals) or 0].name if self.job.goals else _MEASURE,
            "choices": [_choice_json(each.choice) | self._figures_json(each) for each in self.ranked],
            "unranked": list(map(_choice_json, self.unranked)),
            "met": self.met,
            "assumptions": self.assumed.all,
        }

    def _cards(self, texts: Sequence[str]) -> list[Card]:
        deck = self.job.deck
        cards = []
        for text in texts:
            for item in items_in(deck.catalog, text, names_first=True):
                card = item.reference.card if item.reference.card.is_known else named_card(deck, item.reference.text)
                cards.append(as_offered(deck.catalog, card))
        return cards

    def _weighed(self, choice: OfferChoice) -> RankedChoice:
        pile = choice.pile
        hand = self._pilot.mean_hand(pile, deal_for(pile, self._settings).seen, self._die)
        return RankedChoice(choice, tuple(goal.chance(pile) for goal in self.job.goals), hand)

    def _score(self, ranked: RankedChoice) -> Fraction:
        return score_of(self.job.goals, ranked.chances) if self.job.goals else Fraction(0)

    def _merit(self, ranked: RankedChoice) -> tuple[Fraction, ...]:
        """It rises with each figure, so no choice comes before one that is at least as good in all of them."""
        of_the_hand = (ranked.hand.strength, -ranked.hand.status_cards) if ranked.hand else ()
        return self._score(ranked), sum(ranked.chances, Fraction(0)), *of_the_hand

    def _figures_json(self, ranked: RankedChoice) -> dict[str, object]:
        if self.job.goals:
            goals = [result.to_json() for result in map(goal_result, self.job.goals, ranked.chances)]
            return {**chance_json(self.chance_of(ranked)), "goals": goals}
        assert ranked.hand
        attack, defence, _ = ranked.hand
        means = {"mean": float(attack), "defence": float(defence), "together": float(ranked.hand.strength)}
        return {"fraction": fraction_text(attack), **means}


def _choice_json(choice: OfferChoice) -> dict[str, object]:
    return {"action": choice.action, "name": choice.card and choice.card.name, "id": choice.card and choice.card.id}
