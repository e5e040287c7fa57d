"""Finds public games, and keeps one for a seeker."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select

from app.games.model.game import Game
from app.games.storage.loading import load_games
from app.players.identity.my_games import MAX_UNFINISHED
from app.players.identity.queries import games as index
from app.store.db.chunks import in_chunks

from .listing import LobbyPart
from .tables import lobby_games, lobby_holds

_listed = lobby_games.c


def newest_ids(connection: Connection, part: LobbyPart, limit: int, *, since: int = 0) -> list[str]:
    query = select(_listed.game_id).where(_listed.part == part, _listed.listed_at >= since)
    return list(connection.scalars(query.order_by(_listed.listed_at.desc()).limit(limit)))


def newest(connection: Connection, part: LobbyPart, limit: int, *, since: int = 0) -> list[Game]:
    return load_games(connection, newest_ids(connection, part, limit, since=since))


def newest_of(connection: Connection, hosts: Collection[str], limit: int) -> list[Game]:
    """Returns the hosts' live invitations. Searching by host skips all that absent players left behind."""
    query = select(_listed.listed_at, _listed.game_id)
    found = [
        tuple(row)
        for chunk in in_chunks(hosts)
        for row in connection.execute(query.where(_listed.host_id.in_(chunk)))
    ]
    return load_games(connection, [game_id for _, game_id in sorted(found, reverse=True)[:limit]])


def held_for_others(connection: Connection, player_id: str, now: int) -> set[str]:
    """Returns the invitations to which other seekers have just been sent."""
    holds = lobby_holds.c
    return set(
        connection.scalars(select(holds.game_id).where(holds.player_id != player_id, holds.ends_at > now))
    )


def hold(connection: Connection, game_id: str, player_id: str, now: int, ends_at: int) -> None:
    """Keeps the invitation for the player, in place of any other. Raises Conflict if somebody was faster."""
    holds = lobby_holds.c
    connection.execute(delete(lobby_holds).where((holds.player_id == player_id) | (holds.ends_at <= now)))
    connection.execute(insert(lobby_holds), {"game_id": game_id, "player_id": player_id, "ends_at": ends_at})


def unfinished_of(connection: Connection, player_id: str, opponent_id: str = "") -> list[Game]:
    listed = index.unfinished(connection, player_id, MAX_UNFINISHED, opponent_id=opponent_id)
    return load_games(connection, [each.game_id for each in listed])


def with_offers(connection: Connection, player_id: str) -> list[Game]:
    """Returns the player's games that wait for a second player, or in which a rematch is offered."""
    offered = [each.game_id for each in index.with_rematch_offer(connection, player_id)]
    return load_games(connection, index.waiting(connection, player_id) + offered)
