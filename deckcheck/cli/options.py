"""Arguments and options that several commands share, with their shell completion."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cards.names import name_key
from deckcheck.cards.store.loading import store
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import use_encoding
from deckcheck.files.reading import is_a_pipe
from deckcheck.language import use_language
from deckcheck.phrases import listing, quoted

if TYPE_CHECKING:
    from deckcheck.building.collection import Collection
    from deckcheck.decklists.document import Document

Completer = Callable[[click.Context, click.Parameter, str], list[str]]
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
_MOST_COMPLETIONS = 40
LANGUAGES = ("en", "fr", "de", "ja")


def _quietly(complete: Callable[[dict[str, Any], str], list[str]]) -> Completer:
    def completer(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        try:
            return [text for text in complete(ctx.params, typed) if text.isprintable()][:_MOST_COMPLETIONS]
        except DeckcheckError:
            return []

    return completer


def _closest(typed: str, names: list[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    starting = [name for name in dict.fromkeys(names) if name.startswith(typed.lower())]
    return starting or [name for name, _, _ in process.extract(typed, set(names), scorer=fuzz.WRatio, score_cutoff=75)]


@_quietly
def complete_game(_: dict[str, Any], typed: str) -> list[str]:
    return _closest(typed, store().game_ids)


@_quietly
def complete_format(params: dict[str, Any], typed: str) -> list[str]:
    from glob import escape, glob

    from deckcheck.rules.loading import house_formats

    names = [name for game in store().games(params.get("game")) for name in game.formats]
    return [*_closest(typed, [*names, *house_formats()]), *sorted(glob(escape(typed) + "*.toml"))]


@_quietly
def complete_card(params: dict[str, Any], typed: str) -> list[str]:
    from deckcheck.cards.lookup.matching import find

    path = params.get("path")
    catalogs = [open_deck(path).catalog] if path and path != "-" and "start" not in params else None
    catalogs = catalogs or store().catalogs(params.get("game"))
    earlier = params.get("words") or ()
    names = list(dict.fromkeys(match.card.name for match in find(catalogs, " ".join([*earlier, typed]))))
    if earlier:
        # A shell replaces only the word under the cursor, so an unquoted name is completed a word at a time.
        own_words = (word.strip(",") for name in names for word in name.split())
        return list(dict.fromkeys(word for word in own_words if name_key(word).startswith(name_key(typed))))
    return [name for name in names if name_key(name).startswith(name_key(typed))] or names


def open_deck(path: str, game: str | None = None) -> Document:
    """A deck to read: a file, standard input or a sample."""
    from deckcheck.decklists.samples import load_file_or_sample

    return load_file_or_sample(path, game)


def require_a_file(path: str) -> None:
    """For a command that edits."""
    from deckcheck.decklists.samples import is_a_share_code

    if is_a_share_code(path):
        raise DeckcheckError("a share code cannot be edited; make a file of it with `deckcheck new FILE --from CODE`")
    if is_a_pipe(path):
        raise DeckcheckError("not a regular file, so it cannot be edited", path)


def open_collection(path: str, game: str | None) -> Collection:
    """What is in doubt in it is said, and stops nothing."""
    from deckcheck.building.collection import load_collection
    from deckcheck.cli.output import print_error

    collection = load_collection(path, game)
    for warning in collection.warnings:
        print_error(warning, "warning")
    return collection


def owned_option(help_text: str, *, required: bool = False) -> Decorator:
    return click.option("--owned", metavar="FILE", type=FILE, required=required, help=help_text)


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def leader_option(help_text: str) -> Decorator:
    return click.option("--leader", metavar="CARD", shell_complete=complete_card, help=help_text)


def _language(ctx: click.Context, parameter: click.Parameter, text: str) -> str:
    """`fr_FR.UTF-8` and `ja-JP` will do too."""
    language = re.split(r"[-_.]", text.strip().lower())[0]
    if language not in LANGUAGES:
        is_set_outside = ctx.get_parameter_source("lang") is click.core.ParameterSource.ENVIRONMENT
        source = "DECKCHECK_LANG" if is_set_outside else "--lang"
        raise DeckcheckError(f"{source}: unknown language {quoted(text)}. Choose from {listing(LANGUAGES, 'or')}.")
    return language


def speak(lang: str, as_json: bool) -> None:
    """Until the command ends. JSON keeps its English."""
    click.get_current_context().with_resource(use_language("en" if as_json else lang))


lang_option = click.option(
    "--lang",
    metavar="|".join(LANGUAGES),
    envvar="DECKCHECK_LANG",
    default="en",
    callback=_language,
    help="The language of cards' names, and of a check's findings. Default: $DECKCHECK_LANG, or en.",
)
skills_option = click.option("--text", "with_skills", is_flag=True, help="Show the cards' skills too.")
FILE = click.Path(allow_dash=True, readable=False)
deck_argument = click.argument("path", metavar="DECK", type=DECK)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
game_option = click.option(
    "--game", metavar="GAME", shell_complete=complete_game, help="The game; see `deckcheck games`."
)
format_option = click.option(
    "--format",
    "format_name",
    metavar="NAME|FILE",
    shell_complete=complete_format,
    help="A format, or a house format's file.",
)
overwrite_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def _use_encoding(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    ctx.with_resource(use_encoding(name))


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_use_encoding,
    expose_value=False,
    help="The encoding of files that are not Unicode, such as shift-jis. Default: detected.",
)
