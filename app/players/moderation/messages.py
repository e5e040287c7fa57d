"""Rewrites stored chat, which is the exception to a log that only grows."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from app.games.model.change import Change
from app.games.model.game import Game, Now
from app.games.storage.tables import entries
from app.players.identity.tables import player_games
from app.rules.model.material import COLOR_NAMES
from app.store.db.chunks import rows_among

from .tables import removed_messages

_MESSAGES = (
    select(*entries.c["game_id", "seq", "seat", "at", "first_event", "events"])
    .where(entries.c.game_id.in_(bindparam("ids")), entries.c.kind == "chat")
    .order_by(entries.c.game_id, entries.c.seq)
)
_REWRITE = update(entries).where(entries.c.game_id == bindparam("game"), entries.c.seq == bindparam("place"))
Message = dict[str, Any]


def messages_of(connection: Connection, game_id: str, color: int | None = None) -> dict[int, Message]:
    return messages_in(connection, {game_id: color})[game_id]


def messages_in(connection: Connection, seats: Mapping[str, int | None]) -> dict[str, dict[int, Message]]:
    """Returns each game's messages of one colour, or of both for None, by `seq`.

    Removed messages are included, and a damaged one reads as removed.
    """
    found: dict[str, dict[int, Message]] = {game_id: {} for game_id in seats}
    for row in rows_among(connection, _MESSAGES, seats):
        if seats[row.game_id] not in (None, row.seat):
            continue
        try:
            (message,) = msgspec.json.decode(row.events, type=tuple[Message])
        except msgspec.DecodeError:
            by = COLOR_NAMES[row.seat]
            message = {"type": "chat", "by": by, "at": row.at, "n": row.first_event, "removed": True}
        found[row.game_id][row.seq] = message
    return found


def rewrite(
    connection: Connection, game_id: str, color: int, new_text: Callable[[int, str | None], str | None]
) -> dict[int, str]:
    """Replaces each message of a seat by `new_text(seq, text)`, and returns the replaced texts by `seq`.

    A text of None stands for a removed message.
    """
    rows, replaced = [], dict[int, str]()
    for seq, message in messages_of(connection, game_id, color).items():
        old = message.pop("text", None)
        message.pop("removed", None)
        if (new := new_text(seq, old)) != old or new is None:
            message |= {"removed": True} if new is None else {"text": new}
            rows.append({"game": game_id, "place": seq, "events": msgspec.json.encode([message]).decode()})
            replaced |= {} if old is None else {seq: old}
    if rows:
        connection.execute(_REWRITE, rows)
    return replaced


def announce(game: Game, now: Now, color: int, *, restored: bool) -> Change:
    kind = "admin_restore_messages" if restored else "admin_remove_messages"
    seat = COLOR_NAMES[color]
    return Change(
        game, kind, color, [{"type": "chat_restored" if restored else "chat_cleared", "seat": seat}]
    )


def seats_with_messages(connection: Connection, player_id: str, *, removed: bool) -> list[tuple[str, int]]:
    """Returns the games and colours in which the player has messages, or has `removed` ones to put back."""
    own = player_games.c
    if removed:
        some = select(removed_messages).filter_by(player_id=player_id, game_id=own.game_id)
    else:
        some = select(entries).filter_by(game_id=own.game_id, seat=own.color, kind="chat")
        some = some.where(entries.c.events.contains('"text":'))
    query = select(own.game_id, own.color).where(own.player_id == player_id, some.exists())
    return [(game_id, color) for game_id, color in connection.execute(query)]


def set_aside(connection: Connection, game: Game, color: int, player_id: str) -> None:
    row = {"game_id": game.id, "player_id": player_id, "removed_at": game.updated_at}
    if texts := rewrite(connection, game.id, color, lambda *_: None):
        connection.execute(
            insert(removed_messages), [row | {"seq": seq, "text": text} for seq, text in texts.items()]
        )


def put_back(connection: Connection, game: Game, color: int, player_id: str) -> None:
    taken = delete(removed_messages).filter_by(game_id=game.id, player_id=player_id)
    rows = connection.execute(taken.returning(removed_messages.c.seq, removed_messages.c.text))
    texts = {row.seq: row.text for row in rows}
    rewrite(connection, game.id, color, texts.get)
