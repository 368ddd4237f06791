"""What one entry of a card line says: which card, how many, and with what marks and remarks."""

from __future__ import annotations

from collections.abc import Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.lookup.likeness import is_one_card_misspelt
from deckcheck.deck.deck import MAX_IN_COLLECTION, Role
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.reading import CharRange, Item
from deckcheck.decklists.text.gaps import Gaps
from deckcheck.decklists.text.naming import Namer, Naming, is_a_value_of
from deckcheck.decklists.text.parser import Part
from deckcheck.decklists.text.tokenizing import TokenLine
from deckcheck.decklists.text.tokens import Token, of_kind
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
        self._remarks = [words for words in naming.remarks if not is_a_value_of(self._catalog, self._card, words.text)]

    def items(self) -> list[Item]:
        if (
            any(map(_may_hold_more_cards, self._remarks))
            or self._may_list_another_card()
            or not self._has_a_plausible_count()
        ):
            return []
        item = self._plain_item()
        if item.is_bare:
            return [item]
        items = [item]
        if not item.is_aside and not of_kind(self._marks, "inside") and self._may_be_excluded():
            items.append(item._replace(is_aside=True))
        if not item.role and self._may_be_marked():
            items.append(item._replace(role="marked"))
        return items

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

    def _may_be_excluded(self) -> bool:
        if self._line.tokens_of(self._parts, "doubt"):
            return True
        return any(map(self._may_exclude, self._remarks))

    def _may_exclude(self, remark: Words) -> bool:
        """Whether it has a word of exclusion, or runs on from the card as the rest of a sentence about it."""
        if remark.has("doubt", "hint", "negation") or remark.may_mean(*ASIDE_TOPICS):
            return True
        runs_on = self._gap_before(remark).isdisjoint(("break", "comma"))
        return runs_on and (remark.is_long or remark.is_sentence or remark.tokens[0].is_a("filler"))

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
