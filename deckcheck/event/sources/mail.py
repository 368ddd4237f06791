"""An e-mail as entries: its sender's, or that of the mail which it forwards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import MIMEPart
from typing import NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.event.entries import Attachment, Entry, EntryOrder, Remark
from deckcheck.event.senders import Sender, sender_in
from deckcheck.event.sources.html_text import text_of_html
from deckcheck.event.sources.replies import Earlier, parts_of
from deckcheck.event.times import Stamp, stamp_at, stamps_in
from deckcheck.event.words import any_of
from deckcheck.files.archives import damaged_error
from deckcheck.files.encodings import decode_declared
from deckcheck.language import tr

_MOST_FORWARDS = 4
_MBOX_START = re.compile(rb"(?m)^From \S+ [^\n]*\d\d:\d\d[^\n]*\n")
# What a mail's plain text loses.
_NEEDS_HTML = re.compile(rb"(?i)<(?:table|s|del|strike)[ >]|line-through")


class File(NamedTuple):
    name: str
    data: bytes


class Mail(NamedTuple):
    """The `body` is an error if it cannot be decoded."""

    sender: Sender
    time: Stamp | None
    subject: str
    body: str | DeckcheckError
    files: list[File]


def mails_in_mbox(data: bytes) -> list[bytes]:
    return [mail for mail in _MBOX_START.split(data) if mail.strip()]


def read_mail(data: bytes, path: str) -> Mail:
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
        sender, subject = (_header(message, name) for name in ("from", "subject"))
        sent = message["date"] and message["date"].datetime
        body = _body_part(message)
        files = list(_files(message, body))
    except Exception:  # The parser raises errors of many kinds on a damaged header.
        raise damaged_error(path) from None
    if not sender and not sent and not subject:
        raise damaged_error(path)
    text: str | DeckcheckError
    try:
        text = _text(body, path) if body else ""
    except DeckcheckError as error:
        text = error
    return Mail(sender_in(sender), stamp_at(sent) if sent else None, subject, text, files)


def entries_of(mail: Mail, path: str, attachments: tuple[Attachment, ...], depth: int = 0) -> Iterator[Entry]:
    """A forward gives two: the covering note, and the first sender's mail, with the attachments."""
    entry = Entry(path, "mail", mail.sender, EntryOrder(path), mail.time, attachments=attachments)
    if isinstance(mail.body, DeckcheckError):
        yield entry._replace(attachments=(Attachment(path, mail.body), *attachments))
        return
    written, signature, earlier = parts_of(mail.body)
    remarks = [Remark(tr("{path}, signature", path=path), signature, is_routine=True)]
    if not attachments and "\n" not in written.strip() and not _starts_as(mail.subject, "reply", "forward"):
        remarks.append(Remark(tr("{path}, subject", path=path), mail.subject, is_routine=True))
    entry = entry._replace(text=written, remarks=tuple(remark for remark in remarks if remark.text.strip()))
    if not earlier or not _is_forwarded(mail, earlier) or depth >= _MOST_FORWARDS:
        yield entry._replace(quotation=earlier.text if earlier else "")
        return
    first = _forwarded(mail, earlier)
    if written.strip() or signature:
        yield entry._replace(attachments=(), concerns=first.sender)
    yield from entries_of(first, tr("{path}, forwarded", path=path), attachments, depth + 1)


def _is_forwarded(mail: Mail, earlier: Earlier) -> bool:
    if not earlier.sender:
        return False
    if earlier.is_announced or _starts_as(mail.subject, "forward"):
        return True
    return not _starts_as(mail.subject, "reply") and not _is_one_person(mail.sender, sender_in(earlier.sender))


def _forwarded(mail: Mail, earlier: Earlier) -> Mail:
    """Whoever forwards their own old mail sends it anew."""
    sender = sender_in(earlier.sender)
    if _is_one_person(mail.sender, sender):
        return Mail(mail.sender, mail.time, earlier.subject, earlier.text, [])
    return Mail(sender, stamps_in([earlier.date])[0], earlier.subject, earlier.text, [])


def _is_one_person(first: Sender, second: Sender) -> bool:
    return bool(first.addresses & second.addresses) if second.addresses else first.name == second.name


def _starts_as(subject: str, *kinds: str) -> bool:
    return any(re.match(rf"(?i)\W*(?:{any_of('subjects', kind)}) ?[:：]", subject) for kind in kinds)


def _header(message: MIMEPart, name: str) -> str:
    return str(message[name] or "").encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _body_part(message: MIMEPart) -> MIMEPart | None:
    plain, html = message.get_body(("plain",)), message.get_body(("html",))
    if plain and html and _NEEDS_HTML.search(_bytes(html)) and _are_alternatives(message, plain):
        return html
    return plain if plain and (_bytes(plain).strip() or not html) else html


def _are_alternatives(message: MIMEPart, plain: MIMEPart) -> bool:
    alternatives = (part for part in message.walk() if part.get_content_subtype() == "alternative")
    return any(plain in part.iter_parts() for part in alternatives)


def _files(message: MIMEPart, body: object) -> Iterator[File]:
    if not message.is_multipart() and message is not body:
        yield _file(message)
    for part in message.iter_parts():
        name = part.get_filename()
        is_the_body_again = message.get_content_subtype() == "alternative" or part.get_content_subtype() == "html"
        if part.get_content_type() == "message/rfc822":
            yield File((name or "message").removesuffix(".eml") + ".eml", part.get_content().as_bytes())
        elif part.is_multipart():
            yield from _files(part, body)
        elif part is not body and (name or not is_the_body_again):
            yield _file(part)


def _file(part: MIMEPart) -> File:
    """A text with a declared charset is handed on as UTF-8."""
    name, data = part.get_filename() or f"part.{part.get_content_subtype().replace('plain', 'txt')}", _bytes(part)
    if part.get_content_charset():
        with suppress(DeckcheckError):
            data = decode_declared(data, part.get_content_charset(), name).encode("utf-8-sig")
    return File(name, data)


def _bytes(part: MIMEPart) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text(part: MIMEPart, path: str) -> str:
    text = decode_declared(_bytes(part), part.get_content_charset(), path)
    if part.get_content_subtype() == "html":
        return text_of_html(text)
    # In flowed text, a line that ends in a space goes on in the next.
    return re.sub(r"(?m)^(?!-- \r?$)(.{50,} )\r?\n", r"\1", text) if part.get_param("format") == "flowed" else text
