"""What a script does, as the words of the field `does`, and the units that it `mentions`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from lark import Token

from deckcheck.cards.card import Card
from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.skills.compiler import parsed
from deckcheck.games.cipher.skills.expressions import Node, parts, word_of
from deckcheck.games.cipher.skills.library import NOT_PLAYED, script_of, written_out

ROLES = (
    "draw", "search", "recover", "ramp", "unflip", "deploy", "destroy", "discard", "move", "untap", "boost", "protect",
    "orb", "extra-orb", "no-evade",
)  # fmt: skip
_FOES_UNITS = {"enemies", "foe.main", "foe.fighter", "foe.cards", "target_of", "attacker_of", "rival_of"}
_PILE, _BONDS = {"pile", "top", "bottom"}, {"bonds", "flipped", "all_bonds"}
# The role of a verb, if its cards are the player's own.
_OF_OWN_CARDS = {
    "unflip": "unflip", "deploy": "deploy", "untap": "untap", "to_orbs": "orb", "to_bonds": "ramp",
    "defend": "protect", "evade": "protect", "spare": "protect",
}  # fmt: skip
# The role of a modifier on one's own cards, and on the opponent's.
_OF_OWN_MODIFIERS = {
    "orbs": "extra-orb", "more_orbs": "extra-orb", "unevadable": "no-evade", "evade_needs": "no-evade",
    "shield": "protect", "survives_attack": "protect", "survives_critical": "protect", "survives_skills": "protect",
    "unchosen": "protect",
}  # fmt: skip
_OF_FOES_MODIFIERS = {"no_evade": "no-evade", "no_attack": "protect", "no_critical": "protect"}


def facts_of(card: Card) -> dict[str, list[str]]:
    """A line that cannot be read adds nothing here. It is reported when the card is played."""
    lines = []
    for line in script_of(card):
        with suppress(DeckcheckError):
            lines += [] if line.text == NOT_PLAYED else [parsed(written_out(line.text))]
    does = {role for line in lines for skill in parts(line) for role in _Reader(skill).roles()}
    names = [token.strip('"') for line in lines for token in line.scan_values(_is_a_name)]
    return {"does": [role for role in ROLES if role in does], "mentions": sorted(set(names))}


def _is_a_name(token: object) -> bool:
    return isinstance(token, Token) and token.type == "QUOTED"


class _Reader:
    """Reads one skill. Its costs have no role."""

    def __init__(self, skill: Node) -> None:
        self._skill, kind = skill, parts(skill)[1]
        binding = [node for node in skill.iter_subtrees() if node.data in ("do", "let", "pattern", "each")]
        self._named = {str(parts(node)[0]): parts(node)[2 if node.data == "do" else 1] for node in binding}
        # Which of a battle's units is the player's, where the skill says so.
        is_defending = kind.data == "support" and parts(kind)[0] == "defending"
        self._foes = _FOES_UNITS | {"attacker" if is_defending else "defender"}

    def roles(self) -> Iterator[str]:
        effects = list(_without_costs(self._skill))
        deeds = [(str(parts(node)[1]), self._source(parts(node)[2])) for node in effects if node.data == "do"]
        # To trade one bond for another adds none.
        loses_a_bond = any(source in _BONDS and verb.startswith("to_") for verb, source in deeds)
        for verb, source in deeds:
            yield from (role for role in self._of_a_verb(verb, source) if role != "ramp" or not loses_a_bond)
        for node in effects:
            if node.data == "give":
                yield from self._of_modifiers(self._source(parts(node)[0]), parts(parts(node)[1]))

    def _source(self, node: Node) -> str:
        """The word that the cards come from, such as `retreat`."""
        while node.data in ("choice", "filtered", "sum"):
            node = parts(node)[1 if node.data == "choice" else 0]
        word = word_of(node) if node.data in ("word", "call") else ""
        return self._source(self._named[word]) if word in self._named and self._named[word] is not node else word

    def _is_foes(self, source: str) -> bool:
        return source in self._foes or source.startswith("foe.")

    def _of_a_verb(self, verb: str, source: str) -> Iterator[str]:
        is_foes = self._is_foes(source)
        if verb in ("draw", "move"):
            yield verb
        if verb in _OF_OWN_CARDS and not is_foes:
            yield _OF_OWN_CARDS[verb]
        if verb in ("to_hand", "deploy", "level_up") and source in _PILE:
            yield "search"
        if (verb, source) == ("to_hand", "retreat"):
            yield "recover"
        if verb == "destroy" and (is_foes or source == "units"):
            yield "destroy"
        if verb.startswith("to_") and source == "foe.hand":
            yield "discard"
        if verb == "break" and is_foes:
            yield "extra-orb"

    def _of_modifiers(self, source: str, grants: Iterable[Node]) -> Iterator[str]:
        is_foes = self._is_foes(source)
        for grant in grants:
            if grant.data == "bonus" and parts(grant)[0] == "+" and not is_foes:
                yield "boost"
            elif grant.data == "modifier":
                roles = _OF_FOES_MODIFIERS if is_foes else _OF_OWN_MODIFIERS
                yield roles.get(word_of(parts(grant)[0]), "")


def _without_costs(node: Node) -> Iterator[Node]:
    yield node
    for part in parts(node):
        if part is not None and not isinstance(part, Token) and part.data != "cost":
            yield from _without_costs(part)
