"""The shapes of the admin API's answers, for OpenAPI."""

from typing import Any, NotRequired, TypedDict

from app.games.model.events import Event
from app.games.views.wire import Summary, View


class AdminSession(TypedDict):
    token: str
    expires_in: int


class LengthFigures(TypedDict):
    turns_per_bin: int
    bins: list[int]
    median: NotRequired[int]


class DieFigures(TypedDict):
    faces: list[int]
    expected: float
    chi_square: NotRequired[float]
    p_value: NotRequired[float]


class Overview(TypedDict):
    games: dict[str, int]
    connected: dict[str, int]
    per_day: dict[str, int]
    results: dict[str, int]
    reasons: dict[str, int]
    length: LengthFigures
    die: DieFigures


class FoundGame(Summary):
    created_at: int
    started_at: NotRequired[int]
    ended_at: NotRequired[int]
    message: NotRequired[str]


class FoundGames(TypedDict):
    games: list[FoundGame]
    previous: NotRequired[str]
    next: NotRequired[str]
    partial: NotRequired[bool]


class TimelineItem(TypedDict):
    at: int
    kind: str
    seq: NotRequired[int]
    turn: NotRequired[int]
    moment: NotRequired[int]
    by: NotRequired[str]
    actions: NotRequired[list[str]]
    events: NotRequired[list[Event]]
    undone: NotRequired[bool]
    clock: NotRequired[dict[str, int]]
    until: NotRequired[int]


class LogCheck(TypedDict):
    ok: bool
    differences: list[str]


class InspectedGame(TypedDict):
    game: FoundGame
    masked: bool
    house_rules: str
    start: NotRequired[str]
    view: NotRequired[View]
    waiting_since: NotRequired[int]
    previous_deleted: NotRequired[bool]
    check: LogCheck
    timeline: list[TimelineItem]


class AuditRow(TypedDict):
    id: int
    at: int
    source: str
    action: str
    detail: dict[str, Any]
    game_id: NotRequired[str]
    game_deleted: NotRequired[bool]


class AuditRows(TypedDict):
    audit: list[AuditRow]
