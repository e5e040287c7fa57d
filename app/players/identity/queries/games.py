"""Keeps and reads the index of each player's games."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, func, or_, select, tuple_, update

from app.games.model.game import Game
from app.games.model.lifecycle import GameEvent, SeatsChanged
from app.games.storage.saving import outcome_of
from app.games.storage.tables import games
from app.plain_text import search_key, search_keys
from app.players.identity.tables import player_games
from app.rules import ACTOR_NAMES
from app.store.db.engine import upsert

_columns = player_games.c


class Listed(NamedTuple):
    game_id: str
    color: int
    ended_at: int | None
    hidden: bool
    opponent_id: str | None


# These statements are built once, because every request for a list of games runs several.
_LISTED = select(*_columns[Listed._fields])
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
    """Returns the ids of the player's games that have not begun."""
    own = select(_columns.game_id).filter_by(player_id=player_id, ended_at=None)
    return list(
        connection.scalars(select(games.c.id).where(games.c.id.in_(own), games.c.status == "waiting"))
    )


def offered(connection: Connection, player_id: str, since: int, limit: int) -> list[Listed]:
    """Returns the games in which the opponent has offered a rematch since that time, the latest first."""
    return _rows(connection, _OFFERED, player_id, limit, since=since)


def with_rematch_offer(connection: Connection, player_id: str) -> list[Listed]:
    """Returns the games in which either side has offered a rematch."""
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
    name_part: str = "",
    opponent_id: str = "",
) -> list[Listed]:
    """Returns the player's finished games, the latest first."""
    query = _FINISHED if hidden is None else _FINISHED_BY_HIDDEN[hidden]
    if before:
        query = query.where(tuple_(_columns.ended_at, _columns.game_id) < before)
    if name_part:
        keys = search_keys(name_part)
        query = query.where(or_(*(_columns.opponent_key.contains(key, autoescape=True) for key in keys)))
    return _rows(connection, query, player_id, limit, opponent_id)


def latest_opponents(connection: Connection, player_id: str, games_read: int) -> list[str]:
    """Returns the opponents in the player's latest games that count, the latest first."""
    counted = _FINISHED.where(_columns.outcome.is_not(None))
    met = (each.opponent_id for each in _rows(connection, counted, player_id, games_read))
    return [*dict.fromkeys(filter(None, met))]


def outcomes(connection: Connection, player_id: str, opponent_id: str = "") -> dict[str, int]:
    query = select(_columns.outcome, func.count()).filter_by(player_id=player_id).group_by(_columns.outcome)
    if opponent_id:
        query = query.filter_by(opponent_id=opponent_id)
    return {outcome: count for outcome, count in connection.execute(query) if outcome}


def hide(connection: Connection, player_id: str, game_id: str, hidden: bool) -> Listed | None:
    """Hides or shows the game if it is finished. Returns its row as it was, or None if there is none."""
    found = _rows(connection, _OF_PLAYER.filter_by(game_id=game_id), player_id)
    if found and found[0].ended_at is not None:
        connection.execute(
            update(player_games).filter_by(player_id=player_id, game_id=game_id), {"hidden": hidden}
        )
    return found[0] if found else None


def index_games(connection: Connection, events: Sequence[GameEvent]) -> None:
    """Brings the rows of these games up to date. `hidden` stays, since it is the player's to set."""
    for event in events:
        if isinstance(event, SeatsChanged):
            for color, earlier in enumerate(event.earlier_players):
                if earlier and not event.game.player_ids[color]:
                    connection.execute(delete(player_games).filter_by(game_id=event.game.id, color=color))
    games = {event.game.id: event.game for event in events}.values()
    if rows := [row_of(game, color) for game in games for color in (0, 1) if game.player_ids[color]]:
        put = upsert(connection, player_games)
        changes = {name: put.excluded[name] for name in rows[0]}
        connection.execute(put.on_conflict_do_update(index_elements=["game_id", "color"], set_=changes), rows)


def row_of(game: Game, color: int) -> dict[str, object]:
    opponent, outcome = game.holders[1 - color], outcome_of(game)
    is_offered = game.rematch and game.rematch.offered_by == 1 - color
    return {
        "game_id": game.id,
        "color": color,
        "player_id": game.player_ids[color],
        "opponent_id": game.player_ids[1 - color] or None,
        "opponent_key": search_key(opponent.name) if opponent else "",
        "ended_at": game.ended_at,
        "outcome": outcome and {"draw": "draw", ACTOR_NAMES[color]: "win"}.get(outcome, "loss"),
        "offered_at": game.updated_at if is_offered else None,
    }
