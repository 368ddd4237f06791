import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ALL_LISTS, INVENTED_LISTS, LISTS, NAME_LISTS, SHARED, run

from deckcheck.cards.store.loading import Store
from deckcheck.cli.views.cards import usable_formats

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


@pytest.fixture(scope="session", autouse=True)
def shared_catalogs(tmp_path_factory):
    """Load a built-in game once, and its catalog once as it is shipped and once complete: both are read-only."""
    load_game, load_catalog, loaded = Store._load_game, Store._load_catalog, {}

    def once(key, load):
        if key not in loaded:
            loaded[key] = load()
        return loaded[key]

    def shared_game(store, game_id):
        if game_id not in store._built_in:
            return load_game(store, game_id)
        return once(game_id, lambda: load_game(store, game_id))

    def shared_catalog(store, game):
        is_complete = store.home == tmp_path_factory.getbasetemp() / "full"
        is_as_shipped = game.built_in and not (store.home / "catalogs" / game.id).exists()
        if is_complete or is_as_shipped:
            return once((game.id, is_complete), lambda: load_catalog(store, game))
        return load_catalog(store, game)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Store, "_load_game", shared_game)
        patch.setattr(Store, "_load_catalog", shared_catalog)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts in an empty folder, with an empty data folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "*")
    usable_formats.cache_clear()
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
    folder = tmp_path_factory.mktemp("filling")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCHECK_HOME", str(folder))
        # The names come first, since the order must not matter.
        for game, path in (*NAME_LISTS, *LISTS.items()):
            assert run("catalog", "import", game, path).exit_code == 0
    return folder.rename(tmp_path_factory.getbasetemp() / "full")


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
