"""The words for what is found about a player, as against one of their decks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from deckcheck.cards.game import Game
from deckcheck.checking.wording.summary import deck_count
from deckcheck.event.players.player import Player, SentList
from deckcheck.event.sources.pieces import Piece
from deckcheck.files.text import single_spaced
from deckcheck.findings import Finding
from deckcheck.language import tr, trn
from deckcheck.phrases import listing, quoted

_LONGEST_QUOTATION, _MOST_LISTED = 200, 5


def origin_of(piece: Piece) -> str:
    """Where it is, when it came and from which address, and its id for a ruling."""
    entry = piece.entry
    addresses = [at.written for at in sorted(entry.sender.addresses) if at.written != entry.sender.name]
    return f"{piece.source} ({', '.join(filter(None, (entry.time and entry.time.shown, *addresses, piece.id)))})"


def _quotations(texts: Sequence[str]) -> str:
    return listing((quoted(single_spaced(text), _LONGEST_QUOTATION) for text in texts), most=_MOST_LISTED)


def _origins(pieces: Sequence[Piece]) -> tuple[str, ...]:
    return tuple(map(origin_of, pieces[:_MOST_LISTED]))


def which_counts(lists: Sequence[SentList], wanted: int, has_two_senders: bool) -> Finding:
    message = trn(
        "{decks} came under this name, and it is not clear which one counts",
        "{decks} came under this name, and it is not clear which {count} count",
        wanted,
        decks=deck_count(len(lists)),
    )
    if has_two_senders:
        message = tr("lists under this name came from different addresses, and may be two people's")
    details, remedy = _origins([sent.piece for sent in lists]), tr("Say which is meant.")
    return Finding("entries", "unknown", message, actual=len(lists), allowed=wanted, remedy=remedy, details=details)


def may_be_the_same_person(player: Player) -> Finding:
    others = list(islice((other for other in player.namesakes if other is not player), _MOST_LISTED))
    names = listing((quoted(other.name) for other in others), "or")
    message = tr("another entry came under the name {name}, who may be the same person", name=names)
    details = _origins([each.lists[-1].piece for each in (player, *others)])
    return Finding("entries", "unknown", message, remedy=tr("Say whether that is so."), details=details)


def also_sent(pieces: Sequence[Piece]) -> Finding:
    message = tr(
        "also sent, and not yet read by the judge: {text}", text=_quotations([each.wording for each in pieces])
    )
    return Finding("later-message", "unknown", message, details=_origins(pieces))


def words_name_a_card(texts: Sequence[str], pieces: Sequence[Piece]) -> Finding:
    message = tr("words beside the list name a card, and have not been applied: {text}", text=_quotations(texts))
    return Finding("later-message", "unknown", message, details=_origins(pieces))


def words_beside(pieces: Sequence[Piece]) -> Finding:
    message = tr("written beside the list: {text}", text=_quotations([piece.wording for piece in pieces]))
    return Finding("later-message", "warning", message)


def of_another_game(game: Game) -> Finding:
    message = tr("this is a deck of {game}, but other entries are not", game=game.name)
    return Finding("format", "unknown", message)


def list_awaited() -> Finding:
    return Finding("entries", "unknown", tr("a list is awaited"), remedy=tr("Send the whole list as it should be."))


def had_withdrawn() -> Finding:
    return Finding("entries", "unknown", tr("this player had withdrawn, but more has come since"))


def no_name() -> Finding:
    return Finding("entries", "warning", tr("the entry gives no name"))


def not_on_the_roster() -> Finding:
    return Finding("roster", "warning", tr("this name is not on the roster"))
