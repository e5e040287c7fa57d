import pytest

from app.store.db.schema import open_database
from benchmarks.saved_games import add_saved_games
from tests.conftest import BOTH_DATABASES, stop_and_check
from tests.support.admins import ADMIN_ON, AdminClient
from tests.support.players import Player
from tests.support.servers import Server


@pytest.fixture(scope="session", params=BOTH_DATABASES)
def admin(request, tmp_path_factory):
    """Logs in to a shared server for each database. It has 1,200 games from the last 40 days."""
    folder = tmp_path_factory.mktemp("admin")
    url = f"sqlite:///{folder}/games.db"
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").new_database()
    engine = open_database(url)
    add_saved_games(engine, 1200, days=40, whole_share=0.05)
    engine.dispose()
    server = Server(folder, database_url=url, env=ADMIN_ON)
    yield AdminClient(server)
    stop_and_check(server)


@pytest.fixture
def fox(admin):
    return Player.create(admin.server, "Fox")


@pytest.fixture
def owl(admin):
    return Player.create(admin.server, "Owl")
