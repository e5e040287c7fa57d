"""Reads players and reports as the admin sees them."""

from typing import Any

from sqlalchemy import Connection, select

from app.admin.listing import row_of
from app.games.storage.loading import load_games
from app.games.storage.reading import seqs_of
from app.games.views.view import state_view
from app.plain_text import search_key, search_keys
from app.players.identity.model import Player
from app.players.identity.queries import devices
from app.players.identity.queries import games as index
from app.players.identity.queries import players as stored
from app.players.identity.tables import players
from app.players.moderation import admins, blocks, messages, reports, sanctions, tables
from app.players.moderation.wire import Report

from .audit import latest_entries

Row = dict[str, Any]

MAX_PLAYERS_SEARCHED = 50_000
PLAYERS_LISTED = 100
MESSAGES_BESIDE_A_REPORT = 30
_ROWS_ON_A_PLAYERS_PAGE = 50


def find_players(connection: Connection, text: str, now: int, *, sanctioned: bool) -> list[Row]:
    """Finds players by id or by a part of the name, the newest first."""
    columns, keys = players.c, search_keys(text.strip())
    query = select(columns.id, columns.name).order_by(columns.created_at.desc())
    if sanctioned:
        query = query.where(
            columns.id.in_(select(tables.sanctions.c.player_id).where(sanctions.in_force_at(now)))
        )
    rows = connection.execute(query.limit(MAX_PLAYERS_SEARCHED if any(keys) else PLAYERS_LISTED)).all()
    named = [each for each, name in rows if any(map(search_key(name).__contains__, keys))]
    ids = [text.strip(), *named[:PLAYERS_LISTED]]
    found = stored.find(connection, ids)
    return [_player_row(connection, found[each], now) for each in dict.fromkeys(ids) if each in found]


def read_player(connection: Connection, player: Player, now: int) -> Row:
    involving = reports.involving(connection, player.id, _ROWS_ON_A_PLAYERS_PAGE)
    kept = seqs_of(connection, [each["game"] for each in involving])
    seen = [device.seen_at for device in devices.devices_of(connection, player.id)]
    return {
        "player": _player_row(connection, player, now),
        "devices": len(seen),
        **({"seen_at": max(seen)} if seen else {}),
        "results": index.outcomes(connection, player.id),
        "blocked_by": blocks.count_against(connection, player.id),
        "can_restore_messages": bool(messages.seats_with_messages(connection, player.id, removed=True)),
        "reports": [
            {**each, **({} if each["game"] in kept else {"game_deleted": True})} for each in involving
        ],
        "audit": latest_entries(connection, _ROWS_ON_A_PLAYERS_PAGE, player_id=player.id),
    }


def read_queue(connection: Connection, limit: int, *, closed: bool, after: int | None) -> Row:
    found = reports.queue(connection, limit + 1, closed=closed, after=after)
    page = {"reports": [_with_its_game(connection, each) for each in found[:limit]]}
    return {**page, "next": found[limit - 1]["id"]} if len(found) > limit else page


def _player_row(connection: Connection, player: Player, now: int) -> Row:
    row = player._asdict() | {"sanctions": list(sanctions.in_force(connection, player.id, now).values())}
    return row if admins.since(connection, player.id) is None else row | {"admin": True}


def _with_its_game(connection: Connection, report: Report) -> Row:
    """Adds the report's game and chat, as far as a spectator may see them."""
    for game in load_games(connection, [report["game"]]):
        chat = list(messages.messages_of(connection, game.id).values())[-MESSAGES_BESIDE_A_REPORT:]
        position = {} if game.damaged else {"position": state_view(game.state, None)["position"]}
        return {**report, "summary": row_of(game), "chat": chat, **position}
    return {**report, "game_deleted": True}
