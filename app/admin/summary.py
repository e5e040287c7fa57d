"""Answers "Was my game fair?": gathers the facts of one game, and puts them into plain sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NotRequired, TypedDict

import msgspec

from app.games.model.game import Game
from app.rules.model.material import COLOR_NAMES, ColorName

from .consistency import Difference
from .timeline import Item
from .wording import Wording, capitalised

# A side with less luck than this share of a whole game had about as much as is usual.
_USUAL_LUCK = 0.05


class SideSummary(TypedDict):
    # This counts how often the side rolled each face, from 1 to 6.
    faces: list[int]
    draws: int
    hints: int
    # These two are missing once the game's connections have expired.
    disconnections: NotRequired[int]
    away_ms: NotRequired[int]
    # Rolls and draws gave the side this much winning chance. A game that has not been analysed has none.
    luck: NotRequired[float]


class Finding(TypedDict):
    kind: str
    params: dict[str, Any]


class GameSummary(TypedDict):
    # This is empty if every action is legal, and every roll and draw follows from the seed.
    differences: list[Finding]
    sides: dict[ColorName, SideSummary]
    outages: int
    outage_ms: int


def summary_of(
    game: Game, timeline: Sequence[Item], found: Sequence[Difference], analysis: str | None, kept_since: int
) -> GameSummary:
    """Uses only what a spectator may know. Connections from before `kept_since` have been deleted."""
    start, end = game.started_at or 0, game.ended_at or max(item["at"] for item in timeline) + 1
    events = [event for item in timeline for event in item.get("events", ())]
    lucks = msgspec.json.decode(analysis)["players"] if analysis else {}
    sides: dict[ColorName, SideSummary] = {}
    for color in COLOR_NAMES:
        own = [event for event in events if event.get("by") == color]
        rolled = [event["face"] for event in own if event["type"] == "roll"]
        side = sides[color] = SideSummary(
            faces=[rolled.count(face) for face in range(1, 7)],
            draws=sum(event["type"] == "draw" for event in own),
            hints=sum(event["type"] == "hint" for event in own),
        )
        if start >= kept_since:
            absences = list(_absences(timeline, color, start, end))
            side["disconnections"], side["away_ms"] = len(absences), sum(absences)
        if color in lucks:
            side["luck"] = lucks[color]["luck"]
    outages = [item["until"] - max(start, item["at"]) for item in timeline if item.get("until", 0) > start]
    return {
        "differences": [{"kind": kind, "params": dict(params)} for kind, params, _ in found],
        "sides": sides,
        "outages": len(outages),
        "outage_ms": sum(outages),
    }


def _absences(timeline: Sequence[Item], color: str, start: int, end: int) -> Iterator[int]:
    """Yields the length of each time between `start` and `end` for which the seat lost its last socket."""
    sockets, left_at = 0, None
    for item in timeline:
        if item["kind"] not in ("connect", "disconnect") or item["by"] != color or item["at"] >= end:
            continue
        # A seat can be connected to several processes at once.
        sockets = max(0, sockets + (1 if item["kind"] == "connect" else -1))
        if sockets and left_at is not None:
            yield item["at"] - left_at
        left_at = None if sockets or item["at"] < start else item["at"]
    if left_at is not None:
        yield end - left_at


def summary_lines(details: Mapping[str, Any], words: Wording) -> list[str]:
    """Tells a game's summary for its players. The first sentence is the verdict."""
    summary: GameSummary = details["summary"]
    game, sides = details["game"], summary["sides"]

    def say(key: str, **params: object) -> str:
        return words.t(f"admin.summary.{key}", **params)

    def name(color: ColorName) -> str:
        return f"{words.color(color)} ({words.player(game['players'], color)})"

    rolls, draws = sum(sum(it["faces"]) for it in sides.values()), sum(it["draws"] for it in sides.values())
    if summary["differences"]:
        told = (words.t(f"admin.difference.{it['kind']}", **it["params"]) for it in summary["differences"])
        lines = [" ".join([say("failed"), *told])]
    else:
        lines = [say("verified", rolls=words.counted(rolls, "roll"), draws=words.counted(draws, "draw"))]
    for color, side in sides.items():
        chances = say(
            "chances",
            name=name(color),
            rolls=words.counted(sum(side["faces"]), "roll"),
            draws=words.counted(side["draws"], "draw"),
        )
        lines.append(f"{chances} {say(**_luck(side['luck']))}" if "luck" in side else chances)
    if game["status"] != "over":
        lines.append(say("luck.later"))
    if any("disconnections" not in side for side in sides.values()):
        lines.append(say("connections_expired"))
    else:
        lines += [
            say(
                "disconnected",
                name=name(color),
                count=side["disconnections"],
                length=words.duration(side["away_ms"]),
            )
            for color, side in sides.items()
            if side["disconnections"]
        ] or [say("connected")]
    outages = say("outages", count=summary["outages"], length=words.duration(summary["outage_ms"]))
    lines.append(outages if summary["outages"] else say("no_outage"))
    hinted = [say("hints", name=name(color), count=it["hints"]) for color, it in sides.items() if it["hints"]]
    lines += hinted or [say("no_hints")]
    steps = [
        _step(item, words)
        for item in details["timeline"]
        if item["kind"].startswith("admin_") or item["kind"] == "time_added"
    ]
    return lines + (steps or [say("no_admin")])


def _luck(luck: float) -> dict[str, Any]:
    kind = "usual" if abs(luck) < _USUAL_LUCK else "good" if luck > 0 else "bad"
    return {"key": f"luck.{kind}", "points": round(100 * abs(luck))}


def _step(item: Item, words: Wording) -> str:
    """Tells what an admin or a tournament's organiser did to the game."""
    who = "organiser" if item["kind"] == "time_added" else "admin"
    return words.t(
        f"admin.summary.{who}", time=words.time(item["at"]), what=capitalised(words.happening(item))
    )
