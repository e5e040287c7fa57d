"""Reads and writes stored tournaments. A change locks its tournament's row until it commits."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Select, bindparam, delete, func, insert, or_, select, update

from app.games.model.game import Now
from app.games.model.refusal import Refusal
from app.games.storage.loading import GAME_ID
from app.plain_text import search_key, search_keys
from app.players.identity.tables import players

from .model import Tournament, no_such_tournament
from .progress import settle
from .tables import tournament_players, tournaments

Edit = Callable[[Tournament], Tournament]

_decoder = msgspec.json.Decoder(Tournament)
_SNAPSHOTS = select(tournaments.c.snapshot)
_NEWEST_FIRST = tournaments.c.created_at.desc(), tournaments.c.id.desc()
_AWAKE = _SNAPSHOTS.where(tournaments.c.wakes_at <= bindparam("time"))
_WITH_NEWS = (
    _SNAPSHOTS.join(tournament_players)
    .where(
        tournament_players.c.player_id == bindparam("player_id"), tournaments.c.news_at > bindparam("since")
    )
    .order_by(tournaments.c.news_at.desc())
    .limit(5)
)


def _all(connection: Connection, query: Select[Any], **values: object) -> list[Tournament]:
    """Skips tournaments that cannot be decoded, so that one bad row does not break a whole list."""
    found = []
    for snapshot in connection.scalars(query, values):
        with suppress(msgspec.DecodeError):
            found.append(_decoder.decode(snapshot))
    return found


def load(connection: Connection, tournament_id: str, *, lock: bool = False) -> Tournament:
    query = _SNAPSHOTS.where(tournaments.c.id == tournament_id)
    found = GAME_ID.fullmatch(tournament_id) and _all(connection, query.with_for_update() if lock else query)
    if found:
        return found[0]
    if seq_of(connection, tournament_id) is None:
        raise no_such_tournament()
    raise Refusal("damaged", "the stored tournament cannot be read")


def seq_of(connection: Connection, tournament_id: str) -> int | None:
    query = select(tournaments.c.seq).where(tournaments.c.id == tournament_id)
    return connection.scalar(query) if GAME_ID.fullmatch(tournament_id) else None


def create(connection: Connection, tournament: Tournament) -> None:
    fixed = {"id": tournament.id, "created_at": tournament.created_at}
    connection.execute(insert(tournaments), fixed | _columns(tournament))
    _index_players(connection, tournament.id, set(), tournament.player_ids)


def change(connection: Connection, tournament_id: str, edit: Edit, now: Now) -> tuple[Tournament, Tournament]:
    """Edits the stored tournament, and returns it as it was before and as it is afterwards."""
    before = load(connection, tournament_id, lock=True)
    after = settle(edit(before), now)
    if after != before:
        after = replace(after, seq=before.seq + 1)
        connection.execute(update(tournaments).where(tournaments.c.id == tournament_id), _columns(after))
        _index_players(connection, tournament_id, before.player_ids, after.player_ids)
    return before, after


def remove(connection: Connection, tournament_id: str) -> None:
    connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))


def _columns(tournament: Tournament) -> dict[str, object]:
    unfinished = tournament.status != "over"
    return {
        "seq": tournament.seq,
        "status": tournament.status,
        "name_key": search_key(tournament.terms.name),
        "due_at": tournament.due,
        "listed_at": tournament.created_at if unfinished and tournament.terms.public else None,
        "run_by": tournament.organiser if unfinished else None,
        "starts_at": tournament.terms.starts_at,
        "wakes_at": tournament.wakes_at,
        "news_at": tournament.ended_at or (tournament.reminded_at if tournament.is_unseeded else None),
        "won_at": tournament.ended_at if tournament.terms.public and tournament.winners else None,
        "snapshot": msgspec.json.encode(tournament).decode(),
    }


def _index_players(connection: Connection, tournament_id: str, before: set[str], after: set[str]) -> None:
    rows = tournament_players.c
    if gone := before - after:
        connection.execute(
            delete(tournament_players).where(rows.tournament_id == tournament_id, rows.player_id.in_(gone))
        )
    if come := after - before:
        # The foreign key waits for a merge or an erasure that is under way, and then refuses that player.
        new = [{"tournament_id": tournament_id, "player_id": player_id} for player_id in sorted(come)]
        connection.execute(insert(tournament_players), new)


def due(connection: Connection, play_time: int) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).where(tournaments.c.due_at <= play_time)))


def awake(connection: Connection, time: int) -> list[Tournament]:
    """Returns the tournaments whose date calls for something."""
    return _all(connection, _AWAKE, time=time)


def with_news_for(connection: Connection, player_id: str, since: int) -> list[Tournament]:
    return _all(connection, _WITH_NEWS, player_id=player_id, since=since)


def lately_won(connection: Connection, limit: int) -> list[Tournament]:
    at = tournaments.c.won_at
    return _all(connection, _SNAPSHOTS.where(at.is_not(None)).order_by(at.desc()).limit(limit))


def earlier(connection: Connection, tournament: Tournament, limit: int) -> list[Tournament]:
    """Returns the tournaments of which this one is a repeat, the latest first."""
    found: list[Tournament] = []
    while tournament.terms.previous and len(found) < limit:
        if not (before := _all(connection, _SNAPSHOTS.where(tournaments.c.id == tournament.terms.previous))):
            break
        found.append(tournament := before[0])
    return found


def count_run_by(connection: Connection, player_id: str) -> tuple[int, int]:
    """Counts the unfinished tournaments that the player organises, and the public ones among them."""
    query = select(func.count(), func.count(tournaments.c.listed_at)).where(tournaments.c.run_by == player_id)
    unfinished, public = connection.execute(query).one()
    return unfinished, public


def listed(connection: Connection, limit: int) -> list[Tournament]:
    at = tournaments.c.listed_at
    return _all(connection, _SNAPSHOTS.where(at.is_not(None)).order_by(at.desc()).limit(limit))


def ids_of(connection: Connection, player_id: str) -> list[str]:
    """Returns the ids of the player's tournaments, sorted so that two who lock them all cannot deadlock."""
    return sorted(each.id for each in of_player(connection, player_id))


def of_player(connection: Connection, player_id: str, limit: int | None = None) -> list[Tournament]:
    """Returns the tournaments that the player plays in or organises, the unfinished ones first."""
    query = _SNAPSHOTS.join(tournament_players).where(tournament_players.c.player_id == player_id)
    return _all(connection, query.order_by(tournaments.c.status == "over", *_NEWEST_FIRST).limit(limit))


def search(connection: Connection, text: str, status: str, skip: int, limit: int) -> list[Tournament]:
    """Finds tournaments by their id, a part of their name, or a player's id or exact name."""
    query = _SNAPSHOTS.where(tournaments.c.status == status) if status else _SNAPSHOTS
    if text:
        named = (players.c.id == text) | (func.lower(players.c.name) == func.lower(text))
        theirs = select(tournament_players.c.tournament_id).join(players).where(named)
        by_name = or_(*(tournaments.c.name_key.contains(key, autoescape=True) for key in search_keys(text)))
        query = query.where((tournaments.c.id == text) | by_name | tournaments.c.id.in_(theirs))
    return _all(connection, query.order_by(*_NEWEST_FIRST).offset(skip).limit(limit))
