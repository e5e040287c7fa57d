"""Finds and ends connections to PostgreSQL that are open but dead.

TCP notices a machine that is gone. It does not notice a frozen process, or a proxy that has lost its far
side. Then one end would wait for ever, and the other would keep its locks.
"""

import socket
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Engine, event, text

from .engine import is_sqlite

if TYPE_CHECKING:
    from psycopg import BaseConnection

STALL_SECONDS = 6

_MARK = "gamble-chess server"
_END_ABANDONED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    f" WHERE datname = current_database() AND usename = current_user AND application_name = '{_MARK}'"
    f" AND wait_event_type = 'Client' AND xact_start < clock_timestamp() - interval '{STALL_SECONDS} s'"
)


def sever(connection: "BaseConnection[Any]") -> None:
    """Makes whoever waits on the connection fail at once, in whichever thread."""
    import psycopg

    with suppress(OSError, psycopg.Error):
        borrowed = socket.socket(fileno=connection.fileno())
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()


def end_abandoned_transactions(connection: Connection) -> None:
    """Ends the transactions that any server has abandoned or is frozen in. Those of commands are spared.

    `idle_in_transaction_session_timeout` would miss a session that stopped within a pipeline.
    """
    connection.execute(_END_ABANDONED)


class ConnectionsInUse:
    """Tracks how long each of a server's connections has been in use. On SQLite it does nothing."""

    def __init__(self, engine: Engine) -> None:
        self._since: dict[Any, float] = {}
        if not is_sqlite(engine):
            # The connection that migrated the schema is not marked as a server's, so it is dropped.
            engine.dispose()
            event.listen(engine, "do_connect", _mark)
            event.listen(engine, "connect", self._check_out, insert=True)
            event.listen(engine, "checkout", self._check_out)
            event.listen(engine, "checkin", self._check_in)

    def sever_overdue(self, seconds: float = STALL_SECONDS) -> None:
        """Severs the connections in use for too long. The pool then replaces all its connections."""
        for connection, since in list(self._since.items()):
            if time.monotonic() - since >= seconds:
                self._since.pop(connection, None)
                sever(connection)

    def _check_out(self, connection: Any, *_: object) -> None:
        self._since[connection] = time.monotonic()

    def _check_in(self, connection: Any, _: object) -> None:
        self._since.pop(connection, None)


def _mark(_dialect: object, _record: object, _arguments: object, parameters: dict[str, Any]) -> None:
    parameters["application_name"] = _MARK
