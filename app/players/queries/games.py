"""The index of each player's games. Every query reads that player's rows only."""

from typing import NamedTuple

from sqlalchemy import Connection, Select, func, select, tuple_, update

from app.store.db.tables import player_games

_columns = player_games.c


class Listed(NamedTuple):
    game_id: str
    color: int
    ended_at: int | None
    hidden: bool


def _of(player_id: str) -> Select[str, int, int | None, bool]:
    return select(*(_columns[name] for name in Listed._fields)).filter_by(player_id=player_id)


def _rows(connection: Connection, query: Select[str, int, int | None, bool]) -> list[Listed]:
    return [Listed(*row) for row in connection.execute(query)]


def every(connection: Connection, player_id: str, limit: int | None = None) -> list[Listed]:
    return _rows(connection, _of(player_id).limit(limit))


def unfinished(
    connection: Connection, player_id: str, limit: int | None = None, *, opponent_id: str = ""
) -> list[Listed]:
    query = _of(player_id).where(_columns.ended_at.is_(None))
    return _rows(
        connection, (query.filter_by(opponent_id=opponent_id) if opponent_id else query).limit(limit)
    )


def offered(
    connection: Connection, player_id: str, since: int, limit: int, *, opponent_id: str = ""
) -> list[Listed]:
    """Those in which the opponent has offered a rematch."""
    query = _of(player_id).where(_columns.offered_at > since, ~_columns.hidden)
    if opponent_id:
        query = query.filter_by(opponent_id=opponent_id)
    return _rows(connection, query.order_by(_columns.offered_at.desc()).limit(limit))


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
    query = _of(player_id).where(_columns.ended_at.is_not(None))
    if before:
        query = query.where(tuple_(_columns.ended_at, _columns.game_id) < before)
    if hidden is not None:
        query = query.filter_by(hidden=hidden)
    if name_key:
        query = query.where(_columns.opponent_key.contains(name_key, autoescape=True))
    if opponent_id:
        query = query.filter_by(opponent_id=opponent_id)
    return _rows(connection, query.order_by(_columns.ended_at.desc(), _columns.game_id.desc()).limit(limit))


def outcomes(connection: Connection, player_id: str, opponent_id: str = "") -> dict[str, int]:
    query = select(_columns.outcome, func.count()).filter_by(player_id=player_id).group_by(_columns.outcome)
    if opponent_id:
        query = query.filter_by(opponent_id=opponent_id)
    return {outcome: count for outcome, count in connection.execute(query) if outcome}


def share_unfinished(connection: Connection, one: str, other: str) -> bool:
    query = _of(one).filter_by(opponent_id=other).where(_columns.ended_at.is_(None))
    return connection.execute(query.limit(1)).first() is not None


def hide(connection: Connection, player_id: str, game_id: str, hidden: bool) -> Listed | None:
    """Returns the row as it was. That of an unfinished game stays so."""
    found = _rows(connection, _of(player_id).filter_by(game_id=game_id))
    if found and found[0].ended_at is not None:
        connection.execute(
            update(player_games).filter_by(player_id=player_id, game_id=game_id), {"hidden": hidden}
        )
    return found[0] if found else None
