"""Fetching a file, within limits of size and time."""

from __future__ import annotations

import time
from collections.abc import Callable

from deckcheck.files.text import MEGABYTE
from deckcheck.findings import DeckcheckError

MAX_DOWNLOAD_MEGABYTES = 50
# Told the bytes received so far, and the number announced, which is 0 if the server gave none.
Progress = Callable[[int, int], None]


def download(url: str, timeout: float, progress: Progress) -> bytes:
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    if not url.startswith(("http://", "https://")):
        raise DeckcheckError("only http and https addresses can be downloaded")
    too_large = DeckcheckError(f"it is over the limit of {MAX_DOWNLOAD_MEGABYTES} MB")
    deadline = time.monotonic() + timeout
    data = bytearray()
    try:
        with urlopen(url, timeout=timeout) as reply:
            announced = int(reply.headers.get("Content-Length") or 0)
            if announced > MAX_DOWNLOAD_MEGABYTES * MEGABYTE:
                raise too_large
            while block := reply.read1(1 << 16):
                data += block
                progress(len(data), announced)
                if len(data) > MAX_DOWNLOAD_MEGABYTES * MEGABYTE:
                    raise too_large
                if time.monotonic() > deadline:
                    raise TimeoutError("timed out")
    except HTTPError as error:
        raise DeckcheckError(f"the server answered {error.code} {error.reason}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise DeckcheckError(str(error.reason if isinstance(error, URLError) else error)) from None
    if len(data) < announced:
        raise DeckcheckError(f"the reply was cut off after {len(data):,} of {announced:,} bytes")
    return bytes(data)
