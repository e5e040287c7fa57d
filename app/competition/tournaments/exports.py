"""Exports a tournament's table as CSV, and one player's part of it for their download."""

from app.plain_text import csv_file
from app.rules.model.material import COLOR_NAMES

from .wire import EntrantView, TournamentView


def part_of(view: TournamentView, player_id: str) -> dict[str, object]:
    pairings = (pairing for each in view["rounds"] for pairing in each["pairings"])
    return {
        "id": view["id"],
        "name": view["name"],
        "organiser": "organiser" in view and view["organiser"]["id"] == player_id,
        "standings": [each for each in view["standings"] if each["player"] == player_id],
        "pairings": [each for each in pairings if player_id in (each["white"], each["black"])],
    }


def _name(player: EntrantView) -> str:
    return f"Computer, level {player['computer']}" if "computer" in player else player["name"]


def table_csv(view: TournamentView) -> str:
    """Writes the standings. A round's cell `3w1` means that the player met row 3 as White and scored 1."""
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
    lines = [head + [f"round_{number}" for number in range(1, len(view["rounds"]) + 1)]]
    for standing in view["standings"]:
        player = players[standing["player"]]
        scores = standing["points"], *[standing.get("buchholz", 0)] * swiss, standing["sonneborn_berger"]
        lines.append(
            [
                *(str(rows[player["id"]]), str(standing["rank"]), _name(player)),
                *(f"{score:g}" for score in scores),
                *(player.get("withdrawn", ""), *cells[player["id"]]),
            ]
        )
    return csv_file(lines)
