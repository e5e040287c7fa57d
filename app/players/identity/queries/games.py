"""The index of each player's games."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, select, tuple_, update

from app.games.storage.tables import games
from app.players.identity.tables import player_games

_columns = player_games.c


class Listed(NamedTuple):
    game_id: str
    color: int
    ended_at: int | None
    hidden: bool
    opponent_id: str | None


_LISTED = select(*(_columns[name] for name in Listed._fields))
_OF_PLAYER = _LISTED.filter_by(player_id=bindparam("player_id")).limit(bindparam("limit"))
_UNFINISHED = _OF_PLAYER.where(_columns.ended_at.is_(None))
_OFFERED = _OF_PLAYER.where(_columns.offered_at > bindparam("since"), ~_columns.hidden).order_by(
    _columns.offered_at.desc()
)
_FINISHED = _OF_PLAYER.where(_columns.ended_at.is_not(None)).order_by(
    _columns.ended_at.desc(), _columns.game_id.desc()
)
_FINISHED_BY_HIDDEN = {each: _FINISHED.filter_by(hidden=each) for each in (False, True)}
_NO_LIMIT = 2**31 - 1


def _rows(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    player_id: str,
    limit: int | None = None,
    opponent_id: str = "",
    **values: int,
) -> list[Listed]:
    if opponent_id:
        query = query.filter_by(opponent_id=opponent_id)
    given = {"player_id": player_id, "limit": _NO_LIMIT if limit is None else limit, **values}
    return [Listed(*row) for row in connection.execute(query, given)]


def every(connection: Connection, player_id: str, limit: int | None = None) -> list[Listed]:
    return _rows(connection, _OF_PLAYER, player_id, limit)


def unfinished(
    connection: Connection, player_id: str, limit: int | None = None, *, opponent_id: str = ""
) -> list[Listed]:
    return _rows(connection, _UNFINISHED, player_id, limit, opponent_id)


def waiting(connection: Connection, player_id: str) -> list[str]:
    """The ids of the player's games that have not begun."""
    own = select(_columns.game_id).filter_by(player_id=player_id, ended_at=None)
    return list(
        connection.scalars(select(games.c.id).where(games.c.id.in_(own), games.c.status == "waiting"))
    )


def offered(connection: Connection, player_id: str, since: int, limit: int) -> list[Listed]:
    """Those in which the opponent has offered a rematch."""
    return _rows(connection, _OFFERED, player_id, limit, since=since)


def with_rematch_offer(connection: Connection, player_id: str) -> list[Listed]:
    """Those in which either side has offered a rematch."""
    offers = select(_columns.game_id).where(
        _columns.offered_at.is_not(None),
        (_columns.player_id == player_id) | (_columns.opponent_id == player_id),
    )
    return _rows(connection, _OF_PLAYER.where(_columns.game_id.in_(offers)), player_id)


def finished(
    connection: Connection,
    player_id: str,
    limit: int,
    *,
    before: tuple[int, str] | None = None,
    hidden: bool | None = None,
    name_key: str = "",
    opponent_id: str = "",
) -> list[Listed]:
    """The latest first."""
    query = _FINISHED if hidden is None else _FINISHED_BY_HIDDEN[hidden]
    if before:
        query = query.where(tuple_(_columns.ended_at, _columns.game_id) < before)
    if name_key:
        query = query.where(_columns.opponent_key.contains(name_key, autoescape=True))
    return _rows(connection, query, player_id, limit, opponent_id)


def outcomes(connection: Connection, player_id: str, opponent_id: str = "") -> dict[str, int]:
    query = select(_columns.outcome, func.count()).filter_by(player_id=player_id).group_by(_columns.outcome)
    if opponent_id:
        query = query.filter_by(opponent_id=opponent_id)
    return {outcome: count for outcome, count in connection.execute(query) if outcome}


def share_unfinished(connection: Connection, one: str, other: str) -> bool:
    return bool(unfinished(connection, one, 1, opponent_id=other))


def hide(connection: Connection, player_id: str, game_id: str, hidden: bool) -> Listed | None:
    """Returns the row as it was. That of an unfinished game stays so."""
    found = _rows(connection, _OF_PLAYER.filter_by(game_id=game_id), player_id)
    if found and found[0].ended_at is not None:
        connection.execute(
            update(player_games).filter_by(player_id=player_id, game_id=game_id), {"hidden": hidden}
        )
    return found[0] if found else None
