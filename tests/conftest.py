"""Provides real servers and real databases for all tests."""

import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Otherwise every process that a test starts would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest.register_assert_rewrite("tests.support")

from app.computer.compiled.cache import has_numba, is_compiled  # noqa: E402
from app.computer.compiled.loading import load_engine  # noqa: E402
from tests.support.postgres import Postgres  # noqa: E402
from tests.support.servers import Server  # noqa: E402

# The mark lets scripts/test leave out what needs a PostgreSQL that it could not get.
BOTH_DATABASES = ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)]


def pytest_addoption(parser):
    parser.addoption("--lag", type=int, default=0, metavar="MS", help="delay a page's traffic, each way")


def pytest_configure(config):
    """Where the mark `complete` is left out, property tests try a fifth of their examples."""
    examples = 20 if "not complete" in config.option.markexpr else 100
    seeded = {"derandomize": True, "database": None, "deadline": None}
    settings.register_profile(
        "seeded", max_examples=examples, suppress_health_check=list(HealthCheck), **seeded
    )
    settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what needs a browser or PostgreSQL as `complete`, except the first case of a `quick` test."""
    seen = set()
    for item in items:
        for fixture, mark in (("postgres", "postgres"), ("open_page", "browser"), ("browser", "browser")):
            if fixture in item.fixturenames:
                item.add_marker(mark)
        if item.get_closest_marker("browser") or item.get_closest_marker("postgres"):
            if item.function in seen or not item.get_closest_marker("quick"):
                item.add_marker("complete")
            seen.add(item.function)


def pytest_collection_finish():
    """Spares the garbage collector the modules and tests that have been loaded."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def seed_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("seeds") / "name"
    os.environ["STAGED_SEED_FILE"] = str(file)
    return file


@pytest.fixture(scope="session", autouse=True)
def compiled_engine():
    """Compiles the engine once, or each server would begin to compile it."""
    if has_numba() and not is_compiled():
        load_engine()


@pytest.fixture(autouse=True)
def same_dice_in_every_run(seed_file, request):
    """Writes the test's name to the file from which staged servers derive their seeds."""
    seed_file.write_text(request.node.nodeid)


def stop_and_check(*servers):
    for each in servers:
        each.stop()
    for each in servers:
        assert "Traceback" not in each.log, each.log


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres(fsync=False)
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Runs one server on SQLite, which all tests share."""
    running = Server(tmp_path_factory.mktemp("server"))
    yield running
    stop_and_check(running)


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    running = Server(tmp_path_factory.mktemp("server"), database_url=postgres.new_database())
    yield running
    stop_and_check(running)


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """Starts two servers at the same moment on an empty database, so that both try to migrate it.

    A shared server will not do as one of them, because other tests have moved its time ahead.
    """
    folder, url = tmp_path_factory.mktemp("pair"), postgres.new_database()
    servers = [Server(folder, database_url=url, wait=False) for _ in range(2)]
    for server in servers:
        server.wait_until_ready()
    yield servers
    stop_and_check(*servers)


@pytest.fixture(params=BOTH_DATABASES)
def each_server(request):
    """Runs the test on a shared server of each database."""
    return request.getfixturevalue("server" if request.param == "sqlite" else "postgres_server")


@pytest.fixture(params=BOTH_DATABASES)
def database_url(request, tmp_path):
    """Runs the test on an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def start_server(tmp_path):
    """Starts servers of the test's own, with the arguments of Server."""
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path, *flags, **options))
        return started[-1]

    yield start
    stop_and_check(*started)
