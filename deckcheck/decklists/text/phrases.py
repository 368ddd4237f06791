"""Joining single words into names of cards, units and the words of lists. The longest phrase wins."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.text.scanning import scanner
from deckcheck.decklists.text.tokens import Token, kinds
from deckcheck.decklists.text.vocabulary import ListWord, vocabulary

_MOST_SIGNS_WITHIN_A_NAME = 4
_WITHIN_A_TERM = re.compile(r"[\s'’.-]?")


def joined_phrases(catalog: Catalog, line: str, atoms: Sequence[Token]) -> list[list[Token]]:
    """The line's tokens. There is a second way to join them if a name's digits could be a count: `Melee 3`."""
    joiner = _Joiner(catalog, line, atoms)
    ways = [joiner.tokens(digits_in_names=True)]
    if joiner.has_shorter_name:
        ways.append(joiner.tokens(digits_in_names=False))
    return ways


class _Joiner:
    def __init__(self, catalog: Catalog, line: str, atoms: Sequence[Token]) -> None:
        self._catalog, self._vocabulary, self._line, self._atoms = catalog, vocabulary(catalog), line, atoms
        self._keys = [_key_of(atom) for atom in atoms]
        self.has_shorter_name = False

    def tokens(self, *, digits_in_names: bool) -> list[Token]:
        tokens: list[Token] = []
        for index, atom in enumerate(self._atoms):
            if tokens and atom.start < tokens[-1].end:
                continue
            token = self._phrase_at(index, digits_in_names) if self._keys[index] else atom
            if token.is_a("card"):
                tokens.append(self._with_question_marks(token, tokens))
                if mark := scanner(self._catalog).card_marks.match(self._line, tokens[-1].end):
                    tokens.append(Token(kinds("art"), *mark.span(), mark[0]))
            elif token.is_a("word") and tokens and self._are_one_phrase(tokens[-1], token):
                start = tokens.pop().start
                tokens.append(token._replace(start=start, text=self._line[start : token.end]))
            else:
                tokens.append(token)
        return tokens

    def _are_one_phrase(self, earlier: Token, word: Token) -> bool:
        between = self._line[earlier.end : word.start]
        return earlier.is_a("word") and between != "\t" and bool(_WITHIN_A_TERM.fullmatch(between))

    def _phrase_at(self, first: int, digits_in_names: bool) -> Token:
        """The longest name, unit or term that starts here, or else the atom itself."""
        if name := self._whole_name_at(first):
            return name
        longest, is_unbroken = self._atoms[first], True
        for last, key in self._runs_from(first):
            is_unbroken &= last == first or self._joins_as_a_term(last)
            term = self._vocabulary.term(key) if is_unbroken and not self._atoms[last].is_a("times") else None
            card = self._catalog.with_key(key)
            if card and self._takes_its_digits(card, first, last, digits_in_names):
                longest = _with_term(self._name(first, last, card), term)
            elif fitting := self._catalog.described_by(key):
                longest = _with_term(self._span(first, last)._replace(kinds=kinds("unit"), cards=tuple(fitting)), term)
            elif term:
                longest = _with_term(self._span(first, last), term)
            if not self._may_go_on(key):
                break
        return longest

    def _whole_name_at(self, first: int) -> Token | None:
        """The card that all the words from here on name. Trying that first spares loading the lists of other names."""
        last, key = first, ""
        for index, longer_key in self._runs_from(first):
            if not self._atoms[index].is_a("word") or index > first + 12:
                return None
            last, key = index, longer_key
        card = self._catalog.with_own_key(key)
        return _with_term(self._name(first, last, card), self._vocabulary.term(key)) if card else None

    def _runs_from(self, first: int) -> Iterator[tuple[int, str]]:
        """Longer and longer runs of words: the index of each one's last atom, and its key."""
        key, end = "", self._atoms[first].start
        for index in range(first, len(self._atoms)):
            atom, more = self._atoms[index], self._keys[index]
            if more and len(self._line[end : atom.start].replace(" ", "")) <= _MOST_SIGNS_WITHIN_A_NAME:
                key += f".{more}" if key[-1:].isdigit() and more[0].isdigit() else more
                end = atom.end
                yield index, key
            elif atom.text not in ("?", "×"):  # Some titles hold these.
                return

    def _joins_as_a_term(self, index: int) -> bool:
        return bool(_WITHIN_A_TERM.fullmatch(self._line, self._atoms[index - 1].end, self._atoms[index].start))

    def _may_go_on(self, key: str) -> bool:
        if self._vocabulary.has_phrase_starting(key):
            return True
        return any(index.has_key_starting(key) for index in self._catalog.indexes_for(key))

    def _takes_its_digits(self, card: Card, first: int, last: int, digits_in_names: bool) -> bool:
        """Whether a number at either end belongs to the name, where the name without it is a card's too."""
        rest = list(range(first, last + 1))
        if len(rest) > 1 and self._atoms[last].is_a("numeral"):
            rest.pop()
        elif len(rest) > 1 and self._atoms[first].is_a("numeral"):
            rest.pop(0)
        else:
            return True
        if not self._catalog.with_key("".join(self._keys[index] for index in rest)):
            return True
        written = self._span(first, last).text
        is_as_printed = any(name.casefold().startswith(written.casefold()) for name in card.names)
        if not is_as_printed and not written.replace(" ", "").isalnum():
            return False
        self.has_shorter_name = True
        return digits_in_names

    def _span(self, first: int, last: int) -> Token:
        start, end = self._atoms[first].start, self._atoms[last].end
        return Token(kinds(), start, end, self._line[start:end])

    def _name(self, first: int, last: int, card: Card) -> Token:
        catalog = self._catalog
        start, end = self._atoms[first].start, self._atoms[last].end
        for opening, closing in ("()", "[]"):
            name = self._line[start:end]
            if name.count(opening) > name.count(closing) and self._line.startswith(closing, end):
                end += 1
        token = Token(kinds("card"), start, end, self._line[start:end], (card,))
        if catalog.game.unit_field and not catalog.partial:
            token = token.also("titled")
        return token.also("sole") if leader_role(catalog).can_only_lead(card) else token

    def _with_question_marks(self, name: Token, earlier: list[Token]) -> Token:
        """The name with the question marks that are part of it, as in `???, Masked Swordsman`."""
        start, end = name.start, name.end
        if "?" in name.cards[0].name:
            while earlier and earlier[-1].text == "?":
                start = earlier.pop().start
        elif name.text.isascii() or not self._line.startswith("?", end):
            return name
        if marks := re.match(r"[ ,]{0,2}\?+", self._line[end:]):
            end += marks.end()
        return name._replace(start=start, end=end, text=self._line[start:end])


def _key_of(atom: Token) -> str:
    """What the atom adds to the key of a phrase; nothing if it cannot be part of one."""
    if atom.is_a("word"):
        return name_key(atom.text)
    return atom.text.lower() if atom.is_a("numeral", "times") and atom.text.isalnum() else ""


def _with_term(token: Token, term: ListWord | None) -> Token:
    if not term:
        return token
    token = token.also(*term.topics) if token.cards else token.also("term", *term.topics)
    if term.trait:
        return token.also("value")._replace(traits=(term.trait,))
    return token._replace(digits=str(term.number)) if "number" in term.topics else token
