"""What is open in an event. Each question shows what somebody sent; none guesses at what it means."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from rapidfuzz import fuzz

from deckcheck.event.judge_event import Event, Stranger
from deckcheck.event.list_questions import ListQuestions
from deckcheck.event.players.player import Player, SentList
from deckcheck.event.players.player_findings import origin_of
from deckcheck.event.question import (
    JudgeAnswer,
    JudgeQuestion,
    Prompts,
    ShownLine,
    on_screens,
    ruling_on,
    what_was_sent,
)
from deckcheck.event.rulings.rulings_file import Change, EntryRuling, PlayerRuling, Rulings
from deckcheck.event.sources.pieces import Piece
from deckcheck.event.sources.senders import player_key
from deckcheck.phrases import card_count, listing, sentence

_MOST_OFFERED = 9


class Questions:
    """The open questions of a judged event."""

    def __init__(self, event: Event, rulings: Rulings) -> None:
        self._event, self._rulings = event, rulings
        self._players_of = Counter(piece for player in event.players for piece in player.pieces)

    def without(self, left_open: Collection[str]) -> Iterator[JudgeQuestion]:
        """Those not on these topics. Who is who comes first, since a ruling on that may change all the rest."""

        def still(questions: Iterable[JudgeQuestion]) -> Iterator[JudgeQuestion]:
            return (question for question in questions if not question.topics.issubset(left_open))

        event, players = self._event, self._event.players
        yield from still(_about_namesakes(player) for player in players if player.namesakes)
        yield from still(map(self._about_a_missing_list, event.missing))
        if not event.has_a_roster:
            strangers = still(map(self._about_a_stranger, event.strangers))
            yield from on_screens(strangers, "These people wrote, but sent no list.", "none of these is a player")
        asked = [player for player in players if not player.namesakes and _needs_asking(player)]
        yield from still(self._about_a_player(player) for player in asked if not _has_only_messages(player))
        writers = still(self._about_a_player(player) for player in asked if _has_only_messages(player))
        yield from on_screens(writers, "These players sent more than a list.", "nothing changes, for all of these")
        for player in players:
            if player.is_nameless and player.lists:
                yield from still([_about_a_name(player)])
            for sent in player.lists:
                if sent.report.document and player.knows_what_counts:
                    yield from still(ListQuestions(player, sent, sent.report.document).all())

    def _about_a_missing_list(self, name: str) -> JudgeQuestion:
        """They may have entered under another name."""
        unlisted = [player for player in self._event.players if any(each.rule == "roster" for each in player.remarks)]
        unlisted.sort(key=lambda player: -fuzz.WRatio(name.casefold(), player.name.casefold()))
        answers = [
            JudgeAnswer(f"they entered as {player.name}", ruling_on(_lists_of(player) or player.pieces, player=name))
            for player in unlisted[:_MOST_OFFERED]
        ]
        wrote = [
            piece for who, pieces in self._event.strangers if player_key(who) == player_key(name) for piece in pieces
        ]
        if said := _main_pieces(wrote):
            answers.append(JudgeAnswer("give their list", partial(self._whole_list, said[-1]), "l"))
        answers.append(JudgeAnswer("they withdraw", [(name, _withdrawal(wrote))], "w"))
        return JudgeQuestion(frozenset([f"missing {name}"]), name, "No list has come.", answers, what_was_sent(wrote))

    def _about_a_stranger(self, stranger: Stranger) -> JudgeQuestion:
        said = _main_pieces(stranger.pieces)
        answers = [
            *_quoted_lists(stranger.name, stranger.pieces, ruling_on(said, seen=True)),
            JudgeAnswer("they are no player", ruling_on(said, seen=True), "n"),
            JudgeAnswer("a list is awaited", ruling_on(said, awaited=True), "a", waits=True),
            JudgeAnswer("give their list", partial(self._whole_list, said[-1]), "l"),
            JudgeAnswer("they entered under another name", partial(self._somebody_elses, stranger.pieces), "s"),
        ]
        topics = frozenset([f"person {player_key(stranger.name)}"])
        return JudgeQuestion(topics, stranger.name, "No list has come.", answers, what_was_sent(stranger.pieces))

    def _about_a_player(self, player: Player) -> JudgeQuestion:
        read = self._as_read(player, [*player.open_pieces, *player.messages])
        answers = list(self._which_counts(player) if player.has_rivals else self._what_changes(player, read))
        lists = _lists_of(player)
        if lists or player.open_pieces:
            answers.append(JudgeAnswer("it is somebody else's", partial(self._one_is_somebody_elses, player), "s"))
        if lists:
            answers.append(JudgeAnswer("a new list is awaited", ruling_on(lists, awaited=True) + read, "a", waits=True))
        if lists and not player.has_rivals and not _has_only_messages(player):
            answers.append(JudgeAnswer("it is no entry, or does not count", ruling_on(lists, ignore=True) + read, "i"))
        unpublished = [(player.name, PlayerRuling(publish=False)), *(read if _has_only_messages(player) else ())]
        if player.is_published:
            answers.append(JudgeAnswer("keep them off the public page", unpublished, "p"))
        if player.had_withdrawn:
            answers = [_also(answer, (player.name, PlayerRuling(withdrawn=False))) for answer in answers]
        answers.append(JudgeAnswer("they withdraw", [(player.name, _withdrawal(player.pieces))], "w"))
        lines = what_was_sent(player.pieces, player)
        return JudgeQuestion(frozenset([f"person {player.key}"]), player.name, _reason_to_ask(player), answers, lines)

    def _which_counts(self, player: Player) -> Iterator[JudgeAnswer]:
        """What was written with or after the list that is chosen is asked about next."""
        formats = [report.format for report in player.decks if report.format and report.format.wants_lineup]
        by_entry: dict[object, list[SentList]] = {}
        for sent in player.lists:
            by_entry.setdefault(sent.entry if formats else sent, []).append(sent)
        for chosen in list(by_entry.values())[-_MOST_OFFERED:]:
            if not formats or len(chosen) >= (formats[0].lineup_decks or 2):
                yield JudgeAnswer(
                    f"{chosen[0].entry.source if formats else _title_of(chosen[0], player)} counts",
                    self._only(player, chosen),
                )
        if formats:
            for sent in player.lists[-_MOST_OFFERED:]:
                yield JudgeAnswer(f"leave out {origin_of(sent.piece)}", ruling_on([sent.piece], ignore=True))
            if len(player.lists) <= (formats[0].lineup_decks or len(player.lists)):
                yield JudgeAnswer("they are one lineup", ruling_on(_lists_of(player), seen=True), "n")
        else:
            yield from _as_one_list(player.lists[0], _lists_of(player)[1:], [])
        yield JudgeAnswer("give the whole list", partial(self._replacement, player, []), "l")

    def _only(self, player: Player, chosen: list[SentList]) -> list[Change]:
        entry, kept = chosen[0].entry, [sent.piece for sent in chosen]
        others = [piece for piece in _lists_of(player) if piece not in kept]
        dropped = {piece.entry for piece in others} - {entry}
        past = [piece for piece in player.messages if piece.entry in dropped or piece.entry.is_before(entry)]
        lapsed = [piece for piece in player.messages if self._rulings.of_entry(piece.id).amends]
        lapsed = [piece for piece in lapsed if not entry.is_before(piece.entry)]
        late = [piece for piece in kept if piece in player.open_pieces and not piece.prose]
        return ruling_on([*others, *lapsed], ignore=True) + self._as_read(player, [*past, *late])

    def _what_changes(self, player: Player, read: list[Change]) -> Iterator[JudgeAnswer]:
        readable = [ListQuestions(player, sent, sent.report.document) for sent in player.lists if sent.report.document]
        if len(readable) == len(player.lists) and player.open_pieces:
            label = "nothing changes" if _has_only_messages(player) or not readable else "let it stand"
            yield JudgeAnswer("they play after all" if player.had_withdrawn else label, read, "n")
        if readable:
            yield JudgeAnswer("change cards", partial(_on_one_list, readable, ListQuestions.change_of_cards, read), "c")
        if readable and readable[0].document.game.leader:
            label = f"change the {readable[0].document.game.leader_word}"
            yield JudgeAnswer(label, partial(_on_one_list, readable, ListQuestions.change_of_leader, read), "m")
        if len(readable) == 1 == len(player.lists):
            more = [piece for piece in player.open_pieces if piece.document and piece in player.messages]
            yield from _as_one_list(player.lists[0], [piece for piece in more if piece.kind != "quotation"], read)
        if len(player.lists) < 2:
            yield from _quoted_lists(player.name, player.open_pieces, read + ruling_on(_lists_of(player), ignore=True))
        for piece in () if player.lists else player.pieces:
            if piece.kind == "list":
                taken_back = ruling_on([piece], awaited=False, ignore=False)
                yield JudgeAnswer(f"{piece.source} counts after all", read + taken_back)
        yield JudgeAnswer("give the whole list", partial(self._replacement, player, read), "l")

    def _as_read(self, player: Player, pieces: Iterable[Piece]) -> list[Change]:
        """A message that may concern others too is marked for this player alone, and stays open for them."""
        unread = [piece for piece in dict.fromkeys(pieces) if not self._rulings.of_entry(piece.id).seen]
        entries = {piece.entry for piece in unread if not piece.is_incidental}
        unread = [piece for piece in unread if not piece.is_incidental or piece.entry not in entries]
        changes = ruling_on((piece for piece in unread if self._players_of[piece] == 1), seen=True)
        if shared := [piece.id for piece in unread if self._players_of[piece] > 1]:
            changes.append((player.name, PlayerRuling(seen=shared)))
        return changes

    def _replacement(self, player: Player, read: list[Change], prompts: Prompts) -> list[Change]:
        """The judge's list goes under the id of the one that it replaces, or of the last that was sent."""
        pieces = [sent.piece for sent in player.lists] or _main_pieces(player.messages or player.pieces)
        is_a_lineup = any(report.format and report.format.wants_lineup for report in player.decks)
        index = prompts.pick("For which deck", list(map(origin_of, pieces))) if is_a_lineup and pieces[1:] else -1
        changes = [] if index is None else self._whole_list(pieces[index], prompts)
        others = [] if is_a_lineup else [sent.piece for sent in player.lists[:-1]]
        return changes and read + ruling_on([*others, *player.amended_by], ignore=True) + changes

    def _whole_list(self, piece: Piece, prompts: Prompts) -> list[Change]:
        name = prompts.text("A file or a sample deck, or nothing to type the cards")
        if os.path.isfile(name):
            name = os.path.relpath(name, Path(self._rulings.path).parent) if not os.path.isabs(name) else name
        text = name or "".join(f"{line}\n" for line in iter(lambda: prompts.text("A line of the list"), ""))
        ruling = self._rulings.of_entry(piece.id)
        taken_back = {key: False for key in ("awaited", "ignore") if getattr(ruling, key)}
        return ruling_on([piece], list=text, seen=True, **taken_back) if text else []

    def _one_is_somebody_elses(self, player: Player, prompts: Prompts) -> list[Change]:
        """A first list is taken for the player's own, unless nothing else is in doubt."""
        lists = _lists_of(player)
        doubted = [*lists, *player.open_pieces] if player.has_rivals else player.open_pieces or lists
        choices = _main_pieces(list(dict.fromkeys(doubted)))
        index = prompts.pick("Which one", list(map(origin_of, choices))) if len(choices) > 1 else 0
        if index is None:
            return []
        chosen = choices[index]
        kept = [piece for piece in lists if piece is not chosen]
        is_alone = all(piece.entry is not chosen.entry for piece in kept)
        beside = [piece for piece in player.messages if piece.entry is chosen.entry and is_alone]
        changes = self._somebody_elses([chosen, *beside], prompts)
        if changes and chosen in lists and not player.is_nameless:
            changes += ruling_on(kept[:1], player=player.name)
        return changes

    def _somebody_elses(self, pieces: Sequence[Piece], prompts: Prompts) -> list[Change]:
        name = prompts.text("Type the name")
        names = [player.name for player in self._event.players]
        alike = [each for each in names if fuzz.WRatio(name.casefold(), each.casefold()) >= 85][:_MOST_OFFERED]
        if (alike or name.isdigit()) and player_key(name) not in map(player_key, names):
            index = prompts.pick("Which one", [*alike, f"{name}, a new player"])
            name = "" if index is None else [*alike, name][index]
        return ruling_on((piece for piece in pieces if piece.kind != "quotation"), player=name) if name else []


def _needs_asking(player: Player) -> bool:
    return bool(player.doubts) or any(report.error for report in player.decks)


def _has_only_messages(player: Player) -> bool:
    """Whether the list would stand, but for words."""
    is_read = not any(report.error for report in player.decks)
    return is_read and bool(player.lists) and all(finding.rule == "later-message" for finding in player.doubts)


def _reason_to_ask(player: Player) -> str:
    reasons = [finding.message for finding in player.doubts if finding.rule != "later-message"]
    reasons += ["this could not be read" for report in player.decks if report.error][:1]
    return " ".join(sentence(reason[0].upper() + reason[1:]) for reason in reasons) or "What does this change?"


def _about_namesakes(player: Player) -> JudgeQuestion:
    group = player.namesakes
    pieces = [piece for each in group for piece in _lists_of(each)]
    answers = [JudgeAnswer(f"one person, called {each.name}", ruling_on(pieces, player=each.name)) for each in group]
    apart = [change for each in group for change in ruling_on(_lists_of(each), player=each.name)]
    answers = [*answers[:_MOST_OFFERED], JudgeAnswer(f"{len(group)} different people", apart, "d")]
    lines = [line for each in group for line in (ShownLine(each.name, 0), *what_was_sent(each.pieces, each))]
    topics = frozenset(f"namesake {each.key}" for each in group)
    return JudgeQuestion(topics, listing(each.name for each in group), "Is this one person?", answers, lines)


def _about_a_name(player: Player) -> JudgeQuestion:
    def named(prompts: Prompts) -> list[Change]:
        name = prompts.text("The name")
        return ruling_on(_lists_of(player), player=name) if name else []

    answers, lines = [JudgeAnswer("type the name", named, "t")], what_was_sent(player.pieces, player)
    return JudgeQuestion(frozenset([f"name {player.key}"]), player.name, "Whose is this?", answers, lines)


def _on_one_list(
    lists: list[ListQuestions],
    change: Callable[[ListQuestions, Prompts], list[Change]],
    read: list[Change],
    prompts: Prompts,
) -> list[Change]:
    index = prompts.pick("In which deck", [origin_of(each.sent.piece) for each in lists]) if len(lists) > 1 else 0
    changes = [] if index is None else change(lists[index], prompts)
    return changes and read + changes


def _as_one_list(first: SentList, rest: Sequence[Piece], read: list[Change]) -> Iterator[JudgeAnswer]:
    """The answer that further cards belong to a list which is too short without them, if they are all known."""
    decks = [piece.document.deck for piece in rest if piece.document and piece.document.deck.is_known]
    is_short = any(finding.severity == "error" and finding.is_shortfall for finding in first.report.findings)
    if is_short and decks and len(decks) == len(rest) and first.report.format:
        entries = [entry for deck in decks for entry in deck.entries]
        total = first.report.total + sum(entry.copies for entry in entries)
        if total < 1.5 * first.report.format.fewest_cards:
            leader = next((entry.card.name for entry in entries if entry.role), "")
            ruling = EntryRuling(add=[f"{entry.copies} {entry.spelling}" for entry in entries]).led_by(leader)
            label = f"add the later cards to the list, which makes {card_count(total)}"
            yield JudgeAnswer(label, read + ruling_on(rest, ignore=True) + [(first.piece.id, ruling)], "j")


def _quoted_lists(name: str, pieces: Iterable[Piece], also: list[Change]) -> Iterator[JudgeAnswer]:
    for piece in pieces:
        if piece.kind == "quotation":
            yield JudgeAnswer("the quoted list counts", also + ruling_on([piece], player=name))


def _also(answer: JudgeAnswer, change: Change) -> JudgeAnswer:
    outcome = answer.outcome
    if callable(outcome):
        return answer._replace(outcome=lambda prompts: (changes := outcome(prompts)) and [*changes, change])
    return answer._replace(outcome=[*outcome, change]) if isinstance(outcome, list) else answer


def _withdrawal(pieces: Iterable[Piece]) -> PlayerRuling:
    """It notes what they had sent, so that anything further is asked about."""
    return PlayerRuling(withdrawn=True, seen=[piece.id for piece in pieces])


def _lists_of(player: Player) -> list[Piece]:
    return [sent.piece for sent in player.all_lists]


def _main_pieces(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not piece.is_incidental] or list(pieces)


def _title_of(sent: SentList, player: Player) -> str:
    entries = list(dict.fromkeys(each.entry for each in player.lists))
    if len(entries) == 2 and entries[0].is_before(entries[1]) and len(player.lists) == 2:
        return "the first list" if sent.entry is entries[0] else "the later list"
    return sent.piece.source
