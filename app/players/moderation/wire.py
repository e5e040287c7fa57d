"""Defines the shapes in which reports, blocks, sanctions and the switches are sent."""

from typing import Literal, NotRequired, TypedDict

from app.rules.model.material import ColorName

SanctionKind = Literal["silence", "suspension"]


class Sanction(TypedDict):
    kind: SanctionKind
    note: str
    created_at: int
    ends_at: NotRequired[int]


class BlockedPlayer(TypedDict):
    id: str
    name: str
    created_at: int


class Restrictions(TypedDict):
    blocks: list[BlockedPlayer]
    sanctions: list[Sanction]
    name_locked: NotRequired[bool]


class Report(TypedDict):
    id: int
    game: str
    # The text is empty once one of the game's players has been erased.
    text: str
    by: ColorName
    created_at: int
    reporter_id: NotRequired[str]
    reported_id: NotRequired[str]
    reported_name: NotRequired[str]
    closed_at: NotRequired[int]


class SiteStatus(TypedDict, total=False):
    lobby_closed: bool
    notice: str
    # These are the admin's words on the pause, which may be empty.
    paused: str
