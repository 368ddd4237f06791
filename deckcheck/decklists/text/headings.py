"""What the words of a heading, or of the label on a card line, are about."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from deckcheck.decklists.reading import Reading, Subject, Trait, Zone
from deckcheck.decklists.text.parser import Part
from deckcheck.decklists.text.tokenizing import TokenLine
from deckcheck.decklists.text.tokens import WORDS, Token, of_kind
from deckcheck.decklists.text.unexplained import ASIDE_TOPICS, Words

# The grammar's rules for a topic. Where a heading fits two, the first here is meant.
_SUBJECTS: dict[str, Subject] = {
    "inside": "inside",
    "aside": "aside",
    "leader": "leader",
    "deck": "deck",
    "others": "other",
    "kinds": "kind",
}
_ZONES: dict[Subject, Zone] = {"aside": "aside", "deck": "deck", "inside": "deck", "leader": "deck"}


def heading_from(line: TokenLine, parts: Sequence[Part], tokens: Sequence[Token]) -> Reading:
    """The heading that these tokens are, by their parse."""
    matched = {part.rule for part in parts}
    words = line.words_of(tokens)
    subject = next((subject for rule, subject in _SUBJECTS.items() if rule in matched), None)
    if not subject:
        subject = "own" if "own_topic" in matched else "deck"
    numbers, afterword = line.tokens_of(parts, "stated"), line.words_of(line.tokens_of(parts, "afterword"))
    text = line.text_of(of_kind(tokens, *WORDS, "trait", "set"))
    return Reading(
        "heading",
        text,
        zone=_ZONES.get(subject),
        subject=subject,
        traits=_traits_of(line.tokens_of(parts, "kinds"), text) if subject == "kind" else (),
        stated=line.stated_by(numbers[0]) if numbers else None,
        remark=text if words.has("word") or subject == "own" or not afterword.is_known_to_be_harmless else "",
    )


def says_aside(words: Words) -> bool:
    """In so many words, though perhaps misspelt or among others."""
    return words.may_mean(*ASIDE_TOPICS)


def hints_at_leader(words: Words) -> bool:
    return words.may_mean("leader") or words.has("other_leader")


def is_another_games_leader(words: Words) -> bool:
    return len(words.spoken) == 1 and words.has("other_leader")


def _traits_of(tokens: Sequence[Token], text: str) -> tuple[Trait, ...]:
    """What a heading asks of every card below it; nothing, if it is a range or a choice such as `Red and Blue`."""
    traits = [trait for token in tokens for trait in token.traits]
    goes_on = any(
        first.is_a("trait") and second.is_a("kind") and not second.traits for first, second in pairwise(tokens)
    )
    is_a_range = goes_on or of_kind(tokens, "and", "score", "sign") or any(sign in text for sign in ",/+&")
    is_one_of_each = len({trait.field for trait in traits}) == len(traits)
    return tuple(traits) if is_one_of_each and not is_a_range else ()
