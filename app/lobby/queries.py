"""Finding public games. Each query reads an index that holds listed games only."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.games.model.game import Game
from app.games.storage.loading import load_games
from app.games.storage.saving import LobbyPart
from app.store.db.tables import games
from app.store.queries.reading import in_chunks


def newest(connection: Connection, part: LobbyPart, limit: int, *, since: int = 0) -> list[Game]:
    query = select(games.c.id).where(games.c.lobby == part, games.c.listed_at >= since)
    return load_games(
        connection, connection.scalars(query.order_by(games.c.listed_at.desc()).limit(limit)).all()
    )


def newest_of(connection: Connection, hosts: Collection[str], limit: int) -> list[Game]:
    """These players' live invitations. Starting from who is online skips all that others left behind."""
    query = select(games.c.listed_at, games.c.id)
    found = [
        tuple(row)
        for chunk in in_chunks(list(hosts))
        for row in connection.execute(query.where(games.c.host_id.in_(chunk)))
    ]
    return load_games(connection, [game_id for _, game_id in sorted(found, reverse=True)[:limit]])
