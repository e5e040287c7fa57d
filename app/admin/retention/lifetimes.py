"""Lists how long each kind of row is kept."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Table, and_, exists, func

from app.competition.ratings.tables import rated_aborts
from app.competition.tournaments.tables import tournaments
from app.games.storage.tables import connections, games
from app.players.identity.tables import device_codes, devices, players
from app.players.moderation.tables import audit, removed_messages, reports, sanctions
from app.players.push.tables import push_subscriptions
from app.store.db.columns import metadata
from app.store.tables import outages

INVITATION_DAYS = 90
CONNECTION_DAYS = 30


class Period(NamedTuple):
    start: int
    end: int

    def holds(self, time: ColumnElement[Any]) -> ColumnElement[bool]:
        return (time >= self.start) & (time < self.end)


class Lifetime(NamedTuple):
    """Says which rows of a table expire after so many days. They get `values`, or else are deleted."""

    days: int
    table: Table
    expired: Callable[[Period], ColumnElement[bool]]
    values: dict[str, object] | None = None


def _after(days: int, time: Column[Any], *only: ColumnElement[bool], **values: object) -> Lifetime:
    """Lets the rows that meet the conditions expire so many days after their `time`."""
    return Lifetime(days, time.table, lambda period: and_(period.holds(time), *only), values)


def _game_has_ended(period: Period) -> ColumnElement[bool]:
    return exists().where(games.c.id == push_subscriptions.c.game_id, period.holds(games.c.ended_at))


def _never_started(period: Period) -> ColumnElement[bool]:
    """Matches the tournaments that still wait, by their date if they have one."""
    columns = tournaments.c
    return (columns.status == "waiting") & period.holds(func.coalesce(columns.starts_at, columns.created_at))


def _is_unused(period: Period) -> ColumnElement[bool]:
    """Matches players who have been away since the period, and have no row in any table but `devices`."""
    references = (
        key.parent
        for table in metadata.tables.values()
        for key in table.foreign_keys
        if key.references(players) and table is not devices
    )
    seen = exists().where(devices.c.player_id == players.c.id, devices.c.seen_at >= period.end)
    unnamed = (~exists().where(column == players.c.id) for column in references)
    return and_(period.holds(players.c.created_at), ~seen, *unnamed)


LIFETIMES = (
    _after(1, rated_aborts.c.at),
    _after(CONNECTION_DAYS, connections.c.at),
    Lifetime(30, push_subscriptions, _game_has_ended),
    # An audit entry loses only its address, which has a dot or a colon. "command line" has neither.
    _after(90, audit.c.at, audit.c.source.contains(".") | audit.c.source.contains(":"), source=""),
    # A used or expired code is kept a while, so that its request can be repeated and the admin's can be seen.
    _after(1, device_codes.c.created_at, device_codes.c.kind == "code"),
    _after(365, device_codes.c.created_at, device_codes.c.kind == "admin"),
    Lifetime(INVITATION_DAYS, tournaments, _never_started),
    _after(90, reports.c.closed_at),
    _after(0, sanctions.c.ends_at),
    _after(30, removed_messages.c.removed_at),
    Lifetime(365, players, _is_unused),
    _after(365, outages.c.started_at),
)
