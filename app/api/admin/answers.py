"""Describes the admin API's answers for OpenAPI."""

from typing import Any, NotRequired, TypedDict

from app.admin.summary import GameSummary
from app.competition.tournaments.wire import TournamentSummary
from app.games.model.events import ChatEvent, Event
from app.games.views.wire import PositionView, Summary, View
from app.players.moderation.wire import Report, Sanction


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
    open_reports: int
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
    reports: list[Report]
    check: LogCheck
    summary: NotRequired[GameSummary]
    timeline: list[TimelineItem]


class AuditRow(TypedDict):
    id: int
    at: int
    source: str
    action: str
    detail: dict[str, Any]
    game_id: NotRequired[str]
    game_deleted: NotRequired[bool]
    player_id: NotRequired[str]
    player_name: NotRequired[str]
    # The owner's entries have neither. The id is empty if that admin has been erased.
    admin_id: NotRequired[str]
    admin_name: NotRequired[str]


class AuditRows(TypedDict):
    audit: list[AuditRow]


class QueuedReport(Report):
    game_deleted: NotRequired[bool]
    summary: NotRequired[FoundGame]
    position: NotRequired[PositionView]
    chat: NotRequired[list[ChatEvent]]


class ReportQueue(TypedDict):
    reports: list[QueuedReport]
    next: NotRequired[int]


class FoundPlayer(TypedDict):
    id: str
    name: str
    bot: bool
    created_at: int
    name_locked: bool
    sanctions: list[Sanction]
    admin: NotRequired[bool]


class FoundPlayers(TypedDict):
    players: list[FoundPlayer]


class InspectedPlayer(TypedDict):
    player: FoundPlayer
    devices: int
    seen_at: NotRequired[int]
    results: dict[str, int]
    blocked_by: int
    can_restore_messages: bool
    reports: list[QueuedReport]
    audit: list[AuditRow]


class FoundTournaments(TypedDict):
    tournaments: list[TournamentSummary]
    more: bool
