"""One module for each type of deck file. A new type is a module and a line in `_ALL`."""

import os

from deckcheck.decklists.filetypes import ciphervit, json_decks, lackey, share_code, table, text, toml
from deckcheck.decklists.filetypes.base import FileType

# Its reader is given one sheet, as CSV.
WORKBOOK = FileType("workbook", (".xlsx", ".ods"), table.TableReader, None, lambda _: False, may_hold_several=True)
# The first that recognises a content gets it, so a new type goes above "text".
_ALL = (
    WORKBOOK,
    FileType("toml", (".toml",), toml.TomlReader, toml.write, toml.recognises),
    FileType("dek", (".dek",), lackey.LackeyReader, lackey.write, lackey.recognises),
    FileType(
        "fe0d", (".fe0d",), ciphervit.CipherVitReader, ciphervit.write, ciphervit.recognises, may_hold_several=True
    ),
    FileType("decksteria", (".json",), json_decks.JsonReader, json_decks.write_decksteria, json_decks.recognises),
    FileType("dragncards", (), json_decks.JsonReader, json_decks.write_dragncards, json_decks.recognises),
    FileType("mtdk", (".mtdk",), json_decks.JsonReader, None, json_decks.recognises),
    FileType("code", (), share_code.ShareCodeReader, share_code.write, share_code.recognises),
    FileType("csv", (".csv",), table.TableReader, table.write_csv, table.recognises, may_hold_several=True),
    FileType("tsv", (".tsv", ".tab"), table.TableReader, table.write_tsv, table.recognises, may_hold_several=True),
    FileType("text", (".txt", ".text"), text.TextReader, text.write, lambda _: True, may_hold_several=True),
    FileType("lackey-text", (), text.TextReader, lackey.write_text, lambda _: False),
)
FILE_TYPES = {file_type.name: file_type for file_type in _ALL}


def type_by_extension(path: str) -> FileType | None:
    extension = os.path.splitext(path)[1].lower()
    return next((file_type for file_type in _ALL if extension in file_type.extensions), None)


def type_for_new_file(path: str) -> str:
    named = type_by_extension(path)
    return named.name if named else "toml"


def type_of(path: str, content: str) -> FileType:
    """The type by extension. Editors add .txt to anything, so such a file goes by its content, as one without does."""
    named = type_by_extension(path)
    if named and named.name != "text":
        return named
    return next(file_type for file_type in _ALL if file_type.recognises(content))
