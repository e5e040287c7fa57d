"""Creates a game, and fills its second seat."""

import base64
import hashlib
import secrets
from typing import NamedTuple

from msgspec.structs import replace

from app.games.model.change import Change
from app.games.model.clocks import new_clock
from app.games.model.events import Event
from app.games.model.game import (
    MIN_RATED_SECONDS,
    Credential,
    Ending,
    Game,
    Now,
    PlayerCredential,
    Seat,
    TimeControl,
    hash_token,
)
from app.games.model.refusal import Refusal, own_game
from app.rules import Options, commitment_of, position_from_text
from app.rules.events import turn_event
from app.rules.model.material import with_entry
from app.rules.model.options import NO_HOUSE_RULES
from app.rules.positions.json_form import first_state

from .chance import Chance, play_with_chance
from .endings import end, refuse_if_fixture

ID_LENGTH = 12


class Terms(NamedTuple):
    """Holds what a game's creator asks for. A `color` of None is left to chance."""

    color: int | None = None
    options: Options = NO_HOUSE_RULES
    control: TimeControl | None = None
    computer: int | None = None
    commitment: str | None = None
    # This is the starting position as one line, or empty for the standard set-up.
    start: str = ""
    public: bool = False
    rated: bool = False
    invited: Seat | None = None

    def check(self, creator: Seat) -> None:
        if (self.public or self.rated or self.invited) and not creator.player:
            raise _needs_key()
        if self.invited and self.computer:
            raise Refusal("invalid_request", "opponent: the computer takes the other seat")
        if self.invited and self.invited.player == creator.player:
            raise own_game()
        needs = {
            "the standard rules": self.options == NO_HOUSE_RULES,
            "the standard start": not self.start,
            "a clock": self.control is not None,
            f"at least {MIN_RATED_SECONDS} s on the clock": not self.control or self.control.can_be_rated,
            "a random colour": self.color is None,
        }
        if self.rated and (missing := [need for need, met in needs.items() if not met]):
            raise Refusal("invalid_request", f"rated: a rated game needs {' and '.join(missing)}")

    def hold_in(self, game: Game) -> bool:
        opponent = game.seats[1 - game.creator]
        return (
            self.color in (None, game.creator)
            and self.options == game.state.options
            and (self.start, self.public, self.rated) == (game.start, game.public, game.rated)
            and (
                self.invited.player == game.player_ids[1 - game.creator] if self.invited else not game.invited
            )
            and self.control == (game.clock.control if game.clock else None)
            and (self.computer or 0) == (opponent.computer if opponent else 0)
            and self.commitment in (None, commitment_of(game.seed))
        )


def _needs_key() -> Refusal:
    return Refusal("no_key", "a public game, a rated one and a challenge need Authorization: Player KEY")


def _not_invited() -> Refusal:
    return Refusal("not_invited", "only the challenged player can answer a challenge")


def credential_of(seat: Seat) -> Credential:
    return PlayerCredential(seat.player) if seat.player else seat.token_hash


def new_token() -> str:
    return secrets.token_urlsafe(24)


def derive_id(secret: str) -> str:
    """Derives a game's id from a secret without revealing it, so that a repeated request finds its game."""
    digest = hashlib.sha512(f"game id:{secret}".encode()).digest()
    return base64.b64encode(digest, b"Az").decode()[:ID_LENGTH]


def computer_seat(level: int) -> Seat:
    """Makes a seat for the computer. Nobody keeps its token, since the server acts by the hash."""
    return Seat("", hash_token(new_token()), computer=level)


def invitation(
    game_id: str,
    color: int,
    seat: Seat,
    options: Options,
    control: TimeControl | None,
    seed: str,
    now: Now,
    start: str = "",
) -> Game:
    nobody: tuple[Seat | None, Seat | None] = (None, None)
    return Game(
        id=game_id,
        edition=options.edition,
        status="waiting",
        created_at=now.time,
        updated_at=now.time,
        seats=with_entry(nobody, color, seat),
        creator=color,
        seed=seed,
        state=first_state(options, position_from_text(start) if start else None),
        start=start,
        clock=new_clock(control) if control else None,
    )


def create(seat: Seat, color: int, terms: Terms, seed: str, now: Now, chance: Chance) -> Change:
    """Opens an invitation, or starts the game at once if the opponent is the computer."""
    game_id = derive_id(seat.token_hash)
    game = invitation(game_id, color, seat, terms.options, terms.control, seed, now, terms.start)
    game = replace(game, public=terms.public, rated=terms.rated, invited=terms.invited)
    if terms.computer:
        return start(game, now, computer_seat(terms.computer), chance)
    return Change(game, "create", color)


def start(game: Game, now: Now, seat: Seat, chance: Chance) -> Change:
    """Fills the free seat, and deals the opening cards unless a starting position brings its own."""
    color = 1 - game.creator
    seated = replace(game, seats=with_entry(game.seats, color, seat), invited=None)
    played = play_with_chance(seated, None, chance)
    started = replace(
        seated,
        status="playing",
        version=game.version + 1,
        started_at=now.time,
        dealt_at=now.play_time if game.rated else 0,
        state=played.state,
        chance_count=played.chance_count,
    )
    opening: list[Event] = [turn_event(game.state)] if game.start else played.events
    return Change(started, "start", color, [{"type": "start"}, *opening], played.actions)


def join(game: Game, now: Now, seat: Seat, chance: Chance) -> Change | None:
    if game.color_of(credential_of(seat)) is not None:
        if seat.player and game.status == "waiting":
            raise own_game()
        return None
    if (game.public or game.rated or game.invited) and not seat.player:
        raise _needs_key()
    if game.invited and game.invited.player != seat.player:
        raise _not_invited()
    if game.started_at is not None:
        raise Refusal("game_full", "both seats are taken")
    if game.status == "over":
        raise Refusal("game_over", "the invitation was withdrawn")
    return start(game, now, seat, chance)


def decline(game: Game, now: Now, player: str) -> Change | None:
    refuse_if_fixture(game)
    color = 1 - game.creator
    if game.player_ids[color] != player:
        raise _not_invited()
    if game.started_at is not None:
        raise Refusal("game_running", "the challenge has been accepted")
    if game.status == "over":
        return None
    return end(replace(game, declined=True), now, "decline", color, Ending("aborted"))
