"""One player's decks together: their number, and leaders that share what they may not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from deckcheck.cards.names import name_key
from deckcheck.checking.report import Report
from deckcheck.checking.wording import batch as wording
from deckcheck.errors import DeckcheckError
from deckcheck.findings import Finding
from deckcheck.language import tr
from deckcheck.phrases import listing
from deckcheck.rules.format import Format

# A leader's values of the field in which leaders must differ, as keys.
Values = frozenset[str]
# The values of each card that may lead a deck. Decks with equal options fare alike, so each set is compared only once.
Options = frozenset[Values]
Concern = tuple[Finding, Sequence[Report]]


def check_lineup(reports: list[Report]) -> list[Finding]:
    """The findings about the decks together. Each also goes into the reports of the decks that it is about."""
    read = [report for report in reports if report.format]
    format_ = _the_format(read)
    if not format_:
        return []
    found: list[Concern] = []
    if format_.lineup_decks and len(reports) != format_.lineup_decks:
        found.append((wording.lineup_size(len(reports), format_.lineup_decks), read))
    if format_.lineup_different and len(read) > 1:
        found += _Leaders(read, format_).concerns()
    for finding, concerned in found:
        for report in concerned:
            report.add([finding])
    return [finding for finding, _ in found]


def _the_format(reports: Sequence[Report]) -> Format | None:
    formats = {
        (used.game, used.lineup_decks, used.lineup_different): used for report in reports if (used := report.format)
    }
    if len(formats) > 1:
        names = listing(f"{used.game.id} {used.id}" for used in formats.values())
        raise DeckcheckError(
            tr("a lineup has one game and one format, but these are {names}; choose with --format", names=names)
        )
    format_ = next(iter(formats.values()), None)
    if format_ and not format_.lineup_decks and not format_.lineup_different:
        raise DeckcheckError(
            tr(
                "{game}, {format} has no lineup rule; a house format can set [lineup]",
                game=format_.game.name,
                format=format_.name,
            )
        )
    return format_


class _Leaders:
    def __init__(self, reports: Sequence[Report], format_: Format) -> None:
        self._reports, self._format = reports, format_
        self._spellings: dict[str, str] = {}
        self._decks_with: dict[Options, list[int]] = defaultdict(list)
        self._holding: dict[str, list[Options]] = defaultdict(list)
        self._has_unknown = False
        for index, report in enumerate(reports):
            if options := self._options_of(report):
                self._decks_with[options].append(index)
            else:
                self._has_unknown = True
        for options in self._decks_with:
            for value in frozenset.union(*options):
                self._holding[value].append(options)

    def concerns(self) -> Iterator[Concern]:
        """A finding for each set of decks that are sure to share values, and one for all the decks that may."""
        for values, indexes in self._clashes():
            decks = [self._reports[index] for index in indexes]
            leaders = [card for deck in decks for card in deck.possible_leaders]
            shown = sorted(self._spellings[value] for value in values)
            yield wording.shared_value([deck.path for deck in decks], self._format, shown, leaders), decks
        if unsure := self._reports if self._has_unknown else self._perhaps_clashing():
            yield wording.may_share_value([deck.path for deck in unsure], self._format), unsure

    def _options_of(self, report: Report) -> Options | None:
        """The values of each card that may lead the deck; None while it could be any card, or have any value."""
        each = [card.values(self._format.lineup_different) for card in report.possible_leaders]
        if not (report.leader or report.hash) or None in each:
            return None
        texts = [list(map(str, values or ())) for values in each]
        self._spellings |= {name_key(text): text for card_texts in texts for text in card_texts}
        return frozenset(frozenset(map(name_key, card_texts)) for card_texts in texts)

    def _clashes(self) -> list[tuple[Values, list[int]]]:
        sharing: dict[Values, set[Options]] = defaultdict(set)
        for options in self._decks_with:
            # A sure clash holds under every option, so any one of them will do to look for it.
            for other in self._rivals(options, min(options, key=len)):
                if _must_clash(options, other):
                    sharing[frozenset.union(*options) & frozenset.union(*other)] |= {options, other}
        clashes = ((values, self._indexes_of(alike)) for values, alike in sharing.items())
        return sorted(clashes, key=lambda clash: clash[1])

    def _perhaps_clashing(self) -> list[Report]:
        unsure = {
            options
            for options in self._decks_with
            if not all(_must_clash(options, other) for other in self._rivals(options, frozenset.union(*options)))
        }
        return [self._reports[index] for index in self._indexes_of(unsure)]

    def _rivals(self, options: Options, values: Values) -> Iterator[Options]:
        """The options of the other decks that may have one of these values."""
        found = (other for value in values for other in self._holding[value])
        return (other for other in found if other is not options or len(self._decks_with[options]) > 1)

    def _indexes_of(self, alike: set[Options]) -> list[int]:
        return sorted(index for options in alike for index in self._decks_with[options])


def _must_clash(options: Options, other: Options) -> bool:
    return not any(mine.isdisjoint(theirs) for mine in options for theirs in other)
