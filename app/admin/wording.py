"""Games, timelines and audit rows in words, for the admin pages and, in English, for the commands."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any

from app.words import DEFAULT_LANGUAGE, WORDS, translate_under

Json = Mapping[str, Any]

STATUSES = ("waiting", "playing", "over")
OUTCOMES = ("white", "black", "draw")
REASONS = (
    *("king_captured", "resignation", "timeout", "abandoned"),
    *("agreement", "turn_limit", "aborted", "forfeit", "admin"),
)
# The timeline tells these in its headings and its own lines.
_UNTOLD_EVENTS = ("start", "turn", "end")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Wording:
    language: str = DEFAULT_LANGUAGE
    zone: tzinfo = UTC
    # The names of those that the game in question is played with.
    house_rules: tuple[str, ...] = ()

    def t(self, key: str, /, **params: object) -> str:
        return translate_under(self.house_rules, self.language, key, **params)

    def has(self, key: str) -> bool:
        return key in WORDS[self.language]

    def number(self, value: float, decimals: int = 0) -> str:
        marks = {",": self.t("admin.digit_separator"), ".": self.t("admin.decimal_mark")}
        return f"{value:,.{decimals}f}".translate(str.maketrans(marks))

    def counted(self, count: int, noun: str) -> str:
        return self.t(f"admin.count.{noun}", count=1 if count == 1 else self.number(count))

    def time(self, milliseconds: int, precision: str = "minutes") -> str:
        """`precision` is "minutes", "seconds" or "milliseconds"."""
        seconds, rest = divmod(milliseconds, 1000)
        moment = datetime.fromtimestamp(seconds, self.zone).replace(microsecond=rest * 1000, tzinfo=None)
        return moment.isoformat(" ", precision)

    def day_of_month(self, day: date) -> str:
        return self.t("admin.day_of_month", day=day.day, month=self.t("admin.months").split()[day.month - 1])

    def duration(self, milliseconds: int) -> str:
        """As exactly as a dispute about a clock needs it."""
        if abs(milliseconds) < 60_000:
            return f"{self.number(milliseconds / 1000, 2)} s"
        sign, seconds = "-" if milliseconds < 0 else "", abs(milliseconds) // 1000
        if seconds < 3600:
            return f"{sign}{seconds // 60} min {seconds % 60} s"
        return f"{sign}{seconds // 3600} h {seconds // 60 % 60} min"

    def span(self, milliseconds: int) -> str:
        """For a wait that goes on while the page is read."""
        hours, minutes = divmod(max(0, milliseconds) // 60_000, 60)
        days, hours = divmod(hours, 24)
        unit = "days" if days else "hours" if hours else "minutes" if minutes else "moment"
        return self.t(f"admin.span.{unit}", days=days, hours=hours, minutes=minutes)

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
            return self.t("admin.clock.none")
        if "days" in control:
            return self.t("admin.clock.days", count=control["days"])
        minutes, seconds = divmod(control["initial"], 60)
        initial = f"{control['initial']} s" if seconds else f"{minutes} min"
        return f"{initial} + {control['increment']} s"

    def label(self, kind: str, value: str) -> str:
        """Of a status, an outcome, a reason or another choice of a search."""
        return capitalised(self.t(f"admin.{kind}.{value}"))

    def result(self, result: Json) -> str:
        reason = self.t(f"admin.reason.{result['reason']}")
        if result["reason"] == "aborted":
            return capitalised(reason)
        return f"{self._outcome(result)}, {reason}"

    def happening(self, item: Json) -> str:
        """A timeline's item, without its actions, its clock and any text that a user wrote."""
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
        """What an item's actions did, in the sentences of the players' own log."""
        events = item.get("events", ()) if "actions" in item else ()
        told = [event for event in events if event["type"] not in _UNTOLD_EVENTS]
        return [sentence for event in told if (sentence := self._event(event))]

    def audit(self, entry: Json) -> str:
        """Its key is `admin.audited.ACTION`, and the fields of its detail are the parameters."""
        action, params = entry["action"], dict(entry["detail"])
        params |= {name: self.color(params[name]) for name in ("seat", "by") if name in params}
        match action:
            case "end":
                params["outcome"] = self._outcome(params)
            case "delete":
                action = f"delete.{params['status']}"
                params |= {color: self.player(params["players"], color) for color in ("white", "black")}
            case "silence" | "suspension":
                days = self.t("admin.count.day", count=params["days"]) if "days" in params else None
                params["length"] = days or self.t("admin.until_lifted")
            case "prune":
                params["invitations"] = self.counted(len(params["games"]), "invitation")
        key = f"admin.audited.{action}"
        return self.t(key, **params) if self.has(key) or self.has(f"{key}.other") else str(action)

    def _outcome(self, result: Json) -> str:
        if "winner" not in result and "note" in result:
            return self.t("result.no_winner")
        return self.t(f"admin.outcome.{result.get('winner', 'draw')}")

    def _event(self, event: Json) -> str:
        """As `eventText` in js/table/feedback/wording.js."""
        params = dict(event) | {"change": abs(event.get("change", 0))}
        params |= {
            part: self.t(f"event.piece.{event[part]}") for part in ("piece", "captured") if part in event
        }
        if "by" in event:
            params["name"] = self.color(event["by"])
        if _variant_of(event) == "pass_trade":
            # The players' log leaves it out, but here it has a line with its time.
            return self.t("admin.timeline.bought_nothing", **params)
        if card := event.get("card"):
            params |= {"title": self.t(f"card.{card}.name"), "effect": self.t(f"card.{card}.effect")}
        elif face := event.get("face"):
            params["title"] = self.t(f"die.{face}.name")
        return self.t(key, **params) if self.has(key := f"event.{_variant_of(event)}") else ""


def _variant_of(event: Json) -> str:
    match event:
        case {"type": "move", "captured": _}:
            return "capture"
        case {"type": "draw", "card": _}:
            return "draw_seen"
        case {"type": "money", "change": change} if change < 0:
            return "money_lost"
        case {"type": "take", "count": count} if count > 1:
            return "take_pawns"
        case {"type": "pass", "decision": "move" | "trade" | "gamble" as decision}:
            return f"pass_{decision}"
    return str(event["type"])


ENGLISH = Wording()
