"""An e-mail as entries: its sender's, or that of the mail which it forwards."""

from __future__ import annotations

import mailbox
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.policy import EmailPolicy
from functools import lru_cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.entries import Attachment, Entry, SideText, require_few_enough
from deckcheck.event.sources.html_text import shows_more_than_its_text, text_of_html
from deckcheck.event.sources.quoted_mail import Earlier, parts_of
from deckcheck.event.sources.senders import Sender, sender_in
from deckcheck.event.sources.timestamps import Stamp, stamp_at, stamps_in
from deckcheck.event.sources.vocabulary import any_of
from deckcheck.files.archives import damaged_error
from deckcheck.files.encodings import decode_declared
from deckcheck.files.inputs import MEGABYTE, too_large_error
from deckcheck.language import tr
from deckcheck.phrases import thousands

_MOST_FORWARDS = 4
_LONGEST_HEADER, _MOST_PARTS, _MOST_MEGABYTES_OF_TEXT = 2_000, 100, 1
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_MAILBOX_START = re.compile(rb"From [^\n]*\n[\w-]+:")


class File(NamedTuple):
    name: str
    data: bytes


class Mail(NamedTuple):
    """The `body` is an error if it cannot be read."""

    sender: Sender
    time: Stamp | None
    subject: str
    body: str | DeckcheckError
    files: list[File]


def is_a_mailbox(data: bytes) -> bool:
    """Thunderbird's and Apple Mail's have no extension to say so."""
    return bool(_MAILBOX_START.match(data.removeprefix(_BYTE_ORDER_MARK)))


def mails_in(data: bytes) -> list[bytes]:
    """The mails of a mailbox. The library reads only files, and this may have come out of a zip."""
    require_few_enough(data.count(b"\nFrom ") + 1)
    with TemporaryDirectory() as folder:
        path = Path(folder, "mbox")
        path.write_bytes(data.removeprefix(_BYTE_ORDER_MARK))
        with closing(mailbox.mbox(path, create=False)) as box:
            return [box.get_bytes(key) for key in box.iterkeys()]


def read_mail(data: bytes, path: str) -> Mail:
    try:
        message = message_from_bytes(data.removeprefix(_BYTE_ORDER_MARK), policy=_limited_policy())
        sender, subject = (_header(message, name) for name in ("from", "subject"))
        time = _time_of(message)
        body = _body_part(message)
        files = list(_files(message, body))
    except DeckcheckError:
        raise
    except Exception:  # The parser raises errors of many kinds on a damaged header.
        raise damaged_error(path) from None
    if not sender and not time and not subject:
        raise damaged_error(path)
    text: str | DeckcheckError
    try:
        text = _text(body, path) if body else ""
    except DeckcheckError as error:
        text = error
    return Mail(sender_in(sender), time, subject, text, files)


def entries_of(mail: Mail, path: str, files: Sequence[Entry], depth: int = 0) -> Iterator[Entry]:
    """A forward gives two: the covering note, and the first sender's mail, with the attached `files`."""
    attachments = tuple(attachment for file in files for attachment in file.attachments)
    entry = Entry(path, "mail", mail.sender, time=mail.time, attachments=attachments)
    if isinstance(mail.body, DeckcheckError):
        yield replace(entry, attachments=(Attachment(path, mail.body), *attachments))
        return
    written, signature, earlier = parts_of(mail.body)
    remarks: tuple[SideText, ...] = (SideText(tr("signature"), signature), SideText(tr("subject"), mail.subject))
    remarks += tuple(remark for file in files for remark in file.remarks)
    entry = replace(entry, text=written, remarks=tuple(remark for remark in remarks if remark.text.strip()))
    if not earlier or not _is_forwarded(mail, earlier) or depth >= _MOST_FORWARDS:
        yield replace(entry, quotation=earlier.text if earlier else "")
        return
    first = _forwarded(mail, earlier)
    if written.strip() or signature:
        yield replace(entry, attachments=(), concerns=first.sender)
    yield from entries_of(first, tr("{path}, forwarded", path=path), files, depth + 1)


def _limited_policy() -> EmailPolicy[EmailMessage]:
    """A policy for one mail. The library's time grows with the square of a header's length, and with the parts."""
    parts, parse_header = count(), lru_cache(policy.default.header_factory)

    def new_header(name: str, value: str) -> str:
        if len(value) > _LONGEST_HEADER:
            raise DeckcheckError(
                tr("a header is over the limit of {count} characters", count=thousands(_LONGEST_HEADER))
            )
        header: str = parse_header(name, value)
        return header

    def new_part(policy: Any) -> EmailMessage:
        if next(parts) > _MOST_PARTS:
            raise DeckcheckError(tr("it holds over the limit of {count} files", count=_MOST_PARTS))
        return EmailMessage(policy)

    return policy.default.clone(header_factory=new_header, message_factory=new_part, refold_source="none")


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


def _starts_as(subject: str, kind: str) -> bool:
    return bool(re.match(rf"(?i)\W*(?:{any_of('subjects', kind)}) ?[:：]", subject))


def _header(message: MIMEPart, name: str) -> str:
    return str(message[name] or "").encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _time_of(message: MIMEPart) -> Stamp | None:
    date = message["date"]
    if date is None:
        return None
    return stamp_at(date.datetime) if date.datetime else Stamp(_header(message, "date"))


def _body_part(message: MIMEPart) -> MIMEPart | None:
    plain, html = message.get_body(("plain",)), message.get_body(("html",))
    if not plain or not html:
        return plain or html
    alternatives = (part for part in message.walk() if part.get_content_subtype() == "alternative")
    are_alike = any(plain in part.iter_parts() for part in alternatives)
    says_more = are_alike and shows_more_than_its_text(_bytes(html)[:MEGABYTE].decode("latin-1"))
    return html if says_more or not _bytes(plain).strip() else plain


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
    if part.get_content_maintype() == "text" and (charset := part.get_content_charset()):
        data = decode_declared(data, charset, name).encode("utf-8-sig")
    return File(name, data)


def _bytes(part: MIMEPart) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _text(part: MIMEPart, path: str) -> str:
    data = _bytes(part)
    if len(data) > _MOST_MEGABYTES_OF_TEXT * MEGABYTE:
        raise too_large_error(_MOST_MEGABYTES_OF_TEXT, path)
    text = decode_declared(data, part.get_content_charset(), path)
    if part.get_content_subtype() == "html":
        return text_of_html(text)
    # In flowed text, a line that ends in a space goes on in the next.
    return re.sub(r"(?m)^(?!-- \r?$)(.{50,} )\r?\n", r"\1", text) if part.get_param("format") == "flowed" else text
