"""One entry of a line, as in `4x Cain, Red Knight (MC)`: which card it names, how many, and what stands beside it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.likeness import is_one_card_misspelt
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import MAX_IN_COLLECTION, Role
from deckcheck.deck.leader import leader_role
from deckcheck.deck.references import (
    Fit,
    Reference,
    described_reference,
    reference_to,
    unknown_reference,
    with_codes,
)
from deckcheck.deck.remarks import Remark, RemarkKind
from deckcheck.decklists.reading import CharRange, Item, has_traits
from deckcheck.decklists.text.parser import Part
from deckcheck.decklists.text.tokenizing import TokenLine
from deckcheck.decklists.text.tokens import Gaps, Token, of_kind
from deckcheck.decklists.text.unexplained import ASIDE_TOPICS, Words
from deckcheck.language import tr

_MOST_DIGITS_OF_AN_UNKNOWN_CARDS_COUNT = 3
_BRACKETS = {"(": ")", "[": "]", "【": "】", "<": ">"}


class BadCountError(Exception):
    """A known card has a count that cannot be."""


def items_of(line: TokenLine, entry: Part, parts: Sequence[Part], unit: str) -> list[Item]:
    """The ways to take an entry, the plainest first. None, if it cannot be read."""
    naming = Namer(line, parts, unit).naming()
    return _Entry(line, entry, parts, naming).items() if naming else []


class _Entry:
    def __init__(self, line: TokenLine, entry: Part, parts: Sequence[Part], naming: Naming) -> None:
        self._line, self._catalog, self._parts, self._naming = line, line.catalog, parts, naming
        self._tokens = line.tokens[entry.start : entry.end]
        self._card: Card = naming.reference.card
        self._count = next(iter(line.tokens_of(parts, "count")), None)
        self._marks = line.tokens_of(parts, "mark", "plain_mark")
        self._stars = line.tokens_of(parts, "star")
        self._remarks = [words for words in naming.remarks if not says_what_it_is(self._catalog, self._card, words)]

    def items(self) -> list[Item]:
        if (
            any(map(_may_hold_more_cards, self._remarks))
            or self._may_list_another_card()
            or not self._has_a_plausible_count()
        ):
            return []
        item = self._plain_item()
        may_lead = not item.is_bare and not item.role and self._may_be_marked()
        return [item, item._replace(role="marked")] if may_lead else [item]

    def _plain_item(self) -> Item:
        line, count, names = self._line, self._count, self._naming.tokens
        is_count_within_name = count and names[0].start < count.start < names[-1].end
        return Item(
            self._naming.reference,
            _copies(count.digits) if count else 1,
            line.words.style_of(count, names[0].start) if count else "",
            self._role(),
            is_aside=bool(of_kind(self._marks, *ASIDE_TOPICS)) and not of_kind(self._marks, "inside"),
            is_certain=self._card.is_known or self._is_one_card(),
            at=self._with_brackets(self._tokens),
            name_at=line.raw_range(names),
            count_at=line.cleaned.raw_place(*count.digits_at) if count and count.digits_at else None,
            mark_at=self._mark_at(),
            remark=self._remark(),
            is_bare=len(self._tokens) == len(names) + bool(count) and not is_count_within_name,
        )

    def _remark(self) -> str:
        """A word such as `maybe` or `cut` counts as one too, since it does not always mean that a card is out."""
        if of_kind(self._marks, "inside"):
            return ""
        runs = [words.tokens for words in self._remarks]
        if of_kind(self._marks, "side"):
            runs.append(self._marks)
        runs += ([token] for token in self._line.tokens_of(self._parts, "doubt"))
        return "; ".join(map(self._line.text_of, runs))

    def _may_list_another_card(self) -> bool:
        """After a comma, words with capitals are rather one more card than a remark."""
        return any("comma" in self._gap_before(remark) and remark.is_like_a_name for remark in self._remarks)

    def _gap_before(self, remark: Words) -> Gaps:
        return self._line.gaps[self._line.tokens.index(remark.tokens[0])]

    # Counts

    def _has_a_plausible_count(self) -> bool:
        """Beside unknown words, a long number or a padded zero is rather part of a misspelt code or an address."""
        count = self._count
        if not count or self._card.is_known:
            return True
        is_none = count.is_a("numeral") and not count.number and count is not self._tokens[0]
        return count.digits.isdecimal() and len(count.digits) <= _MOST_DIGITS_OF_AN_UNKNOWN_CARDS_COUNT and not is_none

    def _is_one_card(self) -> bool:
        """Whether words that name no known card are at least the name of just one, with no count hidden in them."""
        if not self._line.tokens_of(self._parts, "unknown", "remark"):
            return True
        words = self._line.words_of(self._naming.tokens)
        if not words.has("word", "unit", "card"):
            return is_one_card_misspelt(self._catalog, words.text)  # `20 units` is no card's name.
        commas = self._naming.reference.text.count(",")
        holds_more = words.has_number or words.has_card or words.has("and", "score", "tally") or len(words.units) > 1
        if (self._count or self._role()) and not holds_more and commas <= bool(self._catalog.game.unit_field):
            return True
        return is_one_card_misspelt(self._catalog, self._naming.reference.text)

    # Marks

    def _role(self) -> Role:
        words = of_kind(self._marks, "leader", "other_leader")
        if not words:
            return "starred" if self._stars else ""
        if self._card.is_known and (not words[0].is_a("leader") or self._is_its_class(words[0])):
            can_lead = leader_role(self._catalog).candidates.matches(self._card)
            return "starred" if self._stars or can_lead else ""
        leads_the_entry = words[0].start < self._naming.tokens[0].start
        return "named" if leads_the_entry and not self._count else "marked"

    def _is_its_class(self, word: Token) -> bool:
        """As (Lord) may be."""
        return is_a_value_of(self._catalog, self._card, word.text)

    def _mark_at(self) -> CharRange | None:
        marks = self._marks if of_kind(self._marks, "leader", "other_leader") else self._stars[:1]
        if not marks:
            return None
        before = self._tokens[max(self._tokens.index(marks[0]) - 1, 0)]
        return self._with_brackets([before, *marks] if before.is_a("arrow") else marks)

    def _with_brackets(self, tokens: Sequence[Token]) -> CharRange:
        text, start, end = self._line.text, tokens[0].start, tokens[-1].end
        if start and _BRACKETS.get(text[start - 1]) == text[end : end + 1]:
            return self._line.cleaned.raw_place(start - 1, end + 1)
        return self._line.raw_range(tokens)

    def _may_be_marked(self) -> bool:
        if of_kind(self._marks, "leader"):
            return True
        return leader_role(self._catalog).needs_mark and any(words.may_mean("leader") for words in self._remarks)


def _may_hold_more_cards(remark: Words) -> bool:
    """Whether it has a count, or is much like a name. A unit among other words is only spoken of."""
    is_short = " " not in remark.text or remark.has("and", "negation", "arrow")
    return remark.has_number or remark.has_card or remark.is_nearly_a_name or (is_short and not remark.names_no_card)


def _copies(digits: str) -> int:
    whole, _, fraction = digits.partition(".")
    # 1.000 is a thousand in half the world, so only a spreadsheet's 4.0 or 4.00 passes.
    if len(fraction) > 2 or any(map(int, fraction)):
        raise BadCountError(tr("the count {digits} is not a whole number", digits=digits[:20]))
    if whole.startswith("-"):
        cause = tr(
            "a count cannot be negative, as {digits} is; for a bullet, put a space after the dash", digits=digits[:20]
        )
        raise BadCountError(cause)
    return int(whole) if len(whole) < 10 else MAX_IN_COLLECTION + 1


class Naming(NamedTuple):
    """The card, the tokens that name it, and the remarks that are left beside them."""

    reference: Reference
    tokens: list[Token]
    remarks: list[Words]


class Namer:
    """`unit` is the unit that the line starts with, as in `Cain: B01-008 x2, Red Knight x2`."""

    def __init__(self, line: TokenLine, parts: Sequence[Part], unit: str) -> None:
        self._line, self._catalog, self._parts, self._unit = line, line.catalog, parts, unit
        self._names = line.tokens_of(parts, "named", "again", "sole", "name_words")
        self._clues = line.tokens_of(parts, "clue")
        self._remarks = [line.words_of(line.tokens[part.start : part.end]) for part in parts if part.rule == "remark"]

    def naming(self) -> Naming | None:
        """None if the entry contradicts itself, or names nothing."""
        if self._line.tokens_of(self._parts, "unknown"):
            return self._unknown()
        if any(token.code for token in self._names):
            return self._coded()
        if names := of_kind(self._names, "card"):
            return self._named(names[0])
        if self._remarks or not self._line.tokens_of(self._parts, "description"):
            return self._unknown()
        return self._described()

    def _named(self, name: Token) -> Naming | None:
        card = name.cards[0]
        if not all(has_traits(card, clue.traits) for clue in of_kind(self._clues, "trait")):
            return None
        has_more = bool(self._remarks) or self._line.text.rstrip().endswith(f"{name.text}*")
        may_be_a_variant = has_more and card.name in _stems_of_longer_names(self._catalog)
        if may_be_a_variant or not all(has_traits(card, clue.traits) for clue in self._clues):
            return self._unknown()  # `Melee (upg)` is not Melee.
        return Naming(self._under_unit(self._in_set(reference_to(card, name.text))), self._names, self._remarks)

    def _coded(self) -> Naming | None:
        """Words beside a code must agree with it, unless they stand apart and are like no card's name."""
        line = self._line
        codes = [token.code for token in self._names if token.code]
        names = of_kind(self._names, "card")
        as_name = [] if names else [remark for remark in self._remarks if self._may_be_a_name(remark)]
        tokens = sorted([*self._names, *(token for words in as_name for token in words.tokens)], key=_start)
        spoken = [token for token in tokens if not token.code]
        is_just_named = names and not line.tokens_of(self._parts, "name_words")
        other_words = names[0].text if is_just_named else self._text_between_codes(spoken)
        reference = with_codes(self._catalog, line.text_of(tokens), codes, other_words)
        card = reference.card
        if card.is_known and not all(has_traits(card, clue.traits) for clue in of_kind(self._clues, "trait")):
            return None
        words = line.words_of(spoken)
        if reference.fit < Fit.PART_OF_NAME and (words.has_number or words.has("aside", "side", "negation")):
            return None
        return Naming(self._under_unit(reference), tokens, [words for words in self._remarks if words not in as_name])

    def _may_be_a_name(self, remark: Words) -> bool:
        if "semicolon" in self._line.gaps[self._line.tokens.index(remark.tokens[0])]:
            return False
        return bool(remark.text) and not (self._catalog.could_know(remark.text) and remark.names_no_card)

    def _text_between_codes(self, spoken: list[Token]) -> str:
        text = self._line.text_of(spoken)
        for code in (token for token in self._names if token.code):
            text = text.replace(code.text, " ")
        return text.strip(" ,;:-")

    def _described(self) -> Naming | None:
        """Of a unit's cards, the one that has the entry's traits and is in its sets."""
        tokens = sorted([*self._line.tokens_of(self._parts, "description"), *self._clues], key=_start)
        units = of_kind(tokens, "unit")
        cards = units[0].cards if units else self._catalog.described_by(name_key(self._unit))
        if not cards:
            return None
        traits = tuple(trait for token in tokens if token not in units for trait in token.traits)
        sets = of_kind(tokens, "set")
        fitting = [card for card in cards if has_traits(card, traits) and all(_is_in_set(card, s.text) for s in sets)]
        text = " ".join(token.text for token in tokens)
        text = text if units else f"{self._unit} {text}"
        return Naming(
            described_reference(self._catalog, text, fitting) if fitting else unknown_reference(text), tokens, []
        )

    def _unknown(self) -> Naming | None:
        line = self._line
        tokens = line.tokens_of(self._parts, "unknown", "description", "named", "again", "name_words", "clue", "remark")
        if not line.words_of(tokens).spoken:
            return None
        text = line.text_of(tokens)
        titled = self._catalog.named(f"{self._unit}, {text}") if self._unit else None
        return Naming(reference_to(titled, text) if titled else unknown_reference(text), tokens, [])

    def _in_set(self, reference: Reference) -> Reference:
        """`Cain, Red Knight [B01]` is that set's number of the card."""
        sets, card = of_kind(self._clues, "set"), reference.card
        if not sets:
            return reference
        if not _is_in_set(card, sets[0].text):
            return reference.remarking(Remark(RemarkKind.NOT_IN_THAT_SET, sets[0].text, (card,)))
        numbers = [number for number in card.numbers if number.startswith(sets[0].text)]
        return reference._replace(code=numbers[0]) if len(numbers) == 1 else reference

    def _under_unit(self, reference: Reference) -> Reference:
        card, unit = reference.card, self._unit
        if not unit or not card.is_known or reference.remarks:
            return reference
        if card in self._catalog.described_by(name_key(unit)) or card.has(self._catalog.game.unit_field, unit):
            return reference
        return reference.remarking(Remark(RemarkKind.NAME_OR_CODE, unit, (card,), reference.code))


def is_a_value_of(catalog: Catalog, card: Card, text: str) -> bool:
    """Whether the text is one of the card's facts, such as its class."""
    fields = catalog.game.own_fields.items()
    return any(card.has(name, text) for name, field in fields if name != "text" and field.describes_the_card)


def says_what_it_is(catalog: Catalog, card: Card, words: Words) -> bool:
    """Whether each part of a remark is one of the card's facts, a role or a printing, as in `Cavalier, foil`."""
    if is_a_value_of(catalog, card, words.text):
        return True
    parts = [words.part(list(tokens)) for _, tokens in groupby(words.tokens, words.clause_of)]
    return all(part.is_known_to_be_harmless or is_a_value_of(catalog, card, part.text) for part in parts)


def _start(token: Token) -> int:
    return token.start


def _is_in_set(card: Card, name: str) -> bool:
    return any(code.upper().startswith(name) for code in card.codes) or card.has("set", name)


@lru_cache(maxsize=16)
def _stems_of_longer_names(catalog: Catalog) -> frozenset[str]:
    return frozenset(card.name.rpartition(" (")[0] for card in catalog.cards if card.name.endswith(")"))
