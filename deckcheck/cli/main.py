"""The `deckcheck` command. What only subcommands need is imported when one runs, so that --help is quick."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any, NamedTuple

import click

from deckcheck import __version__
from deckcheck.cli.console import prepare_streams
from deckcheck.cli.wildcards import expanded
from deckcheck.errors import DeckcheckError, RefusedEditError, UnknownFactsError
from deckcheck.files.inputs import noting_inputs
from deckcheck.language import tr, use_language


class CommandEntry(NamedTuple):
    """A command's module in `commands/`, and its line in the help."""

    module: str
    summary: str


COMMANDS_BY_JOB = {
    "Check decks": {
        "check": CommandEntry("check", "Check decks against the rules."),
        "rules": CommandEntry("games", "Print a format's rules in plain words."),
        "games": CommandEntry("games", "List the games, formats and sample decks."),
    },
    "Find cards": {
        "card": CommandEntry("card", "Find a card from a half-remembered name."),
        "search": CommandEntry("search", "List the cards that match a filter."),
    },
    "Build a deck": {
        "new": CommandEntry("edit", "Start a deck file."),
        "add": CommandEntry("edit", "Add cards to a deck."),
        "remove": CommandEntry("edit", "Take cards out of a deck."),
        "build": CommandEntry("build", "Open a deck in the interactive builder."),
        "show": CommandEntry("show", "Print a deck to read or to post."),
        "diff": CommandEntry("diff", "Show the cards that differ between two decks."),
    },
    "Learn how it plays": {
        "odds": CommandEntry("odds", "Give the exact odds of a hand."),
        "tune": CommandEntry("tune", "Find the swaps that best serve a goal."),
        "battle": CommandEntry("battle", "Give the chance that a Cipher attack wins."),
        "goldfish": CommandEntry("goldfish", "Simulate many games, alone or against other decks."),
        "playtest": CommandEntry("playtest", "Play a Cipher deck by hand."),
        "stats": CommandEntry("stats", "Show a deck's curves, counts and goals."),
        "hand": CommandEntry("hand", "Deal a sample hand."),
    },
    "Take it to the table": {
        "missing": CommandEntry("missing", "List the cards that decks need beyond those you own."),
        "proxies": CommandEntry("proxies", "Write card-sized slips to print."),
        "convert": CommandEntry("convert", "Write a deck as another type of file."),
    },
    "Run an event": {
        "event": CommandEntry("event", "Judge an event's entries, and write its pages."),
        "sheet": CommandEntry("sheet", "Write a registration sheet to print."),
    },
    "Set up": {
        "catalog": CommandEntry("catalog", "List and install the complete card lists."),
        "completion": CommandEntry("completion", "Print the script that completes names in a shell."),
    },
}
COMMANDS = {name: entry for commands in COMMANDS_BY_JOB.values() for name, entry in commands.items()}
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Deckcheck(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"deckcheck.cli.commands.{COMMANDS[cmd_name].module}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from deckcheck.phrases import closest_hint, sentences

            ctx.fail(sentences(f"No such command {args[0]!r}.", closest_hint(args[0], COMMANDS)))
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            words = list(expanded(command, words))
        return name, command, words

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, commands in COMMANDS_BY_JOB.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(width), entry.summary) for name, entry in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        # Left to click, an interruption or a closed pipe would exit with 1, which means "illegal".
        try:
            return self._invoke_reporting_errors(ctx)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nInterrupted.", err=True)
            ctx.exit(_INTERRUPTED)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                ctx.exit(_PIPE_CLOSED)
            click.echo(f"error: {error}", err=True)
            ctx.exit(2)

    def _invoke_reporting_errors(self, ctx: click.Context) -> Any:
        from deckcheck.cli.output import print_failure

        failure = None
        try:
            with noting_inputs():
                return super().invoke(ctx)
        except DeckcheckError as error:
            failure = error
            print_failure(error)
            ctx.exit(_exit_code(error))
        finally:
            _warn_of_games_left_out(failure)


def _warn_of_games_left_out(said_already: Exception | None) -> None:
    from deckcheck.cards.store.loading import store
    from deckcheck.cli.output import print_warnings

    while store().left_out:
        game_id, error = store().left_out.popitem()
        if error is not said_already:
            with use_language(error.language):
                print_warnings(tr("the game {game} was left out: {error}", game=game_id, error=error))


def _exit_code(error: DeckcheckError) -> int:
    if isinstance(error, RefusedEditError):
        return 1
    return 3 if isinstance(error, UnknownFactsError) else 2


@click.group(cls=_Deckcheck, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, "--version", prog_name="deckcheck", message="%(prog)s %(version)s")
def cli() -> None:
    """Build and check decks for Fire Emblem Cipher, Art of War, Blue Moon and God of War: The Card Game.

    Exit codes: 0 legal or done, 1 illegal or nothing found, 2 bad input, 3 unverified.

    Where a command only reads a deck, a sample deck's name does as well as a file.

    \b
    Example:
      deckcheck check starter-s01
    """


def _interrupt_once(*_: object) -> None:
    """Every command ends after Ctrl-C. A second one would only break off its last words, and change its exit code."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    # Start-up makes many objects and almost no garbage: collecting often, and once more at exit, costs a third of it.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt_once)
    prepare_streams()
    if "_DECKCHECK_COMPLETE" in os.environ:
        import_module("deckcheck.cli.commands.completion")
    cli(prog_name="deckcheck", windows_expand_args=False)
