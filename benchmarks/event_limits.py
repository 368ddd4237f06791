"""Entries at and past the limits, each beside one plain list, against `event` on that list alone."""

import random
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path

from benchmarks.measuring import DECKCHECK, Result, against, median_seconds, peak_megabytes, process

MOST_TIMES_ONE, MOST_MEGABYTES = 15, 500
ARMY = "King\n4 Soldier\n4 Guardian\n4 Archer\n4 Priest\n4 Wizard\n"
TALK = (
    "see you at {}, I will bring {} boxes",
    "table {} is free\nso is table {}, come over",
    "I won {}-{} with Marth yesterday!",
    "{}時に行きます、参加費は{}円ですか",
    "merci, à samedi",
)


def word_file(paragraphs: int) -> bytes:
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = "<w:p><w:r><w:t>a</w:t></w:r></w:p>" * paragraphs
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')
    return packed.getvalue()


def mail(headers: str) -> bytes:
    return f"{headers}\nDate: 20 Dec 2026 10:00:00 +0100\n\n{ARMY}".encode()


def chat(messages: int) -> bytes:
    """Forty people talk for a month, and half of them have sent a list."""
    chance = random.Random(1)
    lines = []
    for number in range(messages):
        day, second = divmod(number * 30 * 86_400 // messages, 86_400)
        text = ARMY if number < 20 else chance.choice(TALK).format(chance.randrange(99), chance.randrange(999))
        time = f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
        lines.append(f"[{day + 1:02}/12/2026, {time}] Guest {number % 40}: {text}\n")
    return "".join(lines).encode()


INPUTS: dict[str, tuple[str, Callable[[], bytes]]] = {
    "a .docx of 24 MB unpacked": ("a.docx", lambda: word_file(700_000)),
    "a .docx just inside its limit": ("a.docx", lambda: word_file(29_000)),
    "a sender of 730 KB": ("a.eml", lambda: mail("From: " + ",\n ".join(["A <a@example.org>"] * 36_500))),
    "730 KB of other headers": ("a.eml", lambda: mail("From: A <a@example.org>" + "\nReceived: from a to b" * 33_000)),
    "a chat of 9,000 messages": ("chat.txt", lambda: chat(9_000)),
    "a chat of 600,000 messages": ("chat.txt", lambda: chat(600_000)),
    "40 MB of empty rows": ("form.csv", lambda: b"Name,Deck list\n" + b",\r\n" * 13_000_000),
    "empty rows just inside the limit": ("form.csv", lambda: b"Name,Deck list\n" + b",\r\n" * 990_000),
}


def run() -> Iterator[Result]:
    for name, (file_name, content) in INPUTS.items():
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder, "Ann.txt")
            plain.write_text(ARMY)
            Path(folder, file_name).write_bytes(content())
            both = DECKCHECK, "event", folder, "--json"
            one, seconds = median_seconds(process(DECKCHECK, "event", plain), process(*both, exits=(0, 2, 3)), rounds=1)
            yield Result(f"{name} / one list", seconds / one, against(seconds, one), at_most=MOST_TIMES_ONE)
            yield Result(f"{name}, megabytes", peak_megabytes(*both), at_most=MOST_MEGABYTES)
