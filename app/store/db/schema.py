"""Opening a database: bringing its schema up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import Engine, text
from sqlalchemy.exc import DBAPIError

from app.errors import UserError

from .engine import cause_of, connect, is_sqlite, parse_url, sqlite_path, writing

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the migrations inside the package; a checkout has them beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"
_MIGRATION_LOCK = 0x67616D626C65


def open_database(database_url: str) -> Engine:
    """An engine on the current schema. Raises UserError if the database cannot be used."""
    engine = connect(database_url)
    try:
        migrate(engine)
    except (DBAPIError, CommandError) as error:
        engine.dispose()
        cause = cause_of(error) if isinstance(error, DBAPIError) else f"a later release wrote it ({error})"
        raise UserError(f"cannot open the database: {cause}") from None
    return engine


def migrate(engine: Engine) -> None:
    with writing(engine) as connection:
        if not is_sqlite(connection):
            connection.execute(text("SET LOCAL lock_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")


@contextmanager
def sole_server(database_url: str, advice: str = "several servers need PostgreSQL") -> Iterator[None]:
    """Keeps a second server off a SQLite file: it could not tell the first one's players of its commits."""
    path = sqlite_path(parse_url(database_url))
    if path is None or not path.parent.is_dir():
        yield
        return
    lock = FileLock(f"{path.resolve()}.lock", mode=0o600, thread_local=False)
    try:
        # Long enough for a server that is being restarted to finish draining.
        lock.acquire(timeout=3)
    except Timeout:
        raise UserError(f"another server is using {path}; {advice}") from None
    except OSError as error:
        raise UserError(f"cannot write beside the database {path}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
