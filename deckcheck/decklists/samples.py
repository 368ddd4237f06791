"""Sample decks: the shipped files, and the boxes that an installed list tells of."""

from __future__ import annotations

import os
import re
from pathlib import Path

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import words
from deckcheck.cards.store.loading import store
from deckcheck.deck.deck import Deck
from deckcheck.deck.leader import leader_role
from deckcheck.deck.references import reference_to
from deckcheck.decklists.document import Document, Source
from deckcheck.decklists.filetypes import FILE_TYPES, share_code, text
from deckcheck.decklists.load import load_document, parse_document
from deckcheck.errors import DeckcheckError
from deckcheck.files.inputs import STANDARD_INPUT
from deckcheck.files.locations import shipped
from deckcheck.language import tr
from deckcheck.phrases import closest_hint, did_you_mean, sentence, sentences

SHARE_CODE = "the share code"


def sample_names(catalog: Catalog) -> list[str]:
    files = [name for name, path in _sample_files().items() if path.parent.name == catalog.game.id]
    return sorted({*files, *_boxes(catalog)})


def is_a_share_code(word: str) -> bool:
    return share_code.recognises(word) and not os.path.lexists(word)


def is_sample(word: str, catalog: Catalog) -> bool:
    """Whether the word names a shipped deck of any game, or one of this game's boxes, installed or not."""
    stem, field = word.lower().rpartition("/")[2], catalog.game.sample_field
    return "-" in stem and (stem in _sample_files() or bool(field and re.fullmatch(rf"{field}-[\w-]+", stem)))


def load_file_or_sample(
    name: str, game: str | None = None, *, likely_game: str | None = None, is_collection: bool = False
) -> Document:
    """The deck in the file, if there is one; or else in the share code, or the sample of exactly that name."""
    if is_a_share_code(name):
        return parse_document(SHARE_CODE, Source("code", name), game and store().game(game).id)
    if name == STANDARD_INPUT or os.path.lexists(name) or os.path.splitext(name)[1]:
        return load_document(name, game, likely_game=likely_game, is_collection=is_collection)
    _refuse_file_without_extension(name)
    for stem, path in _sample_files().items():
        if name.lower() in (stem, f"{path.parent.name}/{stem}"):
            return load_document(path, game)
    return _box_called(name, game)


def _refuse_file_without_extension(name: str) -> None:
    """A user who leaves off their own file's extension must never get a sample's verdict for it."""
    paths = (name + extension for file_type in FILE_TYPES.values() for extension in file_type.extensions)
    if existing := list(filter(os.path.lexists, paths)):
        raise DeckcheckError(sentences(sentence(tr("no such file")), did_you_mean(existing)), name)


def _sample_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("decks").glob("*/*"))}


def _box_called(name: str, game: str | None) -> Document:
    known, advice = list(_sample_files()), []
    for catalog in store().catalogs():
        field = catalog.game.sample_field
        boxes, stem = _boxes(catalog), name.lower().removeprefix(f"{catalog.game.id}/")
        if stem in boxes:
            return parse_document(name, Source("text", _as_list(catalog, boxes[stem])), game and store().game(game).id)
        known += boxes
        if field and stem.startswith(f"{field}-"):
            advice.append(catalog.advice_for_field(field))
    raise DeckcheckError(
        sentences(tr("no such file or sample deck."), sentences(*advice) or closest_hint(name, known)), name
    )


def _boxes(catalog: Catalog) -> dict[str, list[Card]]:
    """The cards of each box, by its name as a sample."""
    field = catalog.game.sample_field
    if not field or catalog.partial:
        return {}
    boxes: dict[str, list[Card]] = {}
    for card in catalog.cards:
        for value in card.values(field) or ():
            boxes.setdefault("-".join([field, *words(str(value))]), []).append(card)
    return boxes


def _as_list(catalog: Catalog, cards: list[Card]) -> str:
    entries = (
        reference_to(card).entry(catalog, 1, "named" if leader_role(catalog).can_only_lead(card) else "")
        for card in cards
    )
    field = catalog.game.sample_field
    return text.write(Document("", Deck(catalog, tuple(entries)), name=f"{cards[0].shown(field)} {field}"))
