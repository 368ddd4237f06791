"""How many cards are seen, under a game's set-up and the user's flags."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.odds.pile import Pile
from deckcheck.phrases import plural

MAX_MULLIGANS = 20


@dataclass(frozen=True)
class Settings:
    """The user's flags. None leaves the choice to the game's set-up."""

    turn: int | None = None
    second: bool = False
    draws: int | None = None
    hand: int | None = None
    mulligans: int | None = None
    keep: str | None = None


class Deal(NamedTuple):
    """`draws` cards come after the hand that is kept. A mulligan shuffles the whole hand back."""

    hand: int
    draws: int = 0
    mulligans: int = 0

    @property
    def seen(self) -> int:
        return self.hand + self.draws


def has_turns(pile: Pile) -> bool:
    return pile.catalog.game.setup.draws is not None or pile.catalog.game.setup.new_hand_each_turn


def deal_for(pile: Pile, settings: Settings) -> Deal:
    game, setup = pile.catalog.game, pile.catalog.game.setup
    for flag, least in (("turn", 1), ("draws", 0), ("hand", 0), ("mulligans", 0)):
        if (value := getattr(settings, flag)) is not None and value < least:
            raise DeckcheckError(f"--{flag} must be {least} or more, not {value}")
    hand = setup.hand if settings.hand is None else settings.hand
    if hand is None:
        raise DeckcheckError(f"{game.name} does not say how large a hand is; give it with --hand")
    if not pile.size:
        raise DeckcheckError("the pile is empty, so there is nothing to deal")
    if settings.hand is None and setup.new_hand_each_turn:
        hand = min(hand, pile.size)
    mulligans = setup.mulligans if settings.mulligans is None else settings.mulligans
    if mulligans > MAX_MULLIGANS:
        raise DeckcheckError(f"--mulligans is over the limit of {MAX_MULLIGANS}")
    deal = Deal(hand, settings.draws or 0, mulligans)
    if deal.seen > pile.size:
        raise DeckcheckError(f"that asks for {plural(deal.seen, 'card')}, but the pile holds {pile.size}")
    return deal if settings.turn is None else deal._replace(draws=_draws_by(settings.turn, pile, hand, settings))


def _draws_by(turn: int, pile: Pile, hand: int, settings: Settings) -> int:
    game, setup = pile.catalog.game, pile.catalog.game.setup
    if not has_turns(pile):
        raise DeckcheckError(f"in {game.name} the cards seen by a turn depend on play; use --draws N instead of --turn")
    if settings.draws is not None:
        raise DeckcheckError("give --turn or --draws, not both")
    if setup.new_hand_each_turn:
        return min(hand * turn, pile.size) - hand
    draws = (setup.draws or 0) * (turn - (setup.first_player_skips_draw and not settings.second))
    aside = setup.set_aside
    if draws and hand + draws + aside > pile.size:
        put_aside = f" (and {aside} set aside unseen)" if aside else ""
        raise DeckcheckError(f"turn {turn} needs {hand + draws} cards{put_aside}, but the pile holds {pile.size}")
    return draws


def step_unit(pile: Pile, settings: Settings) -> str:
    return "turn" if has_turns(pile) and settings.draws is None else "draws"


def steps(pile: Pile, settings: Settings, least: int = 6) -> dict[int, Deal]:
    """The deal by each turn, or by each draw where the question is not put in turns; as far as the pile lasts."""
    flag = step_unit(pile, settings)
    first = 1 if flag == "turn" else 0
    last = max(least, getattr(settings, flag) or 0)
    deals = {}
    for step in range(max(first, last - 19), last + 1):
        try:
            deals[step] = deal_for(pile, replace(settings, turn=step) if first else replace(settings, draws=step))
        except DeckcheckError:
            break
        if deals[step].seen == pile.size:
            break
    return deals


def deal_in_words(pile: Pile, settings: Settings, deal: Deal, *, is_played: bool = False) -> list[str]:
    seen = f"An opening hand of {deal.hand}"
    if deal.draws or settings.turn:
        seen += f" and {plural(deal.draws, 'draw')}: {plural(deal.seen, 'card')} seen"
    if settings.turn:
        order_matters = pile.catalog.game.setup.first_player_skips_draw
        seen += f" by turn {settings.turn}" + (
            f", going {'second' if settings.second else 'first'}" if order_matters else ""
        )
    if deal.draws and pile.catalog.game.setup.new_hand_each_turn and not is_played:
        seen += ". The hand is discarded each round, so a condition covers all the cards seen, not one hand"
    redraws = f"Up to {plural(deal.mulligans, 'mulligan')}: the whole hand is shuffled back for a new one."
    unused = ", so --keep has no effect" if settings.keep else ""
    return [*pile.assumptions, f"{seen}.", redraws if deal.mulligans else f"No mulligan{unused}: every hand is kept."]
