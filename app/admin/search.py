"""What the admin asks for, read from a query string or from a command's flags."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple

from app.games.model.clocks import DAY_MS
from app.games.model.refusal import Refusal

from .queries.finding import Filter, Order, Place
from .wording import OUTCOMES, REASONS, STATUSES

MAX_TEXT_LENGTH = 500
PAGE_SIZE = 25
MAX_PAGE_SIZE = 500
ORDERS = {
    "newest": Order("created_at", descending=True),
    "oldest": Order("created_at", descending=False),
    "ended": Order("ended_at", descending=True),
    "longest": Order("final_turns", descending=True),
}
CRITERIA = ("q", "status", "result", "reason", "from", "to", "sort")

_LINK = re.compile(r"/(?:g|games)/([A-Za-z0-9]+)")
_CURSOR = re.compile(r"([0-9]{1,15})\.([A-Za-z0-9]{1,16})")


class Search(NamedTuple):
    # An id, or a part of a name.
    text: str
    filter: Filter
    order: Order
    limit: int
    after: Place | None
    before: Place | None


def without_link(text: str) -> str:
    """Of a pasted link only the game's id, since the rest may hold a seat's token."""
    link = _LINK.search(text)
    return link[1] if link else text.strip()


def parse_search(given: Mapping[str, str]) -> Search:
    """An empty value is like none."""
    for name in given:
        if name not in (*CRITERIA, "limit", "after", "before"):
            raise _invalid(repr(name[:40]), f"unknown; a search takes {', '.join(CRITERIA)}")
    text = given.get("q", "")
    if len(text) > MAX_TEXT_LENGTH or re.search("[\x00\ud800-\udfff]", text):
        raise _invalid("q", f"give text of at most {MAX_TEXT_LENGTH} characters")
    since, last_day = _day(given, "from"), _day(given, "to")
    if since is not None and last_day is not None and since > last_day:
        raise _invalid("from", "it lies after the last day")
    wanted = Filter(
        status=_choice(given, "status", STATUSES),
        winner=_choice(given, "result", OUTCOMES),
        reason=_choice(given, "reason", REASONS),
        since=since,
        until=None if last_day is None else last_day + DAY_MS,
    )
    limit = given.get("limit") or str(PAGE_SIZE)
    if not re.fullmatch("[0-9]{1,4}", limit) or not 1 <= int(limit) <= MAX_PAGE_SIZE:
        raise _invalid("limit", f"give a number from 1 to {MAX_PAGE_SIZE}")
    order = ORDERS[_choice(given, "sort", ORDERS) or "newest"]
    after, before = (place_of(given.get(name), name) for name in ("after", "before"))
    return Search(without_link(text), wanted, order, int(limit), after, before)


def cursor_of(place: Place | None) -> str | None:
    return f"{place.value}.{place.game_id}" if place else None


def place_of(cursor: str | None, name: str = "after") -> Place | None:
    if not cursor:
        return None
    if parts := _CURSOR.fullmatch(cursor):
        return Place(int(parts[1]), parts[2])
    raise _invalid(name, "give what an earlier page named")


def _invalid(name: str, problem: str) -> Refusal:
    return Refusal("invalid_request", f"{name}: {problem}")


def _choice(given: Mapping[str, str], name: str, choices: Collection[str]) -> str | None:
    value = given.get(name) or None
    if value is not None and value not in choices:
        raise _invalid(name, f"give one of {', '.join(choices)}")
    return value


def _day(given: Mapping[str, str], name: str) -> int | None:
    """When that day begins, in UTC."""
    if not given.get(name):
        return None
    try:
        day = date.fromisoformat(given[name])
    except ValueError:
        raise _invalid(name, "give a day like 2025-01-31") from None
    return int(datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()) * 1000
