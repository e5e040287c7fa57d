"""Defines a game as an immutable value. Its JSON is the stored snapshot, so new fields need defaults."""

import hashlib
import hmac
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict

import msgspec
from msgspec import Struct

from app.rules import BLACK, WHITE, State, position_from_text
from app.rules.model.options import EDITIONS
from app.rules.positions.json_form import first_state

from .refusal import Refusal

Status = Literal["waiting", "playing", "over"]
# The computer cannot play while its engine is being compiled, or if this server cannot run its level.
ComputerWait = Literal["getting_ready", "unavailable"]
MAX_TURNS = 1000
# On a shorter clock a result would say more about the line and the server than about the players.
MIN_RATED_SECONDS = 60


_position_of = lru_cache(maxsize=2048)(position_from_text)


class Now(NamedTuple):
    """Holds the server's time, and the play time that clocks run on, both in milliseconds."""

    time: int
    play_time: int


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    token_hash: str
    entropy: str = ""
    # This is the computer's level, or 0 for a person.
    computer: int = 0
    # This is the id of the player who holds the seat, if any.
    player: str = ""
    bot: bool = False
    # A fixture's seat is reserved until its player has joined.
    reserved: bool = False


class PlayerCredential(NamedTuple):
    """Says that the caller has proven to be this player."""

    player: str


# A caller proves a seat by the hash of its token, or by being its player.
Credential = str | PlayerCredential


class TimeControlView(TypedDict, total=False):
    initial: int
    increment: int
    days: int


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """Gives either seconds with an increment, or days per turn."""

    initial: int = 0
    increment: int = 0
    days: int = 0

    @property
    def can_be_rated(self) -> bool:
        return bool(self.days) or self.initial >= MIN_RATED_SECONDS

    def as_json(self) -> TimeControlView:
        return {"days": self.days} if self.days else {"initial": self.initial, "increment": self.increment}


class Clock(Struct, frozen=True, omit_defaults=True):
    control: TimeControl
    # Each colour had this much left at the play time `since`.
    remaining: tuple[int, int]
    lag_quota: tuple[int, int]
    running: int | None = None
    since: int = 0


class Undoable(Struct, frozen=True):
    """Holds the actions that can be undone, each with its first event's number, and the state before."""

    checkpoint: State
    actions: tuple[tuple[str, int], ...] = msgspec.field(name="steps")


class Ending(Struct, frozen=True, omit_defaults=True):
    reason: str
    winner: int | None = None
    note: str = ""


class Rematch(Struct, frozen=True, omit_defaults=True):
    # The seed is drawn when the game ends, so that its commitment is seen before any entropy is sent.
    seed: str
    offered_by: int | None = None
    entropy: str = ""
    offers: tuple[int, int] = (0, 0)
    game_id: str = ""
    # An offer that was made with a seat's link may not come from the seat's player.
    by_link: bool = False


class Fixture(Struct, frozen=True, omit_defaults=True):
    """Marks a game that was arranged for its two players. They can neither abort it nor have a rematch."""

    # This is the path of the page that the game belongs to, below the site's root.
    link: str
    # Until the clocks run, whoever is awaited forfeits at this play time.
    due: int | None = None
    # The requests with these ids have added time.
    additions: tuple[str, ...] = ()


class Game(Struct, frozen=True, omit_defaults=True, kw_only=True):
    id: str
    edition: int
    # `seq` counts every change, from 0. `version` counts only the start, actions, undos and the end.
    seq: int = 0
    version: int = 0
    event_count: int = 0
    status: Status
    created_at: int
    updated_at: int
    started_at: int | None = None
    ended_at: int | None = None
    seats: tuple[Seat | None, Seat | None]
    creator: int
    # The free seat is kept for this player until they take it.
    invited: Seat | None = None
    declined: bool = False
    public: bool = False
    rated: bool = False
    # The admin has taken the result out of the ratings.
    voided: bool = False
    # A rated game started at this play time.
    dealt_at: int = 0
    seed: str
    chance_count: int = 0
    state: State
    # This is the starting position as one line, or empty for the standard set-up.
    start: str = ""
    clock: Clock | None = None
    undoable: Undoable | None = None
    undos_in_turn: int = 0
    draw_offer: int | None = None
    # Each colour last offered a draw in this turn.
    draw_offered_in: tuple[int, int] = (0, 0)
    result: Ending | None = None
    rematch: Rematch | None = None
    previous: str = ""
    fixture: Fixture | None = None
    # The two players won these half points in their earlier games, listed by their colours in this game.
    earlier_score: tuple[int, int] = (0, 0)
    # This counts how often each face of the die has come up.
    rolls: tuple[int, ...] = (0,) * 6
    chat_count: int = 0
    revealed: bool = False
    hints_used: int = 0
    # The latest hint was given at this version.
    hinted_version: int | None = None
    # This is set while the computer must decide and cannot. No clock and no deadline runs meanwhile.
    computer_waits: ComputerWait | None = None
    # A closed game takes no more chat and no rematch. If this is None, an ending by the admin closes it.
    closed: bool | None = None
    # At this play time the actor was warned that the game would end without a decision.
    idle_warned_at: int | None = None
    # This is never stored. It marks the stand-in for a game whose snapshot cannot be decoded.
    damaged: bool = False

    def __repr__(self) -> str:
        """Leaves out the hands and the seed, so that no log can show them."""
        return f"<Game {self.id} at {self.seq}>"

    @property
    def entropy(self) -> tuple[str, str]:
        white, black = self.seats
        return white.entropy if white else "", black.entropy if black else ""

    @property
    def actor(self) -> int | None:
        return self.state.actor if self.status == "playing" and not self.damaged else None

    @property
    def awaited(self) -> tuple[int, ...]:
        """Returns the colour that must decide, or the colours whose seats are still reserved."""
        if self.actor is not None:
            return (self.actor,)
        return tuple(
            color for color, seat in enumerate(self.seats) if seat and seat.reserved and not self.result
        )

    @property
    def kept_seats(self) -> tuple[int, ...]:
        """Returns the colours whose seat is kept for a player who has not taken it yet."""
        seats = enumerate(self.seats) if self.status == "waiting" else ()
        return tuple(color for color, seat in seats if self.player_ids[color] and (not seat or seat.reserved))

    @property
    def turn_number(self) -> int:
        """Returns the turn's number, which stops at the turn limit."""
        return min(self.state.turn_number, MAX_TURNS)

    @property
    def start_position(self) -> dict[str, Any] | None:
        """Returns the custom starting position, if any. All views share it, so do not change it."""
        return _position_of(self.start) if self.start else None

    @property
    def start_state(self) -> State:
        return first_state(self.state.options, self.start_position)

    @property
    def first_timed_turn(self) -> int:
        """Returns the turn by which both have played once. Black's first is turn 2, even if Black begins."""
        position = self.start_position
        return 4 if position and position["turn"] == "black" else 3

    @property
    def both_have_played(self) -> bool:
        return self.state.turn_number >= self.first_timed_turn

    @property
    def is_real_time(self) -> bool:
        return self.clock is not None and not self.clock.control.days

    @property
    def is_closed(self) -> bool:
        return bool(self.result and self.result.reason == "admin") if self.closed is None else self.closed

    @property
    def has_no_outcome(self) -> bool:
        """Tells whether the game is over, but neither won nor drawn."""
        if self.result is None or self.result.winner is not None:
            return False
        return self.result.reason in ("aborted", "admin", "forfeit")

    @property
    def computer_is_due(self) -> bool:
        """Tells whether the computer owes a decision, or an answer to an offer."""
        if (color := self.computer_color) is None:
            return False
        return self.actor == color or 1 - color in (self.draw_offer, self.rematch and self.rematch.offered_by)

    @property
    def computer_color(self) -> int | None:
        """Returns the computer's colour. If it plays both, that is the side that must decide."""
        white, black = self.seats
        if white and white.computer:
            return BLACK if black and black.computer and self.actor == BLACK else WHITE
        return BLACK if black and black.computer else None

    @property
    def allows_hints(self) -> bool:
        return self.computer_color is not None and not self.rated and self.fixture is None

    @property
    def holders(self) -> tuple[Seat | None, Seat | None]:
        """Returns the seats, with the invited player in the free one."""
        white, black = self.seats
        return white or self.invited, black or self.invited

    @property
    def player_ids(self) -> tuple[str, str]:
        """Returns the id of each colour's player, or an empty string for a seat without one."""
        white, black = self.holders
        return white.player if white else "", black.player if black else ""

    def holder_of(self, credential: Credential | None) -> int:
        """Returns the colour of the credential's seat, or of the free seat that is kept for its player."""
        if self.invited and credential == PlayerCredential(self.invited.player):
            return 1 - self.creator
        return self.player_color(credential)

    def color_of(self, credential: Credential) -> int | None:
        for color, seat in enumerate(self.seats):
            if seat and (
                hmac.compare_digest(seat.token_hash, credential)
                if isinstance(credential, str)
                else seat.player == credential.player != ""
            ):
                return color
        return None

    def viewer_color(self, credential: Credential | None) -> int | None:
        """Returns the credential's colour, or None for a spectator. Refuses a token that fits no seat."""
        color = None if credential is None else self.color_of(credential)
        if color is None and isinstance(credential, str):
            raise Refusal("bad_token", "the token belongs to no seat of this game")
        return color

    def player_color(self, credential: Credential | None) -> int:
        color = self.viewer_color(credential)
        if color is None:
            raise Refusal("no_seat", "this needs a seat's token, or the key of its player")
        return color

    def require_playing(self) -> None:
        if self.status == "waiting":
            raise Refusal("not_started", "the game has not started")
        if self.status == "over":
            raise Refusal("game_over", "the game is over")


def hash_token(token: str) -> str:
    """Hashes a token without a salt, which is enough because tokens are long and random."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


_decoder = msgspec.json.Decoder(Game)


def encode_game(game: Game) -> str:
    return msgspec.json.encode(game).decode()


def decode_game(snapshot: str) -> Game:
    game = _decoder.decode(snapshot)
    if game.edition not in EDITIONS or game.edition != game.state.options.edition:
        raise ValueError(f"game {game.id} is played under edition {game.edition}, which this release lacks")
    return game
