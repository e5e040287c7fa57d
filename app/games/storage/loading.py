"""Decodes games and events. A damaged snapshot fails only the requests for its own game."""

import logging
import re
from collections.abc import Collection, Iterable
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, RowMapping, bindparam, select

from app.games.model.events import Event
from app.games.model.game import Ending, Game, Seat, decode_game
from app.games.model.refusal import Refusal, no_such_game
from app.rules import EDITION, new_game
from app.rules.model.material import COLORS

from . import reading
from .tables import games

logger = logging.getLogger(__name__)

GAME_ID = re.compile(r"[A-Za-z0-9]{1,16}")
_LISTING = select(*(each for each in games.c if each is not games.c.snapshot)).filter_by(id=bindparam("id"))


def load_game(connection: Connection, game_id: str, *, even_damaged: bool = False) -> Game:
    for game in load_games(connection, [game_id]):
        if game.damaged and not even_damaged:
            raise _damaged()
        return game
    raise no_such_game()


def load_games(connection: Connection, ids: Collection[str]) -> list[Game]:
    """Returns the games that exist in the order of `ids`, with stand-ins for damaged ones."""
    snapshots = reading.snapshots_of(connection, [each for each in ids if GAME_ID.fullmatch(each)])
    found = []
    for game_id in filter(snapshots.__contains__, ids):
        try:
            found.append(decode_snapshot(game_id, snapshots[game_id]))
        except Refusal:
            found += map(_stand_in, connection.execute(_LISTING, {"id": game_id}).mappings())
    return found


def decode_snapshot(game_id: str, snapshot: str) -> Game:
    try:
        return decode_game(snapshot)
    except (ValueError, TypeError) as error:
        _log_once(game_id, type(error).__name__)
        raise _damaged() from None


def decode_events(stored: Iterable[str]) -> list[Event]:
    return [event for events in stored for event in msgspec.json.decode(events)]


def _damaged() -> Refusal:
    return Refusal("damaged", "this game's stored state cannot be read; the server's admin can look into it")


@lru_cache(maxsize=1000)
def _log_once(game_id: str, kind: str) -> None:
    """Logs a damaged game without the error's text, which may quote a hand."""
    logger.error("The snapshot of game %s cannot be decoded (%s)", game_id, kind)


def _stand_in(row: RowMapping) -> Game:
    """Builds a damaged game from the columns beside its snapshot. No token opens its seats."""
    white, black = (None if row[key] is None else Seat(row[key], "") for key in ("white_name", "black_name"))
    return Game(
        id=row["id"],
        edition=EDITION,
        seq=row["seq"],
        status=row["status"],
        created_at=row["created_at"],
        updated_at=row["updated_at"],
        started_at=row["created_at"] if white and black else None,
        ended_at=row["ended_at"],
        seats=(white, black),
        creator=0,
        seed="",
        state=new_game()._replace(turn_number=row["turns"]),
        result=Ending(row["reason"], COLORS.get(row["winner"])) if row["reason"] else None,
        damaged=True,
    )
