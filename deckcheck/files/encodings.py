"""From the bytes that a person saved to text, and back. chardet tells the encoding, unless the user names it."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import chardet

from deckcheck.errors import DeckcheckError
from deckcheck.language import N_, tr
from deckcheck.phrases import quoted, with_hint

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LEGACY = ("cp932", "euc-jp", "iso-2022-jp", "cp1252", "mac-roman")
_LABELS = {"windows-31j": "cp932", "x-sjis": "cp932", "x-euc-jp": "euc-jp"}
# What goes by these names is nearly always the larger encoding.
_LARGER_FORMS = {"shift_jis": "cp932", "iso8859-1": "cp1252", "ascii": "utf-8"}
_BYTE_ORDER_MARK = "\ufeff"
_named: ContextVar[str | None] = ContextVar("encoding", default=None)
# The codecs on the left swallow a file's mark, and then write it their own way. An edit must keep the file's.
_MARK_KEEPING_CODECS = {
    "utf-8-sig": ("utf-8",),
    "utf-16": ("utf-16-le", "utf-16-be"),
    "utf-32": ("utf-32-le", "utf-32-be"),
}
_DOCUMENTS = {
    b"PK\x03\x04": N_("a spreadsheet, a word processor's document or a zip file"),
    b"\xd0\xcf\x11\xe0": N_("a spreadsheet or a word processor's document"),
    b"%PDF-": N_("a PDF"),
    b"{\\rtf": N_("rich text"),
}


class Encoding(NamedTuple):
    """How a file was saved, so that an edit can save it the same way."""

    name: str = "utf-8"
    has_mark: bool = False
    is_guessed: bool = False

    def encode(self, text: str) -> bytes:
        return (_BYTE_ORDER_MARK + text if self.has_mark else text).encode(self.name, "replace")

    def able_to_hold(self, text: str) -> Encoding:
        """This encoding; or, if it lacks some character of the text, UTF-8 with the mark that Excel needs."""
        holds_it = self.name in _UNICODE or text.encode(self.name, "ignore") == text.encode(self.name, "replace")
        return self if holds_it else Encoding(has_mark=True)

    def change_for(self, text: str, path: object) -> list[str]:
        """What to tell the user, if saving the text changes the file's encoding."""
        change = tr("{path} is now UTF-8, since {encoding} cannot hold the new text", path=path, encoding=self.name)
        return [] if self.able_to_hold(text) is self else [change]


@contextmanager
def use_encoding(name: str | None) -> Iterator[None]:
    """Read the files that are not Unicode in this encoding. A folder may mix them, so the others stay."""
    token = _named.set(name and _codec_name(name))
    try:
        yield
    finally:
        _named.reset(token)


def decode(data: bytes, path: object) -> tuple[str, Encoding]:
    """The text without a byte-order mark, and its encoding."""
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise DeckcheckError(tr("this is {kind}; save it as plain text or CSV", kind=tr(kind)), path)
    name = _keeping_mark(_encoding_of(data), data)
    try:
        text = data.decode(name)
    except UnicodeError as error:
        above = data[: getattr(error, "start", 0)].decode("latin-1")
        raise _not_text_error(name, path, above) from None
    if "\0" in text:
        raise _not_text_error(name, path, text[: text.index("\0")])
    is_guessed = name in _LEGACY and not _named.get()
    return text.removeprefix(_BYTE_ORDER_MARK), Encoding(name, text.startswith(_BYTE_ORDER_MARK), is_guessed)


def decode_declared(data: bytes, charset: str | None, path: object) -> str:
    """The text of a mail's part, by the charset that it declares. Without one that exists, it is like any file."""
    try:
        codec = _codec_name(charset or "")
    except DeckcheckError:
        return decode(data, path)[0]
    if codec == "iso2022_jp":
        # Windows has ① and the like under this label. Python lacks that charset, but has them in a later standard.
        data, codec = data.replace(b"\x1b$B", b"\x1b$(Q").replace(b"\x1b(J", b"\x1b(B"), "iso2022_jp_2004"
    return data.decode(codec, "replace").removeprefix(_BYTE_ORDER_MARK)


def _encoding_of(data: bytes) -> str:
    """chardet's answer. The user's goes before it, unless the file is Unicode."""
    detected = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        include_encodings=("ascii", *_UNICODE, *_LEGACY),
        prefer_superset=False,
        compat_names=False,
    )["encoding"]
    if detected == "ascii":
        return "utf-8"
    return (None if detected in _UNICODE else _named.get()) or detected or "utf-8"


def _codec_name(name: str) -> str:
    """Python's own name for the encoding that the user calls this."""
    name = _LABELS.get(name.lower(), name)
    try:
        "a".encode(name, "replace")  # Unlike a lookup, this refuses codecs that are not for text, such as base64.
    except (LookupError, ValueError):
        cause = tr("unknown encoding {name}", name=quoted(name))
        raise DeckcheckError(with_hint(cause, name, ["utf-8", "utf-16", *_LEGACY])) from None
    codec = codecs.lookup(name).name
    return _LARGER_FORMS.get(codec, codec)


def _keeping_mark(name: str, data: bytes) -> str:
    for codec in _MARK_KEEPING_CODECS.get(name, ()):
        if data.startswith(_BYTE_ORDER_MARK.encode(codec)):
            return codec
    return name


def _not_text_error(encoding: str, path: object, text_above: str) -> DeckcheckError:
    cause = tr(
        "binary or damaged data, not {encoding} text; save it as UTF-8, or name its encoding with --encoding",
        encoding=encoding,
    )
    return DeckcheckError(cause, path, text_above.count("\n") + 1)
