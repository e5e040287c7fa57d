"""Validates the criteria of a search for games, from a query string or a command's flags."""

import re
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any, Literal, NamedTuple, get_args
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from app.games.model.clocks import DAY_MS
from app.games.model.game import Status
from app.plain_text import search_key, search_keys

from .queries.finding import Filter, Order, Place, Spellings
from .wording import OUTCOMES, REASONS, STATUSES, Outcome, Reason

MAX_TEXT_LENGTH = 500
Sort = Literal["newest", "oldest", "ended", "longest"]
Idle = Literal["hour", "day", "week"]
Reported = Literal["open", "ever"]
ORDERS: dict[Sort, Order] = {
    "newest": Order("created_at", descending=True),
    "oldest": Order("created_at", descending=False),
    "ended": Order("ended_at", descending=True),
    "longest": Order("final_turns", descending=True),
}
IDLE_MS: dict[Idle, int] = {"hour": DAY_MS // 24, "day": DAY_MS, "week": 7 * DAY_MS}
# The search form offers these values.
CHOICES: dict[str, Collection[str]] = {
    "status": STATUSES,
    "result": OUTCOMES,
    "reason": REASONS,
    "idle": IDLE_MS,
    "rated": ("true", "false"),
    "reported": get_args(Reported),
    "sort": ORDERS,
}
_MAX_TERMS = 8

_LINK = re.compile(r"/(?:g|games)/([A-Za-z0-9]+)")
_COMPUTER = re.compile(r"\b(?:computer,? (?:(?:level|stufe) ?)?|(?:level|stufe) ?)([0-9])\b", re.IGNORECASE)
_BETWEEN_NAMES = ("vs", "vs.", "gegen", "-", "–")


def _advising(advice: str) -> WrapValidator:
    """Replaces Pydantic's complaint about a value by advice on what to give."""

    def validate(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(advice) from None

    return WrapValidator(validate)


Text = Annotated[
    str,
    Field(max_length=MAX_TEXT_LENGTH, pattern=r"^[^\x00]*$"),
    _advising(f"give text of at most {MAX_TEXT_LENGTH} characters"),
]
Day = Annotated[date, _advising("give a day like 2025-01-31")]
Cursor = Annotated[
    str, Field(pattern=r"^[0-9]{1,15}\.[A-Za-z0-9]{1,16}$"), _advising("give what an earlier page named")
]


class Search(NamedTuple):
    # The text is a game's id, or parts of its players' names.
    text: str
    filter: Filter
    order: Order
    limit: int
    after: Place | None
    before: Place | None


class Criteria(BaseModel):
    model_config = ConfigDict(extra="forbid")

    q: Text = Field(default="", description="An id, a link, or words that are each a part of a player's name")
    status: Status | None = None
    result: Outcome | None = None
    reason: Reason | None = None
    to: Day | None = Field(default=None, description="Created on this day or earlier")
    since: Day | None = Field(default=None, alias="from", description="Created on this day or later")
    zone: str = Field(default="UTC", description="The time zone of `from` and `to`")
    sort: Sort = "newest"
    idle: Idle | None = Field(default=None, description="Running, and unchanged for this long")
    rated: bool | None = None
    reported: Reported | None = None
    chat: Text = Field(default="", description="A part of a chat message")
    player_id: Text = ""
    limit: int = Field(default=25, ge=1, le=500)
    after: Cursor | None = None
    before: Cursor | None = None

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}

    @field_validator("since")
    @classmethod
    def _not_after_the_last_day(cls, first: date | None, info: ValidationInfo) -> date | None:
        if first and first > (info.data.get("to") or first):
            raise ValueError("it lies after the last day")
        return first

    @field_validator("zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if zone_of(name) is None:
            raise ValueError("give a time zone like Europe/Vienna")
        return name

    def search_at(self, now: int) -> Search:
        wanted = Filter(
            status=self.status or ("playing" if self.idle else None),
            winner=self.result,
            reason=self.reason,
            since=self._midnight(self.since, 0),
            until=self._midnight(self.to, 1),
            unchanged_since=now - IDLE_MS[self.idle] if self.idle else None,
            rated=self.rated,
            reported=self.reported,
            player_id=self.player_id or None,
            said=search_keys(self.chat.strip()) if search_key(self.chat).strip() else (),
        )
        after, before = place_of(self.after), place_of(self.before)
        return Search(without_link(self.q), wanted, ORDERS[self.sort], self.limit, after, before)

    def _midnight(self, day: date | None, days_later: int) -> int | None:
        if day is None:
            return None
        day = min(day, date.max - timedelta(1)) + timedelta(days_later)
        return int(datetime.combine(day, time(), zone_of(self.zone)).timestamp()) * 1000


def without_link(text: str) -> str:
    """Keeps only the game's id of a pasted link, since the rest may hold a seat's token."""
    link = _LINK.search(text)
    return link[1] if link else text.strip()


def terms_of(text: str) -> tuple[Spellings, ...]:
    """Splits a text into terms. A game fits if each term is part of one of its players' search keys."""
    computers = [(f"computer, level {found[1]}", found[0].lower()) for found in _COMPUTER.finditer(text)]
    words = [word.strip(",") or word for word in _COMPUTER.sub(" ", text).split()]
    names = [word for word in words if word.lower() not in _BETWEEN_NAMES]
    terms = [*computers, *map(search_keys, names if names or computers else words)]
    return tuple(dict.fromkeys(term for term in terms if all(term)))[:_MAX_TERMS]


def zone_of(name: str) -> tzinfo | None:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def cursor_of(place: Place | None) -> str | None:
    return f"{place.value}.{place.game_id}" if place else None


def place_of(cursor: str | None) -> Place | None:
    value, _, game_id = (cursor or "").partition(".")
    return Place(int(value), game_id) if cursor else None
