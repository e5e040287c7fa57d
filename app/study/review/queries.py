"""Reads and keeps the analyses of finished games."""

from typing import Any, Final

from sqlalchemy import Connection, Row, literal, select

from app.games.storage.tables import games
from app.players.identity.tables import player_games
from app.store.db.engine import upsert

from .tables import analyses

# A shorter game says nothing about how its players play.
LEAST_TURNS: Final = 6


def analysis_of(connection: Connection, game_id: str) -> str | None:
    query = select(analyses.c.content).where(analyses.c.game_id == game_id)
    content: str | None = connection.scalar(query)
    return content


def latest_analyses(connection: Connection, player_id: str, count: int) -> list[Row[*tuple[Any, ...]]]:
    """Returns the player's latest games that are long enough to judge, each with any analysis of it."""
    own = player_games.c
    return list(
        connection.execute(
            select(own.game_id, own.color, own.ended_at, analyses.c.content)
            .join(games, games.c.id == own.game_id)
            .outerjoin(analyses, analyses.c.game_id == own.game_id)
            .where(own.player_id == player_id, own.outcome.is_not(None), games.c.turns >= LEAST_TURNS)
            .where(own.ended_at.is_not(None), ~own.hidden)
            .order_by(own.ended_at.desc(), own.game_id.desc())
            .limit(count)
        )
    )


def keep_analysis(connection: Connection, game_id: str, content: str) -> None:
    """Saves the analysis in place of any earlier one, unless the game is gone."""
    row = select(games.c.id, literal(content)).where(games.c.id == game_id).with_for_update(read=True)
    insert = upsert(connection, analyses).from_select(["game_id", "content"], row)
    connection.execute(insert.on_conflict_do_update(index_elements=["game_id"], set_={"content": content}))
