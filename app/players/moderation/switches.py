"""Stores the admin's switches, which show a notice, close the lobby and pause new games."""

from typing import Literal, cast

from sqlalchemy import Connection, delete, insert, select

from .tables import switches
from .wire import SiteStatus

Switch = Literal["notice", "lobby_closed", "paused"]
_ALL = select(switches.c.name, switches.c.notice)


def read_status(connection: Connection) -> SiteStatus:
    notices = dict(connection.execute(_ALL).all())
    return cast(SiteStatus, {name: name == "lobby_closed" or text for name, text in notices.items()})


def set_switch(connection: Connection, name: Switch, notice: str | None) -> bool:
    """Turns the switch on, or off if `notice` is None. Returns whether anything changed."""
    if connection.scalar(select(switches.c.notice).filter_by(name=name)) == notice:
        return False
    connection.execute(delete(switches).filter_by(name=name))
    if notice is not None:
        connection.execute(insert(switches), {"name": name, "notice": notice})
    return True
