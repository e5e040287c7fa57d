"""Keeps the admin's sessions and password tries in the database, so that they hold for every process."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, text, update

from app.admin.tables import admin_logins, admin_sessions
from app.store.db.engine import is_sqlite, upsert


class Allowance(NamedTuple):
    """Allows `burst` tries at once, and then one for each interval."""

    burst: int
    interval_ms: int


def spend_try(connection: Connection, allowances: Mapping[str, Allowance], now: int) -> int:
    """Takes a try from each address's allowance. If one has none left, takes nothing and returns the wait."""
    if not is_sqlite(connection):
        # Tries take turns, as on SQLite, so that many at once cannot all get the last one.
        connection.execute(text(f"LOCK TABLE {admin_logins.name} IN EXCLUSIVE MODE"))
    connection.execute(delete(admin_logins).where(admin_logins.c.clear_at <= now))
    known = connection.execute(select(admin_logins).where(admin_logins.c.address.in_(allowances)))
    before: dict[str, int] = {row.address: row.clear_at for row in known}
    after = {address: before.get(address, now) + each.interval_ms for address, each in allowances.items()}
    wait = max(after[address] - now - each.burst * each.interval_ms for address, each in allowances.items())
    if wait > 0:
        return wait
    statement = upsert(connection, admin_logins)
    connection.execute(
        statement.on_conflict_do_update(
            index_elements=["address"], set_={"clear_at": statement.excluded.clear_at}
        ),
        [{"address": address, "clear_at": clear_at} for address, clear_at in after.items()],
    )
    return 0


def refund_try(connection: Connection, allowances: Mapping[str, Allowance]) -> None:
    for address, allowance in allowances.items():
        earlier = admin_logins.c.clear_at - allowance.interval_ms
        connection.execute(
            update(admin_logins).where(admin_logins.c.address == address).values(clear_at=earlier)
        )


def open_session(connection: Connection, key: str, now: int, expires_at: int) -> None:
    connection.execute(delete(admin_sessions).where(admin_sessions.c.expires_at <= now))
    connection.execute(insert(admin_sessions), {"key": key, "expires_at": expires_at})


def session_is_open(connection: Connection, key: str, now: int) -> bool:
    expires_at = connection.scalar(select(admin_sessions.c.expires_at).where(admin_sessions.c.key == key))
    return expires_at is not None and expires_at > now


def close_session(connection: Connection, key: str) -> None:
    connection.execute(delete(admin_sessions).where(admin_sessions.c.key == key))
