"""Handles fixtures: games that were arranged for two players, have reserved seats and must be played."""

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.clocks import with_new_deadline
from app.games.model.events import TimeAddedEvent
from app.games.model.game import Fixture, Game, Now, Seat, TimeControl
from app.games.model.refusal import Refusal
from app.rules import BLACK, WHITE, Options
from app.rules.model.material import COLOR_NAMES, with_entry

from .chance import Chance, new_seed
from .endings import forfeit
from .seating import credential_of, invitation, start

MAX_ADDITIONS = 50


def arrange(
    game_id: str,
    seats: tuple[Seat, Seat],
    options: Options,
    control: TimeControl,
    link: str,
    now: Now,
    chance: Chance,
) -> Change:
    """Creates a fixture with both seats reserved. The computer takes its seat at once."""
    white, black = (replace(seat, reserved=not seat.computer) for seat in seats)
    game = invitation(game_id, WHITE, white, options, control, new_seed(), now)
    game = with_new_deadline(replace(game, seats=(white, black), fixture=Fixture(link)), now.play_time)
    return _start_if_seated(Change(game, "create"), now, chance)


def take_seat(game: Game, now: Now, joining: Seat, chance: Chance) -> Change | None:
    """Takes a reserved seat. The cards are dealt once both players have given their entropy."""
    color = game.color_of(credential_of(joining))
    if color is None or (seat := game.seats[color]) is None:
        raise Refusal("not_invited", "both seats of this game are reserved")
    if not seat.reserved:
        return None
    if game.status == "over":
        game.require_playing()
    # Where the chat is off, a player must not send a message as their name.
    name = seat.name if game.is_closed else joining.name or seat.name
    taken = replace(seat, name=name, entropy=joining.entropy, reserved=False)
    change = Change(replace(game, seats=with_entry(game.seats, color, taken)), "seated", color)
    return _start_if_seated(change, now, chance)


def _start_if_seated(change: Change, now: Now, chance: Chance) -> Change:
    white, black = change.game.seats
    if not white or not black or white.reserved or black.reserved:
        return change
    started = start(change.game, now, black, chance)
    return started._replace(game=with_new_deadline(started.game, now.play_time), seat=change.seat)


def give_up_seat(game: Game, now: Now, colors: tuple[int, ...]) -> Change | None:
    """Forfeits the game for these colours, unless it has started."""
    return forfeit(game, now, colors) if game.status == "waiting" else None


def add_time(game: Game, now: Now, request_id: str, seconds: int, color: int | None) -> Change | None:
    """Adds time to one clock or both, and to the deadline that applies before the clocks run."""
    fixture, clock = game.fixture, game.clock
    assert fixture and clock
    if request_id in fixture.additions:
        return None
    if game.status == "over":
        game.require_playing()
    if len(fixture.additions) >= MAX_ADDITIONS:
        raise Refusal("invalid_request", f"time can be added to a game {MAX_ADDITIONS} times")
    added = [1000 * seconds * (color in (None, each)) for each in (WHITE, BLACK)]
    remaining = clock.remaining[WHITE] + added[WHITE], clock.remaining[BLACK] + added[BLACK]
    due = fixture.due and fixture.due + max(added[each] for each in game.awaited)
    longer = replace(
        game,
        clock=replace(clock, remaining=remaining),
        fixture=replace(fixture, due=due, additions=(*fixture.additions, request_id)),
    )
    event: TimeAddedEvent = {"type": "time_added", "seconds": seconds}
    if color is not None:
        event["seat"] = COLOR_NAMES[color]
    return Change(longer, "time_added", None, [event])
