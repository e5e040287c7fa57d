"""Exports a tournament's table as CSV, its date for a calendar, and one player's part of it."""

from datetime import UTC, datetime, timedelta

import msgspec

from app.games.model.refusal import Refusal
from app.plain_text import csv_file
from app.rules.model.material import COLOR_NAMES

from .model import REMINDER_MS, Tournament
from .wire import EntrantView, TournamentView

_TURNS_IN_A_GAME = 60
_TIME_FOR_A_FIRST_TURN = timedelta(minutes=15)


def part_of(view: TournamentView, player_id: str) -> dict[str, object]:
    pairings = (pairing for each in view["rounds"] for pairing in each["pairings"])
    return {
        "id": view["id"],
        "name": view["name"],
        **({"description": view["description"]} if "description" in view else {}),
        "organiser": "organiser" in view and view["organiser"]["id"] == player_id,
        "standings": [each for each in view["standings"] if each["player"] == player_id],
        "pairings": [each for each in pairings if player_id in (each["white"], each["black"])],
    }


def _name(player: EntrantView) -> str:
    name = f"Computer, level {player['computer']}" if "computer" in player else player["name"]
    return f"{name} ({player['namesake']})" if "namesake" in player else name


def table_csv(encoded_view: bytes) -> str:
    """Writes the standings. A round's cell `3w1` means that the player met row 3 as White and scored 1."""
    view: TournamentView = msgspec.json.decode(encoded_view)
    players = {player["id"]: player for player in view["players"]}
    rows = {standing["player"]: row for row, standing in enumerate(view["standings"], 1)}
    swiss = view["system"] == "swiss"
    cells = {player: [""] * len(view["rounds"]) for player in players}
    for index, each in enumerate(view["rounds"]):
        if "bye" in each:
            cells[each["bye"]][index] = "bye"
        for pairing in each["pairings"]:
            for color, other in zip(COLOR_NAMES, reversed(COLOR_NAMES), strict=True):
                points = f"{pairing['points'][color]:g}" if "points" in pairing else ""
                corrected = "*" * ("original" in pairing)
                cells[pairing[color]][index] = f"{rows[pairing[other]]}{color[0]}{points}{corrected}"
    head = ["row", "rank", "name", "points", *["buchholz"] * swiss, "sonneborn_berger", "withdrawn"]
    lines = [head + [f"round_{number}" for number in range(1, len(view["rounds"]) + 1)] + ["player_id"]]
    for standing in view["standings"]:
        player = players[standing["player"]]
        scores = standing["points"], *[standing.get("buchholz", 0)] * swiss, standing["sonneborn_berger"]
        lines.append(
            [
                *(str(rows[player["id"]]), str(standing["rank"]), _name(player)),
                *(f"{score:g}" for score in scores),
                *(player.get("withdrawn", ""), *cells[player["id"]], player["id"]),
            ]
        )
    return csv_file(lines)


def calendar_file(tournament: Tournament, url: str) -> bytes:
    """Writes the tournament's date as iCalendar, with an alarm. A real-time one gets an estimated end."""
    # Only this rare request pays for loading the library.
    from icalendar import Alarm, Calendar, Event

    terms = tournament.terms
    if terms.starts_at is None:
        raise Refusal("not_found", "this tournament has no date")
    round_seconds = 2 * terms.control.initial + _TURNS_IN_A_GAME * terms.control.increment + terms.pause
    start = datetime.fromtimestamp(terms.starts_at // 1000, UTC)
    length = timedelta(seconds=max(3, tournament.round_count) * round_seconds)
    calendar, event, alarm = Calendar(), Event(), Alarm()
    fields = (
        (calendar, "version", "2.0"),
        (calendar, "prodid", "-//Gamble Chess//Tournaments//EN"),
        (event, "uid", f"{tournament.id}@gamble-chess"),
        (event, "dtstamp", datetime.fromtimestamp(tournament.created_at // 1000, UTC)),
        (event, "dtstart", start),
        (event, "dtend", start + (_TIME_FOR_A_FIRST_TURN if terms.control.days else length)),
        (event, "summary", terms.name),
        (event, "description", f"{terms.description}\n\n{url}".strip()),
        (event, "url", url),
        (alarm, "action", "DISPLAY"),
        (alarm, "description", terms.name),
        (alarm, "trigger", timedelta(milliseconds=-REMINDER_MS)),
    )
    for component, name, value in fields:
        component.add(name, value)
    event.add_component(alarm)
    calendar.add_component(event)
    return bytes(calendar.to_ical())
