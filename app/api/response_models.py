"""The shapes of the answers, for the OpenAPI schema. Routes build plain dictionaries, which is faster."""

from typing import Any, Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

Color = Literal["white", "black"]
Status = Literal["waiting", "playing", "over"]


class Problem(TypedDict):
    code: str
    message: str
    reason: NotRequired[str]
    params: NotRequired[dict[str, Any]]
    retry_after: NotRequired[int]


class Refused(TypedDict):
    error: Problem


class Commitment(TypedDict):
    commitment: str


class Seated(TypedDict):
    id: str
    url: str
    color: Color
    token: str
    settings_differ: NotRequired[bool]


class Version(TypedDict):
    version: int


class Player(TypedDict):
    name: str
    computer: NotRequired[int]


class Result(TypedDict):
    winner: NotRequired[Color]
    reason: str
    note: NotRequired[str]


class Fairness(TypedDict):
    commitment: str
    entropy: NotRequired[dict[Color, str]]
    seed: NotRequired[str]


class Side(TypedDict):
    money: int
    reserve: dict[str, int]
    captured: dict[str, int]
    hand_size: int
    hand: NotRequired[list[int]]


class Traitor(TypedDict):
    at: str
    owner: Color
    value: int


class Position(TypedDict):
    board: dict[str, str]
    traitor: Traitor
    white: Side
    black: Side
    discards: list[int]
    deck_size: int
    turn: Color


class Clock(TypedDict):
    white: int
    black: int
    running: NotRequired[Color]
    since: NotRequired[int]


class Rematch(TypedDict):
    commitment: str
    offered_by: NotRequired[Color]
    id: NotRequired[str]


class Heading(TypedDict):
    id: str
    status: Status
    players: dict[Color, Player]
    turn_number: int
    time_control: NotRequired[dict[str, int]]
    actor: NotRequired[Color]
    result: NotRequired[Result]


class Summary(Heading):
    updated_at: int
    rematch_id: NotRequired[str]
    damaged: NotRequired[bool]


class Summaries(TypedDict):
    games: list[Summary]


class View(Heading):
    version: int
    created_at: int
    you: NotRequired[Color]
    options: dict[str, bool]
    position: Position
    supply: NotRequired[dict[Color, dict[str, int]]]
    decision: NotRequired[str]
    step: NotRequired[Literal["move", "trade", "gamble"]]
    effect: NotRequired[dict[str, int]]
    promotion: NotRequired[str]
    threats: dict[str, list[str]]
    legal: NotRequired[list[str]]
    hints: NotRequired[dict[str, Any]]
    can_abort: NotRequired[bool]
    clock: NotRequired[Clock]
    draw_offer: NotRequired[Color]
    rematch: NotRequired[Rematch]
    score: dict[Color, float]
    previous: NotRequired[str]
    revealed: NotRequired[bool]
    fairness: Fairness


@with_config(ConfigDict(extra="allow"))
class Event(TypedDict):
    type: str
    n: int


class Events(TypedDict):
    events: list[Event]


class SeatPresence(TypedDict):
    online: bool
    away_since: NotRequired[int]


class Presence(TypedDict):
    white: SeatPresence
    black: SeatPresence
    spectators: int


class Record(TypedDict):
    format: int
    rules: int
    id: str
    options: dict[str, bool]
    players: dict[Color, Player]
    clock: NotRequired[dict[str, int]]
    created_at: str
    started_at: NotRequired[str]
    ended_at: str
    actions: list[str]
    result: Result
    fairness: Fairness


REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refused, "description": "Refused; nothing changed"},
    503: {"model": Refused, "description": "The outcome is unknown; send the same request again"},
}
