"""Opens a database and brings its schema up to date, one process at a time."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, select, text, update
from sqlalchemy.exc import DBAPIError

from app.errors import UserError
from app.store.tables import installation

from .backup import copy_database
from .compaction import compact
from .engine import cause_of, connect, is_sqlite, parse_url, sqlite_path, writing
from .files import COPY_DAYS, delete_expired_copies, expired_copies, lock_of, name_for_copy

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the migrations inside the package; a checkout has them beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"
_MIGRATION_LOCK = 0x67616D626C65


def open_database(database_url: str) -> Engine:
    """Returns an engine on the current schema. Raises UserError if the database cannot be used."""
    engine = connect(database_url)
    try:
        upgraded = migrate(engine)
    except (DBAPIError, UserError) as error:
        engine.dispose()
        cause = cause_of(error) if isinstance(error, DBAPIError) else error
        raise UserError(f"cannot open the database: {cause}") from None
    if path := sqlite_path(engine.url):
        delete_expired_copies(path, time.time())
        if upgraded:
            # Release 1.0.0 left old rows in the file's free space, where no erasure would reach them.
            with engine.connect() as connection:
                compact(connection)
    return engine


def migrate(engine: Engine, target: str = "head") -> bool:
    """Upgrades the schema, and returns whether there was an older one."""
    with writing(engine) as connection:
        if not is_sqlite(connection):
            connection.execute(text("SET LOCAL lock_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        newest, *older = (each.revision for each in ScriptDirectory.from_config(config).walk_revisions())
        found = MigrationContext.configure(connection).get_current_revision()
        if found == newest:
            _note_release(connection, found)
            return False
        if found is not None and found not in older:
            raise UserError(
                f"the later release {connection.scalar(select(installation.c.release))} has upgraded it to"
                f" revision {found}; this release, {version('gamble-chess')}, knows those up to {newest}."
                " Run that release, or restore a copy from before the upgrade"
            )
        if found and (path := sqlite_path(engine.url)):
            _keep_copy(path, found)
        command.upgrade(config, target)
        if target == "head":
            connection.execute(update(installation).values(release=version("gamble-chess")))
    return found is not None


def _note_release(connection: Connection, revision: str) -> None:
    """Records a release that needs no migration. It makes a fresh copy if an old one is about to expire."""
    path, release = sqlite_path(connection.engine.url), version("gamble-chess")
    if path and connection.scalar(select(installation.c.release)) != release:
        if expired_copies(path, time.time()):
            _keep_copy(path, revision)
        connection.execute(update(installation).values(release=release))


def _keep_copy(path: Path, revision: str) -> None:
    """Copies the file before an upgrade. The caller holds the lock, so nothing can write meanwhile."""
    target = name_for_copy(path, revision)
    draft = path.with_name(f"{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        copy_database(path, draft, lambda _done, _total: None)
        draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()
        raise UserError(
            f"it must be copied to {target} before it is upgraded, which failed: {error}"
        ) from None
    print(
        f"Upgrading the database. A copy from before is in {target} and will be deleted in {COPY_DAYS} days.",
        file=sys.stderr,
        flush=True,
    )


@contextmanager
def sole_server(database_url: str, advice: str = "several servers need PostgreSQL") -> Iterator[None]:
    """Keeps a second server off a SQLite file, because the two could not tell each other of commits.

    One process may hold the lock twice: `serve` takes it first, and then the application does.
    """
    path = sqlite_path(parse_url(database_url))
    if path is None or not path.parent.is_dir():
        yield
        return
    lock = FileLock(lock_of(path), mode=0o600, thread_local=False, is_singleton=True)
    try:
        # The wait is long enough for a server that is being restarted to finish draining.
        lock.acquire(timeout=3)
    except Timeout:
        raise UserError(f"another server is using {path}; {advice}") from None
    except OSError as error:
        raise UserError(f"cannot write beside the database {path}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
