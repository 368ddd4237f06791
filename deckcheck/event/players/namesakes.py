"""Players who may be one person, so that one's list may be another's second."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from deckcheck.event.players import player_findings
from deckcheck.event.players.assign_players import Assignment
from deckcheck.event.players.player import Player, are_related


def doubt_namesakes(players: Mapping[str, Player], assignment: Assignment) -> None:
    """Give a doubt to each player of a group that the judge has not told apart."""
    for keys in _groups(players, assignment):
        group = [players[key] for key in keys if key in players and players[key].lists]
        if len(group) > 1 and not _are_ruled_apart(group):
            for player in group:
                if not player.namesakes:
                    player.namesakes = group
                    player.doubt(player_findings.may_be_the_same_person(player))


def _groups(players: Mapping[str, Player], assignment: Assignment) -> Iterator[Iterable[str]]:
    yield from assignment.at_address.values()
    yield from _with_files_alike(players.values())
    for key, player in players.items():
        yield from ((key, other) for other in assignment.renamed.get(key, ()))
        for other in () if player.is_nameless else assignment.with_a_name_like(player.name):
            if other != key and other in players and not _are_plainly_two(player, players[other]):
                yield key, other


def _with_files_alike(players: Iterable[Player]) -> Iterable[Iterable[str]]:
    """`deck (1).txt` tells nothing once a line names its player. In a lineup, a folder is one player's."""
    families: dict[object, dict[str, None]] = defaultdict(dict)
    for player in players:
        for sent in player.lists:
            file, format_ = sent.entry.file, sent.report.format
            if not file or sent.piece.named or (sent.piece.name_line and not (file.named or file.folder)):
                continue
            is_in_a_lineup = file.folder and format_ and format_.wants_lineup and sent.piece.name_line
            families[file.folder if is_in_a_lineup else file.family][player.key] = None
    return families.values()


def _are_plainly_two(first: Player, second: Player) -> bool:
    """Whether they gave one form, or one chat, lists that are unlike."""
    pairs = ((one, other) for one in first.lists[-1:] for other in second.lists[-1:])
    return all(
        one.entry.has_the_origin_of(other.entry)
        and one.cards
        and other.cards
        and not are_related(one.cards, other.cards)
        for one, other in pairs
    )


def _are_ruled_apart(group: list[Player]) -> bool:
    """Whether a ruling names each of them, or all but one. It does not foresee a list that comes later."""
    named = [sent for player in group for sent in player.all_lists if sent.ruling.player]
    unnamed = [player for player in group if not any(sent.ruling.player for sent in player.all_lists)]
    if len(unnamed) != 1:
        return not unnamed
    return any(not ruled.entry.is_before(sent.entry) for ruled in named for sent in unnamed[0].lists[-1:])
