"""Who sent something: a name, which may be published, and the addresses, which never are."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from deckcheck.event.sources.vocabulary import is_no_answer
from deckcheck.files.text import normalized, single_spaced

_MAIL = re.compile(r"(?:mailto:)?(?P<address>[\w.+'%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})")
_PHONE = re.compile(r"(?<![\w/-])\+?\(?\d(?:[ ().-]{0,2}\d){8,14}(?![\w/:-])")
_EMPTY_BRACKETS = re.compile(r"[<(\[]\s*[>)\]]")
# With and without the country's code, a number ends alike.
_TELLING_DIGITS = 9
_LONGEST_TEXT = 500


@dataclass(frozen=True, order=True)
class Address:
    """A handle is a sender's name in a chat, or what a form has in a column for that."""

    kind: Literal["mail", "phone", "handle"]
    key: str
    written: str = field(compare=False)


class Sender(NamedTuple):
    """The name is empty if none was given."""

    name: str = ""
    addresses: frozenset[Address] = frozenset()

    def keys_of(self, kind: str) -> set[str]:
        return {address.key for address in self.addresses if address.kind == kind}


def sender_in(text: str) -> Sender:
    """The name and the addresses in `Roy <roy@example.org>`, or in either alone."""
    plain = normalized(text[:_LONGEST_TEXT])
    text = plain if _has_an_address(plain) else text[:_LONGEST_TEXT]
    mails = {Address("mail", found["address"].casefold(), found["address"]) for found in _MAIL.finditer(text)}
    phones = {Address("phone", _phone_key(number), number) for number in _PHONE.findall(_MAIL.sub("", text))}
    name = without_addresses(text).strip(' "*')
    return Sender("" if is_no_answer(name) else tidy_name(name), frozenset(mails | phones))


def with_handle(sender: Sender, handle: str) -> Sender:
    if not handle:
        return sender
    address = Address("handle", player_key(handle).lstrip("@"), handle)
    return sender._replace(addresses=sender.addresses | {address})


def without_addresses(text: str) -> str:
    if not _has_an_address(text):
        return text
    return single_spaced(_EMPTY_BRACKETS.sub("", _PHONE.sub("", _MAIL.sub("", text)))).strip(" ,;/-")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", single_spaced(name))


def player_key(name: str) -> str:
    """Names that differ in case or spacing are one."""
    return "".join(normalized(name).casefold().split())


def _has_an_address(text: str) -> bool:
    return bool(_MAIL.search(text) or _PHONE.search(text))


def _phone_key(number: str) -> str:
    return re.sub(r"\D", "", number)[-_TELLING_DIGITS:]
