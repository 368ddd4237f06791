"""Fetching a file, within limits of size and time."""

from __future__ import annotations

import ssl
from collections.abc import Callable
from concurrent.futures import Future
from http.client import HTTPException, HTTPMessage
from threading import Thread
from typing import IO
from urllib import request
from urllib.error import HTTPError, URLError

import truststore

from deckcheck.errors import DeckcheckError
from deckcheck.files.inputs import MAX_LIST_MEGABYTES, MEGABYTE

# Told the bytes received so far, and the number announced, which is 0 if the server gave none.
Progress = Callable[[int, int], None]


def download(url: str, timeout: float, progress: Progress) -> bytes:
    """The bytes at the address. `timeout` is for the whole download.

    A socket's own timeout starts again with every byte, so the work is done on a thread that can be left behind.
    """
    _require_http(url)
    result: Future[bytes] = Future()

    def report(received: int, announced: int) -> None:
        if result.cancelled():
            raise TimeoutError
        progress(received, announced)

    def work() -> None:
        try:
            data = _fetch(url, timeout, report)
        except Exception as error:
            if result.set_running_or_notify_cancel():
                result.set_exception(error)
        else:
            if result.set_running_or_notify_cancel():
                result.set_result(data)

    Thread(target=work, daemon=True).start()
    try:
        return result.result(timeout)
    except (OSError, HTTPException, ValueError) as error:
        raise DeckcheckError(_in_words(error, timeout)) from None
    finally:
        result.cancel()


def _require_http(url: str) -> None:
    if not url.lower().startswith(("http://", "https://")):
        raise DeckcheckError("only http and https addresses can be downloaded")


class _Redirects(request.HTTPRedirectHandler):
    """Follows a redirect without reading its body, which may never end."""

    def redirect_request(
        self, req: request.Request, fp: IO[bytes], code: int, msg: str, headers: HTTPMessage, newurl: str
    ) -> request.Request | None:
        fp.close()
        _require_http(newurl)
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _fetch(url: str, timeout: float, progress: Progress) -> bytes:
    # The system's own certificates, since python.org's build for macOS has none; and any that SSL_CERT_FILE names.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trust.set_default_verify_paths()
    data = bytearray()
    with request.build_opener(_Redirects, request.HTTPSHandler(context=trust)).open(url, timeout=timeout) as reply:
        announced = int(reply.headers.get("Content-Length") or 0)
        _require_within_limit(announced)
        while block := reply.read1(1 << 16):
            data += block
            _require_within_limit(len(data))
            progress(len(data), announced)
    if len(data) < announced:
        raise DeckcheckError(f"the reply was cut off after {len(data):,} of {announced:,} bytes")
    return bytes(data)


def _require_within_limit(size: int) -> None:
    if size > MAX_LIST_MEGABYTES * MEGABYTE:
        raise DeckcheckError(f"it is over the limit of {MAX_LIST_MEGABYTES} MB")


def _in_words(error: Exception, timeout: float) -> str:
    if isinstance(error, HTTPError):
        return f"the server answered {error.code} {error.reason.splitlines()[0] if error.reason else ''}".strip()
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        return f"it timed out after {timeout:g} seconds"
    if isinstance(cause, ssl.SSLCertVerificationError):
        return "this computer does not trust the server's certificate; check its clock, and any proxy"
    return str(cause)
