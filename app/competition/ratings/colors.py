"""Keeps the colours of a player's rated games even.

An invitation shows its creator's colour, so a player could otherwise withdraw each one that gives them Black.
"""

from sqlalchemy import Connection, func, select

from app.rules import BLACK, WHITE

from .tables import rated_results

MAX_LEAD = 2


def due_color(connection: Connection, player_id: str) -> int | None:
    """Returns the colour that the player has had too seldom in counted games, if there is one."""
    color = rated_results.c.color
    query = select(color, func.count()).filter_by(player_id=player_id, voided=False).group_by(color)
    counts = {row[0]: row[1] for row in connection.execute(query)}
    lead = counts.get(WHITE, 0) - counts.get(BLACK, 0)
    return BLACK if lead >= MAX_LEAD else WHITE if lead <= -MAX_LEAD else None
