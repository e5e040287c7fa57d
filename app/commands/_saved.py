"""What the commands that work on saved games share: the database, the search flags, and the output file."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from app.admin.wording import OUTCOMES, REASONS, STATUSES
from app.errors import UserError

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from app.admin.search import Search


def add_database_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database-url", metavar="URL", help="default: GAMBLE_CHESS_DATABASE_URL, or sqlite:///games.db"
    )


def add_search_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "q", nargs="?", metavar="TEXT", help="a part of a player's name, a game's id or its link"
    )
    parser.add_argument("--status", choices=STATUSES)
    parser.add_argument("--result", choices=OUTCOMES, help="who won")
    parser.add_argument("--reason", choices=REASONS, metavar="REASON", help=", ".join(REASONS))
    parser.add_argument("--from", metavar="DAY", help="created on this day (UTC) or later, like 2025-01-31")
    parser.add_argument("--to", metavar="DAY", help="created on this day or earlier")
    parser.add_argument("--sort", metavar="ORDER", help="newest (default), oldest, ended or longest")
    add_database_flag(parser)


def search_of(arguments: argparse.Namespace) -> "Search":
    from app.admin.search import CRITERIA, parse_search

    return parse_search({name: vars(arguments)[name] or "" for name in CRITERIA})


def existing_database(arguments: argparse.Namespace) -> tuple[str, Path | None]:
    """Its URL, and its file if it has one. A mistyped name must not make an empty database."""
    from app.settings import load_settings
    from app.store.db.engine import parse_url, sqlite_path

    url = load_settings(vars(arguments)).database_url
    path = sqlite_path(parse_url(url))
    if path and not path.is_file():
        raise UserError(f"there is no database at {path.absolute()}; name it with --database-url")
    return url, path


@contextmanager
def saved_games(arguments: argparse.Namespace) -> Iterator["Engine"]:
    from sqlalchemy.exc import DBAPIError

    from app.games.model.refusal import Refusal
    from app.store.db.engine import cause_of
    from app.store.db.schema import open_database

    engine = open_database(existing_database(arguments)[0])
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
