"""What is open in an event, with the rulings that would settle it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckcheck.building.fixing import UnclearLine, unclear_lines_in
from deckcheck.cards.card import Card
from deckcheck.checking.wording.lines import read_as
from deckcheck.checking.wording.summary import leader_name
from deckcheck.checking.wording.unknown_cards import card_details, suggestions_for
from deckcheck.deck.deck import Deck
from deckcheck.decklists.assembly import assemble
from deckcheck.decklists.document import Document
from deckcheck.errors import DeckcheckError
from deckcheck.event.amending import as_written
from deckcheck.event.dossiers import Clerk
from deckcheck.event.judging import Amendment, amendment_on, judge
from deckcheck.event.outcome import Event
from deckcheck.event.pieces import Piece
from deckcheck.event.players import Lookalike, Player
from deckcheck.event.precedence import SentList
from deckcheck.event.proposals import proposals_for
from deckcheck.event.rulings import Changes, EntryRuling, Rulings
from deckcheck.event.wording import origin_of
from deckcheck.findings import Finding
from deckcheck.phrases import card_count, quoted

_MOST_OFFERED = 7
# Asks the judge for one text, or for any number of lines.
AskText = Callable[[str], str]
AskLines = Callable[[str], list[str]]


class Typing(NamedTuple):
    text: AskText
    lines: AskLines


class Answer(NamedTuple):
    """`changes` may have to ask for something to be typed. An answer with a `key` is chosen by that, not by number."""

    label: str
    changes: Changes | Callable[[Typing], Changes]
    key: str = ""


class Question(NamedTuple):
    """`about` tells it from every other, also after further rulings. `quotes` are shown below its text."""

    about: tuple[str, ...]
    player: Player
    text: str
    answers: Callable[[], Sequence[Answer]]
    quotes: Sequence[str] = ()


def questions_in(event: Event, clerk: Clerk, rulings: Rulings) -> Iterator[Question]:
    """First whose the lists are and which count, since a ruling on that may do away with the rest."""
    for player in event.players:
        yield from (_same_person(player, lookalike) for lookalike in player.lookalikes)
        if player.is_nameless:
            yield _whose(player)
        if player.has_rivals:
            yield _which_counts(player)
        if player.knows_what_counts:
            asked = [message.piece for message in player.messages if message.is_question]
            yield from (_what_of_the_message(player, piece, clerk, rulings) for piece in asked)
            for sent in player.lists:
                yield from _about_the_deck(player, sent)


def _described(sent: SentList) -> str:
    report = sent.report
    facts = [leader_name(report), card_count(report.total) if report.document else "", report.verdict.upper()]
    return f"{origin_of(sent.piece)}: {', '.join(filter(None, facts))}"


def _as_player(name: str, pieces: Sequence[Piece]) -> dict[str, EntryRuling]:
    return {piece.id: EntryRuling(player=name) for piece in pieces}


def _ignoring(pieces: Sequence[Piece]) -> dict[str, EntryRuling]:
    return {piece.id: EntryRuling(ignore=True) for piece in pieces}


def _same_person(player: Player, lookalike: Lookalike) -> Question:
    own, other_name, other = lookalike
    own_pieces = [sent.piece for sent in (*player.replaced, *player.lists)]
    answers = [
        Answer(f"one person, called {other_name}", _as_player(other_name, [*own_pieces, other.piece])),
        Answer(f"one person, called {player.name}", _as_player(player.name, [own.piece, other.piece])),
        Answer("two people", _as_player(player.name, [own.piece]) | _as_player(other_name, [other.piece])),
    ]
    about = tuple(sorted((own.piece.id, other.piece.id)))
    return Question(about, player, f"Is this also {other_name}?", lambda: answers, [_described(own), _described(other)])


def _whose(player: Player) -> Question:
    pieces = [each.piece for each in (*player.replaced, *player.lists)] or [each.piece for each in player.messages]
    answer = Answer("type the name", lambda typing: _as_player(typing.text("The name"), pieces), "t")
    return Question((pieces[0].id, "name"), player, "Whose is this?", lambda: [answer], list(map(origin_of, pieces)))


def _which_counts(player: Player) -> Question:
    """The latest is offered first. Of a lineup, one deck is set aside at a time."""
    lists = player.lists[::-1]
    pieces = [sent.piece for sent in lists]
    is_a_lineup = any(report.format and report.format.wants_lineup for report in player.decks)
    answers = []
    for sent in lists[:_MOST_OFFERED]:
        others = [each.piece for each in (*lists, *player.replaced) if each is not sent]
        answers.append(Answer(_described(sent), _ignoring([sent.piece] if is_a_lineup else others)))

    def names(typing: Typing) -> Changes:
        return {sent.piece.id: EntryRuling(player=typing.text(f"Whose is {_described(sent)}")) for sent in lists}

    answers.append(Answer("they are different people's: type the names", names, "t"))
    text = "Which deck does NOT count?" if is_a_lineup else "Which list counts?"
    return Question(tuple(piece.id for piece in pieces), player, text, lambda: answers)


def _what_of_the_message(player: Player, message: Piece, clerk: Clerk, rulings: Rulings) -> Question:
    dealt_with = _ignoring([message])

    def answers() -> list[Answer]:
        offered = []
        if message.kind == "quotation" and len(player.lists) < 2:
            replacing = _ignoring([sent.piece for sent in (*player.lists, *player.replaced)])
            offered.append(Answer("count the quoted list", replacing | _as_player(player.name, [message])))
        elif message.kind != "opaque":
            for sent in player.lists:
                for label, ruling in _likely_changes(player, sent, message, clerk, rulings):
                    offered.append(Answer(label, {sent.piece.id: ruling} | dealt_with))
        offered = offered[:_MOST_OFFERED]
        if len(player.lists) == 1:
            list_id = player.lists[0].piece.id
            offered.append(Answer("type the change", lambda typing: {list_id: _typed(typing)} | dealt_with, "t"))
        other = Answer("it is another player's", lambda typing: _as_player(typing.text("The name"), [message]), "p")
        return [*offered, Answer("it changes nothing", dealt_with, "i"), other]

    quotes = [origin_of(message), *(f"> {line}" for line in message.wording.splitlines()[:12])]
    return Question((message.id,), player, "What does this message change?", answers, quotes)


def _likely_changes(
    player: Player, sent: SentList, message: Piece, clerk: Clerk, rulings: Rulings
) -> list[tuple[str, EntryRuling]]:
    """Each with the verdict that it would give, the legal ones first."""
    document = sent.report.document
    if not document:
        return []
    [finder] = clerk.mentions_for([sent.report], player.name)
    proposals = [EntryRuling(leader=message.leader)] if message.leader else []
    if message.document and not message.document.deck.may_hold_more and message.document.total > 2:
        proposals.append(EntryRuling(add=_lines_of(message.document.deck)))
    proposals += proposals_for(document.deck, list(finder.in_text(message.text)))
    so_far = [each for piece in (sent.piece, *player.amended_by) for each in amendment_on(piece, rulings)]
    found = {}
    for ruling in proposals:
        with suppress(DeckcheckError):
            amendment = Amendment(ruling, lambda cause, *_: DeckcheckError(cause))
            verdict = judge(clerk.checker, sent.piece, [*so_far, amendment]).verdict
            deck = f"{leader_name(sent.report) or sent.piece.source}: " if player.lists[1:] else ""
            found[f"{deck}{ruling.summary} ({verdict.upper()})"] = (verdict != "legal", ruling)
    return [(label, ruling) for label, (_, ruling) in sorted(found.items(), key=lambda pair: pair[1][0])]


def _typed(typing: Typing) -> EntryRuling:
    remove, add = typing.lines("Take out"), typing.lines("Put in")
    if not remove and not add:
        return EntryRuling(leader=typing.text("The leader"))
    return EntryRuling(remove=remove, add=add)


def _lines_of(deck: Deck) -> list[str]:
    return [f"{entry.copies} {entry.spelling}" for entry in deck.entries]


def _about_the_deck(player: Player, sent: SentList) -> Iterator[Question]:
    report, id_ = sent.report, sent.piece.id
    if not report.document:
        typed = Answer("type its cards", lambda typing: {id_: EntryRuling(add=typing.lines("A line of the list"))}, "t")
        answers = [typed, Answer("it is no entry", _ignoring([sent.piece]), "i")]
        quotes = [origin_of(sent.piece), *(finding.message for finding in report.findings)]
        yield Question((id_,), player, "This could not be read.", lambda: answers, quotes)
    elif report.verdict == "unverified" or not report.document.deck.is_known:
        for unclear in unclear_lines_in(report.document):
            yield _what_of_the_line(player, sent, report.document, unclear)
        for finding in report.findings:
            if finding.severity == "unknown" and (offered := list(_for_a_finding(sent, finding))):
                yield Question((id_, finding.rule), player, finding.full_message, offered.copy)


def _what_of_the_line(player: Player, sent: SentList, document: Document, unclear: UnclearLine) -> Question:
    id_, line, item = sent.piece.id, unclear.line, unclear.item
    is_one_of_several = item is not None and len(line.reading.items) > 1
    out = [f"{item.copies} {item.reference.text}" if item and (is_one_of_several or not line.raw) else as_written(line)]

    def as_card(card: Card) -> Answer:
        copies = item.copies if item else 1
        label = f"{copies} {card.name}  ({', '.join(card_details(document.catalog, card))})"
        leader = card.name if item and item.role else ""
        return Answer(label, {id_: _ruling(remove=out, add=[f"{copies} {card.name}"], leader=leader)})

    def answers() -> list[Answer]:
        if item:
            offered = list(map(as_card, suggestions_for(document.catalog, item.reference, _MOST_OFFERED)))
        else:
            offered = [Answer(label, {id_: ruling}) for label, ruling in _by_reading(document, unclear)]
        typed = Answer("type what it means", lambda typing: {id_: _and(out, _typed(typing))}, "t")
        return [*offered, typed, Answer("it holds no card", {id_: EntryRuling(remove=out)}, "i")]

    text = f"{sent.piece.source}, line {line.number}: {quoted(unclear.text)} is {'unknown' if item else 'unclear'}."
    return Question((id_, str(line.number), unclear.text), player, text, answers)


def _ruling(**values: object) -> EntryRuling:
    return EntryRuling.model_validate({key: value for key, value in values.items() if value})


def _and(removed: list[str], ruling: EntryRuling) -> EntryRuling:
    return ruling.model_copy(update={"remove": [*removed, *ruling.remove]})


def _by_reading(document: Document, unclear: UnclearLine) -> Iterator[tuple[str, EntryRuling]]:
    """For each reading, the line goes, and the deck is made up to what that reading gives."""
    line = unclear.line
    index = next(index for index, each in enumerate(document.lines) if each.number == line.number)
    above, below = document.lines[:index], document.lines[index + 1 :]
    without = assemble(document.catalog, [*above, *below])
    for reading in line.readings:
        if not reading.is_open:
            deck = assemble(document.catalog, [*above, line._replace(readings=(reading,)), *below])
            cards = without.cards() | deck.cards()
            fewer, more = without.counts() - deck.counts(), deck.counts() - without.counts()
            remove, add = ([f"{copies} {cards[id_].name}" for id_, copies in each.items()] for each in (fewer, more))
            leader = next((item.reference.card.name for item in reading.items if item.role), "")
            yield read_as(document, reading), _ruling(remove=[as_written(line), *remove], add=add, leader=leader)


def _for_a_finding(sent: SentList, finding: Finding) -> Iterator[Answer]:
    """The answers to a doubt that is on no one line."""
    id_, report = sent.piece.id, sent.report
    if finding.rule == "several-decks":
        yield Answer("it is one deck", {id_: EntryRuling(add=[f"Total: {report.total}"])})
        yield Answer("it does not count", _ignoring([sent.piece]), "i")
    elif finding.rule == "two-readings" and not finding.lines and finding.cards:
        name = finding.cards[0]
        yield Answer("it is one more", {id_: EntryRuling(add=[f"1 {name}"], leader=name)})
        yield Answer("it is one of them", {id_: EntryRuling(leader=name)})
    elif finding.rule == "leader" or "--leader" in finding.remedy:
        possible = [card.name for card in report.possible_leaders]
        names = finding.suggestions or (finding.cards if report.leader and finding.cards[1:] else possible)
        yield from (Answer(f"{name} leads", {id_: EntryRuling(leader=name)}) for name in names[:_MOST_OFFERED])
        yield Answer("type the leader", lambda typing: {id_: EntryRuling(leader=typing.text("The leader"))}, "t")
