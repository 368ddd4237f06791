"""The games, their formats and their rules, as `games` and `rules` list them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.game import Game
from deckcheck.cards.store.loading import store
from deckcheck.checking.wording.formats import rule_in_words
from deckcheck.decklists.samples import sample_names
from deckcheck.errors import DeckcheckError
from deckcheck.rules.format import Format
from deckcheck.rules.loading import choose_format, formats_of, load_format

OnFault = Callable[[DeckcheckError], object]


class GameOverview(NamedTuple):
    catalog: Catalog
    formats: list[Format]
    samples: list[str]

    def to_json(self) -> dict[str, object]:
        game = self.catalog.game
        return {
            "id": game.id,
            "name": game.name,
            "default_format": game.default_format,
            "formats": [format_.id for format_ in self.formats],
            "fields": list(game.fields),
            "samples": self.samples,
        }


def game_overviews(on_fault: OnFault) -> Iterator[GameOverview]:
    """Every game that can be loaded. A game or a format that cannot goes to `on_fault`."""
    for game_id in store().game_ids:
        try:
            catalog = store().catalog(game_id)
            formats = formats_of(catalog, on_fault)
        except DeckcheckError as error:
            on_fault(error)
        else:
            yield GameOverview(catalog, formats, sample_names(catalog))


class RulesOverview(NamedTuple):
    game: Game
    formats: list[Format]

    def to_json(self) -> dict[str, object]:
        formats = [_format_json(format_) for format_ in self.formats]
        return {"game": self.game.id, "formats": formats, "unverified": self.game.unverified}


def rules_overview(game: str | None, format_name: str | None) -> RulesOverview:
    """The format that is named, or else all of the game's own."""
    game_id = store().game(game).id if game else None
    if format_name:
        game_id = choose_format(format_name, game_id).game
    if not game_id:
        raise DeckcheckError(f"name a game: {', '.join(store().game_ids)}")
    catalog = store().catalog(game_id)
    names = [format_name] if format_name else list(catalog.game.formats)
    return RulesOverview(catalog.game, [load_format(catalog, name) for name in names])


def _format_json(format_: Format) -> dict[str, object]:
    rules = [
        {
            "id": rule.id,
            "kind": rule.kind.name,
            "severity": rule.severity,
            "min": rule.min,
            "max": rule.max,
            "text": rule_in_words(rule, format_),
        }
        for rule in format_.rules
    ]
    lineup = {"decks": format_.lineup_decks, "different": format_.lineup_different or None}
    return {
        "id": format_.id,
        "name": format_.name,
        "description": format_.description,
        "rules": rules,
        "lineup": lineup,
    }
