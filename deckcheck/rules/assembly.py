"""From a chain of format tables to one set of rules, refusing any that is mistaken or contradicts itself."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from deckcheck.cards.card import Card
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.filter_parser import card_filter, parse_card_or_filter
from deckcheck.cards.filters import EVERY_CARD, Filter, IsCard, Joined, Remembered
from deckcheck.cards.game import Game
from deckcheck.deck.references import Fit, resolve
from deckcheck.files.toml import Key, TomlFile
from deckcheck.findings import DeckcheckError, QueryError, did_you_mean, listing, offer, quoted
from deckcheck.rules.kinds import KINDS
from deckcheck.rules.kinds.copies import BANNED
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

    @cached_property
    def leader_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind == "leader")

    @cached_property
    def leader_filters(self) -> tuple[Filter, ...]:
        """What a card must match to lead. Where the leader rules only warn, any card may."""
        binding = tuple(rule.of or EVERY_CARD for rule in self.leader_rules if rule.severity == "error")
        return binding or ((EVERY_CARD,) if self.leader_rules else ())

    def admits(self, card: Card) -> bool:
        """Whether a deck of this format may hold the card at all."""
        bars = (rule for rule in self.rules if rule.max == 0 and rule.severity == "error")
        return not any(
            (not rule.of or rule.of.matches(card)) and (not rule.field or card.number(rule.field)) for rule in bars
        )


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
        lineup.update(layer.data.get("lineup", {}))
        if lineup.get("different") and lineup["different"] not in catalog.game.fields:
            field = lineup["different"]
            raise layer.error(
                f"unknown field {quoted(field)}.{offer(field, catalog.game.fields)}", "lineup", "different"
            )
    rules = [_rule(catalog, draft) for draft in drafts.values() if draft.data.get("enabled", True)]
    if banned:
        names = "; ".join(banned)
        rules.append(Rule(BANNED, "copies", Remembered(Joined(tuple(banned.values()), True)), max=0, what=names))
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


def _apply(drafts: dict[str, _Draft], layer: Layer, rule_id: str, data: dict[str, Any]) -> None:
    if rule_id in (BANNED, "lineup"):
        raise layer.error(f'"{rule_id}" is set by the key {rule_id}, not under [rules]', "rules", rule_id)
    if rule_id not in drafts and "kind" not in data:
        cause = f"no rule {quoted(rule_id)} is inherited, and a new one needs a kind.{offer(rule_id, drafts)}"
        raise layer.error(cause, "rules", rule_id)
    drafts.setdefault(rule_id, _Draft(rule_id)).apply(layer, data)


def _ban(catalog: Catalog, layer: Layer, text: str) -> IsCard:
    reference = resolve(catalog, text.strip())
    if reference.fit >= Fit.PART_OF_NAME:
        return IsCard(reference.card.name, reference.card.id)
    if ban := card_filter(text, catalog):
        return ban
    from deckcheck.cards.lookup import suggest

    names = [card.name for card in suggest(catalog, text)]
    cause = f"the banned card {quoted(text)} is unknown.{did_you_mean(names)}{catalog.update_advice}"
    raise DeckcheckError(cause, layer.file.path, layer.file.line_of_item(text, *layer.prefix, "banned"))


def _rule(catalog: Catalog, draft: _Draft) -> Rule:
    data, game = draft.data, catalog.game
    if data["kind"] not in KINDS:
        raise draft.error(f"unknown kind {quoted(data['kind'])}.{offer(data['kind'], KINDS)}", "kind")
    kind = KINDS[data["kind"]]
    for name in data:
        if name not in kind.keys and name not in _COMMON_KEYS:
            raise draft.error(f"a {data['kind']} rule has no key {name}; it takes {listing(kind.keys)}", name)
    for names in kind.needs:
        if not data.keys() & names:
            raise draft.error(f"a {data['kind']} rule needs {listing(names, 'or')}", "kind")
    if "min" in data and "max" in data and data["min"] > data["max"]:
        raise draft.error(f"min {data['min']} is above max {data['max']}; change one of them", "min", "max")
    for name, choices in (("field", game.summable_fields()), ("different", list(game.fields))):
        if name in data and data[name] not in choices:
            raise draft.error(f"{name} cannot be {quoted(data[name])}.{offer(data[name], choices)}", name)
    settings = {name: value for name, value in data.items() if name not in ("of", "allow", "enabled")}
    settings["different_has_many"] = "different" in data and game.fields[data["different"]].many
    return Rule(draft.id, of=_filter(catalog, draft, "allow" if "allow" in data else "of"), **settings)


def _filter(catalog: Catalog, draft: _Draft, name: str) -> Filter | None:
    if not draft.data.get(name, "").strip():
        return None
    try:
        return Remembered(parse_card_or_filter(draft.data[name], catalog, trusted=draft.origins[name].trusted))
    except QueryError as error:
        raise draft.error(str(error), name) from None


def _refuse_contradictions(catalog: Catalog, rules: list[Rule], drafts: dict[str, _Draft], top: Layer) -> None:
    binding = [rule for rule in rules if rule.severity == "error"]
    tallies = [rule for rule in binding if rule.kind in ("count", "sum") and not rule.different]
    for low, high in product(tallies, repeat=2):
        is_above = low.min is not None and high.max is not None and low.min > high.max
        if is_above and (low.kind, low.field) == (high.kind, high.field) and _includes(catalog, high.of, low.of):
            later = max(drafts[low.id], drafts[high.id], key=lambda draft: top in draft.origins.values())
            raise later.error(f"{low.id} asks for at least {low.min}, but {high.id} allows at most {high.max}")
    leader_rules = [rule for rule in binding if rule.kind == "leader"]
    if leader_rules and not catalog.partial:
        barring = [rule.of for rule in binding if rule.max == 0 and rule.kind != "sum" and rule.of]
        for card in catalog.cards:
            may_lead = all(not rule.of or rule.of.matches(card, card) is not False for rule in leader_rules)
            if may_lead and not any(bar.matches(card, card) for bar in barring):
                return
        ids = listing(rule.id for rule in leader_rules)
        raise top.error(f"no card could be the {catalog.game.leader_word} under {ids}", "rules", leader_rules[-1].id)


def _includes(catalog: Catalog, outer: Filter | None, inner: Filter | None) -> bool:
    """Whether every card that `inner` picks is one that `outer` picks."""
    if outer is None or outer == inner:
        return True
    if catalog.partial:
        return False
    return all(outer.matches(card) for card in catalog.cards if not inner or inner.matches(card) is not False)
