"""A deck as one word. People store these, so the recipe (docs/sharing.md) is fixed."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from deckcheck.errors import DeckcheckError

PREFIX, VERSION = "DC", "1"
MAX_LENGTH = 50_000
# Letters and digits alone, so that no chat takes a part for markup, and a double click selects it all.
_ALPHABET = digits + ascii_uppercase + ascii_lowercase
_CHECKSUM_BYTES = 4
# Counts below this share a number with the step from the card before.
_SMALL_COUNTS = 5
_MOST_DIGITS = 12


class SharedDeck(NamedTuple):
    """By ids. The `leader` is one of the `copies`, or empty."""

    game: str
    copies: Mapping[str, int]
    leader: str = ""


class BadShareCodeError(DeckcheckError):
    def __init__(self) -> None:
        super().__init__("this share code has a slip in it, or is cut short; copy it again, whole")


def encode_share(shared: SharedDeck) -> str:
    ids = sorted(shared.copies)
    body = _text(shared.game.encode()) + _number(ids.index(shared.leader) + 1 if shared.leader else 0)
    for before, card_id in zip(["", *ids], ids, strict=False):
        body += _card(before, card_id, shared.copies[card_id])
    value = int.from_bytes(body + _checksum(body))
    letters: list[str] = []
    while value and len(letters) < MAX_LENGTH:
        value, digit = divmod(value, len(_ALPHABET))
        letters.append(_ALPHABET[digit])
    if value:
        raise DeckcheckError(f"the share code would be over the limit of {MAX_LENGTH:,} characters")
    return PREFIX + VERSION + "".join(reversed(letters))


def decode_share(code: str) -> SharedDeck:
    version, letters = code[len(PREFIX) : len(PREFIX) + 1], code[len(PREFIX) + 1 :]
    if version != VERSION:
        raise DeckcheckError(
            f"this share code is of version {version}: it has a slip in it, or needs a newer deckcheck"
        )
    try:
        value = 0
        for letter in letters[: MAX_LENGTH + 1]:
            value = value * len(_ALPHABET) + _ALPHABET.index(letter)
        data = value.to_bytes((value.bit_length() + 7) // 8)
        body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
        shared = _read(BytesIO(body), len(body)) if checksum == _checksum(body) else None
    except (ValueError, IndexError):
        raise BadShareCodeError from None
    # Each deck has one code, so anything else is a slip too.
    if not shared or encode_share(shared) != code:
        raise BadShareCodeError
    return shared


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256((PREFIX + VERSION).encode() + body).digest()[:_CHECKSUM_BYTES]


def _number(value: int) -> bytes:
    """Seven bits a byte, the lowest first; a top bit says that more follow."""
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)


def _text(data: bytes) -> bytes:
    return _number(len(data)) + data


def _digits(card_id: str) -> str:
    return "".join(re.findall("[0-9]", card_id))


def _stepped(card_id: str, step: int) -> str:
    """Its digits, read as one number, moved on by so much: B01-099 and 904 give B02-003."""
    old = _digits(card_id)
    new: Iterator[str] = iter(str(int(old) + step).zfill(len(old)))
    return re.sub("[0-9]", lambda _: next(new), card_id)


def _card(before: str, card_id: str, copies: int) -> bytes:
    is_alike = 0 < len(_digits(before)) == len(_digits(card_id)) <= _MOST_DIGITS
    step = int(_digits(card_id)) - int(_digits(before)) if is_alike else 0
    step = step if step > 0 and _stepped(before, step) == card_id else 0
    is_small = copies < _SMALL_COUNTS
    data = _number(step * _SMALL_COUNTS + copies * is_small) + (b"" if is_small else _number(copies))
    if step:
        return data
    kept = max(length for length in range(len(before) + 1) if card_id.startswith(before[:length]))
    return data + _number(kept) + _text(card_id[kept:].encode())


def _read(body: BytesIO, length: int) -> SharedDeck:
    def number() -> int:
        value = shift = 0
        while (byte := body.read(1)[0]) & 0x80 and shift < 63:
            value, shift = value | (byte & 0x7F) << shift, shift + 7
        return value | byte << shift

    def text() -> str:
        return body.read(min(number(), length)).decode()

    game, leader = text(), number()
    copies: dict[str, int] = {}
    card_id = ""
    while body.tell() < length:
        step, count = divmod(number(), _SMALL_COUNTS)
        count = count or number()
        card_id = _stepped(card_id, step) if step else card_id[: number()] + text()
        if not count or not card_id or len(card_id) > length:
            raise ValueError
        copies[card_id] = count
    return SharedDeck(game, copies, list(copies)[leader - 1] if leader else "")
