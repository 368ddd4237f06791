"""Ways to edit a text list, line by line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from deckcheck.decklists.deck import Deck, Entry
from deckcheck.decklists.line_parser import LEADER_MARK, split_comment
from deckcheck.decklists.reading_findings import agrees_with_stated_total
from deckcheck.decklists.references import Reference
from deckcheck.files.text import LINE_END, newline_of, plain

_BULLET = re.compile(r"\s*(?:[-*+•]\s+|\d+[.)]\s+)?")
_PIECE = re.compile(r"[^,;、:\t]*(?:[,;、:\t]|$)")
_DIGITS = re.compile(r"\d{1,9}")


class TextEditor:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        parts = LINE_END.split(deck.source.text)
        self.lines, self.ends = parts[::2], [*parts[1::2], ""]
        self.newline = newline_of(deck.source.text)

    def _replacing(self, number: int, *lines: str) -> str:
        parts = [line + end for line, end in zip(self.lines, self.ends, strict=True)]
        parts[number - 1] = self.newline.join(lines) + self.ends[number - 1] if lines else ""
        return "".join(parts)

    def _after(self, number: int, *lines: str) -> str:
        return self._replacing(number, self.lines[number - 1], *lines)

    def _written(self, entry: Entry) -> str:
        if entry.role == "named":
            return f"{self.deck.game.leader_word}: {entry.reference.spelling}"
        return f"{entry.copies} {entry.reference.spelling}" + (" ★" if entry.role else "")

    def _rewritten(self, entry: Entry, changed: Entry) -> str:
        """The last resort: the line's cards, one to a line."""
        entries = [changed if own is entry else own for own in self.deck.entries if own.line == entry.line]
        comment = split_comment(self.lines[entry.line - 1])[1].strip()
        return self._replacing(
            entry.line, *[comment] * bool(comment), *(self._written(own) for own in entries if own.copies)
        )

    def with_copies(self, entry: Entry, copies: int) -> Iterator[str]:
        line, comment = split_comment(self.lines[entry.line - 1])
        is_alone = sum(own.line == entry.line for own in self.deck.entries) == 1
        if copies:
            for digits in _DIGITS.finditer(line):
                if int(digits[0]) == entry.copies:
                    yield self._replacing(
                        entry.line, f"{line[: digits.start()]}{copies}{line[digits.end() :]}{comment}"
                    )
            if is_alone and (bullet := _BULLET.match(line)):
                yield self._replacing(entry.line, f"{bullet[0]}{copies} {line[bullet.end() :]}{comment}")
        elif not is_alone:
            pieces = _PIECE.findall(line)[:200]
            for length in (1, 2, 3):
                for start in (start for start in range(len(pieces)) if not pieces[start].endswith(":") or length > 1):
                    left = "".join(pieces[:start] + pieces[start + length :])
                    yield self._replacing(entry.line, left.strip(" ,;、") + comment)
        yield self._rewritten(entry, entry._replace(copies=copies))

    def with_line(self, reference: Reference, copies: int) -> Iterator[str]:
        """A new line after the last card, in the style of the list."""
        ordinary = [entry for entry in self.deck.entries if entry.role != "named"]
        end = len(self.lines) - (not self.lines[-1])
        last = max((entry.line for entry in ordinary), default=end)
        name, model = reference.spelling, plain(split_comment(self.lines[last - 1])[0]).strip() if ordinary else "1 "
        bullet = "- " if model.startswith("- ") else ""
        model = model.removeprefix(bullet)
        if (
            not re.search(r"\d", model)
            and all(entry.copies == 1 for entry in ordinary)
            and not self._has_digit_counts()
        ):
            yield self._after(last, *[bullet + name] * copies)
        elif re.search(r"[x×] ?\d+$", model):
            yield self._after(last, f"{bullet}{name} x{copies}")
        elif re.match(r"\d+x ", model):
            yield self._after(last, f"{bullet}{copies}x {name}")
        for place in dict.fromkeys([last, *(doubt.line - 1 for doubt in self.deck.doubts[:3] if doubt.line > 1)]):
            yield self._after(place, f"{bullet}{copies} {name}")

    def _has_digit_counts(self) -> bool:
        return any(re.match(r"\W*\d+x? ", self.lines[entry.line - 1]) for entry in self.deck.entries)

    def with_leader(self, reference: Reference) -> Iterator[str]:
        line = self._written(Entry(1, reference, 0, "named"))
        heads = [number for number, kind in self.deck.other_lines.items() if kind in ("game", "format")]
        if heads:
            yield self._after(max(heads), line)
        first = min(
            [*(e.line for e in self.deck.entries), *(n for n, k in self.deck.other_lines.items() if "heading" in k)],
            default=0,
        )
        if first:
            yield self._replacing(first, line, self.lines[first - 1])
        yield self._after(len(self.lines) - (not self.lines[-1]), line)

    def without_mark(self, entry: Entry) -> Iterator[str]:
        yield self._replacing(entry.line, LEADER_MARK.sub("", self.lines[entry.line - 1]).rstrip())

    def with_name(self, entry: Entry, reference: Reference) -> Iterator[str]:
        line = self.lines[entry.line - 1]
        yield self._replacing(entry.line, line.replace(entry.reference.text, reference.spelling, 1))
        yield self._rewritten(entry, entry._replace(reference=reference))

    def with_total_moved(self, before: Deck) -> str | None:
        """A stated total that was right stays right."""
        if (
            len(self.deck.stated_totals) != 1
            or not before.stated_totals
            or not agrees_with_stated_total(before, before.total)
        ):
            return None
        [(number, stated)] = self.deck.stated_totals.items()
        moved = max(stated + self.deck.total - before.total, 0)
        return self._replacing(number, _DIGITS.sub(str(moved), self.lines[number - 1], 1))

    @staticmethod
    def naming_game(deck: Deck, text: str) -> str:
        return f"Game: {deck.game.id}{newline_of(deck.source.text)}{text}"
