"""A format once it is loaded: one flat set of rules."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.query.filters import EVERY_CARD, Filter
from deckcheck.deck.leader import leader_role
from deckcheck.rules.kinds.leader import LEADER
from deckcheck.rules.rule import Rule


@dataclass(frozen=True)
class Format:
    """`id` is the key of a game's own format, or the name of a house format. `path` is set for the latter.

    One that `stands_alone` extends none of the game's. One that `wants_lineup` asks for a lineup itself, rather than
    only inheriting the game's rule for one.
    """

    id: str
    name: str
    catalog: Catalog
    rules: tuple[Rule, ...]
    description: str = ""
    path: str = ""
    stands_alone: bool = False
    lineup_decks: int | None = None
    lineup_different: str = ""
    wants_lineup: bool = False

    def __hash__(self) -> int:
        # Caches have it as a key, and hashing all its rules would cost more than they save.
        return hash(self.id)

    @property
    def game(self) -> Game:
        return self.catalog.game

    @cached_property
    def binding_rules(self) -> tuple[Rule, ...]:
        """The rules whose breach makes a deck illegal."""
        return tuple(rule for rule in self.rules if rule.severity == "error")

    @cached_property
    def leader_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind is LEADER)

    @cached_property
    def leader_filters(self) -> tuple[Filter, ...]:
        """What a card must match to lead. Where the leader rules only warn, any card may."""
        if not self.leader_rules:
            return ()
        return tuple(rule.of or EVERY_CARD for rule in self.binding_rules if rule.kind is LEADER) or (EVERY_CARD,)

    @cached_property
    def fewest_cards(self) -> int:
        """The fewest cards of a legal deck, with its leader; 0 if the format does not say."""
        sizes = [0]
        for rule in self.binding_rules:
            if fewest := rule.kind.fewest_cards(rule):
                leaves_out_leader = rule.of and leader_role(self.catalog).is_counted_apart
                sizes.append(fewest + 1 if leaves_out_leader else fewest)
        return max(sizes)

    def admits(self, card: Card) -> bool:
        """Whether a deck of this format may hold the card at all."""
        return not any(rule.kind.bars(rule, card) for rule in self.binding_rules)
