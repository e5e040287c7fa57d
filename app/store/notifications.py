"""Lets the servers on one PostgreSQL tell each other which games have changed.

A notification only names games; the receiver reads the rest from the tables. It is sent after the
commit, on a connection of its own, because a transaction that notifies holds a lock over the whole
database cluster while it commits. So one can get lost, and receivers also compare now and then.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import psycopg
from sqlalchemy import Engine

from .db.chunks import in_chunks
from .db.engine import POSTGRES_TIMEOUTS
from .db.stalls import STALL_SECONDS, sever

logger = logging.getLogger(__name__)

CHANNEL = "gamble_chess"
# A payload must stay under 8,000 bytes, and an item has at most 50.
_ITEMS_PER_NOTIFICATION = 150
_RETRY_SECONDS = 0.5
_PROBE_SECONDS = 2


@contextmanager
def _time_limit(connection: psycopg.AsyncConnection[Any]) -> Iterator[None]:
    """Severs a stalled connection. After a timeout, psycopg would wait for the server to confirm it."""
    timer = asyncio.get_running_loop().call_later(STALL_SECONDS, sever, connection)
    try:
        yield
    finally:
        timer.cancel()


class Notifications:
    """Sends and receives items, which are short words without spaces."""

    def __init__(self, engine: Engine, process_id: str) -> None:
        _, arguments = engine.dialect.create_connect_args(engine.url)
        self._address: dict[str, Any] = {**POSTGRES_TIMEOUTS, **arguments}
        self._address.pop("context", None)
        self._process_id = process_id
        self._untold: set[str] = set()
        self._has_untold = asyncio.Event()

    def tell(self, item: str) -> None:
        self._untold.add(item)
        self._has_untold.set()

    async def keep_telling(self) -> NoReturn:
        while True:
            try:
                async with await self._connect("gamble-chess notifier") as connection:
                    # Notifications do not survive a crash anyway.
                    with _time_limit(connection):
                        await connection.execute("SET synchronous_commit = off")
                    while True:
                        await self._has_untold.wait()
                        with _time_limit(connection):
                            await self._send(connection)
            except psycopg.Error:
                await asyncio.sleep(_RETRY_SECONDS)

    async def keep_listening(self, hear: Callable[[str], None], catch_up: Callable[[], None]) -> NoReturn:
        """Passes items to `hear`. Calls `catch_up` after each connect, as items may have been missed."""
        while True:
            try:
                async with await self._connect("gamble-chess listener") as connection:
                    with _time_limit(connection):
                        await connection.execute(f"LISTEN {CHANNEL}")
                    catch_up()
                    while True:
                        with _time_limit(connection):
                            await self._listen_a_while(connection, hear)
            except psycopg.Error as error:
                logger.debug("The listener reconnects: %s", error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def _listen_a_while(
        self, connection: psycopg.AsyncConnection[Any], hear: Callable[[str], None]
    ) -> None:
        async for notification in connection.notifies(timeout=_PROBE_SECONDS):
            sender, *items = notification.payload.split(" ")
            if sender != self._process_id:
                for item in items:
                    hear(item)
        # Only a query can tell a dead connection from a quiet one.
        await connection.execute("SELECT 1")

    async def _connect(self, name: str) -> psycopg.AsyncConnection[Any]:
        address: dict[str, Any] = {**self._address, "application_name": name}
        return await psycopg.AsyncConnection.connect(autocommit=True, **address)

    async def _send(self, connection: psycopg.AsyncConnection[Any]) -> None:
        items, self._untold = self._untold, set()
        self._has_untold.clear()
        try:
            for chunk in in_chunks(items, _ITEMS_PER_NOTIFICATION):
                payload = " ".join((self._process_id, *chunk))
                await connection.execute("SELECT pg_notify(%s, %s)", (CHANNEL, payload))
        except psycopg.Error:
            for item in items:
                self.tell(item)
            raise
