"""Cutting a line's spans into pieces, each about one card."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from deckcheck.cards.catalog import Catalog
from deckcheck.deck.leader_role import leader_role
from deckcheck.decklists.text.spans import Span, TokenKind, of_kind
from deckcheck.errors import DeckcheckError
from deckcheck.language import tr

Piece = list[Span]
DIVIDERS = (TokenKind.OPEN, TokenKind.CLOSE, TokenKind.DASH, TokenKind.CELL, TokenKind.COLON, TokenKind.JOINT)
MOST_PIECES = 500


def pieces_of(catalog: Catalog, spans: Sequence[Span], *, after_a_unit: bool) -> list[Piece]:
    """`after_a_unit` is for a line that starts with a unit's name, after which `1c x4` says enough."""
    pieces: list[Piece] = []
    joint: list[Span] = []
    parts = list(_between_joints(spans))
    if len(parts) > MOST_PIECES:
        raise DeckcheckError(tr("the line is over the limit of {limit} cards or cells", limit=MOST_PIECES))
    for place, (part, next_joint) in enumerate(parts):
        is_last = place == len(parts) - 1
        if pieces and _belong_together(pieces[-1], part, is_last, after_a_unit):
            pieces[-1] += joint + part
        else:
            pieces.append(part)
        joint = next_joint
    return [own for piece in pieces for own in _run_together(catalog, piece)]


def _between_joints(spans: Sequence[Span]) -> Iterator[tuple[Piece, list[Span]]]:
    """Each stretch between commas and the like, with the joint that ends it. Brackets keep a remark's commas in."""
    part: Piece = []
    depth = 0
    for place, span in enumerate(spans):
        # A bracket that opens the line, as round a program's array, holds no remark.
        depth = max(depth + (span.kind is TokenKind.OPEN and place > 0) - (span.kind is TokenKind.CLOSE), 0)
        is_joint = span.kind is TokenKind.JOINT or (span.kind is TokenKind.TERM and span.term.topics == {"and"})
        if is_joint and span.text == "+" and part and place == len(spans) - 1:
            part.append(span._replace(kind=TokenKind.STRAY))
        elif not is_joint or depth:
            part.append(span)
        elif _says_something(part):
            yield part, [span]
            part = []
    if _says_something(part):
        yield part, []


def _says_something(part: Piece) -> bool:
    return any(span.kind not in DIVIDERS for span in part)


def _belong_together(first: Piece, second: Piece, is_last: bool, after_a_unit: bool) -> bool:
    """Whether a comma lies within what is said of one card: `Cain, 4`, `Cain, Red Knigt`, `Cain, B01-008`."""
    both_counted = bool(of_kind(first, TokenKind.NUMBER) and of_kind(second, TokenKind.NUMBER))
    if not _mentions_a_card(first, after_a_unit):
        return True
    if not _mentions_a_card(second, after_a_unit):
        return is_last or not both_counted
    if both_counted or _edge(second, 0).kind is TokenKind.NUMBER:
        return False
    names, codes = (of_kind(first + second, kind) for kind in (TokenKind.CARD, TokenKind.CODE))
    if names or len(codes) > 1:
        return len(names) == len(codes) == 1 and names[0].cards == codes[0].cards
    return _edge(first, -1).kind is not TokenKind.NUMBER and not (
        after_a_unit and of_kind(first + second, TokenKind.TRAIT, TokenKind.CODE)
    )


def _mentions_a_card(piece: Piece, after_a_unit: bool) -> bool:
    kinds = (
        TokenKind.CARD,
        TokenKind.CODE,
        TokenKind.UNIT,
        TokenKind.WORD,
        *([TokenKind.TRAIT, TokenKind.SET] if after_a_unit else []),
    )
    return any(
        span.kind in kinds or (span.kind is TokenKind.TERM and not span.means("leader", "aside")) for span in piece
    )


def _edge(piece: Piece, side: int) -> Span:
    return [span for span in piece if span.kind not in DIVIDERS][side]


def _run_together(catalog: Catalog, piece: Piece) -> list[Piece]:
    """`4 Soldier 4 Archer` as two pieces, if there is just one way to give each card its count."""
    starts = list(_new_mentions(piece))
    is_a_range = len(starts) == 2 and [span.kind for span in piece[starts[0] : starts[1] + 1]] == [
        TokenKind.CODE,
        TokenKind.DASH,
        TokenKind.CODE,
    ]
    if len(starts) < 2 or is_a_range or of_kind(piece, TokenKind.WORD, TokenKind.TERM):
        return [piece]
    if len(starts) > MOST_PIECES:
        raise DeckcheckError(tr("the line is over the limit of {limit} cards or cells", limit=MOST_PIECES))
    counts_first = [_with_count_before(piece, start) for start in starts]
    cuts = dict.fromkeys((0, *own[1:], len(piece)) for own in (counts_first, starts))
    ways = [[piece[start:end] for start, end in itertools.pairwise(cut)] for cut in cuts]
    sound = [way for way in ways if _is_counted_alike(catalog, way)]
    return sound[0] if len(sound) == 1 else [piece]


def _new_mentions(piece: Piece) -> Iterator[int]:
    """Where each card is first spoken of. Its code, its other names and a remark in brackets go with it."""
    current: list[Span] = []
    depth = 0
    for place, span in enumerate(piece):
        depth = max(depth + (span.kind is TokenKind.OPEN and place > 0) - (span.kind is TokenKind.CLOSE), 0)
        if span.kind not in (TokenKind.CARD, TokenKind.UNIT, TokenKind.CODE):
            continue
        alike = [own for own in current if (own.kind is TokenKind.CODE) == (span.kind is TokenKind.CODE)]
        is_translation = span.kind is TokenKind.CARD and all(
            own.cards == span.cards and own.text != span.text for own in alike
        )
        if current and (depth or not alike or is_translation):
            current.append(span)
        else:
            current = [span]
            yield place


def _with_count_before(piece: Piece, start: int) -> int:
    before = next((place for place in reversed(range(start)) if piece[place].kind not in DIVIDERS), start)
    return before if piece[before].kind is TokenKind.NUMBER else start


def _is_counted_alike(catalog: Catalog, pieces: list[Piece]) -> bool:
    def is_a_lone_leader(piece: Piece) -> bool:
        names = of_kind(piece, TokenKind.CARD)
        return (
            bool(names)
            and not of_kind(piece, TokenKind.NUMBER)
            and leader_role(catalog).can_only_lead(names[0].cards[0])
        )

    counts = {len(of_kind(piece, TokenKind.NUMBER)) for piece in pieces if not is_a_lone_leader(piece)}
    return counts <= {0} or counts == {1}
