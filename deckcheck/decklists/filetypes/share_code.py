"""A share code, alone or anywhere in a pasted message."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.deck import copies_by_id
from deckcheck.deck.leader import resolve_leader
from deckcheck.deck.references import Reference, reference_to, resolve
from deckcheck.deck.share import SharedDeck, decode_share, encode_share
from deckcheck.decklists.assembly import assemble
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import Reader, one_card, structured_line
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.decklists.text.reader import read_text
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import normalized, split_lines
from deckcheck.language import tr
from deckcheck.phrases import listing, quoted, sentences

# A little wider than a true code, so that one with a typo is refused as that.
_CODE = re.compile(r"(?<![A-Za-z0-9])[Dd][Cc][0-9IlO](?=[A-Za-z0-9]{0,40}[g-zG-Z])[A-Za-z0-9]{12,}")
_GOES_ON = re.compile(r"[\s>]*([A-Za-z0-9]+)")
_MOST_PIECES = 12
# Fewer cards beside a code are talk about it.
_CARDS_OF_A_LIST = 10


def recognises(text: str) -> bool:
    return bool(_CODE.search(_without_comments(text)))


def _without_comments(text: str) -> str:
    """The text without its comments: a list may keep its code in one, where it goes stale."""
    return re.sub(r"(?m)^[ \t]*(?:#|//).*", "", normalized(text))


class ShareCodeReader(Reader):
    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
        said = "\n".join(split_lines(_without_comments(text)))
        found: list[SharedDeck] = []
        self._rest, self.game_line = said, 1
        while start := _CODE.search(self._rest):
            self.game_line = self._rest.count("\n", 0, start.start()) + 1
            shared, end = self._decoded(start)
            if found and shared != found[0]:
                raise DeckcheckError(tr("this is a second share code; give one deck at a time"), path, self.game_line)
            found.append(shared)
            self._rest = (
                self._rest[: start.start()] + "\n" * self._rest.count("\n", start.start(), end) + self._rest[end:]
            )
        if not found:
            raise DeckcheckError(tr("no share code was found in it"), path)
        self._shared, self.game = found[0], found[0].game

    def _decoded(self, start: re.Match[str]) -> tuple[SharedDeck, int]:
        # Mail breaks a long word over lines, and only the checksum tells where it ends.
        for code, end in _continuations(start):
            with suppress(DeckcheckError):
                return decode_share(code), end
        try:
            return decode_share(start[0]), start.end()
        except DeckcheckError as error:
            raise error.at(self.path, self.game_line if "\n" in self._rest.strip() else None) from None

    def read(self, catalog: Catalog) -> list[ReadLine]:
        shared, number = self._shared, self.game_line or 1
        lines = (
            [structured_line(number, one_card(_card(catalog, shared.leader), role="named"))] if shared.leader else []
        )
        for card_id, copies in shared.copies.items():
            others = copies - 1 if card_id == shared.leader else copies
            if others:
                lines.append(structured_line(number, one_card(_card(catalog, card_id), others)))
        self._require_no_other_list(catalog, lines)
        other_lines = enumerate(self._rest.split("\n"), 1)
        return lines + [
            structured_line(line_number, Reading("frame", text.strip()))
            for line_number, text in other_lines
            if text.strip(" `*_")
        ]

    def _require_no_other_list(self, catalog: Catalog, lines: list[ReadLine]) -> None:
        beside = assemble(catalog, read_text(catalog, self._rest.split("\n"), self.limit) if self._rest.strip() else [])
        known = copies_by_id(tuple(entry for entry in beside.entries if entry.card.is_known))
        if known.total() >= _CARDS_OF_A_LIST and beside.counts() != assemble(catalog, lines).counts():
            cause = tr("this holds both a share code and a list, and they differ; take out the one that is not meant")
            raise DeckcheckError(cause, self.path, self.game_line)


def _continuations(start: re.Match[str]) -> Iterator[tuple[str, int]]:
    code, end = start[0], start.end()
    for _ in range(_MOST_PIECES):
        yield code, end
        if not (piece := _GOES_ON.match(start.string, end)):
            return
        code, end = code + piece[1], piece.end()


def _card(catalog: Catalog, card_id: str) -> Reference:
    """The card of this id. Where the catalog lacks it, the id is as good as a number or a name."""
    try:
        return reference_to(catalog.by_id(card_id))
    except KeyError:
        return resolve(catalog, card_id)


def write(document: Document) -> str:
    deck = document.deck
    if unknown := [quoted(entry.card.name) for entry in deck.entries if not entry.card.is_known]:
        raise DeckcheckError(
            sentences(
                tr("a share code cannot hold unknown cards: {unknown}.", unknown=listing(unknown)),
                deck.catalog.update_advice,
            )
        )
    leader = resolve_leader(deck).leader
    return encode_share(SharedDeck(deck.game.id, deck.counts(), leader.id if leader else "")) + "\n"
