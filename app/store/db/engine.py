"""Connects to SQLite or PostgreSQL in such a way that a commit is durable and a failure is quick."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from app.errors import UserError

from .backup_folder import BackupFolder
from .disk import explain
from .files import create_privately, make_private

LOCK_WAIT_MS = 2000
# A checkpoint waits this long for readers to finish, and games wait with it.
_READER_WAIT_MS = 20
_WRITE_LOCK = 0x67616D62

# With these timeouts, a database that has silently vanished is noticed within seconds.
POSTGRES_TIMEOUTS: dict[str, Any] = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
    "tcp_user_timeout": 8000,
}


def parse_url(database_url: str) -> URL:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        url = None
    if url and url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
        # The environment or the role could otherwise choose an encoding that lacks a name's letters.
        return url.set(drivername="postgresql+psycopg").update_query_dict({"client_encoding": "utf8"})
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise UserError("the database URL must look like sqlite:///games.db or postgresql://user@host/name")


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def connect(database_url: str) -> Engine:
    url = parse_url(database_url)
    # Parameters hold seeds and hands, which must stay out of error messages and so out of logs.
    shared: dict[str, Any] = {
        "hide_parameters": True,
        "pool_size": 6,
        "pool_timeout": 5,
        "pool_use_lifo": True,
    }
    if path := sqlite_path(url):
        if not path.parent.is_dir():
            raise UserError(f"the folder for the database, {path.parent}, does not exist")
        create_privately(path)
        engine = create_engine(url, connect_args={"timeout": LOCK_WAIT_MS / 1000}, **shared)
        event.listen(engine, "connect", _set_up_sqlite)
        # This runs only once the file has proved to be a database, so a mistyped name changes no other file.
        event.listen(engine, "connect", lambda *_: keep_private(path), once=True)
        event.listen(
            engine, "handle_error", lambda context: _name_full_disk(path, context.original_exception)
        )
    else:
        timeouts = {name: value for name, value in POSTGRES_TIMEOUTS.items() if name not in url.query}
        # Under this isolation level, a compare-and-swap that lost finds no row instead of failing.
        engine = create_engine(url, connect_args=timeouts, isolation_level="READ COMMITTED", **shared)
        event.listen(engine, "connect", _set_up_postgres)
    return engine


def keep_private(database: Path) -> None:
    make_private(database, (backup.path for backup in BackupFolder(database).backups()))


def _name_full_disk(path: Path, error: BaseException) -> None:
    if isinstance(error, sqlite3.OperationalError):
        error.args = (explain(error, path, path.resolve().parent),)


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver would begin transactions late, and none for DDL, so `transaction` begins them instead.
    connection.isolation_level = None
    # fullfsync matters on macOS, where a plain fsync leaves the data in the drive's cache.
    durable = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON")
    # Without secure_delete, an erased name would stay in the file's free space.
    for pragma in (*durable, "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # Only the server's writer makes checkpoints: see `empty_log`. Closing a connection makes one too, but
    # only if no other connection is open.
    connection.execute("PRAGMA wal_autocheckpoint = 0")


def _set_up_postgres(connection: Any, _: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise UserError(
            f"its encoding is {encoding}, but names need UTF8,"
            " so use one made by `createdb --encoding=UTF8 --locale=C --template=template0`"
        )
    connection.execute(f"SET lock_timeout = {LOCK_WAIT_MS}")
    # PostgreSQL may be configured to confirm commits that are not on disk yet. Stricter modes are kept.
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.commit()


def is_sqlite(connection: Connection | Engine) -> bool:
    return connection.dialect.name == "sqlite"


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection, transaction(connection):
        yield connection


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """Begins a transaction. On SQLite it takes the write lock at once, as a later upgrade cannot wait."""
    with connection.begin():
        if is_sqlite(connection):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield


def empty_log(connection: Connection) -> bool:
    """Moves SQLite's write-ahead log into the main file, and cuts the log to nothing.

    Returns False if a reader or a command's write was in the way.

    Most versions of SQLite can corrupt the file if one connection restarts the log while another makes a
    checkpoint ("The WAL-Reset Bug" in sqlite.org/wal.html). A log restarts only when all of it has been
    copied. So just one connection may make checkpoints, and each must follow a commit of its own.
    """
    run = connection.exec_driver_sql
    run(f"PRAGMA busy_timeout = {_READER_WAIT_MS}")
    try:
        # This statement is the required commit. It writes a page, although the number does not change.
        run(f"PRAGMA user_version = {run('PRAGMA user_version').scalar()}")
        return not run("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    except OperationalError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        return False
    finally:
        run(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
        connection.rollback()


def take_lock(connection: Connection) -> None:
    """Makes other callers wait until this transaction ends, as all writers do on SQLite anyway."""
    if not is_sqlite(connection):
        connection.execute(select(func.pg_advisory_xact_lock(_WRITE_LOCK)))


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Returns an INSERT that offers `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return sqlite.insert(table) if is_sqlite(connection) else postgresql.insert(table)


def cause_of(error: DBAPIError) -> str:
    """Returns the first line of the driver's message, because later lines can quote a whole row."""
    return str(error.orig).partition("\n")[0]
