"""Stores silences and suspensions. A sanction that has run out is ignored until it is swept away."""

from collections.abc import Collection
from typing import cast

from sqlalchemy import BindParameter, ColumnElement, Connection, bindparam, delete, or_, select

from app.games.model.refusal import Refusal
from app.store.db.engine import upsert

from .tables import sanctions
from .wire import Sanction, SanctionKind

# The more severe sanction comes first, so that a refusal names it.
_CODES: dict[SanctionKind, str] = {"suspension": "suspended", "silence": "silenced"}


def in_force_at(now: int | BindParameter[int]) -> ColumnElement[bool]:
    return or_(sanctions.c.ends_at.is_(None), sanctions.c.ends_at > now)


_IN_FORCE = select(sanctions).filter_by(player_id=bindparam("player_id")).where(in_force_at(bindparam("now")))


def in_force(connection: Connection, player_id: str, now: int) -> dict[SanctionKind, Sanction]:
    if not player_id:
        return {}
    rows = connection.execute(_IN_FORCE, {"player_id": player_id, "now": now})
    return {
        row.kind: cast(Sanction, {k: v for k, v in row.items() if v is not None and k != "player_id"})
        for row in rows.mappings()
    }


def refuse(connection: Connection, player_id: str, now: int, kinds: Collection[SanctionKind]) -> None:
    found = in_force(connection, player_id, now)
    for kind, code in _CODES.items():
        if kind in kinds and (sanction := found.get(kind)):
            params = {name: value for name, value in sanction.items() if name in ("note", "ends_at")}
            raise Refusal(code, f"the admin has {code} you: {sanction['note']}", params=params)


def impose(connection: Connection, player_id: str, sanction: Sanction) -> None:
    row = {"ends_at": None, **sanction}
    statement = upsert(connection, sanctions).values(player_id=player_id, **row)
    connection.execute(statement.on_conflict_do_update(index_elements=["player_id", "kind"], set_=row))


def lift(connection: Connection, player_id: str, kind: str) -> bool:
    return bool(connection.execute(delete(sanctions).filter_by(player_id=player_id, kind=kind)).rowcount)


def carry_over(connection: Connection, kept: str, merged: str, now: int) -> None:
    """Gives `kept` the sanctions of `merged`. Of two sanctions of one kind, the longer stays."""
    own = in_force(connection, kept, now)
    for kind, sanction in in_force(connection, merged, now).items():
        if kind not in own or own[kind].get("ends_at", float("inf")) < sanction.get("ends_at", float("inf")):
            impose(connection, kept, sanction)
