"""Reads figures over all games from counters, so that no game has to be read."""

from collections import Counter, defaultdict

from sqlalchemy import Connection, select, union_all

from app.admin.tables import tallies

_UNDATED = ("status", "winner", "reason", "turns", "die")


def read_tallies(connection: Connection, first_day: str) -> dict[str, Counter[str]]:
    """Returns the counters by name and key, without the days before `first_day`."""
    undated = select(tallies).where(tallies.c.name.in_(_UNDATED))
    days = select(tallies).where(tallies.c.name == "day", tallies.c.key >= first_day)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for name, key, count in connection.execute(union_all(undated, days)):
        if count:
            found[name][key] = count
    return found


def count_by_status(connection: Connection) -> Counter[str]:
    rows = connection.execute(select(tallies).where(tallies.c.name == "status")).mappings()
    return Counter({row["key"]: row["count"] for row in rows})
