"""Ends games: by time, forfeit, resignation, abort or claim."""

from typing import cast

from msgspec.structs import replace

from app.games.model import clocks
from app.games.model.change import Change
from app.games.model.events import Event, ResultView
from app.games.model.game import Ending, Game, Now, Rematch
from app.games.model.refusal import Refusal
from app.rules.model.material import COLOR_NAMES

from .chance import new_seed

AWAY_LIMIT_MS = 120_000
FIRST_TURN_MS = 120_000
# In a game without a clock, the opponent can claim the win this long after the idle warning.
IDLE_CLAIM_MS = 7 * clocks.DAY_MS


def result_json(result: Ending) -> ResultView:
    told: ResultView = {"reason": result.reason}
    if result.winner is not None:
        told["winner"] = COLOR_NAMES[result.winner]
    if result.note:
        told["note"] = result.note
    return told


def finish(change: Change, now: Now, result: Ending) -> Change:
    """Returns the same change, but with the game ended too."""
    game = change.game
    over = replace(
        game,
        status="over",
        result=result,
        ended_at=now.time,
        clock=clocks.stop(game.clock, now.play_time) if game.clock else None,
        undoable=None,
        draw_offer=None,
        idle_warned_at=None,
        rematch=None if game.started_at is None or game.fixture else Rematch(new_seed()),
    )
    event = cast(Event, {"type": "end", **result_json(result)})
    return change._replace(game=over, events=[*change.events, event])


def end(game: Game, now: Now, kind: str, seat: int | None, result: Ending) -> Change:
    """Ends the game by something other than an action."""
    account = clocks.charge(game.clock, now.play_time)[1] if game.clock else None
    return finish(Change(replace(game, version=game.version + 1), kind, seat, detail=account), now, result)


def flag_fall(game: Game, now: Now) -> Change | None:
    due = clocks.deadline(game)
    if due is None or now.play_time < due or not (late := game.awaited):
        return None
    if game.fixture and game.fixture.due:
        return forfeit(game, now, late)._replace(kind="timeout")
    return end(game, now, "timeout", late[0], Ending("timeout", 1 - late[0]))


def forfeit(game: Game, now: Now, colors: tuple[int, ...]) -> Change:
    """Ends the game as lost by these colours. If both forfeit, nobody wins."""
    loser = colors[0] if len(colors) == 1 else None
    return end(game, now, "forfeit", loser, Ending("forfeit", None if loser is None else 1 - loser))


def resign(game: Game, now: Now, color: int) -> Change | None:
    result = Ending("resignation", 1 - color)
    if game.result == result:
        return None
    game.require_playing()
    return end(game, now, "resign", color, result)


def can_abort(game: Game) -> bool:
    return game.status != "over" and not game.fixture and not game.both_have_played


def opening_due(game: Game) -> int | None:
    """Returns the play time by which a rated game's turn must be played while no clock runs yet."""
    if not (game.rated and game.status == "playing" and game.clock and can_abort(game)):
        return None
    if game.computer_waits:
        return None
    return game.dealt_at + game.turn_number * (game.clock.control.days * clocks.DAY_MS or FIRST_TURN_MS)


def refuse_if_fixture(game: Game) -> None:
    if game.fixture:
        raise Refusal("cannot_abort", "this game was arranged for its players, and must be played")


def abort(game: Game, now: Now, color: int, *, only_waiting: bool) -> Change | None:
    refuse_if_fixture(game)
    if only_waiting and game.started_at is not None:
        raise Refusal("game_running", "the invitation has been accepted")
    result = Ending("aborted")
    if game.result == result:
        return None
    if not can_abort(game):
        game.require_playing()
        raise Refusal("cannot_abort", "both players have had their first turn")
    return end(game, now, "abort", color, result)


def idle_claim_time(game: Game) -> int | None:
    """Returns the play time from which a win can be claimed against an idle actor, if there is one."""
    if game.idle_warned_at is None or can_abort(game) or game.computer_waits:
        return None
    return game.idle_warned_at + IDLE_CLAIM_MS


def claim(game: Game, now: Now, color: int, absent_since: int | None) -> Change | None:
    """Claims a win. The opponent left at the play time `absent_since`, which is None if they are here."""
    result = Ending("abandoned", color)
    if game.result == result:
        return None
    game.require_playing()
    claim_at = idle_claim_time(game)
    if claim_at is not None and game.actor != color and now.play_time >= claim_at:
        return end(game, now, "claim", color, result)
    clock = game.clock
    if not (clock and game.is_real_time) or clock.running != 1 - color:
        raise Refusal(
            "cannot_claim",
            "a win is claimed while the opponent's real-time clock runs, or a week after an idle warning",
        )
    if absent_since is None or now.play_time - max(clock.since, absent_since) < AWAY_LIMIT_MS:
        raise Refusal("cannot_claim", "the opponent has not been away for two minutes of their decision")
    return end(game, now, "claim", color, result)
