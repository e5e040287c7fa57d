"""The shapes in which tournaments are sent, as docs/api.md explains them."""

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


class PairingView(TypedDict):
    white: str
    black: str
    game: NotRequired[str]
    result: NotRequired[ResultView]
    # What `result` was before the organiser corrected it.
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


class TournamentView(TournamentSummary, ServerTime):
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
    # Set while too few players have joined a running Swiss for all its rounds.
    possible_rounds: NotRequired[int]
    next_round_at: NotRequired[int]
    ended_early: NotRequired[EarlyEnd]


class TournamentLists(TypedDict):
    public: list[TournamentSummary]
    mine: list[TournamentSummary]


class BoardView(TypedDict):
    """A game as a small board shows it: no cards."""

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
