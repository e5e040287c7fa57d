"""The rows that a change becomes."""

import unicodedata
from collections import Counter
from datetime import UTC, datetime
from operator import attrgetter
from typing import Literal

import msgspec
from msgspec.structs import replace

from app.games.model.change import Change, Request
from app.games.model.clocks import deadline
from app.games.model.game import Game, Now, Seat, encode_game
from app.games.transitions.endings import opening_due
from app.rules import ACTOR_NAMES

from .commits import Commit, Row

LobbyPart = Literal["live", "days", "playing"]
_LISTED_FROM = attrgetter("status", "seats", "invited", "rematch")


def prepare_commit(
    before: Game | None, change: Change, now: Now, request: Request | None = None
) -> tuple[Game, Commit]:
    """Numbers the change and its events. Returns the game as it will be stored, and its rows."""
    first_seq = before.seq + 1 if before else 0
    seq = first_seq + len(change.earlier)
    earlier = [_entry(each, number, now) for number, each in enumerate(change.earlier, first_seq)]
    event_count = change.game.event_count + len(change.events)
    game = replace(change.game, seq=seq, event_count=event_count, updated_at=now.time)
    progress = {
        "updated_at": now.time,
        "flag_at": deadline(game),
        "opening_due": opening_due(game),
        "computer_since": now.time if game.computer_is_due else None,
        "turns": turns_of(game),
        "snapshot": encode_game(game),
    }
    commit = Commit(game.id, seq, progress, _entry(change, seq, now, request), earlier_entries=earlier)
    if before and (_LISTED_FROM(before) == _LISTED_FROM(game) or _listed(before) == _listed(game)):
        return game, commit
    tallies = tallies_of(game)
    if before:
        tallies.subtract(tallies_of(before))
    renames = before is None or [*map(_key, before.seats)] != [*map(_key, game.seats)]
    seats = _seat_rows(before, game)
    return game, commit._replace(listing=_listing(game), tallies=tallies, seats=seats, renames=renames)


def _entry(change: Change, seq: int, now: Now, request: Request | None = None) -> Row:
    """Numbers the change's events, and returns its row of the log."""
    first_event = change.game.event_count + 1
    for number, event in enumerate(change.events, first_event):
        event["n"] = number
    return {
        "game_id": change.game.id,
        "seq": seq,
        "at": now.time,
        "kind": change.kind,
        "seat": change.seat,
        "request_id": request.id if request else None,
        "request": request.content if request else None,
        "version": change.game.version,
        "actions": " ".join(change.actions),
        "first_event": first_event,
        "events": msgspec.json.encode(change.events).decode(),
        "detail": msgspec.json.encode(change.detail).decode() if change.detail else None,
    }


def turns_of(game: Game) -> int:
    return 0 if game.started_at is None else game.turn_number


def search_key(name: str) -> str:
    """A name without its case and accents."""
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def outcome_of(game: Game) -> str | None:
    """`white`, `black` or `draw`; None unless the game is over and counts."""
    if game.result is None or game.is_void:
        return None
    return "draw" if game.result.winner is None else ACTOR_NAMES[game.result.winner]


def lobby_part(game: Game) -> LobbyPart | None:
    """Where the lobby lists the game. A challenge is for one player, so it is listed only once it runs."""
    if not game.public or game.status == "over":
        return None
    if game.status == "playing":
        return "playing"
    if game.invited or not any(game.player_ids):
        return None
    return "days" if game.clock and game.clock.control.days else "live"


def tallies_of(game: Game) -> Counter[tuple[str, str]]:
    """What the game adds to the counters over all games."""
    day = datetime.fromtimestamp(game.created_at / 1000, UTC).date().isoformat()
    tallies = Counter({("status", game.status): 1, ("day", day): 1})
    if game.result:
        tallies["reason", game.result.reason] = 1
        tallies.update({("die", str(face)): count for face, count in enumerate(game.rolls, 1)})
        if outcome := outcome_of(game):
            tallies["winner", outcome] = 1
            tallies["turns", str(turns_of(game))] = 1
    return tallies


def _listed(game: Game) -> tuple[object, ...]:
    """While these stay the same, so do all rows that lists are made from."""
    holders = [seat and (seat.name, seat.player, seat.computer) for seat in game.holders]
    return game.status, holders, game.rematch and game.rematch.offered_by


def _seat_rows(before: Game | None, game: Game) -> list[Row] | None:
    """None for a game that has had no player."""
    players, outcome = game.player_ids, outcome_of(game)
    if not any(players) and not (before and any(before.player_ids)):
        return None
    offered_by = game.rematch.offered_by if game.rematch else None
    return [
        {
            "game_id": game.id,
            "color": color,
            "player_id": player,
            "opponent_id": players[1 - color] or None,
            "opponent_key": search_key(opponent.name) if (opponent := game.holders[1 - color]) else "",
            "ended_at": game.ended_at,
            "outcome": outcome and {"draw": "draw", ACTOR_NAMES[color]: "win"}.get(outcome, "loss"),
            "offered_at": game.updated_at if offered_by == 1 - color else None,
        }
        for color, player in enumerate(players)
        if player
    ]


def _key(seat: Seat | None) -> str | None:
    """What a search for a name looks at."""
    if seat is None:
        return None
    return f"computer, level {seat.computer}" if seat.computer else search_key(seat.name)


def _listing(game: Game) -> Row:
    result, part = game.result, lobby_part(game)
    row: Row = {
        "status": game.status,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "winner": outcome_of(game),
        "final_turns": turns_of(game) if result else None,
        "reason": result.reason if result else None,
        "rated": game.rated or None,
        "lobby": part,
        "listed_at": part and (game.started_at or game.created_at),
        "host_id": game.player_ids[game.creator] if part == "live" else None,
    }
    for color, seat in zip(ACTOR_NAMES, game.seats, strict=False):
        row[f"{color}_name"] = seat.name if seat else None
        row[f"{color}_key"] = _key(seat)
    return row
