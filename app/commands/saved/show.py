"""`gamble-chess show`: prints one game with its timeline, masked while it runs."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

from sqlalchemy import Engine
from typer import Argument, Option

from app.admin.inspection import read_details
from app.admin.moderation import reveal_without_server
from app.admin.search import without_link
from app.admin.summary import summary_lines
from app.admin.wording import ENGLISH
from app.commands._options import DatabaseUrl
from app.errors import UserError
from app.games.live.timekeeper import system_time
from app.plain_text import printable
from app.store.db.engine import writing
from app.store.db.writer import Conflict

from ._database import saved_games, say

INCONSISTENT = 3
_ATTEMPTS = 20


def run(
    game: Annotated[str, Argument(metavar="GAME", help="its id or its link")],
    reveal: Annotated[bool, Option("--reveal", help="show hands and draws; both players are told")] = False,
    as_json: Annotated[bool, Option("--json", help="print what the admin API answers")] = False,
    database_url: DatabaseUrl = None,
) -> int:
    """The exit status is 3 if the stored state does not equal the replayed log."""
    game_id = without_link(game)
    with saved_games(database_url) as engine:
        if reveal:
            _reveal(engine, game_id)
        with engine.connect() as connection:
            details = read_details(connection, game_id, system_time())
    say(json.dumps(details) if as_json else "\n".join(map(printable, _lines(details))))
    return 0 if details["check"]["ok"] else INCONSISTENT


def _reveal(engine: Engine, game_id: str) -> None:
    for _ in range(_ATTEMPTS):
        with suppress(Conflict):
            with writing(engine) as connection:
                reveal_without_server(connection, game_id, system_time())
            return
    raise UserError("the game keeps changing; try again")


def _lines(details: dict[str, Any]) -> Iterator[str]:
    if "view" in details:
        yield from _state_lines(details)
    else:
        yield f"Check       {' '.join(details['check']['differences'])}"
    if "summary" in details:
        yield from ("", *summary_lines(details, ENGLISH))
    yield from ("", f"{'TIME (UTC)':23}  TURN  WHO     WHAT")
    for item in details["timeline"]:
        time = ENGLISH.time(item["at"], "milliseconds")
        yield f"{time}  {item.get('turn', ''):4}  {ENGLISH.actor(item):6}  {_what(item)}"


def _state_lines(details: dict[str, Any]) -> Iterator[str]:
    game, view, check = details["game"], details["view"], details["check"]
    position, traitor = view["position"], view["position"]["traitor"]
    status = ENGLISH.result(game["result"]) if "result" in game else ENGLISH.label("status", game["status"])
    yield f"Game        {game['id']}"
    yield f"Status      {status}, turn {game['turn_number']}"
    for color in ("white", "black"):
        side = position[color]
        hand = " ".join(map(str, side.get("hand", "?" * side["hand_size"]))) or "none"
        yield f"{color.title():12}{ENGLISH.player(game['players'], color)}"
        yield f"            money: {side['money']}, cards: {hand}"
    yield f"Traitor     {traitor['owner'].title()}'s, at {traitor['at']}, worth {traitor['value']}"
    yield f"Clock       {ENGLISH.control(game.get('time_control'))}"
    yield f"Rules       edition {view['rules']['edition']}, {details['house_rules'] or 'standard'}"
    if "start" in details:
        yield f"Began at    {details['start']}"
    yield f"Commitment  {view['fairness']['commitment']}"
    yield f"Seed        {view['fairness'].get('seed', 'secret until the game is over')}"
    yield f"Check       {' '.join(check['differences']) or 'The stored state equals the replayed log.'}"
    if details["masked"] and game["status"] == "playing":
        yield "Masked      --reveal shows the hands and draws, and tells both players"
    yield ""
    for rank in "87654321":
        yield f"  {rank}  {' '.join(position['board'].get(file + rank, '.') for file in 'abcdefgh')}"
    yield "     a b c d e f g h"


def _what(item: dict[str, Any]) -> str:
    parts = [ENGLISH.happening(item), *item.get("actions", ()), "(undone)" if "undone" in item else ""]
    for event in item.get("events", ()):
        if event["type"] == "end":
            parts.append(f"- {ENGLISH.result(event)}")
        parts += [f'"{event[field]}"' for field in ("text", "note") if field in event]
    if "clock" in item:
        used, refund, left = (ENGLISH.duration(item["clock"][name]) for name in ("elapsed", "refund", "left"))
        parts.append(f"[used {used}, refund {refund}, left {left}]")
    return " ".join(filter(None, parts))
