"""Defines a tournament as an immutable value. Its JSON is the stored snapshot: new fields need defaults."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from app.games.model.game import Status, TimeControl
from app.games.model.refusal import Refusal
from app.rules import WHITE, Options

from .pairing.berger import cycle_length
from .pairing.draw import Meeting

System = Literal["round_robin", "swiss"]
# A player has left by their own wish, was removed by the organiser, or has forfeited too often.
Withdrawal = Literal["left", "removed", "absent"]
EarlyEnd = Literal["organiser", "admin", "no_pairing"]

MAX_PLAYERS: dict[System, int] = {"round_robin": 24, "swiss": 128}
MAX_SWISS_ROUNDS = 20
# A tournament's page is at this path, followed by its id.
PAGE = "t/"
_DRAWS = ("agreement", "turn_limit", "corrected_draw")


class Terms(Struct, frozen=True, omit_defaults=True):
    name: str
    system: System
    control: TimeControl
    options: Options
    pause: int
    # A Swiss has so many rounds. With 0, the number of players at the start decides.
    rounds: int = 0
    double: bool = False
    rated: bool = False
    public: bool = False

    @property
    def is_rated(self) -> bool:
        """A stored tournament may ask for ratings on a clock that is too short for them."""
        return self.rated and self.control.can_be_rated


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A player's name is not kept here, so that it follows a new one and goes with an erasure."""

    id: str
    computer: int = 0
    withdrawn: Withdrawal | None = None
    forfeits: int = 0
    # A Swiss has seeded the entrant by this rating, which is 0 if they had none.
    rating: float | None = None
    # This marks a bot that the organiser has entered, and that so has not chosen its opponents.
    added: bool = False


class Result(Struct, frozen=True, omit_defaults=True):
    reason: str
    winner: int | None = None

    @property
    def half_points(self) -> tuple[int, int]:
        if self.winner is None:
            return (1, 1) if self.reason in _DRAWS else (0, 0)
        return (2, 0) if self.winner == WHITE else (0, 2)


class Pairing(Struct, frozen=True, omit_defaults=True):
    # These are places in `Tournament.entrants`, by colour.
    players: tuple[int, int]
    # The id is empty if no game was made, as when one of the two had withdrawn.
    game: str = ""
    result: Result | None = None
    correction: Result | None = None
    deleted: bool = False


class Round(Struct, frozen=True, omit_defaults=True):
    pairings: tuple[Pairing, ...]
    bye: int | None = None


class Tournament(Struct, frozen=True, omit_defaults=True, kw_only=True):
    id: str
    # This counts every change, from 0.
    seq: int = 0
    terms: Terms
    # The id is empty once the organiser has been erased.
    organiser: str
    status: Status = "waiting"
    created_at: int
    ended_at: int | None = None
    # From the start on, the entrants stand in the order of their seeding.
    entrants: tuple[Entrant, ...] = ()
    # The organiser has removed these players.
    barred: tuple[str, ...] = ()
    rounds: tuple[Round, ...] = ()
    paused: bool = False
    # The next round is to be paired at this play time.
    due: int | None = None
    ended_early: EarlyEnd | None = None

    @property
    def possible_rounds(self) -> int:
        """Returns the planned number of rounds, or fewer if two entrants would otherwise meet again."""
        cycle = cycle_length(len(self.entrants)) if self.entrants else 0
        if self.terms.system == "round_robin":
            return cycle * (1 + self.terms.double)
        return min(cycle, self.terms.rounds or max(3, (len(self.entrants) - 1).bit_length()))

    @property
    def round_count(self) -> int:
        """A Swiss keeps its planned rounds until it is over, since late players can make them possible."""
        return (self.status != "over" and self.terms.rounds) or self.possible_rounds

    @property
    def present(self) -> list[int]:
        return [place for place, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @property
    def open_pairings(self) -> list[Pairing]:
        return [each for each in self.rounds[-1].pairings if each.result is None] if self.rounds else []

    @property
    def takes_players(self) -> bool:
        joins_late = self.terms.system == "swiss" and len(self.rounds) < self.round_count
        return self.status == "waiting" or (self.status == "playing" and joins_late)

    @property
    def player_ids(self) -> set[str]:
        """Returns the ids of the organiser and of all entrants but the computer."""
        return {self.organiser, *(each.id for each in self.entrants if not each.computer)} - {""}

    def place_of(self, player_id: str) -> int | None:
        return next((place for place, each in enumerate(self.entrants) if each.id == player_id), None)

    def meetings(self) -> Iterator[Meeting]:
        """Yields the results and byes so far, with their corrections."""
        for index, each in enumerate(self.rounds):
            for pairing in each.pairings:
                if pairing.result:
                    points = (pairing.correction or pairing.result).half_points
                    played = any(points) and pairing.result.reason != "forfeit"
                    yield Meeting(index, *pairing.players, points, played)
            if each.bye is not None:
                yield Meeting(index, each.bye, None, (2 * (self.terms.system == "swiss"), 0), False)

    def require_organiser(self, player_id: str) -> None:
        if player_id != self.organiser:
            raise Refusal("not_organiser", "only the tournament's organiser can do this")

    def require_not_over(self) -> None:
        if self.status == "over":
            raise Refusal("tournament_over", "the tournament is over")


def no_such_tournament() -> Refusal:
    return Refusal("not_found", "there is no tournament with this id")
