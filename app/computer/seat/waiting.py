"""A game stands still while the computer's level cannot play. No other level ever plays in its place."""

from msgspec.structs import replace

from app.games.model import clocks
from app.games.model.change import Change
from app.games.model.game import ComputerWait, Game, Now


def wait(game: Game, now: Now, version: int, why: ComputerWait) -> Change | None:
    """Stops the clock and every deadline. The time since the decision arrived is not charged."""
    if game.version != version or game.computer_waits == why:
        return None
    clock = game.clock and replace(game.clock, running=None, since=0)
    fixture = game.fixture and replace(game.fixture, due=None)
    stopped = replace(game, computer_waits=why, clock=clock, fixture=fixture)
    return Change(stopped, "computer_waits", game.actor)


def go_on(game: Game, now: Now) -> Change | None:
    """Starts the clock again, or the deadline that runs before the clocks do."""
    if not game.computer_waits or game.status != "playing":
        return None
    dealt_at = now.play_time if game.rated else 0
    game = replace(game, computer_waits=None, idle_warned_at=None, dealt_at=dealt_at)
    if game.clock and game.both_have_played:
        game = replace(game, clock=replace(game.clock, running=game.actor, since=now.play_time))
    if game.fixture:
        game = clocks.with_new_deadline(game, now.play_time)
    return Change(game, "computer_ready", game.actor)
