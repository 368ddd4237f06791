"""Where the shipped data and the user's data lie."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(name: str) -> Path:
    """The folder `catalogs` or `decks`: inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def data_folder() -> Path:
    if home := os.environ.get("DECKCHECK_HOME"):
        return Path(os.path.expanduser(home))

    return user_data_path("deckcheck", appauthor=False)
