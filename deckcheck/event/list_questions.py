"""What is open within one list: a line or its leader. And a change of its cards, as the judge names them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckcheck.building.card_line import items_in
from deckcheck.building.fixing import UnclearLine, unclear_lines_in
from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.lookup.matching import Rank, find, suggest
from deckcheck.cards.names import name_key
from deckcheck.checking.wording.lines import read_as
from deckcheck.checking.wording.unknown_cards import card_details, suggestions_for
from deckcheck.deck.leader import leader_role
from deckcheck.decklists.assembly import assemble
from deckcheck.decklists.document import Document
from deckcheck.decklists.reading import Item, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.event.players.player import Player, SentList
from deckcheck.event.question import JudgeAnswer, JudgeQuestion, Prompts, ruling_on
from deckcheck.event.rulings.amendments import as_written
from deckcheck.event.rulings.rulings_file import Change, EntryRuling
from deckcheck.findings import Finding
from deckcheck.phrases import card_count, quoted, sentence

_MOST_OFFERED, _MOST_TO_PICK_FROM = 7, 20
_COUNTED = re.compile(r"(?i)[+-]?\s*(?:(\d{1,3})\s*[x×]?\s+(.+)|(.+?)\s*(?:[x×]\s*(\d{1,3})|(\d{1,3})枚))")


class ListQuestions(NamedTuple):
    """The questions about one of a player's lists, which could be read."""

    player: Player
    sent: SentList
    document: Document

    def all(self) -> Iterator[JudgeQuestion]:
        report = self.sent.report
        doubts = [finding for finding in report.findings if finding.severity == "unknown"]
        if doubts and report.format:
            yield from map(self._about_a_line, unclear_lines_in(self.document, report.format))
        for finding in doubts:
            if answers := list(self._answers_to(finding)):
                yield self._question(finding.rule, sentence(finding.message), answers)
        if whole := report.doubts_of_the_whole:
            text = " ".join(sentence(finding.message) for finding in whole)
            stands = JudgeAnswer(
                f"it is the {card_count(report.total)} listed", ruling_on([self.sent.piece], as_listed=True)
            )
            yield self._question("as listed", text, [stands, JudgeAnswer("change cards", self.change_of_cards, "c")])
        if not report.leader and report.possible_leaders and leader_role(self.document.catalog).needs_mark:
            text = f"No {self.document.game.leader_word} is marked. Which is it?"
            yield self._question("leader", text, self._leader_answers([card.name for card in report.possible_leaders]))

    def change_of_cards(self, prompts: Prompts, lines_out: Sequence[str] = ()) -> list[Change]:
        """Asks for the cards, and then whether that is right. `lines_out` are unclear lines that they stand for."""
        deck = self.document.deck
        held = {card: deck.counts()[card.id] for card in deck.cards().values()}
        remove = [] if lines_out else _ask_for_cards(prompts, "Take out", deck.catalog, held)
        ruling = EntryRuling(remove=[*lines_out, *remove], add=_ask_for_cards(prompts, "Put in", deck.catalog))
        return [(self.sent.piece.id, ruling)] if (remove or ruling.add) and prompts.confirm(ruling.summary) else []

    def change_of_leader(self, prompts: Prompts) -> list[Change]:
        """Those of the list's cards that can lead are tried first."""
        catalog, held = self.document.catalog, list(self.document.deck.cards().values())
        while text := prompts.text(f"The {self.document.game.leader_word}"):
            alike = _cards_like(catalog, text, held)
            able = [card for card in alike if leader_role(catalog).candidates.matches(card)]
            card = _picked(prompts, catalog, text, able or alike or _cards_like(catalog, text))
            if card and prompts.confirm(f"★ {self._as_leader(card.name)}"):
                return ruling_on([self.sent.piece], leader=card.name)
        return []

    def _question(self, topic: str, text: str, answers: list[JudgeAnswer]) -> JudgeQuestion:
        return JudgeQuestion(frozenset([f"{self.sent.piece.id} {topic}"]), self.player.name, text, answers)

    def _about_a_line(self, unclear: UnclearLine) -> JudgeQuestion:
        id_, (line, item) = self.sent.piece.id, unclear
        is_part_of_a_line = item is not None and (len(line.reading.items) > 1 or not line.raw)
        out = [f"{item.copies} {item.reference.text}" if item and is_part_of_a_line else as_written(line)]
        rulings = self._by_suggestion(item, out) if item else self._by_reading(line)
        answers = [JudgeAnswer(label, [(id_, ruling)]) for label, ruling in rulings]
        answers.append(JudgeAnswer("name its cards", lambda prompts: self.change_of_cards(prompts, out), "c"))
        answers.append(JudgeAnswer("it holds no card", [(id_, EntryRuling(remove=out))], "i"))
        where = f"{self.sent.piece.source}, line {line.number}"
        text = f"{where}: {quoted(unclear.text)} is {'unknown' if item else 'unclear'}."
        return self._question(f"{line.number} {unclear.text}", text, answers)

    def _by_suggestion(self, item: Item, out: list[str]) -> Iterator[tuple[str, EntryRuling]]:
        for card in suggestions_for(self.document.catalog, item.reference, _MOST_OFFERED):
            ruling = EntryRuling(remove=out, add=[f"{item.copies} {card.name}"]).led_by(card.name if item.role else "")
            yield f"{item.copies} {_described(self.document.catalog, card)}", ruling

    def _by_reading(self, line: ReadLine) -> Iterator[tuple[str, EntryRuling]]:
        """For each reading, the line goes, and the deck is made up to what that reading gives."""
        document = self.document
        index = next(index for index, each in enumerate(document.lines) if each.number == line.number)
        above, below = document.lines[:index], document.lines[index + 1 :]
        without = assemble(document.catalog, [*above, *below])
        for reading in line.readings:
            if reading.is_open:
                continue
            deck = assemble(document.catalog, [*above, line._replace(readings=(reading,)), *below])
            cards = without.cards() | deck.cards()
            fewer, more = without.counts() - deck.counts(), deck.counts() - without.counts()
            remove, add = ([f"{copies} {cards[id_].name}" for id_, copies in each.items()] for each in (fewer, more))
            leader = next((item.reference.card.name for item in reading.items if item.role), "")
            yield read_as(document, reading), EntryRuling(remove=[as_written(line), *remove], add=add).led_by(leader)

    def _answers_to(self, finding: Finding) -> Iterator[JudgeAnswer]:
        """For a doubt that is on no one line."""
        pieces, report = [self.sent.piece], self.sent.report
        if finding.rule == "several-decks":
            yield JudgeAnswer("it is one deck", ruling_on(pieces, add=[f"Total: {report.total}"]))
            yield JudgeAnswer("a list is awaited", ruling_on(pieces, awaited=True), "a")
        elif finding.rule == "two-readings" and not finding.lines and finding.cards:
            name = finding.cards[0]
            yield JudgeAnswer("it is one more", ruling_on(pieces, add=[f"1 {name}"], leader=name))
            yield JudgeAnswer("it is one of them", ruling_on(pieces, leader=name))
        elif finding.rule == "leader":
            possible = [card.name for card in report.possible_leaders]
            rivals = finding.cards if report.leader and finding.cards[1:] else possible
            likely = [name for name in finding.suggestions if name in possible]
            yield from self._leader_answers(list(dict.fromkeys([*likely, *rivals, *finding.suggestions])))

    def _leader_answers(self, names: Sequence[str]) -> list[JudgeAnswer]:
        answers = [JudgeAnswer(self._as_leader(name), ruling_on([self.sent.piece], leader=name)) for name in names]
        return [*answers[:_MOST_TO_PICK_FROM], JudgeAnswer("name it", self.change_of_leader, "m")]

    def _as_leader(self, name: str) -> str:
        is_held = any(card.name == name for card in self.document.deck.cards().values())
        return name if is_held else f"{name}, which is added to the list"


def _ask_for_cards(prompts: Prompts, prompt: str, catalog: Catalog, held: dict[Card, int] | None = None) -> list[str]:
    """Lines for a ruling. With `held`, only those copies can be named. What is refused costs no other line."""
    lines = []
    while line := prompts.text(prompt):
        for text in filter(None, map(str.strip, line.split(";"))):
            copies, name = _count_and_name(catalog, text)
            card = _picked(prompts, catalog, name, _cards_like(catalog, name, None if held is None else list(held)))
            if not card or not copies:
                continue
            if held is not None and held[card] < copies:
                prompts.say(f"The list has {held[card]} of {card.name} left.")
                continue
            if held is not None:
                held[card] -= copies
            lines.append(f"{copies} {card.name}")
    return lines


def _count_and_name(catalog: Catalog, text: str) -> tuple[int, str]:
    with suppress(DeckcheckError, ValueError):
        [item] = items_in(catalog, text, names_first=True)
        if item.reference.card.is_known:
            return item.copies, item.reference.card.name
    if found := _COUNTED.fullmatch(text):
        return int(found[1] or found[4] or found[5]), found[2] or found[3]
    return 1, text.lstrip("+- ")


def _cards_like(catalog: Catalog, text: str, among: Sequence[Card] | None = None) -> list[Card]:
    """The cards that a loose name fits, best first: of the whole catalog, or only among these."""
    exact = catalog.exactly(text)
    if among is None:
        return [exact] if exact else suggest(catalog, text, _MOST_TO_PICK_FROM)
    if named := [card for card in among if name_key(card.name) == name_key(text)]:
        return named
    by_identity = {card.identity: card for card in among}

    def held(cards: Iterable[Card]) -> list[Card]:
        return list(dict.fromkeys(by_identity[card.identity] for card in cards if card.identity in by_identity))

    if exact:
        return held([exact])
    matches = find([catalog], text)
    of_the_unit = held(match.card for match in matches if match.rank <= Rank.UNIT)
    return of_the_unit or held(suggest(catalog, text, len(catalog.cards))) or held(match.card for match in matches)


def _picked(prompts: Prompts, catalog: Catalog, text: str, cards: Sequence[Card]) -> Card | None:
    if not cards:
        prompts.say(f"No card that can be named here is like {quoted(text)}.")
        return None
    index = 0 if len(cards) == 1 else prompts.pick("Which one", [_described(catalog, card) for card in cards])
    return None if index is None else cards[index]


def _described(catalog: Catalog, card: Card) -> str:
    return f"{card.name}  ({', '.join(card_details(catalog, card)[:3])})"
