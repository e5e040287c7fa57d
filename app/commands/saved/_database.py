"""What the commands that work on saved games share: the database, the search, and the output file."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from app.admin.search import CRITERIA, Search, parse_search
from app.errors import UserError
from app.games.model.refusal import Refusal
from app.settings import load_settings
from app.store.db.engine import cause_of, parse_url, sqlite_path
from app.store.db.schema import open_database


def search_of(*values: str | None) -> Search:
    """The values come in the order of CRITERIA."""
    return parse_search({name: value or "" for name, value in zip(CRITERIA, values, strict=False)})


def existing_database(database_url: str | None) -> tuple[str, Path | None]:
    """Its URL, and its file if it has one. A mistyped name must not make an empty database."""
    url = load_settings({"database_url": database_url}).database_url
    path = sqlite_path(parse_url(url))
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
    """A draft that only its owner can read. It takes the target's name once it is whole and on the disk."""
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
    """A console that lacks a name's script gets its code points."""
    print(text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
