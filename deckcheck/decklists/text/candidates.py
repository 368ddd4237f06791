"""Everything that a line could be, taken by itself: a candidate for each parse that has a meaning.

A line that may be harmless, but need not be, has an open candidate too. It stays unless a filter vouches for the line.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.decklists.reading import Reading, Subject
from deckcheck.decklists.text.card_lines import card_readings
from deckcheck.decklists.text.headings import heading_from
from deckcheck.decklists.text.parser import Parse
from deckcheck.decklists.text.tokenizing import TokenLine, fields_with_figure
from deckcheck.decklists.text.tokens import Token, of_kind
from deckcheck.decklists.text.vocabulary import topics_of

Form = Literal[
    "fixed",  # what the line says outright
    "cards",
    "open",  # unknown cards, or unread
    "minus",  # `- 2 Soldier`, if that takes two away
    "words",  # a title, a heading of the player's own or a sentence, according to where it stands
    "heading",
    "card-heading",  # `Archers` above the archers
    "total",
    "count",  # a count for the cards on the next lines, or on the last
    "repeat",  # the card of the next line or of the last, in other words
    "statement",  # which of the list's cards leads
    "comment",
]
SIGNS_ROUND_A_TITLE = " \t*_=~-:[]【】「」"
_LONGEST_UNKNOWN_NAME = 80

_MOST_COLUMNS = 60


class Candidate(NamedTuple):
    """It `is_numbered` if it takes the line's first number for a running one. See `columns_of` for `count_column`."""

    form: Form
    reading: Reading
    is_numbered: bool = False
    count_column: str = ""


def candidates_for(ways: Sequence[TokenLine], may_be_numbered: bool = True) -> list[Candidate]:
    """The plainest first. `ways` are those in which the line can be cut into tokens."""
    line = ways[0]
    if outright := _says_what_it_is(line):
        return [Candidate("fixed", outright)]
    statements = list(_as_a_statement(line))
    if statements and statements[0].reading.subject == "leader":
        return [Candidate("open", Reading("unread", line.quotation)), *statements]
    cards = _as_cards(line, may_be_numbered)
    for way in ways[1:]:
        cards += (candidate for candidate in _as_cards(way, may_be_numbered) if candidate.form == "cards")
    if subject := _may_change_the_rules(line, cards):
        return [Candidate("open", Reading("unread", line.quotation, subject=subject))]
    if _heads_two_blocks(line):
        return [Candidate("open", Reading("unread", line.quotation))]
    known = [candidate for candidate in cards if candidate.form == "cards"]
    if any(not candidate.is_numbered or line.tokens[0].is_a("stopped") for candidate in known):
        plainest = known[0].reading
        instead = [*_instead_of_a_card(line, known), *statements, *_as_a_minus(line, plainest)]
        return [*known, *(_if_numbered(line, cards) if may_be_numbered else ()), *instead]
    others = [*_as_a_count(line), *_as_a_total(line)] or list(_as_a_heading(line)) or list(_as_words(line))
    others += statements
    if _needs_no_vouching(line, others):
        return others
    return [*known, *_open(line, [candidate for candidate in cards if candidate.form == "open"]), *others]


def columns_of(line: TokenLine) -> dict[str, frozenset[str]]:
    """For a line of one card: where each of its bare numbers stands, and which of the card's facts it could be."""
    names = of_kind(line.tokens, "card", "code")
    numerals = of_kind(line.tokens, "numeral")
    if len(names) != 1 or not names[0].cards or len(numerals) > _MOST_COLUMNS:
        return {}
    card: Card = names[0].cards[0]
    return {_column(line, number): fields_with_figure(line.catalog, card, number) for number in numerals}


def _column(line: TokenLine, number: Token) -> str:
    if not number.is_a("numeral"):
        return ""
    if number.is_a("row"):
        return "first"
    later = [other for other in of_kind(line.tokens, "numeral") if not other.is_a("row")]
    is_in_brackets = line.text[: number.start].rstrip().endswith(("(", "["))
    return f"{'brackets' if is_in_brackets else 'bare'} {later.index(number)}"


def _says_what_it_is(line: TokenLine) -> Reading | None:
    """`Deck name: Marth, Altean Prince` and `Player: Roy` hold no cards, whatever their words."""
    words = line.words
    if line.parses("name_line") and not (words.has_card and words.numbers):
        return Reading("name", line.text[line.tokens[0].end :].strip(SIGNS_ROUND_A_TITLE))
    if not line.parses("detail_line"):
        return None
    value = line.words_of(line.tokens[1:])
    is_about_cards = (
        value.has_card or value.has("leader", "changes_rules") or (value.has_number and not value.names_no_card)
    )
    return None if line.tokens[0].is_a("about") and is_about_cards else Reading("frame", line.quotation)


def _may_change_the_rules(line: TokenLine, cards: list[Candidate]) -> Subject:
    """A line that may name the format, or a card that changes its limits, bears on the verdict as much as any card."""
    words = line.words
    if any(candidate.form == "cards" for candidate in cards):
        return ""
    if words.has("changes_rules"):
        return "rules"
    named = [token for token in words.spoken if token.text.lower() in line.catalog.game.formats]
    has_label = len(line.tokens) > 1 and "colon" in line.gaps[1]
    if has_label and line.words_of(line.tokens[:1]).may_mean("format"):
        return "format"
    has_its_name = any(word.lower() in line.catalog.game.formats for word in words.text.split())
    is_about_it = has_its_name and not words.is_long and (named == words.spoken or words.may_mean("format"))
    return "format" if is_about_it else ""


def _as_cards(line: TokenLine, may_be_numbered: bool) -> list[Candidate]:
    """Outside a numbered list, a line's first number is a running one only if it cannot be anything else."""
    cards: list[Candidate] = []
    rules = ("card_line", "each_line", "figure_line", "numbered_line", "remarked_line")
    for rule in ["summed_line"] if line.words.has("amount", "total") and line.parses("summed_line") else rules:
        for parse in line.parses(rule):
            is_numbered = any(part.rule == "row" for part in parse)
            if is_numbered and not may_be_numbered and cards and cards[0].form == "cards" and not cards[0].is_numbered:
                continue
            column = _count_column(line, parse)
            for reading in card_readings(line, parse):
                cards.append(Candidate("open" if reading.is_open else "cards", reading, is_numbered, column))
    return cards


def _count_column(line: TokenLine, parse: Parse) -> str:
    counts = line.tokens_of(parse, "count")
    return _column(line, counts[0]) if len(counts) == 1 else ""


def _open(line: TokenLine, unknown: list[Candidate]) -> list[Candidate]:
    """The line as unknown cards, with a running number and without, or else as unread."""
    plain = _covering([candidate for candidate in unknown if not candidate.is_numbered])
    numbered = _covering([candidate for candidate in unknown if candidate.is_numbered])
    if not plain or not _looks_like_cards(line, plain.reading):
        plain = Candidate("open", Reading("unread", line.quotation))
    return [plain, numbered] if numbered and _looks_like_cards(line, numbered.reading) else [plain]


def _if_numbered(line: TokenLine, cards: list[Candidate]) -> list[Candidate]:
    """A line that can be read only with its first number as the count is open, should that be a running number."""
    numbered = [candidate for candidate in cards if candidate.is_numbered]
    if not line.tokens[0].is_a("row") or any(candidate.form == "cards" for candidate in numbered):
        return []
    return [_covering(numbered) or Candidate("open", Reading("unread", line.quotation), is_numbered=True)]


def _looks_like_cards(line: TokenLine, reading: Reading) -> bool:
    """Words with a count or a label, or close to a card's name, or short enough to be one."""
    words, items = line.words, reading.items
    names_one = any(item.names_a_card for item in items)
    if words.has("greeting", "sign_off") and not names_one:
        return False
    if words.numbers and not names_one and not words.has("word") and not words.is_misspelt_name:
        return False  # `Boosters (4)` and `Total: 21` are all in the words of lists.
    if reading.label or names_one or any(item.count_style or item.role for item in items):
        return True
    is_short = not words.is_sentence and not words.has_card and len(line.quotation) <= _LONGEST_UNKNOWN_NAME
    return words.is_misspelt_name or (is_short and not any(item.is_aside for item in items))


def _instead_of_a_card(line: TokenLine, known: list[Candidate]) -> Iterator[Candidate]:
    """What else a line that names a card may be, if no count before it says that it is that card."""
    cards = known[0].reading
    item = cards.items[0] if cards.items else None
    if not item or cards.label or item.role or item.count_style == "before":
        return
    if len(cards.items) == 1:
        if not item.count_style and len(known) == 1:
            repeat = Reading("repeat", line.quotation, remark=item.remark, mentions=(item.reference.card,))
            yield Candidate("repeat", repeat)
        yield Candidate("card-heading", _card_as_heading(line, cards))
    if not any(other.count_style for other in cards.items):
        yield from _as_words(line)


def _card_as_heading(line: TokenLine, cards: Reading) -> Reading:
    [item] = cards.items
    is_about_the_leader = "leader" in topics_of(item.reference.text) or _is_the_games_word(line, item.reference.text)
    counts = line.words.numbers
    stated = line.stated_by(counts[0]) if item.count_style and len(counts) == 1 else None
    traits = tuple(trait for token in of_kind(line.tokens, "card") for trait in token.traits)
    if is_about_the_leader:
        return Reading("heading", line.words.text, zone="deck", subject="leader", stated=stated)
    return Reading("heading", line.words.text or line.quotation, subject="kind", traits=traits, stated=stated)


def _is_the_games_word(line: TokenLine, text: str) -> bool:
    game = line.catalog.game
    return text.casefold() in (word.casefold() for word in (game.leader_word, *game.words.leader))


def _as_a_minus(line: TokenLine, cards: Reading) -> Iterator[Candidate]:
    if line.text.lstrip().startswith("-") and any(item.count_style == "before" for item in cards.items):
        yield Candidate("minus", Reading("unread", line.quotation))


def _as_a_statement(line: TokenLine) -> Iterator[Candidate]:
    words = line.words
    if words.has_count_word or words.has("negation", "aside", "side"):
        return
    for parse in line.parses("statement_line")[:1]:
        [subject] = line.tokens_of(parse, "subject")
        if subject.cards and not _may_have_a_title(line, subject):
            traits = tuple(trait for token in of_kind(line.tokens, "trait") for trait in token.traits)
            remark = line.quotation if words.has("word") else ""
            statement = Reading("statement", line.quotation, traits=traits, remark=remark, mentions=subject.cards)
            yield Candidate("statement", statement._replace(subject="leader" if _is_a_sentence(line) else ""))


def _is_a_sentence(line: TokenLine) -> bool:
    """As `My MC is Marth` is, and so adds no card. `My MC: Marth` is a label, which does."""
    return line.words.has("is") and not line.words.has("star", "arrow")


def _may_have_a_title(line: TokenLine, subject: Token) -> bool:
    """Whether unknown words beside a unit may say which card is meant. In a sentence, a filler comes between."""
    if not subject.is_a("unit"):
        return False
    index = line.tokens.index(subject)
    beside = line.tokens[max(index - 1, 0) : index + 2]
    return bool(of_kind(beside, "word")) or "comma" in line.gaps[index + 1]


def _as_a_count(line: TokenLine) -> Iterator[Candidate]:
    for parse in line.parses("count_line")[:1]:
        [number] = line.tokens_of(parse, "count", "shared")
        if stated := line.stated_by(number):
            yield Candidate("count", Reading("count", line.quotation, stated=stated))


def _as_a_total(line: TokenLine) -> Iterator[Candidate]:
    for parse in line.parses("total_line")[:1]:
        [number] = line.tokens_of(parse, "stated")
        remark = line.words_of(line.tokens_of(parse, "breakdown"))
        says_deck = line.words.has("deck", "inside")
        is_a_heading = says_deck and not number.is_a("amount") and not line.words.has("total", "cards")
        if (stated := line.stated_by(number)) and not is_a_heading and remark.names_no_card:
            text = remark.text if remark.has("word") else ""
            stated = stated._replace(
                may_leave_out_leader=bool(line.tokens_of(parse, "plus_leader")) or remark.has("leader")
            )
            yield Candidate(
                "total",
                Reading("total", line.quotation, zone="deck" if says_deck else None, stated=stated, remark=text),
            )


def _as_a_heading(line: TokenLine) -> Iterator[Candidate]:
    if line.words.has_count_word:
        return
    for parse in line.parses("heading_line")[:1]:
        afterword = line.words_of(line.tokens_of(parse, "afterword"))
        if not afterword.has("aside", "side") and afterword.names_no_card:
            yield Candidate("heading", heading_from(line, parse, line.tokens))


def _as_words(line: TokenLine) -> Iterator[Candidate]:
    if line.parses("prose_line"):
        numbers = line.words.numbers
        stated = line.stated_by(numbers[0]) if len(numbers) == 1 else None
        yield Candidate("words", Reading("frame", line.quotation, stated=stated))


def _heads_two_blocks(line: TokenLine) -> bool:
    """As `Main` and `Sideboard` in two cells do, above cards that stand side by side."""
    return (
        "\t" in line.text.strip()
        and line.words.has("deck")
        and line.words.has("aside", "side")
        and not line.words.has_card
    )


def _needs_no_vouching(line: TokenLine, others: list[Candidate]) -> bool:
    """Whether the line is all in the words of lists, and neither a number nor a name in it could stand for cards."""
    words, forms = line.words, [candidate.form for candidate in others]
    if forms == ["total"]:
        return words.has("total", "cards", "deck")
    if forms != ["heading"] or words.has("unit"):
        return False
    heading = others[0].reading
    if heading.subject in ("aside", "deck", "inside", "other"):
        return not words.has("word") or bool(heading.stated) or words.is_harmless
    return not heading.stated and (words.has("trait", "set") or line.catalog.could_know(words.text))


def _covering(unknown: list[Candidate]) -> Candidate | None:
    """One open candidate for them all. Where they differ in the count, that is not certain."""
    if len({candidate.reading.copies for candidate in unknown}) < 2:
        return next(iter(unknown), None)
    largest = max(unknown, key=lambda candidate: candidate.reading.copies)
    return largest._replace(reading=largest.reading.with_items(is_certain=False))
