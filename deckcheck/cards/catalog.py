"""A game's cards, and finding one by its exact name or number."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from deckcheck.cards.card import Card, Facts
from deckcheck.cards.game import Code, Game, NameList
from deckcheck.cards.name_index import NameIndex, Spelling
from deckcheck.cards.names import is_japanese, name_key
from deckcheck.cards.patterns import Pattern, whole_word
from deckcheck.cards.translations import Translations
from deckcheck.files.text import normalized
from deckcheck.language import N_, game_word, tr
from deckcheck.phrases import listing

# For each card, known by a number or else by its English name: its (unit, title)s in that list.
OtherNames = Mapping[str, Sequence[Sequence[str]]]
ENGLISH, JAPANESE = "en", "ja"
_GENDER_SIGNS = str.maketrans("男女", "♂♀")


class Catalog:
    """A game's cards. It is `partial` while the game has a complete list that is not installed.

    It `lacks` the fields that its list was installed without. `read_names` gives one of the game's lists
    of names, or None if it is not installed. A list is read only when a name is asked for that it could hold.
    """

    def __init__(
        self,
        game: Game,
        cards: Sequence[Card],
        *,
        partial: bool = False,
        lacks: Sequence[str] = (),
        read_names: Callable[[NameList], OtherNames | None] = lambda _: None,
    ) -> None:
        self.game = game
        self.cards = tuple(cards)
        self.partial = partial
        self.lacks = lacks
        self._read_names = read_names
        self._name_lists: dict[str, NameIndex | None] = {}
        self._per_line_fields = game.fields_with("per_line")
        self._listed: dict[tuple[Card, str], Card] = {}

    @property
    def update_advice(self) -> str:
        """A sentence that says how to complete a partial catalog. Empty for a complete one."""
        if not self.partial:
            return ""
        return tr(
            "The {name} catalog is partial; complete it with `deckcheck catalog update {game}`.",
            name=self.game.name,
            game=self.game.id,
        )

    def advice_for_field(self, field: str) -> str:
        """A sentence that says how to get a field's missing values, or an empty text."""
        if field not in self.lacks:
            return self.update_advice
        message = N_("The installed list lacks the {field}; add it with `deckcheck catalog update {game}`.")
        return tr(message, field=field, game=self.game.id)

    def advice_for_name(self, text: str) -> str:
        """A sentence that says which list might know this name, or an empty text."""
        lacking = [] if self.partial else self.lists_lacking_for(text)
        if not lacking:
            return self.update_advice
        message = N_("The {lists} are not installed; add them with `deckcheck catalog update {game}`.")
        return tr(message, lists=listing(game_word(name_list.holds) for name_list in lacking), game=self.game.id)

    def lists_lacking_for(self, text: str) -> list[NameList]:
        """The lists of names that are not installed, and might hold this one."""
        return [name_list for name_list in self._lists_in_script(is_japanese(text)) if not self._index_of(name_list)]

    def could_know(self, text: str) -> bool:
        """Whether a card of this name would be in the catalog, so that its absence means that there is none."""
        return not self.partial and not (is_japanese(text) and self.lists_lacking_for(text))

    def named(self, text: str) -> Card | None:
        return self.with_key(name_key(text))

    def is_own_name(self, text: str) -> bool:
        """Whether the text is a card's current name, and not one from a list of other names."""
        return name_key(text) in self._own_names.by_name

    def with_own_key(self, name: str) -> Card | None:
        """The card whose current name has this `name_key`."""
        return self._own_names.by_name.get(name)

    def with_key(self, name: str) -> Card | None:
        """The card whose name has this `name_key`. A current name beats one from another list."""
        if card := self._own_names.by_name.get(name):
            return card
        for index in self.indexes_for(name):
            if card := index.by_name.get(name):
                return card
        return None

    def by_id(self, card_id: str) -> Card:
        return self._by_id[card_id]

    def numbered(self, number: str) -> Card | None:
        return self._by_number.get(number)

    def exactly(self, text: str) -> Card | None:
        """The card with this name, alias or code."""
        code = self.whole_code(text)
        if code and (card := self.numbered(code.number)):
            return self._own_names.by_name.get(name_key(text), card)
        return self.named(text)

    def whole_code(self, text: str) -> Code | None:
        found = self._code_pattern.fullmatch(normalized(text).strip())
        return self.game.code_from(found) if found else None

    def codes_in(self, text: str) -> list[Code]:
        return [self.game.code_from(found) for found in self._code_pattern.finditer(text)]

    def unit_cards(self, text: str) -> list[Card]:
        """The cards of the unit that `text` names, in games whose names are `Unit, Title`."""
        unit = name_key(text)
        return next((index.by_unit[unit] for index in self.indexes_for(unit) if unit in index.by_unit), [])

    def described_by(self, words: str) -> list[Card]:
        """Every card that a key could stand for, short of being its name: `robin` is both Robins."""
        found = (card for index in self.indexes_for(words) for card in index.by_description.get(words, ()))
        return list(dict.fromkeys(found))

    def indexes_for(self, text: str) -> tuple[NameIndex, ...]:
        """The current names, then the installed lists in the text's script."""
        return self._japanese_indexes if is_japanese(text) else self.latin_indexes

    def spellings(self, card: Card) -> Iterator[Spelling]:
        """The card's current names, with each alias of its unit."""
        for name in card.names:
            unit, comma, title = name.partition(", ")
            if comma and self.game.unit_field:
                yield Spelling(card, unit, title)
                for alias in self._unit_aliases.get(unit, ()):
                    yield Spelling(card, alias, title)
            else:
                yield Spelling(card, "", name)

    def japanese_spellings(self) -> list[Spelling]:
        current, *lists = self._japanese_indexes
        in_current = [spelling for spelling in current.spellings if is_japanese(spelling.unit + spelling.title)]
        return in_current + [spelling for index in lists for spelling in index.spellings]

    def other_names(self, card: Card) -> list[tuple[str, Spelling]]:
        """The card's names in the installed lists, each with its language."""
        return self._other_names.get(card.id, [])

    def cards_named_in(self, name_list: NameList) -> int:
        index = self._index_of(name_list)
        return len({spelling.card for spelling in index.spellings}) if index else 0

    def names_by_language(self, card: Card) -> dict[str, str]:
        names = {ENGLISH: card.name}
        for language, spelling in self.other_names(card):
            names.setdefault(language, _as_printed(spelling, language))
        for language, name in self.translations.of(card):
            names.setdefault(language, name)
        return names

    def further_names(self, card: Card) -> list[str]:
        """The card's aliases and older names that are not its name in any language."""
        older = [_as_printed(spelling, ENGLISH) for language, spelling in self.other_names(card) if language == ENGLISH]
        by_key = {name_key(name): name for name in (*older, *card.aliases)}
        known = set(map(name_key, self.names_by_language(card).values()))
        return [name for key, name in by_key.items() if key not in known]

    def name_in(self, card: Card, language: str) -> str:
        """The card's name in that language, or in English if the catalog has none."""
        return card.name if language == ENGLISH else self.names_by_language(card).get(language, card.name)

    def name_like(self, card: Card, text: str) -> str:
        """The card's name in the text's script: Japanese for Japanese, and otherwise English."""
        return self.name_in(card, JAPANESE if is_japanese(text) else ENGLISH)

    def as_listed(self, card: Card, code: str) -> Card:
        """The card as one line of a deck has it: per-line fields come from the code written there, if any."""
        if not self._per_line_fields or not card.is_known:
            return card
        if (card, code) not in self._listed:
            facts = {**card.facts, **self._per_line_facts(card, code)}
            self._listed[card, code] = replace(card, facts=MappingProxyType(facts))
        return self._listed[card, code]

    def _per_line_facts(self, card: Card, code: str) -> Facts:
        number_of = self.game.number_of
        meant = [printing for printing in card.printings if code and number_of(printing.code) == number_of(code)]
        return {
            name: list(dict.fromkeys(value for printing in meant for value in printing.values(name)))
            for name in self._per_line_fields
        }

    def fields_to_show(self) -> list[str]:
        """The game's own fields, less those that exist only on a deck's line."""
        return [name for name, field in self.game.own_fields.items() if not field.per_line]

    def to_json(self, card: Card) -> dict[str, Any]:
        """The card's facts. Fields declared `many` are lists; the rest hold one value or null, and any more are in
        `also`.
        """
        data: dict[str, Any] = {"name": card.name, "game": self.game.id, "id": card.id, "codes": list(card.codes)}
        data["names"] = self.names_by_language(card)
        also: dict[str, Any] = {}
        for name, field in self.game.own_fields.items():
            values = list(card.values(name) or ())
            data[name] = values if field.many else next(iter(values), None)
            if len(values) > 1 and not field.many:
                also[name] = values[1:]
        return {**data, "aliases": list(card.aliases), "also": also, "unknown": list(card.unknown)}

    @cached_property
    def translations(self) -> Translations:
        return Translations(self.game)

    @cached_property
    def code_form(self) -> str:
        """A regular expression for a code. In a game that gives none, codes match as they are written."""
        if self.game.codes:
            return self.game.codes.pattern
        return "|".join(map(re.escape, sorted(self._by_number, key=len, reverse=True))) or "(?!)"

    def _lists_in_script(self, japanese: bool) -> list[NameList]:
        return [name_list for name_list in self.game.name_lists if (name_list.language == JAPANESE) == japanese]

    def _index_of(self, name_list: NameList) -> NameIndex | None:
        """None if the list is not installed."""
        if name_list.id not in self._name_lists:
            names = self._read_names(name_list)
            self._name_lists[name_list.id] = None if names is None else NameIndex(self._spellings_in(names))
        return self._name_lists[name_list.id]

    def _spellings_in(self, names: OtherNames) -> Iterable[Spelling]:
        """The list's names for the cards that the catalog has, each once."""
        spellings = []
        for label, halves in names.items():
            card = self.numbered(label) or self._own_names.by_name.get(name_key(label))
            if not card:
                continue
            for unit, title in halves:
                spellings.append(Spelling(card, unit, title))
                if unit.endswith(("（男）", "（女）")):
                    spellings.append(Spelling(card, unit.translate(_GENDER_SIGNS), title))
        return dict.fromkeys(spellings)

    @cached_property
    def _own_names(self) -> NameIndex:
        return NameIndex(spelling for card in self.cards for spelling in self.spellings(card))

    @cached_property
    def latin_indexes(self) -> tuple[NameIndex, ...]:
        return (self._own_names, *filter(None, map(self._index_of, self._lists_in_script(japanese=False))))

    @cached_property
    def _japanese_indexes(self) -> tuple[NameIndex, ...]:
        return (self._own_names, *filter(None, map(self._index_of, self._lists_in_script(japanese=True))))

    @cached_property
    def _other_names(self) -> dict[str, list[tuple[str, Spelling]]]:
        names = defaultdict(list)
        for name_list in self.game.name_lists:
            if index := self._index_of(name_list):
                for spelling in index.spellings:
                    names[spelling.card.id].append((name_list.language, spelling))
        return dict(names)

    @cached_property
    def _unit_aliases(self) -> dict[str, list[str]]:
        aliases = defaultdict(list)
        if self.game.unit_field:
            for alias, unit in self.game.fields[self.game.unit_field].aliases.items():
                aliases[unit].append(alias)
        return aliases

    @cached_property
    def _by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    @cached_property
    def _by_number(self) -> dict[str, Card]:
        return {number: card for card in self.cards for number in card.numbers}

    @cached_property
    def _code_pattern(self) -> Pattern:
        return self.game.code_pattern or re.compile(whole_word(self.code_form))


def _as_printed(spelling: Spelling, language: str) -> str:
    """The whole name. A Japanese card reads title first."""
    if language == JAPANESE:
        return " ".join(filter(None, (spelling.title, spelling.unit)))
    return ", ".join(filter(None, (spelling.unit, spelling.title)))
