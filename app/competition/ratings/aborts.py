"""The limit on aborting rated games after the deal, without which a player could wait for good cards."""

from sqlalchemy import Connection, func, insert, select

from app.games.model.change import Change
from app.games.model.clocks import DAY_MS
from app.games.model.game import Ending, Game, Now
from app.games.model.refusal import Refusal
from app.games.storage.tables import games
from app.games.transitions import endings
from app.store.db.engine import take_lock

from .tables import rated_aborts

MAX_ABORTS_A_DAY = 3
_BATCH = 100


def charge(connection: Connection, player_id: str, now: int) -> None:
    """In the abort's transaction, so that aborts at the same instant cannot pass the limit together."""
    take_lock(connection)
    recent = (rated_aborts.c.player_id == player_id, rated_aborts.c.at > now - DAY_MS)
    if connection.execute(select(func.count()).where(*recent)).scalar_one() >= MAX_ABORTS_A_DAY:
        message = f"a player can abort {MAX_ABORTS_A_DAY} rated games after the deal in 24 hours"
        raise Refusal("cannot_abort", message, reason="rated_limit")
    connection.execute(insert(rated_aborts), {"player_id": player_id, "at": now})


def stalled_games(connection: Connection, play_time: int) -> list[str]:
    query = select(games.c.id).where(games.c.opening_due <= play_time).order_by(games.c.opening_due)
    return list(connection.scalars(query.limit(_BATCH)))


def end_stalled(game: Game, now: Now, *, as_loss: bool, excused: int | None) -> Change | None:
    """Not playing one's first turn is an abort like any other. Past the limit it loses the game.

    If the `excused` colour is the one who is late, the game is aborted on nobody's account.
    """
    due, color = endings.opening_due(game), game.actor
    if due is None or color is None or now.play_time < due:
        return None
    if color == excused:
        return endings.end(game, now, "lapse", None, Ending("aborted"))
    result = Ending("timeout", 1 - color) if as_loss else Ending("aborted")
    return endings.end(game, now, "stall", color, result)
