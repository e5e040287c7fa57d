"""Gives the event loop access to the database, with a time limit on every call."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.errors import Unavailable

from .db.engine import cause_of, is_sqlite
from .db.stalls import ConnectionsInUse, end_abandoned_transactions
from .db.writer import SharedWrite, Writer

if TYPE_CHECKING:
    from .notifications import Notifications

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

TIMEOUT_SECONDS = 6.0
# A reader of SQLite needs Python's lock nearly all the time, so further ones would only hold up the games.
_READERS_OF_SQLITE, _READERS_OF_POSTGRESQL = 2, 4


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        # Only PostgreSQL can be shared with other servers.
        self.shared = not is_sqlite(engine)
        # A read skips BEGIN and ROLLBACK, which cost two round trips and drop the prepared statements.
        self._reading = engine.execution_options(isolation_level="AUTOCOMMIT") if self.shared else engine
        self._loop = asyncio.get_running_loop()
        self._in_use = ConnectionsInUse(engine)
        self._writer = Writer(engine, self._translate)
        self._readers = ThreadPoolExecutor(
            _READERS_OF_POSTGRESQL if self.shared else _READERS_OF_SQLITE, "reader"
        )
        self._on_the_loop: Connection | None = None
        self._data_version: object = None
        self._deadlines: dict[asyncio.Future[Any], float] = {}
        self._watchdog = self._loop.call_later(1, self._give_up_on_overdue)
        self._warned_at = float("-inf")
        # This starts as true, because a server that vanished may have left its locks held.
        self._suspects_locks = True

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `query(connection, ...)` in a thread. Each statement sees the latest commit."""
        reading = self._loop.run_in_executor(self._readers, self._read, lambda on: query(on, *args, **kwargs))
        return await self._await(reading)

    async def look_up(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Works like `read`, for a few rows that an index finds. On SQLite it runs on the event loop.

        A SQLite reader waits for no writer, and the trip to a thread costs more than such a query.
        """
        if self.shared:
            return await self.read(query, *args, **kwargs)
        try:
            self._on_the_loop = self._on_the_loop or self.engine.connect()
            return query(self._on_the_loop, *args, **kwargs)
        except (DBAPIError, PoolTimeout) as error:
            self._disconnect()
            raise self._translate(error) from None

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `query(connection, ...)` in a transaction of its own. Games wait meanwhile: keep it short."""
        result: T = await self._await(self._writer.submit(lambda on: query(on, *args, **kwargs)))
        return result

    def commit(self, write: SharedWrite) -> Coroutine[Any, Any, None]:
        """Returns once the change is durable. Raises Conflict or Unavailable."""
        return self._await(self._writer.submit(write))

    def notifications(self, process_id: str) -> "Notifications | None":
        """Returns the line to the other servers. SQLite has none, so PostgreSQL's driver stays unloaded."""
        if not self.shared:
            return None
        from .notifications import Notifications

        return Notifications(self.engine, process_id)

    async def others_may_have_written(self) -> bool:
        """Tells whether others may have written since the last call. Only SQLite can rule that out."""
        if self.shared:
            return True
        latest = await self.write(lambda on: (on, on.exec_driver_sql("PRAGMA data_version").scalar()))
        earlier, self._data_version = self._data_version, latest
        return earlier != latest

    async def ping(self) -> None:
        await self.read(lambda connection: connection.scalar(select(1)))

    async def close(self) -> None:
        await self._writer.close()
        self._watchdog.cancel()
        self._readers.shutdown(wait=False)
        self._disconnect()
        self._in_use.sever_overdue(seconds=0)
        self.engine.dispose()

    def _disconnect(self) -> None:
        if self._on_the_loop:
            self._on_the_loop.close()
            self._on_the_loop = None

    def _read(self, query: Callable[[Connection], T], *, again: bool = True) -> T:
        try:
            with self._reading.connect() as connection:
                return query(connection)
        except Exception as error:
            # After a restart of the database, the pool finds out only by using a connection.
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return self._read(query, again=False)
            raise self._translate(error) from None

    async def _await(self, future: asyncio.Future[T]) -> T:
        self._deadlines[future] = time.monotonic() + TIMEOUT_SECONDS
        try:
            return await future
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise self._unavailable("no answer in time") from None
        finally:
            del self._deadlines[future]

    def _give_up_on_overdue(self) -> None:
        """Cancels the calls that are overdue. One timer for all costs far less than one for each."""
        now = time.monotonic()
        for future, deadline in self._deadlines.items():
            if deadline > now:
                break
            # The reader or the writer skips a job whose future is cancelled.
            future.cancel()
        self._in_use.sever_overdue()
        if self.shared and self._suspects_locks:
            self._suspects_locks = False
            self._readers.submit(self._end_abandoned_transactions)
        self._watchdog = self._loop.call_later(1, self._give_up_on_overdue)

    def _end_abandoned_transactions(self) -> None:
        with suppress(Unavailable, DBAPIError):
            self._read(end_abandoned_transactions)

    def _translate(self, error: Exception) -> Exception:
        if isinstance(error, OperationalError | InterfaceError | InternalError):
            return self._unavailable(cause_of(error))
        return self._unavailable("no free connection") if isinstance(error, PoolTimeout) else error

    def _unavailable(self, cause: str) -> Unavailable:
        self._suspects_locks = True
        if time.monotonic() - self._warned_at > 5:
            self._warned_at = time.monotonic()
            logger.warning("The database is unavailable: %s", cause)
        return Unavailable(cause)
