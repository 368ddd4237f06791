"""From a chain of format tables to one set of rules, refusing any that is mistaken or contradicts itself."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.lookup.matching import suggest
from deckcheck.cards.query.filters import CachedFilter, Filter, IsCard, Joined
from deckcheck.cards.query.parser import card_filter, parse_card_or_filter
from deckcheck.deck.references import Fit, resolve
from deckcheck.errors import DeckcheckError, QueryError
from deckcheck.files.toml import UNKNOWN_FIELD, Key, TomlFile
from deckcheck.language import tr
from deckcheck.phrases import closest_hint, did_you_mean, listing, quoted, sentences, with_hint
from deckcheck.rules.format import Format
from deckcheck.rules.kinds import KINDS
from deckcheck.rules.kinds.copies import BANNED, COPIES
from deckcheck.rules.rule import Rule, RuleKind
from deckcheck.rules.schema import FormatTable, LineupTable, RuleTable

_COMMON_KEYS = ("kind", "enabled", "severity", "what", "advice")


class Layer(NamedTuple):
    """One format's own table, and where it stands. A `trusted` one is shipped, and so has been tested."""

    id: str
    table: FormatTable
    file: TomlFile
    prefix: Key
    trusted: bool = False

    @property
    def identity(self) -> object:
        return os.path.realpath(self.file.path), self.prefix

    @property
    def is_house_format(self) -> bool:
        return not self.prefix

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
        """An error at whichever of these keys was set last; or, with none given, at the last of all."""
        name = [name for name in self.origins if name in names or not names][-1]
        return self.origins[name].error(tr("rule {rule}: {cause}", rule=self.id, cause=cause), "rules", self.id, name)


def assemble(catalog: Catalog, layers: list[Layer]) -> Format:
    """The format that these layers give, each laid over the one before it."""
    top = layers[-1]
    drafts = _drafts(layers)
    rules = [_rule(catalog, draft) for draft in drafts.values() if draft.data.get("enabled", True)]
    if bans := _bans(catalog, layers):
        any_banned = CachedFilter(Joined(tuple(bans.values()), True))
        rules.append(Rule(BANNED, COPIES, any_banned, max=0, what="; ".join(bans)))
    if not rules:
        raise top.error(tr('this format has no rules; add some, or extends = "..."'))
    if not top.trusted:
        _refuse_contradictions(catalog, rules, drafts, top)
    lineup = _lineup(catalog.game, layers)
    return Format(
        id=top.id,
        name=top.table.name or top.id,
        catalog=catalog,
        rules=tuple(rules),
        description=top.table.description,
        path=top.file.path if top.is_house_format else "",
        stands_alone=layers[0].is_house_format,
        lineup_decks=lineup.decks,
        lineup_different=lineup.different,
        wants_lineup=bool(lineup.decks) or any(map(_asks_for_lineup, layers)),
    )


def _drafts(layers: list[Layer]) -> dict[str, _Draft]:
    drafts: dict[str, _Draft] = {}
    for layer in layers:
        for rule_id, table in layer.table.rules.items():
            if not (rule_id == BANNED and _lifts_bans(layer)):
                _apply(drafts, layer, rule_id, table.model_dump(exclude_unset=True))
    return drafts


def _bans(catalog: Catalog, layers: list[Layer]) -> dict[str, IsCard]:
    """The banned cards by their labels."""
    bans: dict[str, IsCard] = {}
    for layer in layers:
        if _lifts_bans(layer):
            bans.clear()
        for text in layer.table.banned:
            ban = _ban(catalog, layer, text)
            bans[ban.label] = ban
    return bans


def _lifts_bans(layer: Layer) -> bool:
    table = layer.table.rules.get(BANNED)
    return table is not None and table.model_dump(exclude_unset=True) == {"enabled": False}


def _lineup(game: Game, layers: list[Layer]) -> LineupTable:
    lineup = LineupTable()
    for layer in layers:
        field = layer.table.lineup.different
        if field and field not in game.fields:
            raise layer.file.unknown_error(UNKNOWN_FIELD, field, game.fields, *layer.prefix, "lineup", "different")
        lineup = lineup.model_copy(update=layer.table.lineup.model_dump(exclude_unset=True))
    return lineup


def _asks_for_lineup(layer: Layer) -> bool:
    return layer.is_house_format and bool(layer.table.lineup.model_fields_set)


def _apply(drafts: dict[str, _Draft], layer: Layer, rule_id: str, data: dict[str, Any]) -> None:
    if rule_id in (BANNED, "lineup"):
        raise layer.error(
            tr('"{rule_id}" is set by the key {rule_id}, not under [rules]', rule_id=rule_id), "rules", rule_id
        )
    if rule_id not in drafts and "kind" not in data:
        cause = sentences(
            tr("no rule {rule_id} is inherited, and a new one needs a kind.", rule_id=quoted(rule_id)),
            closest_hint(rule_id, drafts),
        )
        raise layer.error(cause, "rules", rule_id)
    drafts.setdefault(rule_id, _Draft(rule_id)).apply(layer, data)


def _ban(catalog: Catalog, layer: Layer, text: str) -> IsCard:
    reference = resolve(catalog, text.strip())
    if reference.fit >= Fit.PART_OF_NAME:
        return IsCard(reference.card.name, reference.card.id)
    if ban := card_filter(text, catalog):
        return ban
    names = [card.name for card in suggest(catalog, text)]
    cause = sentences(
        tr("the banned card {text} is unknown.", text=quoted(text)), did_you_mean(names), catalog.update_advice
    )
    raise DeckcheckError(cause, layer.file.path, layer.file.line_of_item(text, *layer.prefix, "banned"))


def _rule(catalog: Catalog, draft: _Draft) -> Rule:
    kind = _kind_of(draft)
    table = RuleTable(**draft.data)
    _require_sound_values(catalog.game, draft, table)
    return Rule(
        id=draft.id,
        kind=kind,
        of=_filter(catalog, draft, "allow" if "allow" in draft.data else "of"),
        min=table.min,
        max=table.max,
        field=table.field,
        different=table.different,
        different_has_many=bool(table.different) and catalog.game.fields[table.different].many,
        severity=table.severity,
        what=table.what,
        advice=table.advice,
    )


def _require_sound_values(game: Game, draft: _Draft, table: RuleTable) -> None:
    if table.min is not None and table.max is not None and table.min > table.max:
        raise draft.error(
            tr("min {min} is above max {max}; change one of them", min=table.min, max=table.max), "min", "max"
        )
    for key, choices in (("field", game.summable_fields()), ("different", list(game.fields))):
        value = draft.data.get(key)
        if value is not None and value not in choices:
            raise draft.error(
                with_hint(tr("{key} cannot be {value}", key=key, value=quoted(value)), value, choices), key
            )


def _kind_of(draft: _Draft) -> RuleKind:
    """The rule's kind. Keys that the kind does not take are refused, and so is the lack of those that it needs."""
    kind = KINDS.get(draft.data["kind"])
    if not kind:
        raise draft.error(
            sentences(
                tr("unknown kind {kind}.", kind=quoted(draft.data["kind"])), closest_hint(draft.data["kind"], KINDS)
            ),
            "kind",
        )
    for name in draft.data:
        if name not in kind.keys and name not in _COMMON_KEYS:
            raise draft.error(
                tr(
                    "a {kind} rule has no key {name}; it takes {keys}",
                    kind=kind.name,
                    name=name,
                    keys=listing(kind.keys),
                ),
                name,
            )
    for names in kind.needs:
        if not draft.data.keys() & names:
            raise draft.error(tr("a {kind} rule needs {names}", kind=kind.name, names=listing(names, "or")), "kind")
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
        if contradiction := rule.kind.contradiction(rule, binding, catalog):
            for draft in (drafts[involved.id] for involved in contradiction.rules):
                if top in draft.origins.values():
                    raise draft.error(contradiction.cause)
            raise top.error(contradiction.cause)
