"""`deckcheck completion`."""

from __future__ import annotations

import shlex

import click
from click.shell_completion import BashComplete, CompletionItem, add_completion_class, get_completion_class

from deckcheck.cli.output import Painted, say


@add_completion_class
class _QuotingBashComplete(BashComplete):
    """bash inserts a completion as it is, and card names hold spaces and apostrophes."""

    def format_completion(self, item: CompletionItem) -> str:
        return f"{item.type},{shlex.quote(item.value) if item.type == 'plain' else item.value}"


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes names in a shell.

    Save it, and source the file from your shell's start-up file. Tab then completes commands, games, formats and
    cards, half-remembered ones too.

    \b
    Example:
      deckcheck completion bash
    """
    completer = get_completion_class(shell)
    assert completer
    root = click.get_current_context().find_root().command
    say(Painted(completer(root, {}, "deckcheck", "_DECKCHECK_COMPLETE").source()))
