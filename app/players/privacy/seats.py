"""Erases a player from one game. The actions, the seed and the entropy stay, so the record verifies."""

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, null, select, update

from app.games.model.change import Change
from app.games.model.game import Ending, Game, Now, hash_token
from app.games.storage.tables import connections, entries
from app.games.transitions import chat, endings
from app.games.transitions.seating import new_token
from app.players.moderation import messages
from app.players.moderation.tables import removed_messages
from app.players.push.tables import push_subscriptions
from app.rules.model.material import COLOR_NAMES, with_entry

_GAME, _COLOR = bindparam("game", type_=entries.c.game_id.type), bindparam("color", type_=entries.c.seat.type)
_CLEARING = (
    delete(removed_messages).filter_by(game_id=_GAME),
    # A request's id is the client's own text, and a message's hash would confirm a guess at it.
    update(entries)
    .filter_by(game_id=_GAME)
    .where(entries.c.request_id.is_not(None), (entries.c.seat == _COLOR) | (entries.c.kind == "chat"))
    .values(request_id=null(), request=null()),
    *(delete(table).filter_by(game_id=_GAME, seat=_COLOR) for table in (push_subscriptions, connections)),
)


def leave(game: Game, now: Now, player_id: str) -> Change | None:
    if game.status == "over" or player_id not in game.player_ids:
        return None
    color = game.player_ids.index(player_id)
    if game.status == "playing":
        return endings.resign(game, now, color)
    if game.fixture:
        return endings.forfeit(game, now, (color,))
    return endings.end(game, now, "abort", color, Ending("aborted"))


def anonymise(game: Game, now: Now, player_id: str, color: int) -> Change | None:
    seat = game.holders[color]
    # A game that has begun since the others were resigned waits for the next pass.
    if seat is None or seat.player not in ("", player_id) or (seat.player and game.status != "over"):
        return None
    seat = replace(seat, name="", player="", bot=False)
    if game.status == "over":
        # No token opens the seat any more.
        game, seat = chat.close(game), replace(seat, token_hash=hash_token(new_token()))
    if game.result:
        game = replace(game, result=replace(game.result, note=""))
    game = (
        replace(game, seats=with_entry(game.seats, color, seat))
        if game.seats[color]
        else replace(game, invited=None)
    )
    return Change(game, "erased", color, [{"type": "chat_cleared", "seat": name} for name in COLOR_NAMES])


def clear_rows(connection: Connection, game: Game, color: int) -> None:
    """Removes the whole conversation, the admin's note on the result, and the seat's own rows."""
    for writer in (color, 1 - color):
        messages.rewrite(connection, game.id, writer, lambda *_: None)
    for statement in _CLEARING:
        connection.execute(statement, {"game": game.id, "color": color})
    if game.result and game.result.reason == "admin":
        end = {"type": "end", **endings.result_json(game.result)}
        ending = select(entries.c.seq, entries.c.first_event).filter_by(game_id=game.id, kind="admin_end")
        for seq, number in connection.execute(ending).all():
            events = msgspec.json.encode([end | {"n": number}]).decode()
            connection.execute(update(entries).filter_by(game_id=game.id, seq=seq), {"events": events})
