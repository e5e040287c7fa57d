"""Reads and keeps the analyses of finished games."""

from sqlalchemy import Connection, literal, select

from app.games.storage.tables import games
from app.store.db.engine import upsert

from .tables import analyses


def analysis_of(connection: Connection, game_id: str) -> str | None:
    query = select(analyses.c.content).where(analyses.c.game_id == game_id)
    content: str | None = connection.scalar(query)
    return content


def keep_analysis(connection: Connection, game_id: str, content: str) -> None:
    """Saves the analysis, unless the game is gone or another process has saved one already."""
    row = select(games.c.id, literal(content)).where(games.c.id == game_id).with_for_update(read=True)
    insert = upsert(connection, analyses).from_select(["game_id", "content"], row)
    connection.execute(insert.on_conflict_do_nothing())
