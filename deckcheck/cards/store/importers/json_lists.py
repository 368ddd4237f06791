"""A list in JSON, checked against the shape of its entries."""

from __future__ import annotations

import json
from typing import TypeVar

from deckcheck.errors import DeckcheckError
from deckcheck.files.validation import validated_json

Entries = TypeVar("Entries")


def entries_of(text: str, shape: type[Entries], title: str) -> Entries:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise DeckcheckError(f"not {title}: broken JSON ({error.msg})", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise DeckcheckError(f"not {title}: its JSON is nested too deeply or too large") from None
    return validated_json(data, shape, lambda fault, _: DeckcheckError(f"not {title}: {fault}"))
