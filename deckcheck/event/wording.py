"""The words for what only an event finds: which entry counts, and what a form says of the leader."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.checking.wording.terms import leader_word, name_of
from deckcheck.checking.wording.unknown_cards import suggestions_for
from deckcheck.deck.references import Reference
from deckcheck.findings import Finding
from deckcheck.language import tr, trn
from deckcheck.phrases import did_you_mean, listing, quoted
from deckcheck.rules.format import Format


def which_counts(paths: Sequence[str], lineup: Format | None) -> Finding:
    wanted = (lineup and lineup.lineup_decks) or 1
    message = trn(
        "cannot tell which of these decks is the one that counts: {decks}",
        "cannot tell which {count} of these decks count: {decks}",
        wanted,
        decks=listing(paths),
    )
    remedy = tr("Say which, or send the whole entry again.")
    return Finding("entries", "unknown", message, actual=len(paths), allowed=wanted, remedy=remedy)


def may_be_amended(paths: Sequence[str]) -> Finding:
    message = tr("a message names a few cards, and may change the list: {messages}", messages=listing(paths))
    return Finding("entries", "unknown", message, remedy=tr("Send the whole list again."))


def several_addresses() -> Finding:
    message = tr("entries under this name came from different addresses")
    return Finding("entries", "warning", message, remedy=tr("If they are two players, give each a name of their own."))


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
