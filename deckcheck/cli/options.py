"""Arguments and options that several commands share. Those that read no deck must not load the reader by them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from deckcheck.cli.completing import complete_card, complete_format, complete_game
from deckcheck.cli.output import print_warnings
from deckcheck.cli.wildcards import DECK
from deckcheck.errors import DeckcheckError
from deckcheck.files.encodings import use_encoding
from deckcheck.language import use_language
from deckcheck.phrases import listing, quoted

if TYPE_CHECKING:
    from deckcheck.building.collection import Collection

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
LANGUAGES = ("en", "fr", "de", "ja")
FILE = click.Path(allow_dash=True, readable=False)


def together(*decorators: Decorator) -> Decorator:
    """One decorator that applies all of these."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def bundled(name: str, record_type: type, *decorators: Decorator) -> Decorator:
    """Options whose values reach the command as one argument: a dataclass with a field for each."""

    def apply(command: Command) -> Command:
        @wraps(command)
        def with_record(**values: Any) -> Any:
            record = {field.name: values.pop(field.name) for field in fields(record_type) if field.name in values}
            return command(**values, **{name: record_type(**record)})

        return together(*decorators)(with_record)

    return apply


def _language(ctx: click.Context, _: click.Parameter, text: str) -> str:
    """The language's code. `fr_FR.UTF-8` and `ja-JP` will do too."""
    language = re.split(r"[-_.]", text.strip().lower())[0]
    if language not in LANGUAGES:
        is_set_outside = ctx.get_parameter_source("lang") is click.core.ParameterSource.ENVIRONMENT
        source = "DECKCHECK_LANG" if is_set_outside else "--lang"
        raise DeckcheckError(f"{source}: unknown language {quoted(text)}. Choose from {listing(LANGUAGES, 'or')}.")
    return language


def translate_messages(lang: str, as_json: bool) -> None:
    """Use the language until the command ends. JSON keeps its English."""
    click.get_current_context().with_resource(use_language("en" if as_json else lang))


def _use_encoding(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    ctx.with_resource(use_encoding(name))


def open_collection(path: str | None, game: str | None) -> Collection | None:
    """The collection that --owned names, if it is given. What is in doubt in it is printed, and stops nothing."""
    if not path:
        return None
    from deckcheck.building.collection import load_collection

    collection = load_collection(path, game)
    print_warnings(*collection.warnings)
    return collection


def owned_option(help_text: str, *, required: bool = False) -> Decorator:
    return click.option("--owned", metavar="FILE", type=FILE, required=required, help=help_text)


def leader_option(help_text: str) -> Decorator:
    return click.option("--leader", metavar="CARD", shell_complete=complete_card, help=help_text)


deck_argument = click.argument("path", metavar="DECK", type=DECK)
lang_option = click.option(
    "--lang",
    metavar="|".join(LANGUAGES),
    envvar="DECKCHECK_LANG",
    default="en",
    callback=_language,
    help="The language of cards' names, and of a check's findings. Default: $DECKCHECK_LANG, or en.",
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_use_encoding,
    expose_value=False,
    help="The encoding of files that are not Unicode, such as shift-jis. Default: detected.",
)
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
sort_option = click.option("--sort", "order", metavar="FIELD,...", help="Fields to sort by; -cost runs downwards.")
skills_option = click.option("--text", "with_skills", is_flag=True, help="Show the cards' skills too.")
page_option = click.option(
    "-o", "--output", "out", required=True, metavar="FILE", type=FILE, help="The HTML file to write."
)
overwrite_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
