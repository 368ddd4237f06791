"""A pasted or exported chat as entries, one for each message."""

from __future__ import annotations

import re
from dataclasses import dataclass

from deckcheck.event.sources.entries import Entry, SideText, require_few_enough
from deckcheck.event.sources.senders import Sender, sender_in, with_handle
from deckcheck.event.sources.timestamps import stamps_in
from deckcheck.files.text import LINE_END, normalized
from deckcheck.language import tr

_TIME = r"(?:午[前後] ?)?\d\d?[:h]\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?(?: Uhr)?"
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?[- ][^\W\d]{3,9}\.?[- ]\d{4}|[^\W\d]{3,9} \d\d?(?:st|nd|rd|th)?, \d{4}"
_DAY = rf"(?:{_DATE}|Today|Yesterday|Aujourd['’]hui|Hier|Heute|Gestern|今日|昨日|[A-Z][a-z]{{2}} \d\d?(?:st|nd|rd|th))"
_DATED = rf"{_DAY}(?:,| at| à| um)? {_TIME}"
_WHEN = rf"(?P<when>{_DATED}|{_TIME}(?:, {_DAY})?)"
_WHO = r"(?P<who>[^\s:][^:\t]{0,60}?)"
_TEXT = r"(?: (?P<text>.*))?"
# The line that starts a message, as each program copies or exports it. Without a name, it is the program's own notice.
_HEADS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\[{_WHEN}\] {_WHO} ?:{_TEXT}",  # WhatsApp on iOS, Discord's compact form
        rf"{_WHEN} - {_WHO} ?:{_TEXT}",  # WhatsApp on Android
        rf"(?P<when>{_DATED}) - (?P<notice>.*)",
        rf"\[?{_WHEN}\]? <{_WHO}>{_TEXT}",  # IRC
        rf"\[(?P<when>{_DATED})\] {_WHO}(?: \(pinned\))?",  # DiscordChatExporter
        rf'(?P<when>{_TIME})\t{_WHO}\t(?P<quote>")?(?P<text>.*)',  # LINE
        rf"(?P<when>{_TIME})\t\t?(?P<notice>[^\t]*)",
        rf"{_WHO} - (?P<when>{_DATED})",  # Discord
        rf"{_WHO}(?: — |, \[| +\[|  ){_WHEN}\]?",  # Discord, Telegram, Slack
    )
]
# Slack and Discord put the name above, with any badges between. A bare time is more from the same sender.
_TIME_ALONE = re.compile(rf"(?P<lead>\s*— |(?::[\w+-]+:)?\s+)?\[?{_WHEN}\]?", re.IGNORECASE)
_BADGE = re.compile(r"\s*(?:OP|BOT|APP|APPLI|NEW|:[\w+-]+:|Role icon, .*|\[[^\[\]]{1,8}\],?)?\s*")
_WEEKDAY = r"(?:\(?[^\W\d]{1,10}\.?\)?)"
_DAY_LINE = re.compile(rf"(?:{_WEEKDAY},? )?(?P<date>{_DATE}) ?{_WEEKDAY}?")
# What a program writes below a message's text, and above the first message.
_FOOT = re.compile(r"={20,}|Exported [\d,]+ message\(s\)|\{Reactions\}|\d+ repl(?:y|ies)|Last reply .*")
_TITLE = re.compile(r"\[LINE\].*|(?:Saved on|保存日時|Guild|Channel|Topic|After|Before)[:：].*")
_EDITED = re.compile(
    r"(?i) ?(?:\((?:edited|modifié|bearbeitet|編集済)\)|<[^<>]*(?:edited|modifié|bearbeitet|編集)[^<>]*>)"
)
_HAS_A_TIME = re.compile(r"\d[:h：]\d\d")
_LONGEST_HEAD = 2000


@dataclass
class _Message:
    """`who` is None for the program's notice, and empty above the first name. LINE's messages may be `is_in_quotes`."""

    who: str | None
    when: str
    number: int
    lines: list[str]
    is_in_quotes: bool = False

    def parts(self) -> tuple[str, str]:
        """Its text, and whatever follows a line that is like the program's own."""
        lines = [_EDITED.sub("", line) for line in self.lines]
        end = next((index for index, line in enumerate(lines) if _FOOT.fullmatch(line)), len(lines))
        text = "\n".join(lines[:end]).rstrip()
        rest = "\n".join(line for line in lines[end:] if not _FOOT.fullmatch(line)).strip()
        return text.removesuffix('"').replace('""', '"') if self.is_in_quotes else text, rest


def entries_in_chat(text: str, path: str, owner: Sender) -> list[Entry]:
    """None if the text is no chat. What stands above the first message is the file's `owner`'s.

    A message without text is kept: a picture leaves no more than that.
    """
    if not _HAS_A_TIME.search(text):
        return []
    top, *messages = _Transcript(text).messages
    messages = [message for message in messages if message.who is not None]
    if not any(message.who for message in messages):
        return []
    if any(line.strip() and not _TITLE.fullmatch(line) and not _FOOT.fullmatch(line) for line in top.lines):
        messages.insert(0, top)
    entries = []
    for message, stamp in zip(messages, stamps_in([message.when for message in messages]), strict=True):
        sender = sender_in(message.who or "")
        sender = with_handle(sender, sender.name) if message.who else owner
        source = tr("{path}, message at line {number}", path=path, number=message.number)
        said, rest = message.parts()
        remarks = (SideText("", rest),) if rest else ()
        entries.append(Entry(source, "chat", sender, path, message.number, stamp, said, remarks=remarks))
    return entries


class _Transcript:
    def __init__(self, text: str) -> None:
        self.messages = [_Message("", "", 1, [])]
        self._day = ""
        for number, line in enumerate(LINE_END.split(text)[::2], 1):
            self._read(number, line)

    def _read(self, number: int, line: str) -> None:
        plain = "—".join(map(normalized, line.split("—"))).rstrip(" ") if len(line) < _LONGEST_HEAD else ""
        if _HAS_A_TIME.search(plain) and (message := self._started_by(number, plain)):
            require_few_enough(len(self.messages))
            self.messages.append(message)
        elif day := _DAY_LINE.fullmatch(plain):
            self._day = day["date"]
        else:
            self.messages[-1].lines.append(line)

    def _started_by(self, number: int, line: str) -> _Message | None:
        if time := _TIME_ALONE.fullmatch(line):
            has_a_name = bool(time["lead"]) or line[-1] in "Mm"
            who = (has_a_name and self._take_name_above()) or self.messages[-1].who
            return _Message(who, self._on_its_day(time["when"]), number, [])
        head = next(filter(None, (pattern.fullmatch(line.lstrip(" ")) for pattern in _HEADS)), None)
        if not head:
            return None
        parts = head.groupdict()
        who = parts["who"].strip("~ ") if "who" in parts else None
        return _Message(
            who, self._on_its_day(parts["when"]), number, [parts.get("text") or ""], bool(parts.get("quote"))
        )

    def _take_name_above(self) -> str:
        """A line that starts with a count is the last of a list, and no name."""
        lines = self.messages[-1].lines
        while lines and _BADGE.fullmatch(lines[-1]):
            lines.pop()
        return lines.pop().strip() if lines and not re.match(r"\s*\d+x? ", lines[-1]) else ""

    def _on_its_day(self, when: str) -> str:
        return f"{self._day} {when}" if re.fullmatch(_TIME, when) else when
