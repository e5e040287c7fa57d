"""Turns a change into the game's own rows. A feature writes its rows as a subscriber."""

from operator import attrgetter

import msgspec
from msgspec.structs import replace

from app.games.model.change import Change, Request
from app.games.model.clocks import deadline
from app.games.model.game import Game, Now, Seat, encode_game
from app.games.transitions.endings import opening_due
from app.plain_text import search_key
from app.rules import ACTOR_NAMES

from .commits import Commit, Row

_LISTED_FROM = attrgetter("status", "seats", "rated")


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
    # An ordinary action leaves the listing's columns alone, and so most indexes too.
    listing = None if before and _LISTED_FROM(before) == _LISTED_FROM(game) else _listing(game)
    return game, Commit(game.id, seq, progress, [*earlier, _entry(change, seq, now, request)], listing)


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


def outcome_of(game: Game) -> str | None:
    """Returns `white`, `black` or `draw`, or None unless the game is over and counts."""
    if game.result is None or game.has_no_outcome:
        return None
    return "draw" if game.result.winner is None else ACTOR_NAMES[game.result.winner]


def seat_key(seat: Seat) -> str:
    """Returns the text in which a search for a player's name looks."""
    return f"computer, level {seat.computer}" if seat.computer else search_key(seat.name)


def _listing(game: Game) -> Row:
    """Returns the columns by which games are found and sorted."""
    row: Row = {
        "status": game.status,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "winner": outcome_of(game),
        "final_turns": turns_of(game) if game.result else None,
        "reason": game.result.reason if game.result else None,
        "rated": game.rated or None,
    }
    for color, seat in zip(ACTOR_NAMES, game.seats, strict=False):
        row[f"{color}_name"] = seat.name if seat else None
        row[f"{color}_key"] = seat_key(seat) if seat else None
    return row
