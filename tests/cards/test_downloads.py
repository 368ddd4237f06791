"""`catalog update`, against a server on this machine."""

import hashlib
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from support import ROOT, card, checked, refusal, run, run_json, write

LIST = b"P:Test\nN:Old Owl\nT:0\nM:0:0:0\n\n# a comment\nN:Young Owl\nM:0:1:2\nV:1:0\nF:FREE | GANG_TOP\nT:1\nS:Hoot.\n"
GAME = """name = "Owls"
default_format = "any"
formats.any.rules.size = {{ kind = "count", min = 1 }}
fields = {{ moons = {{ type = "number" }}, icon = {{ type = "text", many = true }} }}
upstream = {{ importer = "blue-moon-ai", url = "{url}", sha256 = "{sha256}", cards = 2, credit = "the tests" }}
"""


class Upstream(BaseHTTPRequestHandler):
    release = threading.Event()

    def do_GET(self):
        with suppress(OSError):
            getattr(self, self.path[1:].replace("-", "_"), self.reply)()

    def reply(self):
        length = 60_000_000 if self.path == "/huge" else len(LIST)
        self.start(404 if self.path == "/missing" else 200, ("Content-Length", length))
        self.wfile.write({"/cut": LIST[:20], "/other": LIST.replace(b"Old", b"Odd")}.get(self.path, LIST))

    def slow(self):
        self.release.wait(10)

    def drip(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nServer: ")
        while not self.release.wait(0.05):
            self.wfile.write(b"z")

    def endless(self, status=200, *headers):
        self.start(status, *headers)
        while not self.release.is_set():
            self.wfile.write(bytes(1 << 16))

    def endless_redirect(self):
        self.endless(302, ("Location", "/list"))

    def loop(self):
        self.start(302, ("Location", "/loop"))

    def to_ftp(self):
        self.start(302, ("Location", f"ftp://127.0.0.1:{self.server.server_port}/list"))

    def start(self, status, *headers):
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(certificate=None):
    Upstream.release.clear()
    with ThreadingHTTPServer(("127.0.0.1", 0), Upstream) as httpd:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            httpd.socket = context.wrap_socket(httpd.socket, server_side=True)
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http{'s' if certificate else ''}://127.0.0.1:{httpd.server_port}"
        finally:
            Upstream.release.set()
            httpd.shutdown()


@pytest.fixture
def server(home):
    """A game whose list is on a server of our own."""
    with serving() as url:
        write(home / "catalogs/owls/game.toml", GAME.format(url=f"{url}/list", sha256=hashlib.sha256(LIST).hexdigest()))
        yield url


def owls():
    return next((c["state"], c["cards"]) for c in run_json("catalog", "list")["catalogs"] if c["game"] == "owls")


def test_update_installs_the_list(server):
    assert owls() == ("partial", 0)
    assert run_json("catalog", "update", "owls") == {
        "installed": [{"game": "owls", "cards": 2, "pinned": True, "lists": ["cards"]}]
    }
    assert owls() == ("complete", 2)
    assert card("owls", "Young Owl").values("icon") == ("free", "gang top")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("other", "its sha256 is"),
        ("cut", "cut off after 20"),
        ("missing", "404"),
        ("slow", "timed out"),
        ("drip", "timed out"),
        ("huge", "50 MB"),
        ("endless", "50 MB"),
        ("loop", "302"),
        ("to-ftp", "only http and https"),
    ],
)
def test_a_failed_update_leaves_the_old_catalog(server, home, path, cause):
    run("catalog", "update", "owls")
    before = (home / "catalogs/owls/installed.jsonl").read_bytes()
    said = refusal(
        "catalog", "update", "owls", "--url", f"{server}/{path}", "--timeout", 0.3 if "timed" in cause else 20
    )
    assert cause in said
    assert "`deckcheck catalog import owls FILE`" in said
    assert (home / "catalogs/owls/installed.jsonl").read_bytes() == before


def test_a_terminal_offers_the_update(server, terminal):
    result = run("check", write("a.txt", "Game: owls\n2 Young Owl"), stdin="y\n")
    assert (result.exit_code, owls()) == (0, ("complete", 2))


def test_the_body_of_a_redirect_is_not_read(server):
    assert run("catalog", "update", "owls", "--url", f"{server}/endless-redirect", "--timeout", 5).exit_code == 0
    assert owls() == ("complete", 2)


def test_a_certificate_must_be_one_that_the_system_trusts(server, monkeypatch):
    authority = trustme.CA()
    with serving(authority.issue_cert("127.0.0.1")) as url:
        update = ["catalog", "update", "owls", "--url", f"{url}/list"]
        assert "this computer does not trust the server's certificate" in refusal(*update)
        monkeypatch.setenv("SSL_CERT_FILE", str(write("authority.pem", authority.cert_pem.bytes())))
        assert (run(*update).exit_code, owls()) == (0, ("complete", 2))


def test_an_installed_catalog_of_version_1_opens(server, home):
    write(home / "catalogs/owls/installed.jsonl", (ROOT / "tests/fixtures/installed-v1.jsonl").read_bytes())
    assert checked("2 Young Owl").hash == hashlib.sha256(b"owls\n2 HOAX 01\n").hexdigest()[:20]


def test_a_data_folder_that_cannot_be_written(server, home):
    (home / "catalogs/owls/installed.jsonl").mkdir()
    assert "set DECKCHECK_HOME" in refusal("catalog", "update", "owls")
