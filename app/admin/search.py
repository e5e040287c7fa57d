"""What the admin asks for, read from a query string or from a command's flags."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from app.games.live.timekeeper import system_time
from app.games.model.clocks import DAY_MS
from app.games.model.refusal import Refusal
from app.games.storage.saving import search_key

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
IDLE_MS = {"hour": DAY_MS // 24, "day": DAY_MS, "week": 7 * DAY_MS}
CHOICES: dict[str, Collection[str]] = {
    "status": STATUSES,
    "result": OUTCOMES,
    "reason": REASONS,
    "idle": IDLE_MS,
    "rated": ("true", "false"),
    "reported": ("open", "ever"),
    "sort": ORDERS,
}
CRITERIA = (
    "q",
    "status",
    "result",
    "reason",
    "from",
    "to",
    "sort",
    "idle",
    "rated",
    "reported",
    "chat",
    "player_id",
    "zone",
)
_MAX_TERMS = 8

_LINK = re.compile(r"/(?:g|games)/([A-Za-z0-9]+)")
_COMPUTER = re.compile(r"computer,? (?:(?:level|stufe) )?([0-9])\b")
_BETWEEN_NAMES = ("vs", "vs.", "gegen", "-", "–")
_CURSOR = re.compile(r"([0-9]{1,15})\.([A-Za-z0-9]{1,16})")


class Search(NamedTuple):
    # An id, or parts of names.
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


def terms_of(text: str) -> tuple[str, ...]:
    """The parts of a text, each of which one of the players' search keys must hold."""
    key = search_key(text)
    computers = [f"computer, level {level}" for level in _COMPUTER.findall(key)]
    words = [word.strip(",") or word for word in _COMPUTER.sub(" ", key).split()]
    terms = [*computers, *(word for word in words if word not in _BETWEEN_NAMES)] or words
    return tuple(dict.fromkeys(terms))[:_MAX_TERMS]


def zone_of(name: str) -> tzinfo | None:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def parse_search(given: Mapping[str, str], now: int | None = None) -> Search:
    """An empty value is like none."""
    for name in given:
        if name not in (*CRITERIA, "limit", "after", "before"):
            raise _invalid(repr(name[:40]), f"unknown; a search takes {', '.join(CRITERIA)}")
    text, zone = _text(given, "q"), zone_of(given.get("zone") or "UTC")
    if zone is None:
        raise _invalid("zone", "give a time zone like Europe/Vienna")
    since, until = _midnight(given, "from", zone, 0), _midnight(given, "to", zone, 1)
    if since is not None and until is not None and since >= until:
        raise _invalid("from", "it lies after the last day")
    idle = _choice(given, "idle")
    wanted = Filter(
        status=_choice(given, "status") or ("playing" if idle else None),
        winner=_choice(given, "result"),
        reason=_choice(given, "reason"),
        since=since,
        until=until,
        unchanged_since=(now or system_time()) - IDLE_MS[idle] if idle else None,
        rated={"true": True, "false": False}.get(_choice(given, "rated") or ""),
        reported=_choice(given, "reported"),
        player_id=_text(given, "player_id") or None,
        said=search_key(_text(given, "chat")).strip() or None,
    )
    limit = given.get("limit") or str(PAGE_SIZE)
    if not re.fullmatch("[0-9]{1,4}", limit) or not 1 <= int(limit) <= MAX_PAGE_SIZE:
        raise _invalid("limit", f"give a number from 1 to {MAX_PAGE_SIZE}")
    order = ORDERS[_choice(given, "sort") or "newest"]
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


def _text(given: Mapping[str, str], name: str) -> str:
    text = given.get(name, "")
    if len(text) > MAX_TEXT_LENGTH or re.search("[\x00\ud800-\udfff]", text):
        raise _invalid(name, f"give text of at most {MAX_TEXT_LENGTH} characters")
    return text


def _choice(given: Mapping[str, str], name: str) -> str | None:
    value, choices = given.get(name) or None, CHOICES[name]
    if value is not None and value not in choices:
        raise _invalid(name, f"give one of {', '.join(choices)}")
    return value


def _midnight(given: Mapping[str, str], name: str, zone: tzinfo, days_later: int) -> int | None:
    if not given.get(name):
        return None
    try:
        day = date.fromisoformat(given[name])
    except ValueError:
        raise _invalid(name, "give a day like 2025-01-31") from None
    day = min(day, date.max - timedelta(1)) + timedelta(days_later)
    return int(datetime.combine(day, time(), zone).timestamp()) * 1000
