"""Gives the commands on saved games their database, their search and their output file."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from app.admin.search import Criteria, Search
from app.environment import DEFAULT_DATABASE_URL, PREFIX
from app.errors import UserError
from app.games.live.timekeeper import system_time
from app.games.model.refusal import Refusal
from app.store.db.engine import cause_of, parse_url, sqlite_path
from app.store.db.schema import open_database

_CRITERIA = ("q", "status", "result", "reason", "from", "to", "sort")


def search_of(*flags: str | None) -> Search:
    """Takes the values of the flags in the order of `_CRITERIA`."""
    given = {name: value for name, value in zip(_CRITERIA, flags, strict=True) if value}
    try:
        return Criteria.model_validate(given).search_at(system_time())
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"{problem['loc'][0]}: {problem['msg'].removeprefix('Value error, ')}") from None


def named_database(database_url: str | None) -> tuple[str, Path | None]:
    """Returns the database's URL and its file, if any. The server's other settings play no part."""
    url = database_url or os.environ.get(f"{PREFIX}DATABASE_URL") or DEFAULT_DATABASE_URL
    return url, sqlite_path(parse_url(url))


def existing_database(database_url: str | None) -> tuple[str, Path | None]:
    """Works like `named_database`, but a mistyped name must not make an empty database."""
    url, path = named_database(database_url)
    if path and not path.is_file():
        raise UserError(f"there is no database at {path.absolute()}; name it with --database-url")
    return url, path


@contextmanager
def saved_games(database_url: str | None) -> Iterator[Engine]:
    engine = open_database(existing_database(database_url)[0])
    try:
        yield engine
    except Refusal as refusal:
        raise UserError(str(refusal)) from None
    except DBAPIError as error:
        raise UserError(f"the database failed: {cause_of(error)}") from None
    finally:
        engine.dispose()


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yields a draft that only its owner can read. It is renamed to `target` once it is safely written."""
    try:
        if target.exists():
            raise UserError(f"{target} exists already; choose another name")
        descriptor, name = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
        os.close(descriptor)
        draft = Path(name)
        try:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.rename(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"cannot write {target}: {error.strerror}") from None


def say(text: str) -> None:
    """Prints text, with escapes for the letters that the console's encoding lacks."""
    print(text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
