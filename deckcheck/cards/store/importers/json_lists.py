"""A list in JSON, checked against the shape of its entries."""

from __future__ import annotations

import json
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from deckcheck.findings import DeckcheckError

Entries = TypeVar("Entries")


def entries_of(text: str, shape: TypeAdapter[Entries], title: str) -> Entries:
    try:
        return shape.validate_python(json.loads(text))
    except json.JSONDecodeError as error:
        raise DeckcheckError(f"not {title}: broken JSON ({error.msg})", line=error.lineno) from None
    except ValidationError as failure:
        fault = failure.errors()[0]
        place = " ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in fault["loc"])
        raise DeckcheckError(f"not {title}: {place or 'the file'}: {fault['msg']}") from None
    except (RecursionError, ValueError):
        raise DeckcheckError(f"not {title}: its JSON is nested too deeply or too large") from None
