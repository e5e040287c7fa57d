"""Lists a player's games: first those that wait for them, then other unfinished ones, then finished ones."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, cast

from sqlalchemy import Connection

from app.games.model.game import Game
from app.games.model.refusal import Refusal
from app.games.storage import socket_counts
from app.games.storage.loading import load_games
from app.games.views.view import clock_of, summary_of
from app.rules.model.material import COLOR_NAMES

from .model import Player
from .queries import games as index
from .wire import MyGame

MAX_UNFINISHED = 500
MAX_OFFERS = 50
# An older rematch offer no longer stands at the top of the list, though it can still be accepted.
OFFER_MS = 7 * 24 * 3600 * 1000
_CURSOR = re.compile(r"([0-9]{1,15})-([A-Za-z0-9]{1,16})")

# Such a function gets a player's id and some of their games, and returns how far each moved their rating.
ReadRatingChanges = Callable[[Connection, str, Collection[str]], Mapping[str, int]]


class Selection(NamedTuple):
    """Selects a page of the list. If any field but `limit` is set, the page has only finished games."""

    limit: int = 20
    # This is the cursor that the page before gave as `next`.
    after: str = ""
    name_part: str = ""
    opponent: str = ""
    hidden: bool = False


def read_page(
    connection: Connection, player: Player, selection: Selection, now: int, read_changes: ReadRatingChanges
) -> tuple[list[MyGame], str]:
    """Returns the rows, and the cursor of the next page, which is empty after the last page."""
    limit, after, name_part, opponent, hidden = selection
    current: list[index.Listed] = []
    offers: list[index.Listed] = []
    if not (name_part or opponent or hidden):
        offers = index.offered(connection, player.id, now - OFFER_MS, MAX_OFFERS)
        current = [] if after else index.unfinished(connection, player.id, MAX_UNFINISHED) + offers
    found = index.finished(
        connection,
        player.id,
        limit + len(offers) + 1,
        before=_position(after),
        hidden=hidden,
        name_part=name_part,
        opponent_id=opponent,
    )
    found = [each for each in found if each not in offers]
    # A game that ends between two of the queries is found twice, and must be listed once.
    listed = {each.game_id: each for each in current + found[:limit]}
    rows = [
        (game, _row(game, listed[game.id], offered=listed[game.id] in offers))
        for game in load_games(connection, listed)
    ]
    due = {
        game.id: row
        for game, row in rows
        if game.is_real_time and game.actor is not None and "waiting" in row
    }
    for game_id, color in socket_counts.connected_seats(connection, list(due)) if due else ():
        if color == listed[game_id].color:
            due[game_id]["at_table"] = True
    if rated := {game.id: row for game, row in rows if game.rated and game.result}:
        for game_id, change in read_changes(connection, player.id, list(rated)).items():
            rated[game_id]["rating_change"] = change
    cursor = f"{found[limit - 1].ended_at}-{found[limit - 1].game_id}" if len(found) > limit else ""
    return sorted((row for _, row in rows), key=_order), cursor


def _position(cursor: str) -> tuple[int, str] | None:
    if match := _CURSOR.fullmatch(cursor):
        return int(match[1]), match[2]
    if cursor:
        raise Refusal("invalid_request", "next: pass it on as the page before gave it")
    return None


def _row(game: Game, listed: index.Listed, *, offered: bool) -> MyGame:
    row = cast(MyGame, summary_of(game))
    seated = game.seats[listed.color] is not None
    if seated:
        row["you"] = COLOR_NAMES[listed.color]
    if offered or listed.color in game.awaited or (game.status == "waiting" and not seated):
        row["waiting"] = True
    if game.clock and game.status == "playing":
        row["clock"] = clock_of(game.clock)
    if game.rematch and game.rematch.offered_by is not None:
        row["rematch_offer"] = COLOR_NAMES[game.rematch.offered_by]
    if game.ended_at is not None:
        row["ended_at"] = game.ended_at
    if listed.hidden:
        row["hidden"] = True
    return row


def _order(row: MyGame) -> tuple[float, ...]:
    """Sorts the games that wait: real time first, then by the flag's fall, and the computer's last."""
    if row.get("waiting"):
        clock = row.get("clock")
        flag_at = clock["since"] + clock[clock["running"]] if clock and "running" in clock else float("inf")
        is_live = row["status"] == "playing" and "initial" in row.get("time_control", {})
        with_computer = any("computer" in player for player in row["players"].values())
        return 0, not is_live, flag_at, with_computer, row["updated_at"]
    return (2, -row["ended_at"]) if "ended_at" in row else (1, -row["updated_at"])
