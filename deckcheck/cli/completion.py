"""`deckcheck completion`."""

from __future__ import annotations

import os
import re

import click
from click.shell_completion import BashComplete, CompletionItem, ZshComplete, add_completion_class, get_completion_class

from deckcheck.cli.output import Painted, say


@add_completion_class
class _Bash(BashComplete):
    """bash inserts the start that all candidates share, as it is: so they need escaping, and must not share too little."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        items = super().get_completions(args, incomplete)
        shared = os.path.commonprefix([item.value for item in items])
        return [*items, CompletionItem(incomplete)] if len(items) > 1 and 0 < len(shared) < len(incomplete) else items

    def format_completion(self, item: CompletionItem) -> str:
        typed = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
        is_in_quotes = bool(typed) and typed[0].startswith(('"', "'"))
        signs = r'["$`\\]' if is_in_quotes else r"[^\w,./+=:-]"
        return f"{item.type}," + (re.sub(signs, r"\\\g<0>", item.value) if item.type == "plain" else item.value)


@add_completion_class
class _Zsh(ZshComplete):
    """Candidates for a misspelt name share no start with it, so they are shown as a menu."""

    source_template = ZshComplete.source_template.replace(
        "-a completions\n", "-a completions\n        compstate[insert]=menu\n"
    )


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
