"""The words of lists: those of every language in `words/`, and the game's own."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import is_japanese, name_key
from deckcheck.decklists.reading import Trait

Topic = Literal[
    "number", "copies", "cards", "quantity", "of", "article", "several", "measure_after", "measure_before", "month",
    "total", "and", "deck", "inside", "other", "kind", "leader", "other_leader", "aside", "side",
    "harmless", "is", "negation", "title", "name", "about", "game", "format", "goal", "greeting", "sign_off", "filler",
    "figure", "label", "each", "played", "changes_rules",
]  # fmt: skip
_IS_ALSO: dict[str, Topic] = {"harmless": "kind", "is": "filler"}
_NOT_TOPICS = ("numbers", "columns", "ticked", "unticked")


class ListWord(NamedTuple):
    """What a word or phrase may mean. `number` is for a number in words, `trait` for a kind of card, and
    `field` for the label of a figure.
    """

    topics: frozenset[Topic] = frozenset()
    number: int = 0
    trait: Trait | None = None
    field: str = ""

    def also(self, topic: Topic) -> ListWord:
        return self._replace(topics=self.topics | {topic})


NO_TERM = ListWord()


@cache
def languages() -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("words/*.toml"))]


@cache
def _common_terms() -> dict[str, ListWord]:
    terms: dict[str, ListWord] = {}
    for language in languages():
        for topic in language.keys() - _NOT_TOPICS:
            for phrase in map(name_key, language[topic]):
                term = terms.get(phrase, NO_TERM).also(topic)  # type: ignore[arg-type]
                terms[phrase] = term.also(_IS_ALSO[topic]) if topic in _IS_ALSO else term
        for phrase, number in language["numbers"].items():
            terms[name_key(phrase)] = terms.get(name_key(phrase), NO_TERM).also("number")._replace(number=number)
    return terms


@cache
def columns() -> dict[str, str]:
    """What a spreadsheet's column holds, by the key of its header."""
    return {
        name_key(name): column
        for language in languages()
        for column, names in language["columns"].items()
        for name in names
    }


@cache
def _boxes() -> dict[str, bool]:
    return {
        word: state == "ticked"
        for language in languages()
        for state in ("ticked", "unticked")
        for word in language[state]
    }


def is_ticked(cell: str) -> bool | None:
    """None if the cell is no tick box."""
    return _boxes().get(cell.strip().casefold())


def topics_of(phrase: str) -> frozenset[Topic]:
    """In any game."""
    return _common_terms().get(name_key(phrase), NO_TERM).topics


@lru_cache(maxsize=16)
def vocabulary(catalog: Catalog) -> Vocabulary:
    return Vocabulary(catalog)


class Vocabulary:
    def __init__(self, catalog: Catalog) -> None:
        game = catalog.game
        self._terms = terms = dict(_common_terms())
        for phrase, trait in _kinds(catalog):
            terms[name_key(phrase)] = terms.get(name_key(phrase), NO_TERM).also("kind")._replace(trait=trait)
        for phrase in map(name_key, (*game.summable_fields(), *game.words.figures)):
            terms[phrase] = terms.get(phrase, NO_TERM).also("kind").also("figure")
        for field in filter(game.is_number, game.own_fields):
            for phrase in map(name_key, game.fields[field].labels):
                terms[phrase] = terms.get(phrase, NO_TERM).also("kind").also("figure")
            for phrase in map(name_key, (field, game.fields[field].short, *game.fields[field].labels)):
                if len(phrase) > 1 or is_japanese(phrase):
                    terms[phrase] = terms.get(phrase, NO_TERM).also("label")._replace(field=field)
        for phrase in map(name_key, (game.leader_word, *game.words.leader)):
            terms[phrase] = ListWord(terms.get(phrase, NO_TERM).topics - {"kind"}).also("leader")
        for phrase in map(name_key, game.words.zones):
            terms.pop(phrase, None)
        for phrase in map(name_key, game.words.changes_rules):
            terms[phrase] = ListWord(frozenset(["changes_rules"]))
        self._starts = {phrase[:length] for phrase in terms for length in range(1, len(phrase) + 1)}
        # Katakana runs on without spaces, so these words are looked for at its ends.
        self.loanwords = sorted((term for term in terms if len(term) > 2 and is_japanese(term)), key=len, reverse=True)

    def term(self, phrase: str) -> ListWord | None:
        """`phrase` is a key."""
        if term := self._terms.get(phrase):
            return term
        return self._terms.get(phrase[:-1]) if phrase.endswith("s") and len(phrase) > 2 else None

    def field_labelled(self, label: str) -> str:
        return (self.term(name_key(label)) or NO_TERM).field

    def has_phrase_starting(self, start: str) -> bool:
        return start in self._starts

    def misspelt(self, phrase: str) -> frozenset[Topic]:
        """The topics of the words that this key is a typo or two away from."""
        close = process.extract(phrase, self._long_enough, scorer=OSA.distance, score_cutoff=2, limit=None)
        typos = (word for word, distance, _ in close if distance <= 1 + (len(word) > 7))
        return frozenset(topic for word in typos for topic in self._terms[word].topics)

    @cached_property
    def _long_enough(self) -> list[str]:
        """Short words are a typo away from too many others, unless much hangs on them."""
        weighty = {"leader", "aside", "side"}
        return [phrase for phrase, term in self._terms.items() if len(phrase) > (2 if term.topics & weighty else 3)]


def _kinds(catalog: Catalog) -> Iterator[tuple[str, Trait | None]]:
    game = catalog.game
    # Cards under "Box" may well be those that stay in it.
    fields = (name for name, field in game.own_fields.items() if name != game.sample_field and field.describes_the_card)
    yield from ((phrase, None) for phrase in (*fields, *game.words.headings))
    for field in game.fields_with("heading"):
        for value in {value for card in catalog.cards for value in card.values(field) or () if isinstance(value, str)}:
            yield value, Trait(field, value)
        for alias, value in game.fields[field].aliases.items():
            yield alias, Trait(field, value)
