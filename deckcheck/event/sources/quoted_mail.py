"""The parts of a mail's text: what its sender wrote, their signature, and the earlier mail that it holds."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from deckcheck.event.sources.vocabulary import pattern_of, word_table
from deckcheck.files.text import LINE_END

_HEADER = re.compile(r"[> ]*\*?(?P<label>[^\W\d][\w -]{0,20}?)\s?[:：]\*?(?P<value>.*)")
_RULED_OFF = re.compile(r"[> ]*(?:_{20,}|-{3,} ?[^\W\d].{0,60}-{3,})\s*")
# "On 19 December, Ann wrote:", which a program may have wrapped.
_WROTE = re.compile(r"(?m)^(?:On|Am|Le) .{0,200}(?:\n.{0,200})?(?:wrote|schrieb.{0,200}|a\sécrit\s?):$")
_ATTRIBUTION = re.compile(r"(?:@|\d:\d\d).{0,200}[:：]$")
_FEWEST_QUOTED_LINES, _LONGEST_SIGNATURE, _LONGEST_HEADERS = 3, 6, 30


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
    lines = LINE_END.split(text.replace("\xa0", " "))[::2]
    written, earlier = _split_at_headers(lines) or _split_at_marks(lines)
    for index, line in enumerate(written):
        # HTML loses the space of `-- `, and a bare `--` may also rule off a part of the list.
        if line == "-- " or (line == "--" and len(written) - index - 1 <= _LONGEST_SIGNATURE):
            return Body("\n".join(written[:index]), "\n".join(written[index + 1 :]), earlier)
    return Body("\n".join(written), "", earlier)


def _split_at_headers(lines: list[str]) -> tuple[list[str], Earlier] | None:
    """For a forward or Outlook's reply, which repeat the earlier mail's headers. None if the text has no such block."""
    for start in (index for index, line in enumerate(lines) if _header_in(line)):
        headers, length = _headers_in(lines[start : start + _LONGEST_HEADERS])
        sender = headers.get("from", "")
        # A list may have a `Date:` and a `From:` of its own.
        if len(headers) > 1 and sender and ("@" in sender or "subject" in headers or "to" in headers):
            break
    else:
        return None
    above, below = _trimmed(lines[:start]), lines[start + length :]
    last = above[-1] if above else ""
    is_announced = bool(pattern_of("banners", "forward").search(last)) and last.rstrip().endswith(("-", ":", "："))
    if is_announced or _RULED_OFF.fullmatch(last):
        above = _trimmed(above[:-1])
    if any(line.startswith(">") for line in above) or _WROTE.search("\n".join(above)):
        return None  # It lies within a quotation.
    if lines[start].startswith(">"):
        above += [line for line in below if line and not line.startswith(">")]
        below = [re.sub("^> ?", "", line) for line in below if line.startswith(">")]
    text = "\n".join(_trimmed(below))
    return above, Earlier(text, sender, headers.get("date", ""), headers.get("subject", ""), is_announced)


def _headers_in(lines: list[str]) -> tuple[dict[str, str], int]:
    """The headers at the top, and the number of their lines. One may be wrapped, if another follows."""
    headers: dict[str, str] = {}
    length, name = 0, ""
    for index, line in enumerate(lines):
        if header := _header_in(line):
            if index > length and name:
                headers[name] += f" {lines[length].lstrip('> ')}"
            name, value = header
            headers.setdefault(name, value)
            length = index + 1
        elif index > length:
            break
    return headers, length


def _header_in(line: str) -> tuple[str, str] | None:
    found = _HEADER.match(line)
    name = found and _header_names().get(found["label"].casefold())
    return (name, found["value"].strip()) if found and name else None


@cache
def _header_names() -> dict[str, str]:
    return {label.casefold(): name for name, labels in word_table("mail_labels").items() for label in labels}


def _split_at_marks(lines: list[str]) -> tuple[list[str], Earlier | None]:
    """For a reply that quotes with `>`, or below "Ann wrote:". Answers may stand between the marked lines."""
    marked = [index for index, line in enumerate(lines) if line.startswith(">")]
    above = "\n".join(lines[: marked[0]] if marked else lines)
    wrote = _WROTE.search(above)
    if wrote and not marked:
        return _trimmed(above[: wrote.start()].split("\n")), Earlier(above[wrote.end() :].strip())
    if not wrote and len(marked) < _FEWEST_QUOTED_LINES:
        return lines, None
    written = _trimmed(_WROTE.sub("", above).split("\n"))
    if not wrote and written and _ATTRIBUTION.search(written[-1]):
        written.pop()
    written += [line for line in lines[marked[0] :] if not line.startswith(">")]
    return _trimmed(written), Earlier("\n".join(lines[index].lstrip("> ") for index in marked))


def _trimmed(lines: list[str]) -> list[str]:
    """Without the empty lines at either end."""
    filled = [index for index, line in enumerate(lines) if line.strip("> ")]
    return lines[filled[0] : filled[-1] + 1] if filled else []
