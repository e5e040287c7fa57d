"""What the computer reads and keeps: the games that wait for it, and its analyses."""

from sqlalchemy import Connection, literal, select

from app.store.db.engine import upsert
from app.store.db.tables import analyses, games


def games_due(connection: Connection, before: int | None, limit: int) -> list[str]:
    """The longest waiting first."""
    since = games.c.computer_since
    query = select(games.c.id).where(since.is_not(None) if before is None else since <= before)
    return list(connection.scalars(query.order_by(since).limit(limit)))


def analysis_of(connection: Connection, game_id: str) -> str | None:
    query = select(analyses.c.content).where(analyses.c.game_id == game_id)
    content: str | None = connection.scalar(query)
    return content


def keep_analysis(connection: Connection, game_id: str, content: str) -> None:
    """Replaces an earlier one. Does nothing if the game is gone."""
    row = select(games.c.id, literal(content)).where(games.c.id == game_id).with_for_update(read=True)
    insert = upsert(connection, analyses).from_select(["game_id", "content"], row)
    connection.execute(insert.on_conflict_do_update(index_elements=["game_id"], set_={"content": content}))
