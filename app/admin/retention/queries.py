"""Finding and removing what has outlived its time, a small batch at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Table,
    and_,
    delete,
    exists,
    or_,
    select,
    tuple_,
    update,
)

from app.competition.ratings.tables import rated_aborts
from app.competition.tournaments.tables import tournaments
from app.games.storage.tables import connections, entries, games
from app.players.identity.tables import device_codes, devices, players
from app.players.moderation.tables import audit, removed_messages, reports, sanctions
from app.players.push.tables import push_subscriptions
from app.store.db.columns import metadata
from app.store.tables import installation, outages

BATCH = 100


class Period(NamedTuple):
    start: int
    end: int

    def holds(self, time: Column[Any]) -> ColumnElement[bool]:
        return (time >= self.start) & (time < self.end)


class Rows(NamedTuple):
    """Rows of a table that expire, and what then becomes of them: these values, or with none, deletion."""

    table: Table
    expired: Callable[[Period], ColumnElement[bool]]
    values: dict[str, object] | None = None


CONNECTIONS = Rows(connections, lambda period: period.holds(connections.c.at))
OUTAGES = Rows(outages, lambda period: period.holds(outages.c.started_at))
RATED_ABORTS = Rows(rated_aborts, lambda period: period.holds(rated_aborts.c.at))
# An address has a dot or a colon; "command line" has neither.
AUDIT_ADDRESSES = Rows(
    audit,
    lambda period: period.holds(audit.c.at) & or_(*(audit.c.source.contains(sign) for sign in ".:")),
    {"source": ""},
)
CLOSED_REPORTS = Rows(reports, lambda period: period.holds(reports.c.closed_at))
ENDED_SANCTIONS = Rows(sanctions, lambda period: period.holds(sanctions.c.ends_at))
REMOVED_MESSAGES = Rows(removed_messages, lambda period: period.holds(removed_messages.c.removed_at))
SUBSCRIPTIONS = Rows(
    push_subscriptions,
    lambda period: (
        select(games.c.id)
        .where(games.c.id == push_subscriptions.c.game_id, period.holds(games.c.ended_at))
        .exists()
    ),
)


# A used or expired code is kept a while, so that its request can be repeated and the admin's can be seen.
DEVICE_CODES = Rows(
    device_codes, lambda period: (device_codes.c.kind == "code") & period.holds(device_codes.c.created_at)
)
ADMIN_LINKS = Rows(
    device_codes, lambda period: (device_codes.c.kind == "admin") & period.holds(device_codes.c.created_at)
)
UNSTARTED_TOURNAMENTS = Rows(
    tournaments, lambda period: period.holds(tournaments.c.created_at) & (tournaments.c.status == "waiting")
)


def _is_unused(period: Period) -> ColumnElement[bool]:
    """No socket for so long, and no row but their devices' names the player: no game, rating or link."""
    references = (
        key.parent
        for table in metadata.tables.values()
        for key in table.foreign_keys
        if key.references(players) and table is not devices
    )
    seen = exists().where(devices.c.player_id == players.c.id, devices.c.seen_at >= period.end)
    return and_(
        period.holds(players.c.created_at),
        ~seen,
        *(~exists().where(column == players.c.id) for column in references),
    )


UNUSED_PLAYERS = Rows(players, _is_unused)


def retention_since(connection: Connection) -> int:
    since: int = connection.execute(select(installation.c.retention_since)).scalar_one()
    return since


def expired_keys(connection: Connection, rows: Rows, period: Period) -> list[tuple[Any, ...]]:
    query = select(*rows.table.primary_key).where(rows.expired(period)).limit(BATCH)
    return list(map(tuple, connection.execute(query)))


def expire(connection: Connection, rows: Rows, period: Period, keys: list[tuple[Any, ...]]) -> None:
    """A row may have come into use since it was found."""
    statement = update(rows.table).values(rows.values) if rows.values else delete(rows.table)
    connection.execute(statement.where(tuple_(*rows.table.primary_key).in_(keys), rows.expired(period)))


def old_invitations(connection: Connection, period: Period) -> list[str]:
    """Open or withdrawn."""
    could_be = or_(games.c.status == "waiting", games.c.reason.in_(("aborted", "admin")))
    query = select(games.c.id).where(could_be, games.c.turns == 0, period.holds(games.c.created_at))
    return list(connection.scalars(query.limit(BATCH)))


def old_games(connection: Connection, period: Period) -> list[str]:
    query = select(games.c.id).where(period.holds(games.c.ended_at)).order_by(games.c.ended_at)
    return list(connection.scalars(query.limit(BATCH)))


def without_clock(connection: Connection, before: int, after: tuple[int, str]) -> list[Any]:
    """The next running games in which no clock runs, each with the time and version of its last action."""
    last = select(entries).where(
        entries.c.game_id == games.c.id, entries.c.kind.in_(("start", "action", "undo"))
    )
    last = last.order_by(entries.c.seq.desc()).limit(1)
    query = select(
        games.c.created_at,
        games.c.id,
        *(last.with_only_columns(entries.c[name]).scalar_subquery() for name in ("at", "version")),
    ).where(games.c.status == "playing", games.c.flag_at.is_(None), games.c.created_at < before)
    query = query.where(tuple_(games.c.created_at, games.c.id) > after)
    return list(connection.execute(query.order_by(games.c.created_at, games.c.id).limit(BATCH)))
