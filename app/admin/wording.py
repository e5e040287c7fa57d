"""Games, timelines and audit rows in English, for the admin pages and the commands."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

Json = Mapping[str, Any]

STATUSES = {"waiting": "Waiting", "playing": "Running", "over": "Finished"}
OUTCOMES = {"white": "White won", "black": "Black won", "draw": "Draw"}
REASONS = {
    "king_captured": "King captured",
    "resignation": "Resignation",
    "timeout": "Out of time",
    "abandoned": "Left the game",
    "agreement": "By agreement",
    "turn_limit": "Turn limit",
    "aborted": "Aborted",
    "forfeit": "Forfeit",
    "admin": "Ended by the admin",
}
_HAPPENINGS = {
    "create": "Created the game",
    "start": "Took the second seat",
    "connect": "Connected",
    "disconnect": "Disconnected",
    "timeout": "The flag fell",
    "seated": "Took their reserved seat",
    "forfeit": "Forfeited",
    "time_added": "Time was added",
    "resign": "Resigned",
    "abort": "Aborted the game",
    "claim": "Claimed the win against an absent opponent",
    "draw_offer": "Offered a draw",
    "draw_declined": "Declined or withdrew the draw offer",
    "draw_accepted": "Accepted the draw",
    "rematch_offer": "Offered a rematch",
    "rematch_declined": "Declined or withdrew the rematch offer",
    "rematch": "Accepted the rematch",
    "rematch_deleted": "The rematch was deleted",
    "attach": "Took the seat over to their player",
    "rename": "Changed their name",
    "transfer": "Was merged into another player",
    "admin_end": "Ended the game",
    "admin_reveal": "Revealed the hands",
}
# What would move the cursor, start an escape sequence, or turn the text after it around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Users' text for a terminal or a table's cell: one line, with control characters spelled out."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def time_text(milliseconds: int, precision: str = "minutes") -> str:
    """In UTC. `precision` is "minutes", "seconds" or "milliseconds"."""
    seconds, rest = divmod(milliseconds, 1000)
    moment = datetime.fromtimestamp(seconds, UTC).replace(microsecond=rest * 1000, tzinfo=None)
    return moment.isoformat(" ", precision)


def duration_text(milliseconds: int) -> str:
    if abs(milliseconds) < 60_000:
        return f"{milliseconds / 1000:.2f} s"
    sign, seconds = "-" if milliseconds < 0 else "", abs(milliseconds) // 1000
    if seconds < 3600:
        return f"{sign}{seconds // 60} min {seconds % 60} s"
    return f"{sign}{seconds // 3600} h {seconds // 60 % 60} min"


def player_text(players: Mapping[Any, Json], color: str) -> str:
    player = players.get(color)
    if player is None:
        return "(free seat)"
    return f"Computer, level {player['computer']}" if "computer" in player else player["name"] or "(no name)"


def control_text(control: Json | None) -> str:
    if not control:
        return "No clock"
    if "days" in control:
        return f"{counted(control['days'], 'day')} per turn"
    minutes, seconds = divmod(control["initial"], 60)
    initial = f"{control['initial']} s" if seconds else f"{minutes} min"
    return f"{initial} + {control['increment']} s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def result_text(result: Json) -> str:
    reason = REASONS.get(result["reason"], str(result["reason"]))
    if result["reason"] == "aborted":
        return reason
    winner = OUTCOMES[result["winner"]] if "winner" in result else "No winner" if "note" in result else "Draw"
    return f"{winner}, {reason.lower()}"


def happening_text(item: Json) -> str:
    """A timeline's item, without its actions, its clock and any text that a user wrote."""
    event: Json = next(iter(item.get("events", ())), {})
    match item["kind"]:
        case "action":
            return ""
        case "undo":
            return f"Took back {event.get('action', 'an action')}"
        case "chat":
            return "Said:" if "text" in event else "Said something that the admin removed"
        case "outage":
            return f"The server was away for {duration_text(item['until'] - item['at'])}; no clock ran"
        case "admin_seat_link":
            return f"Issued a new seat link for {item['by'].title()}"
        case "admin_remove_message":
            return f"Removed message {event.get('message')}"
    return str(_HAPPENINGS.get(item["kind"], item["kind"]))


def actor_text(item: Json) -> str:
    return "Admin" if item["kind"].startswith("admin_") else str(item.get("by", "server")).title()


def audit_text(entry: Json) -> str:
    detail = entry["detail"]
    match entry["action"]:
        case "end":
            winner = OUTCOMES.get(detail.get("winner"), "No winner")
            return f"Ended the game. {winner}: {detail['note']}"
        case "reveal":
            return f"Revealed the hands in turn {detail['turn']}"
        case "seat_link":
            return f"Issued a new seat link for {detail['seat'].title()}"
        case "remove_message":
            return f"Removed {detail['by'].title()}'s message {detail['message']}"
        case "delete":
            white, black = (player_text(detail["players"], color) for color in ("white", "black"))
            return f"Deleted the {STATUSES[detail['status']].lower()} game of {white} and {black}"
        case "prune":
            return f"Pruned {counted(len(detail['games']), 'invitation')}"
    return "Logged in" if entry["action"] == "login" else str(entry["action"])
