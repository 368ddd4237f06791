"""`deckcheck convert`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from deckcheck.building.convert import WRITABLE_TYPES, converted_for, type_to_write
from deckcheck.cli import console, options
from deckcheck.cli.output import print_json, print_lines, print_warnings
from deckcheck.cli.wildcards import DECK
from deckcheck.decklists.document import Document
from deckcheck.decklists.samples import load_file_or_sample
from deckcheck.errors import DeckcheckError
from deckcheck.files.saving import save
from deckcheck.phrases import plural

_TYPE_NAMES = {"txt": "text", **{name: name for name in WRITABLE_TYPES}}


@click.command()
@click.argument("path", metavar="IN", type=DECK)
@click.argument("out", type=options.FILE)
@click.option("--to", type=click.Choice(sorted(_TYPE_NAMES), case_sensitive=False), help="Default: by OUT's extension.")
@options.game_option
@options.overwrite_option
@options.encoding_option
@options.json_option
def convert(path: str, out: str, to: str | None, game: str | None, force: bool, as_json: bool) -> None:
    """Write a deck as another type of file.

    The hash stays the same. If the new type cannot hold a card, nothing is written; of anything else that is left
    behind, such as a title, a heading or a sideboard, you get a warning. OUT may be - for standard output.
    `--to code` gives a share code, which any command takes as a deck.

    \b
    Examples:
      deckcheck convert starter-s01 s01.dek
      deckcheck convert starter-s01 - --to code
    """
    file_type = _TYPE_NAMES[to] if to else type_to_write(out)
    if out == "-" and as_json:
        raise DeckcheckError("standard output cannot hold both the deck and --json")
    document, warnings = converted_for(load_file_or_sample(path, game), out, file_type)
    if out == "-":
        _print_file(document)
    else:
        save(Path(out), document.source.data, overwrite=force)
    print_warnings(*warnings)
    if as_json:
        print_json(
            {"path": out, "type": file_type, "total": document.total, "hash": document.hash, "warnings": warnings}
        )
    elif out != "-":
        identity = f"hash {document.hash}" if document.hash else "some of them unknown"
        print_lines(f"Wrote {out}: {plural(document.total, 'card')}, {identity}")


def _print_file(document: Document) -> None:
    """Print the file's very bytes, unless that is to a terminal, which could take them for commands."""
    if console.is_terminal(sys.stdout):
        print_lines(*document.source.text.expandtabs().splitlines())
    else:
        sys.stdout.buffer.write(document.source.data)
        sys.stdout.buffer.flush()
