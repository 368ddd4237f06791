"""A deck as one word. People store these, so the recipe (docs/sharing.md) is fixed."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.language import tr
from deckcheck.phrases import thousands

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
        super().__init__(tr("this share code has a typo in it, or is cut short; copy it again, whole"))


def encode_share(shared: SharedDeck) -> str:
    ids = sorted(shared.copies)
    body = _packed_text(shared.game.encode()) + _packed_number(ids.index(shared.leader) + 1 if shared.leader else 0)
    for before, card_id in zip(["", *ids], ids, strict=False):
        body += _packed_card(before, card_id, shared.copies[card_id])
    value = int.from_bytes(body + _checksum(body))
    letters: list[str] = []
    while value and len(letters) < MAX_LENGTH:
        value, digit = divmod(value, len(_ALPHABET))
        letters.append(_ALPHABET[digit])
    if value:
        raise DeckcheckError(
            tr("the share code would be over the limit of {limit} characters", limit=thousands(MAX_LENGTH))
        )
    return PREFIX + VERSION + "".join(reversed(letters))


def decode_share(code: str) -> SharedDeck:
    version, letters = code[len(PREFIX) : len(PREFIX) + 1], code[len(PREFIX) + 1 :]
    if version != VERSION:
        cause = tr(
            "this share code is of version {version}: it has a typo in it, or needs a newer deckcheck", version=version
        )
        raise DeckcheckError(cause)
    try:
        value = 0
        for letter in letters[: MAX_LENGTH + 1]:
            value = value * len(_ALPHABET) + _ALPHABET.index(letter)
        data = value.to_bytes((value.bit_length() + 7) // 8)
        body, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
        shared = _unpacked(BytesIO(body), len(body)) if checksum == _checksum(body) else None
    except (ValueError, IndexError):
        raise BadShareCodeError from None
    # Each deck has one code, so anything else is a typo too.
    if not shared or encode_share(shared) != code:
        raise BadShareCodeError
    return shared


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256((PREFIX + VERSION).encode() + body).digest()[:_CHECKSUM_BYTES]


def _packed_number(value: int) -> bytes:
    """The value in seven bits a byte, the lowest first. A top bit says that more follow."""
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _packed_number(value >> 7)


def _packed_text(data: bytes) -> bytes:
    return _packed_number(len(data)) + data


def _digits(card_id: str) -> str:
    return "".join(re.findall("[0-9]", card_id))


def _stepped(card_id: str, step: int) -> str:
    """The id with its digits, read as one number, moved on by the step: B01-099 and 904 give B02-003."""
    old = _digits(card_id)
    new: Iterator[str] = iter(str(int(old) + step).zfill(len(old)))
    return re.sub("[0-9]", lambda _: next(new), card_id)


def _packed_card(before: str, card_id: str, copies: int) -> bytes:
    """The card as a step from the id before it; or, failing that, as the end in which their ids differ."""
    step = _step_between(before, card_id)
    if copies < _SMALL_COUNTS:
        data = _packed_number(step * _SMALL_COUNTS + copies)
    else:
        data = _packed_number(step * _SMALL_COUNTS) + _packed_number(copies)
    if step:
        return data
    kept = max(length for length in range(len(before) + 1) if card_id.startswith(before[:length]))
    return data + _packed_number(kept) + _packed_text(card_id[kept:].encode())


def _step_between(before: str, card_id: str) -> int:
    """The step that leads from one id to the other, or 0 if none does."""
    if not 0 < len(_digits(before)) == len(_digits(card_id)) <= _MOST_DIGITS:
        return 0
    step = int(_digits(card_id)) - int(_digits(before))
    return step if step > 0 and _stepped(before, step) == card_id else 0


def _unpacked(body: BytesIO, length: int) -> SharedDeck:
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
