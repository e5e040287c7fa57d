"""Changes which player holds a seat, and the name on it. The position and the version stay the same."""

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.game import Game, Now, Seat
from app.games.model.refusal import Refusal, own_game
from app.rules.model.material import with_entry


def _with_seat(game: Game, kind: str, color: int, seat: Seat) -> Change | None:
    if seat == game.holders[color]:
        return None
    if game.seats[color] is None:
        return Change(replace(game, invited=seat), kind, color)
    return Change(replace(game, seats=with_entry(game.seats, color, seat)), kind, color)


def _held_by(game: Game, player: str) -> tuple[int, Seat] | None:
    held = ((color, seat) for color, seat in enumerate(game.holders) if seat and seat.player == player)
    return next(held, None)


def attach(game: Game, now: Now, token_hash: str, player: str, *, bot: bool) -> Change | None:
    """Gives the token's seat to the player. The token still opens it."""
    color = game.player_color(token_hash)
    seat = game.seats[color]
    assert seat
    if seat.player not in ("", player):
        raise Refusal("seat_taken", "this seat is another player's")
    if game.player_ids[1 - color] == player:
        raise own_game()
    return _with_seat(game, "attach", color, replace(seat, player=player, bot=bot))


def rename(game: Game, now: Now, player: str, name: str) -> Change | None:
    held = _held_by(game, player)
    return _with_seat(game, "rename", held[0], replace(held[1], name=name)) if held else None


def transfer(game: Game, now: Now, merged: str, kept: str) -> Change | None:
    """Moves the seat of `merged` to `kept`. In a game between the two, it is left without a player."""
    held = _held_by(game, merged)
    player = "" if kept in game.player_ids else kept
    return _with_seat(game, "transfer", held[0], replace(held[1], player=player)) if held else None
