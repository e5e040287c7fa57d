"""Declares the shapes in which tournaments are sent."""

from typing import Any, NotRequired, TypedDict

from app.games.model.events import ResultView
from app.games.model.game import Status, TimeControlView
from app.games.views.wire import ClockView, ServerTime
from app.players.identity.wire import PublicPlayer
from app.rules.model.material import ColorName
from app.rules.positions.json_form import Traitor

from .model import EarlyEnd, System, Withdrawal


class EntrantView(PublicPlayer):
    computer: NotRequired[int]
    withdrawn: NotRequired[Withdrawal]
    erased: NotRequired[bool]
    # This numbers players of the same name, from the second on.
    namesake: NotRequired[int]


class PairingView(TypedDict):
    """`game` is missing if no game was made. `original` is the result before the organiser corrected it."""

    white: str
    black: str
    game: NotRequired[str]
    result: NotRequired[ResultView]
    original: NotRequired[ResultView]
    points: NotRequired[dict[ColorName, float]]
    deleted: NotRequired[bool]


class RoundView(TypedDict):
    pairings: list[PairingView]
    bye: NotRequired[str]


class StandingView(TypedDict):
    player: str
    rank: int
    points: float
    buchholz: NotRequired[float]
    sonneborn_berger: float


class TournamentSummary(TypedDict):
    id: str
    name: str
    status: Status
    system: System
    time_control: TimeControlView
    created_at: int
    player_count: int
    round: int
    round_count: int
    can_join: NotRequired[bool]
    double: NotRequired[bool]
    rated: NotRequired[bool]
    public: NotRequired[bool]
    starts_at: NotRequired[int]
    started_at: NotRequired[int]
    ended_at: NotRequired[int]


class PastTournament(TypedDict):
    """A tournament that is not public has its `id` only in the lists of those who may have its link."""

    id: NotRequired[str]
    name: str
    ended_at: int
    winners: list[EntrantView]


class TournamentView(TournamentSummary, ServerTime):
    """`pause` and `forfeit_after` are seconds, and `next_round_at` is play time.

    A running Swiss with too few players for its `round_count` ends after `possible_rounds`, unless more join.
    """

    version: int
    options: dict[str, Any]
    pause: int
    forfeit_after: int
    max_players: int
    organiser: NotRequired[PublicPlayer]
    players: list[EntrantView]
    rounds: list[RoundView]
    standings: list[StandingView]
    paused: NotRequired[bool]
    # A Swiss is to have this many rounds. Unless the organiser has chosen them, its start sets them.
    planned_rounds: NotRequired[int]
    possible_rounds: NotRequired[int]
    next_round_at: NotRequired[int]
    ended_early: NotRequired[EarlyEnd]
    description: NotRequired[str]
    # The date has come, and the first round waits for two players to be there.
    gathering: NotRequired[bool]
    # These are the earlier tournaments that this one repeats, the latest first.
    past: NotRequired[list[PastTournament]]


class TournamentLists(TypedDict):
    public: list[TournamentSummary]
    mine: list[TournamentSummary]
    past: list[PastTournament]


class BoardView(TypedDict):
    """Shows a game without cards. Whoever is `awaited` forfeits at the play time `forfeit_at`."""

    id: str
    board: dict[str, str]
    traitor: Traitor
    turn_number: int
    awaited: list[ColorName]
    clock: NotRequired[ClockView]
    forfeit_at: NotRequired[int]
    waiting: NotRequired[bool]


class Boards(ServerTime):
    boards: list[BoardView]
