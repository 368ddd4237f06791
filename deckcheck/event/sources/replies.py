"""The parts of a mail's text: what its sender wrote, their signature, and the earlier mail that it holds."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

import quotequail

from deckcheck.event.words import any_of, word_table
from deckcheck.files.text import split_lines

_SPACES = str.maketrans("\xa0\u202f", "  ")
_JAPANESE_BANNER = re.compile(r"(?m)^([> ]*)(?:-+ ?)?(?:転送された?メッセージ|転送メッセージ)(?: ?-+|[:：])$")
_OUTLOOK_LINE = re.compile(r"(?m)^_{20,}\n(?!\s*\*?[^\W\d]+ ?:)")
_ATTRIBUTION = re.compile(r"(?:\A|\n)[^\n]*(?:@|\d:\d\d)[^\n]*[:：]\Z")
# quotequail would take a list's first line for one more header, and drop it. So a line of ours ends the headers.
_END_OF_HEADERS = "\u2060"
_HEADER = r"(?:From|Date|To|Cc|Subject):.*\n"
_HEADERS = re.compile(rf"(?m)^(?P<marks>[> ]*){_HEADER}(?:(?:.*\n)??[> ]*{_HEADER})+")
_OUR_LINES = re.compile(rf"(?m)(?:^[> ]*\n)?^[> ]*{_END_OF_HEADERS}\n*")
_LONGEST_SIGNATURE = 6
_MOST_LINES = 2_000


class Earlier(NamedTuple):
    """A mail inside another. `is_announced` if its program says that it is forwarded."""

    text: str
    sender: str = ""
    date: str = ""
    subject: str = ""
    is_announced: bool = False


class Body(NamedTuple):
    written: str
    signature: str
    earlier: Earlier | None


def parts_of(text: str) -> Body:
    written, earlier = _own_and_earlier(_for_quotequail(text))
    earlier = earlier and earlier._replace(text=_OUR_LINES.sub("", earlier.text))
    return Body(*_without_signature(_OUR_LINES.sub("", written)), earlier)


def _for_quotequail(text: str) -> str:
    """With the labels that it knows. A line of underscores is Outlook's only above such a label."""
    text = "\n".join(split_lines(text)).translate(_SPACES)
    for label, pattern in _other_labels().items():
        text = pattern.sub(rf"\1{label}:", text)
    text = _OUTLOOK_LINE.sub("-----\n", _JAPANESE_BANNER.sub(r"\1Begin forwarded message:", text))
    return _HEADERS.sub(rf"\g<0>\g<marks>\n\g<marks>{_END_OF_HEADERS}\n", text)


@cache
def _other_labels() -> dict[str, re.Pattern[str]]:
    labels = word_table("mail_labels")
    return {label: re.compile(rf"(?m)^([> ]*)\*?(?:{any_of('mail_labels', label)}) ?[:：]\*?") for label in labels}


def _own_and_earlier(text: str) -> tuple[str, Earlier | None]:
    lines = text.split("\n")
    found = quotequail.unwrap("\n".join(lines[:_MOST_LINES]))
    if not found:
        return text, None
    top, quoted = found.get("text_top", ""), found.get("text", "")
    if found["type"] == "forward":
        return _above_headers(text, found)
    below = text.partition(top)[2] if top else text
    if found["type"] == "reply":
        below = quotequail.quote(below, limit=_MOST_LINES)[-1][1]
    # Answers may stand between the lines that are marked.
    marked = [line.lstrip("> ") for line in below.split("\n") if line.startswith(">")]
    if not marked:
        return top, Earlier(quoted)
    unmarked = [line for line in below.split("\n") if not line.startswith(">")]
    return "\n".join([_ATTRIBUTION.sub("", top), *unmarked]).strip("\n"), Earlier("\n".join(marked))


def _above_headers(text: str, found: dict[str, str]) -> tuple[str, Earlier | None]:
    """Outlook's reply looks like a forward. A list's own `Date:` and `From:` are neither."""
    sender, top = found.get("from", ""), found.get("text_top", "")
    if not sender or not ("@" in sender or "subject" in found or "to" in found):
        return text, None
    banner = (text.partition(top)[2] if top else text).lstrip("> \n").partition("\n")[0]
    is_announced = bool(re.search(r"(?i)forward|transf[eé]r|réexpédié|weitergeleitet", banner))
    written = "\n".join(filter(None, (_without_banner(top), found.get("text_bottom", ""))))
    is_announced |= _without_banner(top) != top
    return written, Earlier(
        found.get("text", ""), sender, found.get("date", ""), found.get("subject", ""), is_announced
    )


def _without_banner(top: str) -> str:
    """Without a last line such as `---- Weitergeleitete Nachricht ----`."""
    return re.sub(r"(?:\A|\n)-{3,} ?[^\W\d][^\n]*-{3,}\Z", "", top)


def _without_signature(text: str) -> tuple[str, str]:
    """HTML loses the space of `-- `, and a bare `--` may also rule off a part of the list."""
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if line == "-- " or (line == "--" and len(lines) - index - 1 <= _LONGEST_SIGNATURE):
            return "\n".join(lines[:index]), "\n".join(lines[index + 1 :])
    return text, ""
