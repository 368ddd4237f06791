"""How many cards are seen, under a game's set-up and the user's flags."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.odds.assumptions import Assumptions
from deckcheck.odds.pile import Pile
from deckcheck.phrases import plural

MAX_MULLIGANS = 20
_MOST_STEPS_SHOWN = 20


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
    """Whether the game says how many cards are seen by a turn."""
    setup = pile.catalog.game.setup
    return setup.draws is not None or setup.new_hand_each_turn


def deal_for(pile: Pile, settings: Settings) -> Deal:
    """The numbers of cards and mulligans that the flags ask for. Raises if the game or the pile cannot give them."""
    _require_in_range(settings)
    hand = _hand_size(pile, settings)
    mulligans = pile.catalog.game.setup.mulligans if settings.mulligans is None else settings.mulligans
    if mulligans > MAX_MULLIGANS:
        raise DeckcheckError(f"--mulligans is over the limit of {MAX_MULLIGANS}")
    deal = Deal(hand, settings.draws or 0, mulligans)
    if deal.seen > pile.size:
        raise DeckcheckError(f"that asks for {plural(deal.seen, 'card')}, but the pile holds {pile.size}")
    if settings.turn is None:
        return deal
    return deal._replace(draws=_draws_by(settings.turn, pile, hand, settings))


def _require_in_range(settings: Settings) -> None:
    for flag, least in (("turn", 1), ("draws", 0), ("hand", 0), ("mulligans", 0)):
        value = getattr(settings, flag)
        if value is not None and value < least:
            raise DeckcheckError(f"--{flag} must be {least} or more, not {value}")


def _hand_size(pile: Pile, settings: Settings) -> int:
    game = pile.catalog.game
    hand = game.setup.hand if settings.hand is None else settings.hand
    if hand is None:
        raise DeckcheckError(f"{game.name} does not say how large a hand is; give it with --hand")
    if not pile.size:
        raise DeckcheckError("the pile is empty, so there is nothing to deal")
    if settings.hand is None and game.setup.new_hand_each_turn:
        return min(hand, pile.size)
    return hand


def _draws_by(turn: int, pile: Pile, hand: int, settings: Settings) -> int:
    game, setup = pile.catalog.game, pile.catalog.game.setup
    if not has_turns(pile):
        raise DeckcheckError(f"in {game.name} the cards seen by a turn depend on play; use --draws N instead of --turn")
    if settings.draws is not None:
        raise DeckcheckError("give --turn or --draws, not both")
    if setup.new_hand_each_turn:
        return min(hand * turn, pile.size) - hand
    draws = (setup.draws or 0) * (turn - first_turn_with_a_draw(pile, settings) + 1)
    if draws and hand + draws + setup.set_aside > pile.size:
        put_aside = f" (and {setup.set_aside} set aside unseen)" if setup.set_aside else ""
        raise DeckcheckError(f"turn {turn} needs {hand + draws} cards{put_aside}, but the pile holds {pile.size}")
    return draws


def first_turn_with_a_draw(pile: Pile, settings: Settings) -> int:
    return 2 if pile.catalog.game.setup.first_player_skips_draw and not settings.second else 1


def step_unit(pile: Pile, settings: Settings) -> Literal["turn", "draws"]:
    """What the rows of a table count."""
    return "turn" if has_turns(pile) and settings.draws is None else "draws"


def deals_by_step(pile: Pile, settings: Settings, least: int = 6) -> dict[int, Deal]:
    """The deal by each turn, or by each draw where the question is not put in turns, for as far as the pile lasts."""
    is_by_turn = step_unit(pile, settings) == "turn"
    first, asked = (1, settings.turn) if is_by_turn else (0, settings.draws)
    last = max(least, asked or 0)
    deals = {}
    for step in range(max(first, last + 1 - _MOST_STEPS_SHOWN), last + 1):
        try:
            deals[step] = deal_for(pile, replace(settings, turn=step) if is_by_turn else replace(settings, draws=step))
        except DeckcheckError:
            break
        if deals[step].seen == pile.size:
            break
    return deals


def deal_assumptions(pile: Pile, settings: Settings, deal: Deal, policy: str = "") -> Assumptions:
    """The cards seen, the mulligans and the pile. `policy` says when a mulligan is taken, as in "by your keep rule"."""
    seen = f"{deal.seen} of {pile.size} cards seen" if deal.draws else f"A hand of {deal.hand} from {pile.size}"
    if settings.turn and pile.catalog.game.setup.first_player_skips_draw:
        seen += ", going second" if settings.second else ", going first"
    details = []
    if deal.draws:
        when = f" by turn {settings.turn}" if settings.turn else ""
        details.append(f"The cards seen are an opening hand of {deal.hand} and {plural(deal.draws, 'draw')}{when}.")
    if deal.mulligans:
        mulligans = ", ".join(filter(None, (f"up to {plural(deal.mulligans, 'mulligan')}", policy)))
        details.append("A mulligan shuffles the whole hand back for a new one.")
    else:
        mulligans = "no mulligan, so --keep has no effect" if settings.keep else "no mulligan"
    return Assumptions([f"{seen}; {mulligans}."], details) + pile.assumed


def condition_assumptions(pile: Pile, settings: Settings, deal: Deal) -> Assumptions:
    """Those of the deal, for a player who mulligans by --keep or else for the condition."""
    assumed = deal_assumptions(
        pile, settings, deal, "by your keep rule" if settings.keep else "as is best for the goal"
    )
    if deal.draws and pile.catalog.game.setup.new_hand_each_turn:
        assumed += Assumptions(["The hand is discarded each round, so this is of all the cards seen, not one hand."])
    return assumed
