import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ALL_LISTS, INVENTED_LISTS, LISTS, NAME_LISTS, SHARED, run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 150)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "full_home" in item.fixturenames:
            item.add_marker("shared")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: a skipped test is a failure", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts in an empty folder, with an empty data folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "*")
    for name in ("COLUMNS", "NO_COLOR", "DECKCHECK_LANG"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def woodland(home):
    """A fifth game, as data."""
    return Path(shutil.copytree(Path(__file__).parent / "fixtures/woodland", home / "catalogs/woodland"))


@pytest.fixture(scope="session")
def full_home(tmp_path_factory):
    if not all(path.exists() for path in ALL_LISTS):
        pytest.skip(f"the community lists are not in {SHARED}")
    folder = tmp_path_factory.mktemp("full")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_HOME", str(folder))
        # The names come first, since the order must not matter.
        for game, path in (*NAME_LISTS, *LISTS.items()):
            assert run("catalog", "import", game, path).exit_code == 0
    return folder


@pytest.fixture
def full(full_home, home, monkeypatch):
    """The complete catalogs."""
    monkeypatch.setenv("DECKCHECK_HOME", str(full_home))


@pytest.fixture
def short_lists(monkeypatch):
    """A list may be installed however few cards it has."""
    monkeypatch.setattr("deckcheck.cards.store.install._require_whole", lambda *_: None)


@pytest.fixture
def invented(home, short_lists):
    """Complete catalogs of a few invented cards."""
    for game, path in INVENTED_LISTS.values():
        assert run("catalog", "import", game, path).exit_code == 0


@pytest.fixture
def terminal(monkeypatch):
    """Commands believe that they may ask questions."""
    monkeypatch.setattr("deckcheck.cli.console.is_interactive", lambda: True)
