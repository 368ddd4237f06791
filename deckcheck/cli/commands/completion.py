"""`deckcheck completion`."""

from __future__ import annotations

import json
import os
import re

import click
from click import shell_completion as shells

from deckcheck.cli.output import print_verbatim


@shells.add_completion_class
class _Bash(shells.BashComplete):
    """bash puts the start that all candidates share in place of the word, and escapes nothing."""

    source_template = shells.BashComplete.source_template.replace(" read type", " read -r type")

    def get_completions(self, args: list[str], incomplete: str) -> list[shells.CompletionItem]:
        items = super().get_completions(args, incomplete)
        loses_letters = len({item.value[: len(incomplete)] for item in items}) > 1
        return [*items, shells.CompletionItem(incomplete)] if loses_letters else items

    def format_completion(self, item: shells.CompletionItem) -> str:
        typed = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
        is_in_quotes = bool(typed) and typed[0].startswith(('"', "'"))
        signs = r'["$`\\]' if is_in_quotes else r"[^\w,./+=:-]"
        return f"{item.type}," + (re.sub(signs, r"\\\g<0>", item.value) if item.type == "plain" else item.value)


@shells.add_completion_class
class _Zsh(shells.ZshComplete):
    """Candidates for a misspelt name share no start with it, so they are shown as a menu."""

    source_template = shells.ZshComplete.source_template.replace(
        "-a completions\n", "-a completions\n        compstate[insert]=menu\n"
    )


@shells.add_completion_class
class _Fish(shells.FishComplete):
    """Names hold commas, at which click's script would cut them."""

    source_template = shells.FishComplete.source_template.replace('string split ","', 'string split --max 1 ","')


@shells.add_completion_class
class _PowerShell(shells.PowerShellComplete):
    """click's script quotes nothing, takes a path's backslashes for escapes, and reads in the console's code page."""

    source_template = shells.PowerShellComplete.source_template.replace(
        "$lines[$i + 1]", "$lines[$i + 1] | ConvertFrom-Json"
    )

    def get_completion_args(self) -> tuple[list[str], str]:
        words = shells.split_arg_string(os.environ["COMP_WORDS"].replace("\\", "\\\\"))
        cursor = int(os.environ["COMP_CWORD"])
        return words[1:cursor], "".join(words[cursor : cursor + 1])

    def get_completions(self, args: list[str], incomplete: str) -> list[shells.CompletionItem]:
        """The completions that are no paths. Given none, PowerShell completes a path itself, and better."""
        return [item for item in super().get_completions(args, incomplete) if item.type == "plain"]

    def format_completion(self, item: shells.CompletionItem) -> str:
        text = item.value
        if not re.fullmatch(r"[\w.-]+", text):
            text = "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"
        return super().format_completion(shells.CompletionItem(json.dumps(text), help=item.help))


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
def completion(shell: str) -> None:
    """Print the script that completes names in a shell.

    Save it, and source the file from your shell's start-up file. Tab then completes commands, games, formats and
    cards, half-remembered ones too. bash must be 4.4 or later, and the one in macOS is older: use zsh there.

    \b
    Example:
      deckcheck completion bash
    """
    completer = shells.get_completion_class(shell)
    assert completer
    root = click.get_current_context().find_root().command
    print_verbatim(completer(root, {}, "deckcheck", "_DECKCHECK_COMPLETE").source())
