"""Searching the cards that a player can use: those of a game, of a format or of a collection."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from deckcheck.building.collection import Collection
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.names import has_words
from deckcheck.cards.query.search import Hit, search_cards, skill_words, sorted_by
from deckcheck.cards.store.loading import store
from deckcheck.errors import DeckcheckError
from deckcheck.phrases import did_you_mean, quoted, sentences
from deckcheck.rules.format import Format
from deckcheck.rules.loading import choose_format, load_format


class SearchScope(NamedTuple):
    """The cards that are searched. `formats` has one for each catalog, or none at all."""

    catalogs: list[Catalog]
    formats: dict[Catalog, Format]
    collection: Collection | None = None

    @property
    def only_game(self) -> str | None:
        return self.catalogs[0].game.id if len(self.catalogs) == 1 else None

    def within(self, collection: Collection, format_name: str | None) -> SearchScope:
        """The scope, narrowed to the collection's cards."""
        if self.formats and collection.catalog not in self.formats:
            raise DeckcheckError(f"{collection.catalog.game.name} has no format {quoted(format_name or '')}")
        return SearchScope([collection.catalog], self.formats, collection)

    def search(self, text: str, leader: str | None, order: str) -> list[Hit]:
        """The cards that match the filter, sorted. `leader` names the card that @leader stands for."""
        hits = search_cards(self.catalogs, text, self._leader_called(leader) if leader else None)
        if self.formats:
            hits = [hit for hit in hits if self.formats[hit.catalog].admits(hit.card)]
        if self.collection:
            hits = [hit._replace(owned=copies) for hit in hits if (copies := self.collection.of(hit.card))]
        fields = {field for catalog in self.catalogs for field in catalog.game.fields}
        return sorted_by(hits, lambda hit: hit.card, order, fields)

    def update_advice(self, hits: list[Hit]) -> str:
        """Which lists might hold more, among the games of the hits."""
        catalogs = dict.fromkeys(hit.catalog for hit in hits) or self.catalogs
        return sentences(*(catalog.update_advice for catalog in catalogs))

    def _leader_called(self, text: str) -> Card:
        for catalog in self.catalogs:
            if card := catalog.exactly(text):
                return card
        names = [card.name for catalog in self.catalogs for card in suggest(catalog, text, 3)]
        raise DeckcheckError(sentences(f"--leader: no card is called {quoted(text)}.", did_you_mean(names)))


def search_scope(
    game: str | None, format_name: str | None, formats_in: Callable[[Catalog], list[Format]]
) -> SearchScope:
    """The scope of a game or of all; with a format's name, of the games that have one so called."""
    catalogs = store().catalogs(game)
    if not format_name:
        return SearchScope(catalogs, {})
    if game_id := choose_format(format_name, game).game:
        catalog = store().catalog(game_id)
        return SearchScope([catalog], {catalog: load_format(catalog, format_name)})
    formats = {
        catalog: format_
        for catalog in catalogs
        for format_ in formats_in(catalog)
        if format_.id.lower() == format_name.lower()
    }
    return SearchScope(list(formats) or catalogs, formats)


def matching_skills(text: str, hits: list[Hit]) -> Callable[[Hit], list[str]]:
    """A function that gives those lines of a hit's text which the filter asked for."""
    phrases = {catalog: skill_words(catalog, text) for catalog in {hit.catalog for hit in hits}}
    return lambda hit: _lines_with(phrases[hit.catalog], hit.card.skills)


def _lines_with(phrases: Sequence[str], lines: list[str]) -> list[str]:
    """The lines that hold a phrase; or all of them, if a phrase runs from one into the next."""
    if found := [line for line in lines if any(has_words(line, phrase) for phrase in phrases)]:
        return found
    return lines if any(has_words(" ".join(lines), phrase) for phrase in phrases) else []
