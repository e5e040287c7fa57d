"""One step in a game's life, and the rows that it becomes."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from app.games.model.events import Event
from app.rules import ACTOR_NAMES
from app.store.queries.commits import Commit, Row

from .clocks import flag_time
from .game import Game, Moment, encode_game


class Change(NamedTuple):
    """What a transition asks to be committed. `game` still has its old `seq` and `event_count`."""

    game: Game
    kind: str
    seat: int | None = None
    events: Sequence[Event] = ()
    # What joins the game's record, chance included.
    actions: Sequence[str] = ()
    # For the admin's timeline.
    detail: dict[str, Any] | None = None
    # Further writes in the same transaction.
    also: Sequence[Callable[[Connection], object]] = ()
    # A game that this change brings into being.
    spawn: "Change | None" = None


class Request(NamedTuple):
    """Makes a change repeatable: a seat's own id for it, and what it said."""

    token_hash: str | None
    id: str
    content: str


# Pure. Returns None if there is nothing to do, and raises Refusal if it may not be done.
Transition = Callable[[Game, Moment], Change | None]


def seal(
    before: Game | None, change: Change, now: Moment, request: Request | None = None
) -> tuple[Game, Commit]:
    """Numbers the change and its events. Returns the game as it will be stored, and its rows."""
    count = change.game.event_count
    for number, event in enumerate(change.events, count + 1):
        event["n"] = number
    seq = before.seq + 1 if before else 0
    game = replace(change.game, seq=seq, event_count=count + len(change.events), updated_at=now.time)
    progress = {
        "updated_at": now.time,
        "flag_at": flag_time(game.clock),
        "computer_since": now.time if computer_is_due(game) else None,
        "turns": turns_of(game),
        "snapshot": encode_game(game),
    }
    entry = {
        "game_id": game.id,
        "seq": seq,
        "at": now.time,
        "kind": change.kind,
        "seat": change.seat,
        "request_id": request.id if request else None,
        "request": request.content if request else None,
        "version": game.version,
        "actions": " ".join(change.actions),
        "first_event": count + 1,
        "events": msgspec.json.encode(change.events).decode(),
        "detail": msgspec.json.encode(change.detail).decode() if change.detail else None,
    }
    if before and before.status == game.status:
        return game, Commit(game.id, seq, progress, entry, also=change.also)
    tallies = tallies_of(game)
    if before:
        tallies.subtract(tallies_of(before))
    return game, Commit(game.id, seq, progress, entry, _listing(game), tallies, change.also)


def computer_is_due(game: Game) -> bool:
    """Whether the computer owes a decision, or an answer to an offer."""
    color = game.computer_color
    if color is None:
        return False
    return game.actor == color or 1 - color in (game.draw_offer, game.rematch and game.rematch.offered_by)


def turns_of(game: Game) -> int:
    return 0 if game.started_at is None else game.state.turn_number


def search_key(name: str) -> str:
    """A name without its case and accents."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def outcome_of(game: Game) -> str | None:
    """`white`, `black` or `draw`; None unless the game is over and counts."""
    if game.result is None or game.result.reason == "aborted" or game.started_at is None:
        return None
    return "draw" if game.result.winner is None else ACTOR_NAMES[game.result.winner]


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


def _listing(game: Game) -> Row:
    result = game.result
    row: Row = {
        "status": game.status,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "winner": outcome_of(game),
        "final_turns": turns_of(game) if result else None,
        "reason": result.reason if result else None,
    }
    for color, seat in zip(ACTOR_NAMES, game.seats, strict=False):
        row[f"{color}_name"] = seat.name if seat else None
        row[f"{color}_key"] = search_key(seat.name) if seat else None
    return row
