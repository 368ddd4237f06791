"""The gist of a skill's steps, in a few words for a menu. The card's own text says the rest."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.games.cipher.script import Do, Draw, Each, Either, Flip, Give, If, May, Pay, Step, Steps
from deckcheck.games.cipher.skills.modifiers import in_words
from deckcheck.games.cipher.skills.verbs import OF_NO_ONE_CARD


def gist(steps: Steps) -> str:
    """As in `[tap, flip 2] to hand`, where the brackets hold the cost."""
    cost = ", ".join(word for step in steps if isinstance(step, Pay) for word in _words(step.cost))
    effects = ", ".join(dict.fromkeys(_words(steps)))
    return f"[{cost}] {effects}" if cost else effects


def purpose(name: str, later: Steps) -> str:
    """What the later steps do with the cards that are picked under this name."""
    using = tuple(step for step in later if name in step.reads)
    return ", ".join(dict.fromkeys(_words(using)))


def _words(steps: Steps) -> Iterator[str]:
    for step in steps:
        yield from _words_of(step)


def _words_of(step: Step) -> Iterator[str]:
    match step:
        case Flip():
            yield f"flip {step.count}"
        case Do() if step.verb not in OF_NO_ONE_CARD or step.verb == "defeat":
            yield step.verb.replace("_", " ")
        case Draw():
            yield "draw"
        case Give():
            yield from map(in_words, step.grants + tuple(grant for skill in step.skills for grant in skill.grants))
            yield from (f"later {gist(skill.steps)}" for skill in step.skills if skill.triggers)
        case If():
            yield from _words(step.steps + step.otherwise)
        case May() | Each():
            yield from _words(step.steps)
        case Either():
            yield " or ".join(map(gist, step.branches))
