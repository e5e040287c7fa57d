"""Defines the admin's changes to a game. The players are told of each."""

from msgspec.structs import replace
from sqlalchemy import Connection

from app.games.model.change import Change
from app.games.model.game import Ending, Game, Now, Seat, hash_token
from app.games.model.refusal import Refusal
from app.games.storage.commits import write_commits
from app.games.storage.loading import load_game
from app.games.storage.saving import prepare_commit
from app.games.transitions import chat, endings
from app.rules.model.material import COLOR_NAMES, with_entry

from .queries.audit import COMMAND_LINE, AuditEntry, Source


def end(game: Game, now: Now, result: Ending) -> Change | None:
    if game.result == result:
        return None
    if game.status == "over" or result.winner is not None:
        game.require_playing()
    return endings.end(replace(game, closed=None), now, "admin_end", None, result)


def reveal(game: Game, now: Now) -> Change | None:
    """Tells the players of every reveal, since each may show cards that were drawn after the last."""
    if game.status == "over":
        return None
    game.require_playing()
    return Change(replace(game, revealed=True), "admin_reveal", events=[{"type": "revealed"}])


def audit_reveal(connection: Connection, game: Game, source: Source) -> None:
    AuditEntry(game.updated_at, source, "reveal", game.id, {"turn": game.turn_number}).write(connection)


def reveal_without_server(connection: Connection, game_id: str, time: int) -> None:
    """Saves a reveal, which a running server notices within seconds. Raises Conflict if the game moved on."""
    game, now = load_game(connection, game_id), Now(time, play_time=0)
    if change := reveal(game, now):
        revealed, commit = prepare_commit(game, change, now)
        write_commits(connection, [commit])
        audit_reveal(connection, revealed, COMMAND_LINE)


def _person_in(game: Game, color: int) -> Seat:
    seat = game.seats[color]
    if seat is None or seat.computer:
        raise Refusal("no_player", f"no person sits in {COLOR_NAMES[color].title()}'s seat")
    return seat


def rename_seat(game: Game, now: Now, color: int, name: str) -> Change | None:
    seat = _person_in(game, color)
    seats = with_entry(game.seats, color, replace(seat, name=name))
    return None if seat.name == name else Change(replace(game, seats=seats), "admin_rename", color)


def set_closed(game: Game, now: Now, *, closed: bool) -> Change | None:
    if game.is_closed == closed:
        return None
    return Change(chat.close(game, closed=closed), "admin_close" if closed else "admin_reopen")


def remove_invitation(game: Game, now: Now, player_id: str, note: str) -> Change | None:
    if game.status != "waiting" or game.fixture or game.player_ids[game.creator] != player_id:
        return None
    return end(game, now, Ending("admin", None, note))


def reissue_seat(game: Game, now: Now, color: int, token: str) -> Change | None:
    seat, name = _person_in(game, color), COLOR_NAMES[color]
    holder = game.color_of(hash_token(token))
    if holder == color:
        return None
    if holder is not None:
        raise Refusal("invalid_request", "token: it belongs to the other seat")
    seats = with_entry(game.seats, color, replace(seat, token_hash=hash_token(token), player="", bot=False))
    # Anybody may hold the seat from now on, so a result that is still to come cannot be rated.
    reissued = replace(game, seats=seats, rated=game.rated and game.status == "over")
    return Change(reissued, "admin_seat_link", color, [{"type": "seat_reissued", "seat": name}])


def announce_removal(game: Game, now: Now, number: int) -> Change:
    return Change(game, "admin_remove_message", events=[{"type": "chat_removed", "message": number}])
