"""The words for what only an event finds: which list counts, what else was sent, and what a form says of the leader."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.summary import deck_count, player_count
from deckcheck.checking.wording.terms import leader_word, name_of
from deckcheck.checking.wording.unknown_cards import suggestions_for
from deckcheck.deck.references import Reference
from deckcheck.event.pieces import Piece
from deckcheck.event.precedence import SentList
from deckcheck.event.rulings import EntryRuling
from deckcheck.files.text import single_spaced
from deckcheck.findings import Finding
from deckcheck.language import tr, trn
from deckcheck.phrases import did_you_mean, labelled, listing, quoted, sentence, sentences
from deckcheck.rules.format import Format

_LONGEST_QUOTATION, _LONGEST_GLIMPSE, _MOST_QUOTED = 300, 50, 5


def origin_of(piece: Piece) -> str:
    """Where it is, when it came and from which address, and its id for a ruling."""
    entry = piece.entry
    addresses = [at.written for at in sorted(entry.sender.addresses) if at.written != entry.sender.name]
    return f"{piece.source} ({', '.join(filter(None, (entry.time and entry.time.shown, *addresses, piece.id)))})"


def which_counts(lists: Sequence[SentList], lineup: Format | None, has_two_senders: bool) -> Finding:
    wanted = (lineup and lineup.lineup_decks) or 1
    message = trn(
        "{decks} came under this name, and it is not clear which one counts",
        "{decks} came under this name, and it is not clear which {count} count",
        wanted,
        decks=deck_count(len(lists)),
    )
    if has_two_senders:
        message = tr("lists under this name came from different addresses, and may be two people's")
    details = tuple(origin_of(sent.piece) for sent in lists)
    remedy = tr("Say which is meant.")
    return Finding("entries", "unknown", message, actual=len(lists), allowed=wanted, remedy=remedy, details=details)


def may_be_the_same_person(name: str, sent: SentList, other: SentList) -> Finding:
    message = tr("a list much like this one came under the name {name}, who may be the same person", name=quoted(name))
    details = (origin_of(sent.piece), origin_of(other.piece))
    return Finding("entries", "unknown", message, remedy=tr("Say whether that is so."), details=details)


def replaced_another_deck() -> Finding:
    message = tr("this list replaces an earlier one under this name, which was quite another deck")
    return Finding("entries", "warning", message, remedy=tr("If that was someone else's, say so."))


def no_name() -> Finding:
    return Finding("entries", "warning", tr("the entry gives no name"))


def may_change_the_list(piece: Piece, *, has_a_list: bool) -> Finding:
    message = tr("a message may change the list, and has not been applied: {text}", text=_quotation(piece))
    if not has_a_list:
        message = tr("a message names cards, but no list has come from its sender: {text}", text=_quotation(piece))
    remedy = tr("Send the whole list as it should be.")
    return Finding("later-message", "unknown", message, remedy=remedy, details=(origin_of(piece),))


def also_wrote(pieces: Sequence[Piece]) -> Finding:
    texts = listing([_quotation(piece) for piece in reversed(pieces)], most=_MOST_QUOTED)
    return Finding("later-message", "warning", tr("also sent, and taken to change nothing: {text}", text=texts))


def _quotation(piece: Piece, longest: int = _LONGEST_QUOTATION) -> str:
    if not piece.wording:
        return tr("something that could not be read")
    return quoted(single_spaced(piece.wording), longest)


def small_talk(by_player: Mapping[str, Sequence[Piece]], of_others: int) -> str:
    """All of it in one paragraph, with each player's last words."""
    last = [labelled(name, _quotation(pieces[-1], _LONGEST_GLIMPSE)) for name, pieces in by_player.items()]
    of_players = tr("also sent, and taken to change nothing: {text}", text=listing(last, most=_MOST_QUOTED))
    skipped = trn(
        "Skipped {count} message of people who sent no list.",
        "Skipped {count} messages of people who sent no list.",
        of_others,
    )
    return sentences(sentence(of_players[0].upper() + of_players[1:]) if last else "", skipped if of_others else "")


def amended(ruling: EntryRuling) -> Finding:
    return Finding("ruling", "note", tr("the judge has amended the list: {changes}", changes=ruling.summary))


def not_on_the_roster() -> Finding:
    return Finding("roster", "warning", tr("this name is not on the roster"))


def late(time: str, deadline: str, *, is_sure: bool) -> Finding:
    message = tr("sent at {time}, after the deadline of {deadline}", time=time, deadline=deadline)
    if not is_sure:
        message = tr("sent at {time}, which may be after the deadline of {deadline}", time=time, deadline=deadline)
    return Finding("deadline", "warning", message)


def no_time_for_the_deadline(players: int) -> str:
    return tr(
        "the deadline cannot be checked for {players}: no date came with the entry", players=player_count(players)
    )


def may_be_several(total: int) -> Finding:
    message = tr("this list is long enough to be several decks")
    remedy = tr(
        "Give each deck a title, or if it is one deck, write its total below it, as in `Total: {count}`.", count=total
    )
    return Finding("several-decks", "unknown", message, actual=total, remedy=remedy)


def other_leader(catalog: Catalog, listed: Card, named: Card) -> Finding:
    names = {"card": quoted(name_of(catalog, listed)), "other": quoted(name_of(catalog, named))}
    message = tr("the list's {leader} is {card}, but the form's is {other}", leader=leader_word(catalog), **names)
    return Finding("leader", "unknown", message, (listed.name, named.name), remedy=tr("Make them agree."))


def unknown_leader(catalog: Catalog, reference: Reference) -> Finding:
    cards, word = suggestions_for(catalog, reference), leader_word(catalog)
    message = tr("cannot tell which card the form's {leader} is: {text}", leader=word, text=quoted(reference.text))
    remedy = did_you_mean([name_of(catalog, card) for card in cards]).strip() or tr("Check its spelling.")
    names = tuple(card.name for card in cards)
    return Finding("leader", "unknown", message, (reference.text,), suggestions=names, remedy=remedy)


def leader_of_which_deck(text: str) -> Finding:
    message = tr("cannot tell whether {text} leads this deck or another in the same cell", text=quoted(text))
    return Finding("leader", "unknown", message, remedy=tr("Mark the leader in each list."))


def leader_added(catalog: Catalog, card: Card) -> Finding:
    figures = {"leader": leader_word(catalog), "card": quoted(name_of(catalog, card))}
    return Finding("leader", "note", tr("the form's {leader}, {card}, is added to the list", **figures), (card.name,))


def leader_counted_or_not(catalog: Catalog, card: Card, total: int) -> Finding:
    figures = {"leader": leader_word(catalog), "card": quoted(name_of(catalog, card)), "count": total}
    message = tr("the form's {leader}, {card}, may be one of the list's {count} cards or one more", **figures)
    remedy = tr("If it is one more, write it in the list too; if not, the deck is a card short.")
    return Finding("two-readings", "unknown", message, (card.name,), actual=total, allowed=total + 1, remedy=remedy)
