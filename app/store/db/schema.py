"""Opening a database: bringing its schema up to date, one process at a time."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import count
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Engine, select, text, update
from sqlalchemy.exc import DBAPIError

from app.errors import UserError

from .backup import copy_database
from .engine import cause_of, connect, is_sqlite, parse_url, sqlite_path, writing
from .tables import installation

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the migrations inside the package; a checkout has them beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"
_MIGRATION_LOCK = 0x67616D626C65


def open_database(database_url: str) -> Engine:
    """An engine on the current schema. Raises UserError if the database cannot be used."""
    engine = connect(database_url)
    try:
        migrate(engine)
    except (DBAPIError, UserError) as error:
        engine.dispose()
        cause = cause_of(error) if isinstance(error, DBAPIError) else error
        raise UserError(f"cannot open the database: {cause}") from None
    return engine


def migrate(engine: Engine, target: str = "head") -> None:
    with writing(engine) as connection:
        if not is_sqlite(connection):
            connection.execute(text("SET LOCAL lock_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        newest, *older = (each.revision for each in ScriptDirectory.from_config(config).walk_revisions())
        found = MigrationContext.configure(connection).get_current_revision()
        if found == newest:
            return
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


def _keep_copy(path: Path, revision: str) -> None:
    """Nothing can write meanwhile, as the caller holds the lock. An earlier copy is never replaced."""
    names = (f"{path.name}.revision-{revision}{f'-{number}' if number > 1 else ''}" for number in count(1))
    target = next(copy for name in names if not (copy := path.with_name(name)).exists())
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
    print(f"Upgrading the database. A copy from before is in {target}", file=sys.stderr, flush=True)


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
