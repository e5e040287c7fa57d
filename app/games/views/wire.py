"""Declares the views and frames that docs/api.md explains. They are plain dicts at run time.

OpenAPI and the browser's types are derived from these: after a change, run `python -m scripts.wire_types`.
"""

from typing import Any, Literal, NotRequired, TypedDict

from app.games.model.events import Event, ResultView
from app.games.model.game import ComputerWait, Status, TimeControlView
from app.games.model.refusal import RefusalView
from app.rules.hints import RulesHints
from app.rules.model.material import ColorName
from app.rules.positions.json_form import Traitor
from app.rules.threats import Threats

# A patch is a JSON Merge Patch (RFC 7386) of a view.
Patch = dict[str, Any]


class PlayerView(TypedDict):
    name: str
    id: NotRequired[str]
    bot: NotRequired[bool]
    computer: NotRequired[int]
    reserved: NotRequired[bool]


Players = dict[ColorName, PlayerView]


class FairnessView(TypedDict):
    commitment: str
    entropy: NotRequired[dict[ColorName, str]]
    seed: NotRequired[str]


class Holdings(TypedDict):
    money: int
    reserve: dict[str, int]
    captured: dict[str, int]
    hand_size: int
    hand: NotRequired[list[int]]


class PositionView(TypedDict):
    board: dict[str, str]
    traitor: Traitor
    white: Holdings
    black: Holdings
    discards: list[int]
    deck_size: int
    turn: ColorName


class StartSide(TypedDict):
    money: int
    reserve: dict[str, int]
    captured: dict[str, int]
    hand: list[int]


class StartPosition(TypedDict):
    """The game began at this position, which is in the referee's form and shows both hands."""

    board: dict[str, str]
    traitor: Traitor
    white: StartSide
    black: StartSide
    discards: list[int]
    turn: ColorName


class RulesView(TypedDict):
    edition: int
    # This line names the house rules. It is empty under the standard rules.
    options_text: str
    pieces: dict[str, int]
    prices: dict[str, int]
    # Each kind of piece may be dropped on these ranks, counted from its owner's side.
    drop_ranks: dict[str, list[int]]
    saving: int
    max_money: int
    max_hand: int
    deck: dict[str, int]


class Effect(TypedDict, total=False):
    card: int
    die: int
    left: int


class Hints(RulesHints, total=False):
    undo: bool
    # When `last_king_open` is set, an undo of this many `steps` leads back to the move.
    steps_to_move: int


class ClockView(TypedDict):
    white: int
    black: int
    running: NotRequired[ColorName]
    since: NotRequired[int]
    claim_after: NotRequired[int]


class IdleView(TypedDict):
    ends_at: int
    claim_at: NotRequired[int]


class FixtureView(TypedDict):
    link: str
    forfeit_at: NotRequired[int]


class RematchView(TypedDict):
    commitment: str
    offered_by: NotRequired[ColorName]
    id: NotRequired[str]


class Score(TypedDict):
    white: float
    black: float


class StateView(TypedDict):
    """These fields follow from the rules' state alone."""

    options: dict[str, Any]
    rules: RulesView
    position: PositionView
    turn_number: int
    threats: Threats
    supply: NotRequired[dict[ColorName, dict[str, int]]]
    actor: NotRequired[ColorName]
    decision: NotRequired[str]
    step: NotRequired[str]
    effect: NotRequired[Effect]
    promotion: NotRequired[str]
    you: NotRequired[ColorName]
    legal: NotRequired[list[str]]
    hints: NotRequired[Hints]


class TableView(StateView):
    """A live game has these fields in common with a replay and the guided game."""

    id: str
    version: int
    status: Status
    players: Players
    start: NotRequired[StartPosition]
    time_control: NotRequired[TimeControlView]
    result: NotRequired[ResultView]
    hints_used: NotRequired[int]


class Pairing(TypedDict, total=False):
    """These fields say how the players were to meet, and what is at stake."""

    public: bool
    rated: bool
    voided: bool
    opponent: PlayerView
    declined: bool


class View(TableView, Pairing):
    opening_due: NotRequired[int]
    created_at: int
    score: Score
    fairness: FairnessView
    can_abort: NotRequired[bool]
    clock: NotRequired[ClockView]
    idle: NotRequired[IdleView]
    dead_draw: NotRequired[bool]
    draw_offer: NotRequired[ColorName]
    rematch: NotRequired[RematchView]
    previous: NotRequired[str]
    fixture: NotRequired[FixtureView]
    revealed: NotRequired[bool]
    hints_allowed: NotRequired[bool]
    closed: NotRequired[bool]
    computer_waits: NotRequired[ComputerWait]


class Summary(Pairing):
    """A summary holds what a list of games shows of one game."""

    id: str
    status: Status
    players: Players
    turn_number: int
    updated_at: int
    time_control: NotRequired[TimeControlView]
    actor: NotRequired[ColorName]
    result: NotRequired[ResultView]
    rematch_id: NotRequired[str]
    fixture: NotRequired[FixtureView]
    hints_used: NotRequired[int]
    damaged: NotRequired[bool]
    # A running game has these two, from which a list draws a small board.
    board: NotRequired[dict[str, str]]
    traitor: NotRequired[Traitor]


class SeatPresence(TypedDict):
    online: bool
    away_since: NotRequired[int]


class PresenceView(TypedDict):
    white: SeatPresence
    black: SeatPresence
    spectators: int


class ServerTime(TypedDict):
    time: int
    play_time: int
    hold: NotRequired[int]


class SnapshotFrame(ServerTime):
    type: Literal["snapshot"]
    view: View
    events: list[Event]
    presence: PresenceView


class DiffFrame(TypedDict):
    type: Literal["diff"]
    patch: Patch
    events: list[Event]


class PresenceFrame(TypedDict):
    type: Literal["presence"]
    presence: PresenceView


class AckFrame(TypedDict):
    type: Literal["ack"]
    id: str
    version: int


class ErrorFrame(TypedDict):
    type: Literal["error"]
    id: NotRequired[str]
    error: RefusalView


class PongFrame(ServerTime):
    type: Literal["pong"]
    notice: NotRequired[str]
    paused: NotRequired[str]


ServerFrame = SnapshotFrame | DiffFrame | PresenceFrame | AckFrame | ErrorFrame | PongFrame
