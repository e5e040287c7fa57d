"""Puts games, timelines and audit rows into words, for the admin pages and for the commands."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Literal, get_args

from babel.dates import format_skeleton
from babel.numbers import format_percent
from babel.units import format_unit

from app.games.model.game import Status
from app.words import DEFAULT_LANGUAGE, LOCALES, WORDS, number_text, translate_under

Json = Mapping[str, Any]
Outcome = Literal["white", "black", "draw"]
Reason = Literal[
    "king_captured",
    "resignation",
    "timeout",
    "abandoned",
    "agreement",
    "turn_limit",
    "aborted",
    "forfeit",
    "admin",
]

STATUSES, OUTCOMES, REASONS = map(get_args, (Status, Outcome, Reason))
# The timeline tells these events in its headings and in lines of its own.
_UNTOLD_EVENTS = ("start", "turn", "end")
_KEY_IN_BRACKETS = re.compile(r"\[(.+?)\]")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Wording:
    language: str = DEFAULT_LANGUAGE
    zone: tzinfo = UTC
    # The words follow these house rules of the game that is shown.
    house_rules: tuple[str, ...] = ()

    def t(self, key: str, /, **params: object) -> str:
        return translate_under(self.house_rules, self.language, key, **params)

    def has(self, key: str) -> bool:
        return key in WORDS[self.language]

    def number(self, value: float, decimals: int = 0) -> str:
        return number_text(self.language, value, decimals)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=LOCALES[self.language])

    def size(self, count: int) -> str:
        """Writes a number of bytes in megabytes or gigabytes."""
        unit, value = ("gigabyte", count / 1e9) if count >= 1e9 else ("megabyte", count / 1e6)
        return format_unit(round(value, 1), f"digital-{unit}", "short", locale=LOCALES[self.language])

    def counted(self, count: int, noun: str) -> str:
        return self.t(f"admin.count.{noun}", count=count)

    def amount(self, count: int, unit: str, length: Literal["short", "long"] = "short") -> str:
        return format_unit(count, f"duration-{unit}", length, locale=LOCALES[self.language])

    def time(self, milliseconds: int, precision: str = "minutes") -> str:
        """Writes a time as ISO 8601 does. `precision` is "minutes", "seconds" or "milliseconds"."""
        seconds, rest = divmod(milliseconds, 1000)
        moment = datetime.fromtimestamp(seconds, self.zone).replace(microsecond=rest * 1000, tzinfo=None)
        return moment.isoformat(" ", precision)

    def day_of_month(self, day: date) -> str:
        return format_skeleton("MMMd", datetime(day.year, day.month, day.day), locale=LOCALES[self.language])

    def duration(self, milliseconds: int) -> str:
        """Writes a length of time exactly enough to settle a dispute about a clock."""
        if abs(milliseconds) < 60_000:
            return f"{self.number(milliseconds / 1000, 2)} s"
        sign, seconds = "-" if milliseconds < 0 else "", abs(milliseconds) // 1000
        if seconds < 3600:
            return f"{sign}{seconds // 60} min {seconds % 60} s"
        return f"{sign}{seconds // 3600} h {seconds // 60 % 60} min"

    def span(self, milliseconds: int) -> str:
        """Writes a length of time roughly, for a wait that goes on while the page is read."""
        hours, minutes = divmod(max(0, milliseconds) // 60_000, 60)
        days, hours = divmod(hours, 24)
        if days:
            return f"{self.amount(days, 'day')} {self.amount(hours, 'hour')}"
        if hours:
            return f"{self.amount(hours, 'hour')} {self.amount(minutes, 'minute')}"
        return self.amount(minutes, "minute") if minutes else self.t("admin.under_a_minute")

    def color(self, color: str) -> str:
        return self.t(f"color.{color}")

    def player(self, players: Mapping[Any, Json], color: str) -> str:
        player = players.get(color)
        if player is None:
            return self.t("admin.free_seat")
        if "computer" in player:
            return self.t("app.computer", level=player["computer"])
        name = player["name"] or self.t("admin.no_name")
        return self.t("app.bot", name=name) if "bot" in player else name

    def control(self, control: Json | None) -> str:
        if not control:
            return self.t("pace.none")
        if "days" in control:
            return self.t("pace.days", count=control["days"])
        minutes, seconds = divmod(control["initial"], 60)
        initial = f"{control['initial']} s" if seconds else f"{minutes} min"
        return f"{initial} + {control['increment']} s"

    def label(self, kind: str, value: str) -> str:
        """Names a status, an outcome, a reason or another choice of a search."""
        return capitalised(self.t(f"admin.{kind}.{value}"))

    def result(self, result: Json) -> str:
        reason = self.t(f"admin.reason.{result['reason']}")
        if result["reason"] == "aborted":
            return capitalised(reason)
        return f"{self._outcome(result)}, {reason}"

    def happening(self, item: Json) -> str:
        """Tells a timeline's item, leaving out its actions, its clock and any text that a user wrote."""
        event: Json = next(iter(item.get("events", ())), {})
        kind = "chat_removed" if item["kind"] == "chat" and "text" not in event else item["kind"]
        if not self.has(key := f"admin.happening.{kind}"):
            return "" if kind == "action" else str(kind)
        return self.t(
            key,
            action=event.get("action", "?"),
            message=event.get("message"),
            name=self.color(item["by"]) if "by" in item else "",
            length=self.duration(item.get("until", item["at"]) - item["at"]),
        )

    def actor(self, item: Json) -> str:
        if item["kind"].startswith("admin_"):
            return self.t("admin.name")
        return self.color(item["by"]) if "by" in item else self.t("admin.server")

    def play(self, item: Json) -> list[str]:
        """Tells what an item's actions did."""
        events = item.get("events", ()) if "actions" in item else ()
        told = [event for event in events if event["type"] not in _UNTOLD_EVENTS]
        return [sentence for event in told if (sentence := self.event(event))]

    def event(self, event: Json) -> str:
        """Tells an event as the players' log does; see "Events" in docs/contributors/translating.md."""
        key = next(filter(self.has, _keys_for(event)), None)
        if key is None:
            return ""
        color = event.get("by", event.get("seat"))
        params = {**event, "change": abs(event.get("change", 0)), "name": color and self.color(color)}
        return _KEY_IN_BRACKETS.sub(lambda found: self.t(found[1]), self.t(key, **params))

    def audit(self, entry: Json) -> str:
        """Tells an audit entry by the key `admin.audited.ACTION`, filled in from the entry's detail."""
        action, params = entry["action"], dict(entry["detail"])
        params |= {name: self.color(params[name]) for name in ("seat", "by") if name in params}
        match action:
            case "end":
                params["outcome"] = self._outcome(params)
            case "delete":
                action = f"delete.{params['status']}"
                params |= {color: self.player(params["players"], color) for color in ("white", "black")}
            case "silence" | "suspension":
                days = self.amount(params["days"], "day", "long") if "days" in params else None
                params["length"] = days or self.t("admin.until_lifted")
            case "prune":
                params["invitations"] = self.counted(len(params["games"]), "invitation")
        key = f"admin.audited.{action}"
        return self.t(key, **params) if self.has(key) or self.has(f"{key}.other") else str(action)

    def _outcome(self, result: Json) -> str:
        if "winner" not in result and result["reason"] in ("admin", "forfeit"):
            return self.t("result.no_winner")
        return self.t(f"admin.outcome.{result.get('winner', 'draw')}")


def _keys_for(event: Json) -> Iterator[str]:
    """Yields the keys under which the event's sentence may stand, the general key last."""
    kind = event["type"]
    for field, value in event.items():
        yield f"event.{kind}.{field}={value}"
        yield f"event.{kind}.{field}" + ("<0" if isinstance(value, int) and value < 0 else "")
    yield f"event.{kind}"


ENGLISH = Wording()
