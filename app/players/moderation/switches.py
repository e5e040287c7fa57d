"""Stores the admin's two switches. One closes the lobby; the other pauses new games, with a notice."""

from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from .tables import switches
from .wire import SiteStatus

Switch = Literal["lobby_closed", "paused"]
_ALL = select(switches.c.name, switches.c.notice)


def read_status(connection: Connection) -> SiteStatus:
    notices = dict(connection.execute(_ALL).all())
    status: SiteStatus = {"lobby_closed": True} if "lobby_closed" in notices else {}
    return {**status, "paused": notices["paused"]} if "paused" in notices else status


def set_switch(connection: Connection, name: Switch, notice: str | None) -> bool:
    """Turns the switch on, or off if `notice` is None. Returns whether anything changed."""
    if connection.scalar(select(switches.c.notice).filter_by(name=name)) == notice:
        return False
    connection.execute(delete(switches).filter_by(name=name))
    if notice is not None:
        connection.execute(insert(switches), {"name": name, "notice": notice})
    return True
