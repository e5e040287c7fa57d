"""Defines a tournament as an immutable value. Its JSON is the stored snapshot: new fields need defaults."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from app.games.model.game import Status, TimeControl
from app.games.model.refusal import Refusal
from app.rules import WHITE, Options

from .pairing.berger import cycle_length
from .pairing.draw import Meeting
from .pairing.standings import Standing, standings

System = Literal["round_robin", "swiss"]
# A player has left by their own wish, was removed by the organiser, has forfeited too often, or was not there
# when a Swiss began by its date.
Withdrawal = Literal["left", "removed", "absent", "late"]
EarlyEnd = Literal["organiser", "admin", "no_pairing", "nobody_came"]

MAX_PLAYERS: dict[System, int] = {"round_robin": 24, "swiss": 128}
MAX_SWISS_ROUNDS = 20
MAX_DESCRIPTION_LENGTH = 2000
# The players are reminded so long before a tournament's date.
REMINDER_MS = 15 * 60_000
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
    description: str = ""
    # At this time, which is not play time, the tournament starts by itself.
    starts_at: int | None = None
    # The same organiser has held this tournament before, under this id.
    previous: str = ""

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
    # A tournament that started before release 1.2.0 has None here.
    started_at: int | None = None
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
    # The players were reminded of the date at this time.
    reminded_at: int | None = None
    # Since this time the first round has been waiting for two players to be there.
    gathers_since: int | None = None
    # These places share the first rank. A tournament that ended before release 1.2.0 has None here.
    winners: tuple[int, ...] | None = None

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
        return self.is_unseeded or (self.status == "playing" and joins_late)

    @property
    def is_unseeded(self) -> bool:
        """Tells whether it is still open who plays the first round."""
        return self.status == "waiting" or self.gathers_since is not None

    @property
    def wakes_at(self) -> int | None:
        """Returns the time from which the tournament's date calls for a reminder, a start or a roll call."""
        starts_at = self.terms.starts_at
        if starts_at is None or not self.is_unseeded:
            return None
        if self.status == "waiting" and self.reminded_at is None:
            return starts_at - REMINDER_MS
        return starts_at if len(self.entrants) >= 2 or self.status == "playing" else None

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

    def standings(self) -> list[Standing]:
        complete = len(self.rounds) - bool(self.open_pairings)
        return standings(len(self.entrants), self.meetings(), complete, swiss=self.terms.system == "swiss")

    def leaders(self) -> tuple[int, ...]:
        """Returns the places of those who have the first rank, and any points."""
        return tuple(each.player for each in self.standings() if each.rank == 1 and each.points)

    def require_organiser(self, player_id: str) -> None:
        if player_id != self.organiser:
            raise Refusal("not_organiser", "only the tournament's organiser can do this")

    def require_not_over(self) -> None:
        if self.status == "over":
            raise Refusal("tournament_over", "the tournament is over")


def no_such_tournament() -> Refusal:
    return Refusal("not_found", "there is no tournament with this id")
