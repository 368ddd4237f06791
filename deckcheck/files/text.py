"""From bytes to text, in the encodings that people's editors and spreadsheets use."""

from __future__ import annotations

import codecs
import os
import re
import stat
import unicodedata
from pathlib import Path
from typing import BinaryIO, NamedTuple

from deckcheck.findings import DeckcheckError
from deckcheck.language import N_, tr

MEGABYTE = 1_000_000
MAX_LIST_MEGABYTES = 50
MAX_LINE = 10_000
LINE_END = re.compile("(\r\n|[\r\n\v\f\x85\u2028\u2029])")

# What Windows says of a wildcard that matched nothing.
_NO_FILE_CAN_HAVE_THE_NAME = 123
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BLOCK = 16384
_OFFICE_FILES = {
    b"PK\x03\x04": N_("a spreadsheet, a word processor's document or a zip file"),
    b"\xd0\xcf\x11\xe0": N_("a spreadsheet or a word processor's document"),
    b"%PDF-": N_("a PDF"),
    b"{\\rtf": N_("rich text"),
}
# Western text often decodes as Shift-JIS too, but only to stray kanji: never to kana or Japanese punctuation.
_JAPANESE = re.compile("[\u3000-\u30ff\uff01-\uff5e★×‘’“”枚]")
_WESTERN = frozenset("àâäçéèêëîïôöùûüßœÉ‘’“”«»–—…•×\xa0")
_INVISIBLE = dict.fromkeys([0x1A, 0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFE0F, 0xFEFF])
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_CONTROLS = r"[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]"
_PLAIN = {**_INVISIBLE, **_DASHES}


class Encoding(NamedTuple):
    """How a file was saved, so that an edit can save it the same way."""

    name: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        try:
            return self.mark + text.encode(self.name)
        except UnicodeEncodeError:
            return codecs.BOM_UTF8 + text.encode("utf-8", "replace")


def read_stream(stream: BinaryIO, name: object, megabytes: int = 1) -> bytes:
    """In blocks, so that a small file needs no buffer of the limit's size. A short one is the last."""
    blocks: list[bytes] = []
    size = 0
    while not blocks or len(blocks[-1]) == _BLOCK:
        blocks.append(stream.read(_BLOCK))
        size += len(blocks[-1])
        if size > megabytes * MEGABYTE:
            raise DeckcheckError(tr("the file is over the limit of {count} MB", count=megabytes), name)
    return b"".join(blocks)


def read_bytes(path: Path | str, megabytes: int = 1, *, may_be_a_pipe: bool = False) -> bytes:
    """A pipe or a device may never end, so one is read only where the user has named it, and no file has."""
    try:
        mode = os.stat(path).st_mode
        if stat.S_ISDIR(mode):
            raise DeckcheckError(tr("this is a folder, not a file"), path)
        if not (stat.S_ISREG(mode) or may_be_a_pipe):
            raise DeckcheckError(tr("not a regular file"), path)
        with open(path, "rb") as stream:
            return read_stream(stream, path, megabytes)
    except OSError as error:
        if isinstance(error, FileNotFoundError) or getattr(error, "winerror", None) == _NO_FILE_CAN_HAVE_THE_NAME:
            raise DeckcheckError(tr("no such file"), path) from None
        raise DeckcheckError(tr("cannot read it: {cause}", cause=cause_of(error, path)), path) from None
    except ValueError:
        raise DeckcheckError("not a usable file name", path) from None


def is_a_pipe(path: Path | str) -> bool:
    """Or a device: anything that exists, and is neither a file nor a folder."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def is_held_open(error: OSError, path: Path | str) -> bool:
    """Windows says only "Access denied" of a file that a spreadsheet or the like has open."""
    return os.name == "nt" and isinstance(error, PermissionError) and os.path.isfile(path)


def cause_of(error: OSError, path: Path | str) -> str:
    if is_held_open(error, path):
        return tr("access is denied; if another program, such as Excel, has the file open, close it there")
    return error.strerror or str(error)


def decode(data: bytes, path: object) -> tuple[str, Encoding]:
    for start, kind in _OFFICE_FILES.items():
        if data.startswith(start):
            raise DeckcheckError(tr("this is {kind}; save it as plain text or CSV", kind=tr(kind)), path)
    encoding = _guess_encoding(data)
    body = data[len(encoding.mark) :]
    try:
        text = body.decode(encoding.name)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding.name, "replace").count("\n") + 1
        raise DeckcheckError(tr("binary or damaged data, not text; save it as UTF-8 text"), path, line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise DeckcheckError(tr("binary data (a NUL byte), not text; save it as UTF-8 text"), path, line)
    return text, encoding


def read_text(path: Path | str, megabytes: int = 1) -> str:
    return decode(read_bytes(path, megabytes), path)[0]


def _guess_encoding(data: bytes) -> Encoding:
    for mark, name in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return Encoding(name, mark)
    if b"\0" in data:
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) > len(data) / 20 + 10 * min(even, odd):
            return Encoding("utf-16-be" if even > odd else "utf-16-le")
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return Encoding("cp932" if _is_shift_jis(data) else _western_encoding(data))
    return Encoding()


def _western_encoding(data: bytes) -> str:
    """Windows-1252, unless more of the letters make sense as MacRoman, which Excel for the Mac still writes."""
    high = bytes(byte for byte in data[:100_000] if byte > 127)
    windows, mac = (sum(char in _WESTERN for char in high.decode(name, "replace")) for name in ("cp1252", "mac_roman"))
    return "mac_roman" if mac > windows else "cp1252"


def _is_shift_jis(data: bytes) -> bool:
    try:
        return bool(_JAPANESE.search(data.decode("cp932")))
    except UnicodeDecodeError:
        return False


def split_lines(text: str) -> list[str]:
    lines = LINE_END.split(text)[::2]
    if len(text) > MAX_LINE:
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE:
                raise DeckcheckError(
                    tr("the line is over the limit of {count} characters", count=format(MAX_LINE, ",")), line=number
                )
    return lines


def newline_of(text: str) -> str:
    found = re.search("\r\n?|\n", text)
    return found[0] if found else "\n"


def normalized(text: str) -> str:
    """Full-width, non-breaking, invisible and dash-like characters as their ASCII selves."""
    if text.isascii() and "\x1a" not in text:
        return text
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def printable(text: str) -> str:
    """Control characters spelt out, so that text can never act on a terminal or hide part of itself."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def without_controls(text: str) -> str:
    """For a file: what could act on a terminal is spelt out, while tabs, line ends and the joiners of emoji stay."""
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)
