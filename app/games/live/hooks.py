"""Runs the checks and subscribers of `app/wiring.py`. By these a feature takes part in others' changes."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from types import UnionType
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection

from app.games.model.lifecycle import Committed
from app.store.db.writer import Write
from app.store.outbox import Job

from .broadcasts import Broadcast

logger = logging.getLogger(__name__)


class Check(NamedTuple):
    """Runs in the transaction of a change, after its rows are written, and refuses it by raising Refusal."""

    events: type | UnionType
    run: Callable[[Connection, Any], object]


class InTransaction(NamedTuple):
    """Wraps a durable handler that writes a feature's own rows together with the change.

    It is called once with all events of a transaction. Every game waits meanwhile, so it must be quick.
    """

    write: Callable[[Connection, list[Any]], object]
    # A handler of rows that all games share runs last, so that nothing waits for a lock while they are held.
    last: bool = False


class ThroughOutbox(NamedTuple):
    """Wraps a durable handler whose job is stored with the change, and then run until it succeeds."""

    # The name and the payloads are stored with the jobs, so a later release must still understand them.
    name: str
    # This returns the job's payload, or None if the event needs no job. A change gets one job at most.
    payload_of: Callable[[Any], str | None]
    handle: Callable[[Job], Awaitable[None]]


class Subscriber(NamedTuple):
    """Hears events. A plain function is not durable: a crash after the commit loses its call."""

    events: type | UnionType
    handler: Callable[[Any], object] | InTransaction | ThroughOutbox


# A phase lists its hooks in order, each with the kinds of event that it hears.
_Phase = list[tuple[tuple[type, ...], Check | InTransaction]]


class Hooks:
    def __init__(self) -> None:
        self.job_handlers: dict[str, Callable[[Job], Awaitable[None]]] = {}
        self._first: _Phase = []
        self._last: _Phase = []
        self._queued: dict[type, list[ThroughOutbox]] = defaultdict(list)
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)
        # No hook hears an ordinary action's events in its transaction, so those are set aside at once.
        self._heard_in_transaction: set[type] = set()

    def install(self, table: Iterable[Check | Subscriber]) -> None:
        """Adds the hooks. Raises TypeError for one that its events would never reach."""
        for hook in table:
            kinds: tuple[Any, ...] = get_args(hook.events) or (hook.events,)
            handler = hook if isinstance(hook, Check) else hook.handler
            if isinstance(handler, Check | InTransaction):
                _require(kinds, lambda kind: not issubclass(kind, Broadcast))
                is_last = isinstance(handler, InTransaction) and handler.last
                (self._last if is_last else self._first).append((kinds, handler))
                self._heard_in_transaction.update(kinds)
            elif isinstance(handler, ThroughOutbox):
                _require(kinds, lambda kind: issubclass(kind, Committed))
                self.job_handlers[handler.name] = handler.handle
                for kind in kinds:
                    self._queued[kind].append(handler)
            else:
                _require(kinds, lambda kind: issubclass(kind, Committed | Broadcast))
                for kind in kinds:
                    self._listeners[kind].append(handler)

    def run_in_transaction(
        self, connection: Connection, events: Sequence[object], extras: Iterable[Write] = ()
    ) -> None:
        """Runs the features' writes and checks, and the callers' `extras`. Raises Refusal or Conflict."""
        heard = [event for event in events if type(event) in self._heard_in_transaction]
        _run(self._first, connection, heard)
        for extra in extras:
            extra(connection)
        _run(self._last, connection, heard)

    def jobs_for(self, events: Iterable[Committed]) -> list[Job]:
        jobs: dict[tuple[str, str, int], Job] = {}
        for event in events:
            for handler in self._queued.get(type(event), ()):
                if (payload := handler.payload_of(event)) is not None:
                    key = handler.name, event.subject, event.seq
                    jobs.setdefault(key, Job(*key, payload))
        return list(jobs.values())

    def announce(self, event: object) -> None:
        """Calls the subscribers that are not durable."""
        for listener in self._listeners.get(type(event), ()):
            try:
                listener(event)
            except Exception:
                # The change is saved, so its request must still succeed.
                logger.exception("A subscriber to %s failed", type(event).__name__)


def _require(kinds: Iterable[type], can_reach: Callable[[type], bool]) -> None:
    for kind in kinds:
        if not can_reach(kind):
            raise TypeError(f"{kind.__name__} never reaches a hook of this kind")


def _run(phase: _Phase, connection: Connection, events: Sequence[object]) -> None:
    for kinds, hook in phase:
        own = [event for event in events if type(event) in kinds]
        if isinstance(hook, Check):
            for event in own:
                hook.run(connection, event)
        elif own:
            hook.write(connection, own)
