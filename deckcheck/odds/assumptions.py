"""What an answer assumes. Each thing is worded once, as a main assumption or as a detail."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


class Assumptions:
    """The `main` ones are always shown, and the `details` with --verbose. Empty texts and repeats are dropped."""

    def __init__(self, main: Iterable[str] = (), details: Iterable[str] = ()) -> None:
        self.main = list(dict.fromkeys(filter(None, main)))
        self.details = [text for text in dict.fromkeys(details) if text and text not in self.main]

    def __add__(self, other: Assumptions) -> Assumptions:
        return Assumptions(self.main + other.main, self.details + other.details)

    @property
    def all(self) -> list[str]:
        return self.main + self.details

    def as_details(self) -> Assumptions:
        return Assumptions(details=self.all)


def of_several_decks(paths: Sequence[str], by_deck: Sequence[Assumptions]) -> Assumptions:
    return Assumptions(
        main=with_paths(paths, [each.main for each in by_deck]),
        details=with_paths(paths, [each.details for each in by_deck]),
    )


def with_paths(paths: Sequence[str], by_deck: Sequence[Sequence[str]]) -> list[str]:
    """Each deck's sentences after its path, and then, once, those that hold of all."""
    shared = [line for line in by_deck[0] if all(line in lines for lines in by_deck)]
    particular = []
    for path, lines in zip(paths, by_deck, strict=True):
        particular += [f"{path}: {line}" for line in lines if line not in shared]
    return particular + shared
