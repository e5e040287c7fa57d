"""Limits aborts of rated games after the deal, since a player could otherwise wait for good cards."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, func, insert, select

from app.games.model.change import Change
from app.games.model.clocks import DAY_MS
from app.games.model.game import Ending, Game, Now
from app.games.model.lifecycle import GameEnded
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage import tables
from app.games.transitions import endings
from app.players.identity.device_sockets import DeviceSockets
from app.store.db.engine import take_lock
from app.store.store import Store

from .tables import rated_aborts

MAX_ABORTS_A_DAY = 3
_BATCH = 100


def count_and_limit(connection: Connection, event: GameEnded) -> None:
    """Counts a player's abort of a rated game after the deal, and refuses one beyond the limit."""
    game, now = event.game, event.game.updated_at
    player_id = "" if event.by is None else game.player_ids[event.by]
    if not (player_id and game.rated and game.started_at is not None and game.has_no_outcome):
        return
    # The lock keeps aborts at the same instant from passing the limit together.
    take_lock(connection)
    recent = (rated_aborts.c.player_id == player_id, rated_aborts.c.at > now - DAY_MS)
    if connection.execute(select(func.count()).where(*recent)).scalar_one() >= MAX_ABORTS_A_DAY:
        message = f"a player can abort {MAX_ABORTS_A_DAY} rated games after the deal in 24 hours"
        raise Refusal("cannot_abort", message, reason="rated_limit")
    connection.execute(insert(rated_aborts), {"player_id": player_id, "at": now})


async def end_stalled_games(store: Store, games: Games, sockets: DeviceSockets) -> None:
    """Ends the rated games in which a player has not played their first turn in time."""
    for game_id in await store.look_up(_stalled_games, games.now().play_time):
        with suppress(Refusal):
            game = await games.get(game_id)
            excused = game.creator if await _creator_never_came(games, sockets, game) else None
            for as_loss in (False, True):
                # The loss takes effect only if the limit has refused the abort.
                with suppress(Refusal):
                    await games.change(game_id, partial(_end_stalled, as_loss=as_loss, excused=excused))


def _stalled_games(connection: Connection, play_time: int) -> list[str]:
    due = tables.games.c.opening_due
    query = select(tables.games.c.id).where(due <= play_time).order_by(due).limit(_BATCH)
    return list(connection.scalars(query))


async def _creator_never_came(games: Games, sockets: DeviceSockets, game: Game) -> bool:
    """Says whether the game's creator left before their offer was accepted, and so has seen no card."""
    creator = game.player_ids[game.creator]
    if game.computer_color is not None or await sockets.online_since([creator], game.started_at or 0):
        return False
    return not any(entry.kind == "action" and entry.seat == game.creator for entry in await games.log(game))


def _end_stalled(game: Game, now: Now, *, as_loss: bool, excused: int | None) -> Change | None:
    """Ends a game whose first turn is overdue, as the late player's abort or, with `as_loss`, their loss.

    If the `excused` colour is the one who is late, the game is aborted on nobody's account.
    """
    due, color = endings.opening_due(game), game.actor
    if due is None or color is None or now.play_time < due:
        return None
    if color == excused:
        return endings.end(game, now, "lapse", None, Ending("aborted"))
    result = Ending("timeout", 1 - color) if as_loss else Ending("aborted")
    return endings.end(game, now, "stall", color, result)
