"""Loading a game.toml, and checking what its models cannot: that its keys agree, and that its patterns are sound."""

import re
from collections.abc import Iterator
from math import prod
from string import Formatter

from deckcheck.cards.game import Game, GameFile
from deckcheck.cards.patterns import bad_pattern_cause
from deckcheck.cards.store.card_files import RESERVED_FIELDS
from deckcheck.cards.store.migration import migrate_game
from deckcheck.files.toml import UNKNOWN_FIELD, Key, TomlFile
from deckcheck.files.validation import validated
from deckcheck.language import N_, tr
from deckcheck.phrases import quoted, with_detail

_MOST_REPEATS = 100_000


def load_game(game_id: str, file: TomlFile, *, built_in: bool) -> Game:
    migrate_game(file.data)
    described = validated(file, GameFile)
    if described.default_format not in described.formats:
        message = N_("unknown format {word}")
        raise file.unknown_error(message, described.default_format, described.formats, "default_format")
    _require_usable_field_names(file, described)
    _require_known_fields(file, described)
    _require_sound_patterns(file, described)
    return Game.model_construct(**dict(described), id=game_id, file=file, built_in=built_in)


def _require_usable_field_names(file: TomlFile, game: GameFile) -> None:
    for name in game.own_fields:
        if name in RESERVED_FIELDS or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            cause = tr("{name} cannot name a field: it is reserved, or not a lower-case word", name=quoted(name))
            raise file.error(cause, "fields", name)


def _require_known_fields(file: TomlFile, game: GameFile) -> None:
    def require(name: str, key: Key, *also_allowed: str) -> None:
        if name not in game.own_fields and name not in also_allowed:
            raise file.unknown_error(UNKNOWN_FIELD, name, game.own_fields, *key)

    for key, name in _fields_named(game):
        require(name, key, "")
    for name in game.sort_by.replace(",", " ").split():
        require(name.removeprefix("-"), ("sort_by",), "name", "code")
    for index, stat in enumerate(game.stats):
        if stat.kind != "count":
            require(stat.field, ("stats", index, "field"), "name")


def _fields_named(game: GameFile) -> Iterator[tuple[Key, str]]:
    """Each key whose value is one of the game's own fields, with that value."""
    yield ("unit_field",), game.unit_field
    yield ("group_by",), game.group_by
    yield ("sample_field",), game.sample_field
    yield ("words", "bracketed"), game.words.bracketed
    if game.needs:
        yield ("needs", "field"), game.needs.field
    if game.battle:
        yield ("battle", "power"), game.battle.power
        yield ("battle", "support"), game.battle.support
        yield ("battle", "name"), game.battle.name
        yield ("battle", "reach"), game.battle.reach
    if game.promotion:
        yield ("promotion", "field"), game.promotion.field
        yield ("promotion", "cost"), game.promotion.cost
        yield ("promotion", "unit"), game.promotion.unit
    yield ("tuning", "shared"), game.tuning.shared
    yield from ((("tuning", "strength"), field) for field in game.tuning.strength)
    for index, question in enumerate(game.questions):
        yield ("questions", index, "each"), question.each


def _require_sound_patterns(file: TomlFile, game: GameFile) -> None:
    for key, patterns in (("shorthand", game.shorthand), ("lookup_shorthand", game.lookup_shorthand)):
        for pattern in patterns:
            for group in _compiled(file, pattern, key).groupindex:
                if group not in game.own_fields:
                    raise file.unknown_error(UNKNOWN_FIELD, group, game.own_fields, key)
    _compiled(file, game.card_marks, "card_marks")
    _compiled(file, game.skills.marks, "skills", "marks")
    if game.codes:
        _compiled(file, game.codes.set, "codes", "set")
        _require_fitting_template(file, game.codes.number, _compiled(file, game.codes.pattern, "codes", "pattern"))


def _require_fitting_template(file: TomlFile, template: str, pattern: re.Pattern[str]) -> None:
    parts = pattern.groups - 1 if "mark" in pattern.groupindex else pattern.groups
    try:
        if any(re.search(r"\d{4}|\{", width or "") for _, _, width, _ in Formatter().parse(template)):
            raise ValueError("a width must be a number below 1,000")
        template.format(*["1"] * parts)
    except (IndexError, KeyError, ValueError, AttributeError, TypeError) as error:
        cause = with_detail(tr("number does not fit the pattern's groups"), error)
        raise file.error(cause, "codes", "number") from None


def _compiled(file: TomlFile, pattern: str, *key: str) -> re.Pattern[str]:
    def repeats_after(preceding: str) -> list[int]:
        return [max(int(digits[:9]), 1) for digits in re.findall(rf"{preceding}\{{(\d+)", pattern)]

    # Compiling writes each counted repeat out, and those of groups may lie within each other.
    if prod(repeats_after(r"\)")) * max(repeats_after("[^)]"), default=1) > _MOST_REPEATS:
        cause = tr("its counted repeats multiply to over the limit of {count}", count=format(_MOST_REPEATS, ","))
        raise file.error(cause, *key)
    try:
        return re.compile(f"(?:{pattern})")
    except (re.error, OverflowError, RecursionError) as error:
        raise file.error(bad_pattern_cause(error), *key) from None
