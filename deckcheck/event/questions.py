"""What is open in an event: whose the lists are, which count, and what the messages change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from deckcheck.checking.wording.summary import leader_name
from deckcheck.event.answers import MOST_OFFERED, AmendmentTrial, Answer, Prompts, Question, ignoring
from deckcheck.event.deck_questions import about_the_deck
from deckcheck.event.outcome import Event
from deckcheck.event.pieces import Piece
from deckcheck.event.player_judge import PlayerJudge
from deckcheck.event.players import Lookalike, Player
from deckcheck.event.precedence import SentList
from deckcheck.event.rulings import Changes, EntryRuling, Rulings
from deckcheck.event.wording import origin_of
from deckcheck.phrases import card_count

_MOST_LINES_QUOTED = 12


def questions_in(event: Event, player_judge: PlayerJudge, rulings: Rulings) -> Iterator[Question]:
    """First whose the lists are and which count, since a ruling on that may do away with the rest."""
    for player in event.players:
        yield from (_same_person(player, lookalike) for lookalike in player.lookalikes)
        if player.is_nameless:
            yield _whose(player)
        if player.has_rivals:
            yield _which_counts(player)
        if player.knows_what_counts:
            trials = [AmendmentTrial(player_judge, rulings, player, sent) for sent in player.lists]
            yield from (_what_it_changes(player, each.piece, trials) for each in player.messages if each.is_question)
            for trial in trials:
                yield from about_the_deck(trial)


def _described(sent: SentList) -> str:
    report = sent.report
    facts = [leader_name(report), card_count(report.total) if report.document else "", report.verdict.upper()]
    return f"{origin_of(sent.piece)}: {', '.join(filter(None, facts))}"


def _as_player(name: str, pieces: Iterable[Piece]) -> dict[str, EntryRuling]:
    return {piece.id: EntryRuling(player=name) for piece in pieces}


def _all_lists(player: Player) -> list[Piece]:
    return [sent.piece for sent in (*player.replaced, *player.lists)]


def _same_person(player: Player, lookalike: Lookalike) -> Question:
    sent, other, others_list = lookalike
    apart = _as_player(player.name, [sent.piece]) | _as_player(other.name, [others_list.piece])
    answers = [
        Answer(f"one person, called {other.name}", _as_player(other.name, _all_lists(player))),
        Answer(f"one person, called {player.name}", _as_player(player.name, _all_lists(other))),
        Answer("two people", apart),
    ]
    about = tuple(sorted((sent.piece.id, others_list.piece.id)))
    return Question(
        about, player, f"Is this also {other.name}?", answers.copy, [_described(sent), _described(others_list)]
    )


def _whose(player: Player) -> Question:
    pieces = _all_lists(player) or [message.piece for message in player.messages]
    answer = Answer("type the name", lambda prompts: _as_player(prompts.text("The name"), pieces), "t")
    return Question((pieces[0].id, "name"), player, "Whose is this?", [answer].copy, list(map(origin_of, pieces)))


def _which_counts(player: Player) -> Question:
    """The latest is offered first. Of a lineup, one deck is set aside at a time."""
    lists = player.lists[::-1]
    is_a_lineup = any(report.format and report.format.wants_lineup for report in player.decks)
    answers = []
    for sent in lists[:MOST_OFFERED]:
        others = [piece for piece in _all_lists(player) if piece is not sent.piece]
        answers.append(Answer(_described(sent), ignoring([sent.piece] if is_a_lineup else others)))

    def names(prompts: Prompts) -> Changes:
        typed = [prompts.text(f"Whose is {origin_of(sent.piece)}") for sent in lists]
        return {sent.piece.id: EntryRuling(player=name) for sent, name in zip(lists, typed, strict=True)}

    answers.append(Answer("they are different people's: type the names", names, "t"))
    text = "Which deck does NOT count?" if is_a_lineup else "Which list counts?"
    return Question(tuple(sent.piece.id for sent in lists), player, text, answers.copy)


def _what_it_changes(player: Player, message: Piece, trials: list[AmendmentTrial]) -> Question:
    dealt_with = ignoring([message])

    def answers() -> list[Answer]:
        offered = [each for trial in trials for each in trial.answers(_proposals(message, trial), (), dealt_with)]
        if message.kind == "quotation" and len(trials) < 2:
            offered = [
                Answer("count the quoted list", ignoring(_all_lists(player)) | _as_player(player.name, [message]))
            ]
        if len(trials) == 1:
            id_ = trials[0].sent.piece.id
            offered.append(Answer("type the change", lambda prompts: {id_: prompts.amendment()} | dealt_with, "t"))
        other = Answer("it is another player's", lambda prompts: _as_player(prompts.text("The name"), [message]), "p")
        return [*offered, Answer("it changes nothing", dealt_with, "i"), other]

    quotes = [origin_of(message), *(f"> {line}" for line in message.wording.splitlines()[:_MOST_LINES_QUOTED])]
    return Question((message.id,), player, "What does this message change?", answers, quotes)


def _proposals(message: Piece, trial: AmendmentTrial) -> Iterator[EntryRuling]:
    if message.leader:
        yield EntryRuling(leader=message.leader)
    if message.kind not in ("part", "quotation"):
        yield from trial.asked_for_in(message.text)
    if message.kind == "part" and message.document and message.document.deck.is_known:
        # It may be the rest of the list.
        rest = [f"{entry.copies} {entry.spelling}" for entry in message.document.deck.entries if not entry.role]
        if rest:
            yield EntryRuling(add=rest)
