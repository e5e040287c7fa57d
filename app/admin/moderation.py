"""What the admin can do to a game. Each measure is told to the players and audited, in one transaction."""

from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from app.games.model.change import Change, seal
from app.games.model.game import Game, Moment, Result, hash_token
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.transitions import endings
from app.games.views.view import players_of
from app.rules import ACTOR_NAMES
from app.rules.unstable import with_entry
from app.store.queries.commits import write_commits

from .inspection import read_game
from .queries import messages
from .queries.audit import Deed

COMMAND_LINE = "command line"


def _audited(change: Change, now: Moment, source: str, **detail: Any) -> Change:
    deed = Deed(now.time, source, change.kind.removeprefix("admin_"), change.game.id, detail)
    return change._replace(also=[*change.also, deed.write])


def end(game: Game, now: Moment, source: str, winner: int | None, note: str) -> Change | None:
    result = Result("admin", winner, note)
    if game.result == result:
        return None
    if game.status == "over" or winner is not None:
        game.require_playing()
    change = endings.end(game, now, "admin_end", None, result)
    return _audited(change, now, source, **endings.result_json(result))


def reveal(game: Game, now: Moment, source: str) -> Change | None:
    """Every request is told anew, since it may show cards that were drawn after the last one."""
    if game.status == "over":
        return None
    game.require_playing()
    change = Change(replace(game, revealed=True), "admin_reveal", events=[{"type": "revealed"}])
    return _audited(change, now, source, turn=game.state.turn_number)


def reveal_without_server(connection: Connection, game_id: str, time: int) -> None:
    """A running server notices the commit within seconds. Raises Conflict if a player's came first."""
    game, now = read_game(connection, game_id), Moment(time, play_time=0)
    if change := reveal(game, now, COMMAND_LINE):
        write_commits(connection, [seal(game, change, now)[1]])


def reissue_seat(game: Game, now: Moment, source: str, color: int, token: str) -> Change | None:
    seat, name = game.seats[color], ACTOR_NAMES[color]
    if seat is None or seat.computer:
        raise Refusal("no_player", f"no person sits in {name.title()}'s seat")
    holder = game.color_of(hash_token(token))
    if holder == color:
        return None
    if holder is not None:
        raise Refusal("invalid_request", "token: it belongs to the other seat")
    seats = with_entry(game.seats, color, replace(seat, token_hash=hash_token(token)))
    events = [{"type": "seat_reissued", "seat": name}]
    return _audited(
        Change(replace(game, seats=seats), "admin_seat_link", color, events), now, source, seat=name
    )


async def remove_message(games: Games, game_id: str, source: str, number: int) -> None:
    """Its text is kept nowhere, not in the audit log either."""
    game = await games.get(game_id)
    exists = 0 < number <= game.event_count
    found = await games.store.read(messages.find_message, game_id, number) if exists else None
    if found is None:
        raise Refusal("not_found", "this game has no chat message with that number")
    seq, stored = found
    (message,) = msgspec.json.decode(stored)
    if message.pop("text", None) is None:
        return
    emptied = msgspec.json.encode([message | {"removed": True}]).decode()
    erase = partial(messages.replace_events, game_id=game_id, seq=seq, old=stored, new=emptied)

    def remove(game: Game, now: Moment) -> Change:
        events = [{"type": "chat_removed", "message": number}]
        change = Change(game, "admin_remove_message", events=events, also=[erase])
        return _audited(change, now, source, message=number, by=message["by"])

    await games.change(game_id, remove)


async def delete(games: Games, game_id: str, source: str) -> None:
    game = await games.get(game_id)
    detail = {"status": game.status, "players": players_of(game)}
    deed = Deed(games.timekeeper.reading().time, source, "delete", game_id, detail)
    await games.hub.delete(game_id, [deed.write])
