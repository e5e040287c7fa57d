"""Lets only one server use a SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from app.errors import UserError

from .engine import parse_url, sqlite_path
from .files import lock_of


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
