"""Decides who may begin a game and who may write. Each check runs in the transaction that it may refuse."""

import re

from sqlalchemy import Connection, select

from app.games.model.clocks import DAY_MS
from app.games.model.game import Game
from app.games.model.lifecycle import MessageSent, RematchRequested, SeatTaken
from app.games.model.refusal import Refusal
from app.games.storage.loading import load_games
from app.players.identity import tables
from app.players.identity.queries import games as index
from app.players.identity.queries import players

from . import contact, sanctions
from .switches import read_status

NEW_PLAYER_MS = DAY_MS
# A new player may have this many public invitations open, and as many challenges to people.
NEW_PLAYER_OFFERS = 3
# This limit keeps one player from filling the lobby.
MAX_PUBLIC_INVITATIONS = 10
_WEB_ADDRESS = re.compile(
    r"://|\bwww\.|\w\.[a-z]{2,}/\w|\w\.(?:com|net|org|info|xyz|gg|ly|io)\b", re.IGNORECASE
)


def lobby_closed() -> Refusal:
    return Refusal("lobby_closed", "the admin has closed the lobby; a game by link still works")


def require_may_begin(connection: Connection, player_id: str, now: int, *, among_strangers: bool) -> None:
    """Refuses a game or a tournament that may not begin. `player_id` is empty for a seat with no player."""
    sanctions.refuse(connection, player_id, now, ["suspension"])
    status = read_status(connection)
    if "paused" in status:
        raise Refusal("paused", f"the admin has stopped new games for now. {status['paused']}".rstrip(". "))
    if among_strangers and "lobby_closed" in status:
        raise lobby_closed()


def check_seating(connection: Connection, event: SeatTaken) -> None:
    """Refuses a player who may not begin this game, or may not show its opponent this name."""
    game, color, now = event.game, event.color, event.game.updated_at
    player, opponent = game.player_ids[color], game.player_ids[1 - color]
    if game.fixture:
        # The tournament has decided that these two meet.
        contact.require_may_meet(connection, player, "", now)
    else:
        require_may_begin(connection, player, now, among_strangers=game.public or game.invited is not None)
        contact.require_may_meet(connection, player, opponent, now)
    # A name that is chosen for this game alone could carry a message.
    seat, reserved = game.seats[color], event.joined and event.joined.seats[color]
    usual = reserved or (players.get(connection, player) if player else None)
    if seat and usual and seat.name != usual.name:
        contact.require_may_write(connection, player, opponent, now)


def check_message(connection: Connection, event: MessageSent) -> None:
    game, color = event.game, event.color
    contact.require_may_write(connection, game.player_ids[color], game.player_ids[1 - color], game.updated_at)


def check_rematch(connection: Connection, event: RematchRequested) -> None:
    game, color, now = event.game, event.color, event.game.updated_at
    # The computer only accepts offers, and after a refusal it would try again without end.
    if game.computer_color != color:
        require_may_begin(connection, game.player_ids[color], now, among_strangers=False)
        contact.require_may_meet(connection, game.player_ids[color], game.player_ids[1 - color], now)


def limit_offers(connection: Connection, event: SeatTaken) -> None:
    """Refuses a public invitation or a challenge beyond the limit. The new game is already counted."""
    game = event.game
    player, kind = game.player_ids[game.creator], _kind_of_offer(game)
    if event.joined or kind is None:
        return
    is_new = _is_new(connection, player, game.updated_at)
    if not is_new and kind != "public":
        return
    # The lock keeps two offers that arrive through two processes from passing the limit together.
    connection.execute(select(tables.players).filter_by(id=player).with_for_update(key_share=True))
    waiting = load_games(connection, index.waiting(connection, player))
    offers = [each for each in waiting if each.player_ids[each.creator] == player]
    limit = NEW_PLAYER_OFFERS if is_new else MAX_PUBLIC_INVITATIONS
    if sum(_kind_of_offer(each) == kind for each in offers) > limit:
        raise Refusal(
            "too_many_offers",
            f"a player may have {MAX_PUBLIC_INVITATIONS} public invitations open; on their first day, "
            f"{NEW_PLAYER_OFFERS} of them and as many challenges; withdraw one first",
        )


def limit_new_players_links(connection: Connection, event: MessageSent) -> None:
    game, player = event.game, event.game.player_ids[event.color]
    if game.public and _WEB_ADDRESS.search(event.text) and _is_new(connection, player, game.updated_at):
        raise Refusal(
            "no_links_yet", "on their first day, a player cannot send web addresses in a public game"
        )


def _kind_of_offer(game: Game) -> str | None:
    if game.invited:
        return None if game.invited.bot else "challenge"
    return "public" if game.public and game.status == "waiting" else None


def _is_new(connection: Connection, player_id: str, now: int) -> bool:
    player = players.get(connection, player_id)
    return player is not None and player.created_at > now - NEW_PLAYER_MS
