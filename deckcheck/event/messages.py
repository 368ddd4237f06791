"""E-mails and pasted chats: who wrote what."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import MIMEPart
from html.parser import HTMLParser
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from deckcheck.files.archives import damaged_error
from deckcheck.files.encodings import decode
from deckcheck.files.text import normalized, split_lines

_TIME = r"(?:午[前後] ?)?\d\d?[:h]\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\.?)?"
_DAY = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|Today|Yesterday|Aujourd['’]hui|Hier|Heute|Gestern|今日|昨日)"
_WHEN = rf"(?:{_DAY}(?:,| at| à| um)? )?{_TIME}(?: Uhr)?(?:, {_DAY})?"
_WHO = r"(?P<who>[^\s:][^:\t]{0,60}?)"
# The line that starts a message, as each program copies or exports it.
_HEADS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:\[{_WHEN}\]|{_WHEN} -) {_WHO} ?:(?: (?P<text>.*))?",  # WhatsApp, Discord's compact form
        rf"(?:\[?{_WHEN}\]? )<{_WHO}>(?: (?P<text>.*))?",  # IRC
        rf'{_TIME}\t{_WHO}\t"?(?P<text>.*)',  # LINE
        rf"{_WHO}(?: - |, \[| +\[|  ){_WHEN}\]?(?P<text>)",  # Discord, Telegram, Slack
    )
]
_HAS_A_TIME = re.compile(r"\d[:h：]\d\d")
# An earlier message in a reply, with the line that brings it in.
_QUOTATION = re.compile(r"(?m)^(?:.{0,200}[:：][ \r]*\n\s{0,8})?(?:>.*\n?)+")
_BLOCKS = {"p", "div", "li", "tr", "h1", "h2", "h3", "pre", "blockquote"}


class Post(NamedTuple):
    """What one person wrote without a break, from this line of the chat. Its messages start on the lines `starts`."""

    sender: str
    line: int
    text: str
    starts: tuple[int, ...]


class Mail(NamedTuple):
    sender: str
    address: str
    time: float | None
    body: str
    attachments: list[tuple[str, bytes]]


def posts_in(text: str) -> list[Post]:
    """The chat's posts; none if the text is no chat. What stands above the first message has no sender."""
    if not _HAS_A_TIME.search(text):
        return []
    said: list[tuple[str, int, str]] = []
    sender, is_quoted, heads = "", False, set()
    for number, line in enumerate(split_lines(text), 1):
        cleaned = normalized(line).strip(" ") if len(line) < 2000 else ""
        if head := next(filter(None, (pattern.fullmatch(cleaned) for pattern in _HEADS)), None):
            is_quoted = '\t"' in cleaned
            heads.add(number)
            sender, line = head["who"].strip(), head["text"] or ""
        said.append((sender, number, line.removesuffix('"') if is_quoted else line))
    if not sender:
        return []
    posts = []
    for sender, run in groupby(said, key=itemgetter(0)):
        _, numbers, lines = zip(*run, strict=True)
        starts = tuple(line_in_post for line_in_post, number in enumerate(numbers, 1) if number in heads)
        posts.append(Post(sender, numbers[0], "\n".join(lines), starts))
    return posts


def read_mail(data: bytes, path: str) -> Mail:
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
        senders = message["from"].addresses if message["from"] else ()
        name, address = (senders[0].display_name, senders[0].addr_spec) if senders else ("", "")
        sent = message["date"] and message["date"].datetime
        body = message.get_body(("plain", "html"))
        attachments = list(_attachments(message, body))
        name = (name or address).encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except Exception:  # The parser raises errors of many kinds on a damaged header.
        raise damaged_error(path) from None
    time = sent.timestamp() if sent else None
    text = _QUOTATION.sub(lambda quoted: "\n" * quoted[0].count("\n"), _text(body, path)) if body else ""
    return Mail(name.partition("@")[0].strip(), address.casefold(), time, text, attachments)


def _attachments(message: MIMEPart, body: object) -> Iterator[tuple[str, bytes]]:
    for part in message.iter_parts():
        name = part.get_filename()
        is_the_body_again = message.get_content_subtype() == "alternative" or part.get_content_subtype() == "html"
        if part.get_content_type() == "message/rfc822":
            yield (name or "message").removesuffix(".eml") + ".eml", part.get_content().as_bytes()
        elif part.is_multipart():
            yield from _attachments(part, body)
        elif part is not body and (name or not is_the_body_again):
            yield name or f"part.{part.get_content_subtype().replace('plain', 'txt')}", _bytes(part)


def _bytes(part: MIMEPart) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text(part: MIMEPart, path: str) -> str:
    text = None
    with suppress(LookupError, UnicodeError):
        text = _bytes(part).decode(part.get_content_charset() or "utf-8")
    text = decode(_bytes(part), path)[0] if text is None else text
    if part.get_content_subtype() == "html":
        page = _PageText()
        page.feed(text)
        page.close()
        return "\n".join(line.strip() for line in "".join(page.pieces).splitlines())
    # In flowed text, a line that ends in a space goes on in the next.
    return re.sub(r"(?m)^(?!-- \r?$)(.{50,} )\r?\n", r"\1", text) if part.get_param("format") == "flowed" else text


class _PageText(HTMLParser):
    """A quoted earlier message gets the mark that it has in plain text."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._open = {"blockquote": 0, "pre": 0, "style": 0, "script": 0, "title": 0}

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br":
            self.pieces.append("\n")
        self._tag(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._tag(tag, -1)

    def _is_at_start(self) -> bool:
        return self.pieces[-1] == "\n"

    def _tag(self, tag: str, step: int) -> None:
        if tag in self._open:
            self._open[tag] = max(0, self._open[tag] + step)
        if tag in _BLOCKS and not self._is_at_start():
            self.pieces.append("\n")
        elif tag in ("td", "th") and step < 0:
            self.pieces.append("\t")

    def handle_data(self, data: str) -> None:
        is_hidden = self._open["style"] or self._open["script"] or self._open["title"]
        if not is_hidden and (data.strip() or not self._is_at_start()):
            mark = "> " if self._open["blockquote"] and self._is_at_start() else ""
            self.pieces.append(mark + (data if self._open["pre"] else re.sub(r"\s+", " ", data)))
