"""From a chain of format tables to one set of rules, refusing any that is mistaken or contradicts itself."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.query.filters import EVERY_CARD, CachedFilter, Filter, IsCard, Joined
from deckcheck.cards.query.parser import card_filter, parse_card_or_filter
from deckcheck.deck.references import Fit, resolve
from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.files.toml import Key, TomlFile
from deckcheck.phrases import closest_hint, did_you_mean, listing, quoted, sentences
from deckcheck.rules.kinds import KINDS
from deckcheck.rules.kinds.base import RuleKind
from deckcheck.rules.kinds.copies import BANNED, COPIES
from deckcheck.rules.kinds.leader import LEADER
from deckcheck.rules.rule import Rule

_COMMON_KEYS = ("kind", "enabled", "severity", "what", "advice")


@dataclass(frozen=True)
class Format:
    """`id` is a game's own format's key, or a house format's name. `path` is set for the latter."""

    id: str
    name: str
    game: Game
    rules: tuple[Rule, ...]
    description: str = ""
    path: str = ""
    stands_alone: bool = False
    lineup_decks: int | None = None
    lineup_different: str = ""
    # Whether it asks for a lineup, rather than only having the game's rule for one.
    wants_lineup: bool = False

    def __hash__(self) -> int:
        """Caches have it as a key, and hashing all its rules would cost more than they save."""
        return hash(self.id)

    @cached_property
    def leader_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind is LEADER)

    @cached_property
    def leader_filters(self) -> tuple[Filter, ...]:
        """What a card must match to lead. Where the leader rules only warn, any card may."""
        binding = tuple(rule.of or EVERY_CARD for rule in self.leader_rules if rule.severity == "error")
        return binding or ((EVERY_CARD,) if self.leader_rules else ())

    def admits(self, card: Card) -> bool:
        """Whether a deck of this format may hold the card at all."""
        return not any(rule.kind.bars(rule, card) for rule in self.rules if rule.severity == "error")


class Layer(NamedTuple):
    """One format's own table, and where it stands."""

    id: str
    data: dict[str, Any]
    file: TomlFile
    prefix: Key
    trusted: bool = False

    @property
    def identity(self) -> object:
        return os.path.realpath(self.file.path), self.prefix

    def line_of(self, *key: str) -> int:
        return self.file.line_of(*self.prefix, *key)

    def error(self, cause: str, *key: str) -> DeckcheckError:
        return self.file.error(cause, *self.prefix, *key)


class _Draft:
    """A rule's keys so far, each with the layer that set it last."""

    def __init__(self, rule_id: str) -> None:
        self.id = rule_id
        self.data: dict[str, Any] = {}
        self.origins: dict[str, Layer] = {}

    def apply(self, layer: Layer, data: dict[str, Any]) -> None:
        if data.get("kind", self.data.get("kind")) != self.data.get("kind"):
            self.data.clear()
        if data.keys() & {"of", "allow", "field", "different"}:
            self.data.pop("what", None)
        if data.keys() - {"what", "advice"}:
            self.data.pop("advice", None)
        for name, value in data.items():
            self.origins.pop(name, None)
            self.data[name], self.origins[name] = value, layer

    def error(self, cause: str, *names: str) -> DeckcheckError:
        """Placed at whichever of these keys, or of all, was set last."""
        name = [name for name in self.origins if name in names or not names][-1]
        return self.origins[name].error(f"rule {self.id}: {cause}", "rules", self.id, name)


def assemble(catalog: Catalog, layers: list[Layer]) -> Format:
    drafts: dict[str, _Draft] = {}
    banned: dict[str, IsCard] = {}
    lineup: dict[str, Any] = {}
    for layer in layers:
        for rule_id, data in layer.data.get("rules", {}).items():
            if rule_id == BANNED and data == {"enabled": False}:
                banned.clear()
            else:
                _apply(drafts, layer, rule_id, data)
        banned.update({ban.label: ban for ban in (_ban(catalog, layer, text) for text in layer.data.get("banned", ()))})
        lineup.update(_lineup_of(layer, catalog.game))
    rules = [_rule(catalog, draft) for draft in drafts.values() if draft.data.get("enabled", True)]
    if banned:
        any_banned = CachedFilter(Joined(tuple(banned.values()), True))
        rules.append(Rule(BANNED, COPIES, any_banned, max=0, what="; ".join(banned)))
    top = layers[-1]
    if not rules:
        raise top.error('this format has no rules; add some, or extends = "..."')
    if not top.trusted:
        _refuse_contradictions(catalog, rules, drafts, top)
    return Format(
        top.id,
        top.data.get("name") or top.id,
        catalog.game,
        tuple(rules),
        top.data.get("description", ""),
        "" if top.prefix else top.file.path,
        not layers[0].prefix,
        lineup.get("decks"),
        lineup.get("different", ""),
        "decks" in lineup or any(layer.data.get("lineup") and not layer.prefix for layer in layers),
    )


def _lineup_of(layer: Layer, game: Game) -> dict[str, Any]:
    lineup: dict[str, Any] = layer.data.get("lineup", {})
    if (field := lineup.get("different")) and field not in game.fields:
        raise layer.error(
            sentences(f"unknown field {quoted(field)}.", closest_hint(field, game.fields)), "lineup", "different"
        )
    return lineup


def _apply(drafts: dict[str, _Draft], layer: Layer, rule_id: str, data: dict[str, Any]) -> None:
    if rule_id in (BANNED, "lineup"):
        raise layer.error(f'"{rule_id}" is set by the key {rule_id}, not under [rules]', "rules", rule_id)
    if rule_id not in drafts and "kind" not in data:
        cause = sentences(
            f"no rule {quoted(rule_id)} is inherited, and a new one needs a kind.", closest_hint(rule_id, drafts)
        )
        raise layer.error(cause, "rules", rule_id)
    drafts.setdefault(rule_id, _Draft(rule_id)).apply(layer, data)


def _ban(catalog: Catalog, layer: Layer, text: str) -> IsCard:
    reference = resolve(catalog, text.strip())
    if reference.fit >= Fit.PART_OF_NAME:
        return IsCard(reference.card.name, reference.card.id)
    if ban := card_filter(text, catalog):
        return ban
    from deckcheck.cards.lookup.matching import suggest

    names = [card.name for card in suggest(catalog, text)]
    cause = sentences(f"the banned card {quoted(text)} is unknown.", did_you_mean(names), catalog.update_advice)
    raise DeckcheckError(cause, layer.file.path, layer.file.line_of_item(text, *layer.prefix, "banned"))


def _rule(catalog: Catalog, draft: _Draft) -> Rule:
    data, game, kind = draft.data, catalog.game, _kind_of(draft)
    if "min" in data and "max" in data and data["min"] > data["max"]:
        raise draft.error(f"min {data['min']} is above max {data['max']}; change one of them", "min", "max")
    for name, choices in (("field", game.summable_fields()), ("different", list(game.fields))):
        if name in data and data[name] not in choices:
            raise draft.error(
                sentences(f"{name} cannot be {quoted(data[name])}.", closest_hint(data[name], choices)), name
            )
    settings = {name: value for name, value in data.items() if name not in ("kind", "of", "allow", "enabled")}
    settings["different_has_many"] = "different" in data and game.fields[data["different"]].many
    return Rule(draft.id, kind, _filter(catalog, draft, "allow" if "allow" in data else "of"), **settings)


def _kind_of(draft: _Draft) -> RuleKind:
    """Refuses keys that the kind does not take, and the lack of those that it needs."""
    kind = KINDS.get(draft.data["kind"])
    if not kind:
        raise draft.error(
            sentences(f"unknown kind {quoted(draft.data['kind'])}.", closest_hint(draft.data["kind"], KINDS)), "kind"
        )
    for name in draft.data:
        if name not in kind.keys and name not in _COMMON_KEYS:
            raise draft.error(f"a {kind.name} rule has no key {name}; it takes {listing(kind.keys)}", name)
    for names in kind.needs:
        if not draft.data.keys() & names:
            raise draft.error(f"a {kind.name} rule needs {listing(names, 'or')}", "kind")
    return kind


def _filter(catalog: Catalog, draft: _Draft, name: str) -> Filter | None:
    if not draft.data.get(name, "").strip():
        return None
    try:
        return CachedFilter(parse_card_or_filter(draft.data[name], catalog, trusted=draft.origins[name].trusted))
    except QueryError as error:
        raise draft.error(str(error), name) from None


def _refuse_contradictions(catalog: Catalog, rules: list[Rule], drafts: dict[str, _Draft], top: Layer) -> None:
    binding = [rule for rule in rules if rule.severity == "error"]
    for rule in binding:
        if found := rule.kind.contradiction(rule, binding, catalog):
            for draft in (drafts[own.id] for own in found.rules):
                if top in draft.origins.values():
                    raise draft.error(found.cause)
            raise top.error(found.cause)
