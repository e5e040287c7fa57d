"""Keeps the latest errors of this process's log, for a host who never reads the log."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from app.plain_text import printable, without_secrets

_KEPT = 100
_LONGEST_MESSAGE = 300


class LoggedError(TypedDict):
    at: int
    message: str


class RecentErrors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.errors: deque[LoggedError] = deque(maxlen=_KEPT)

    @contextmanager
    def listening(self) -> Iterator[None]:
        logging.getLogger().addHandler(self)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        """Keeps errors and the database's warnings, without an exception's text, which may quote a hand."""
        if record.levelno >= logging.ERROR or record.name.startswith("app.store"):
            kind = record.exc_info and record.exc_info[0]
            message = printable(without_secrets(record.getMessage().strip()))[:_LONGEST_MESSAGE]
            text = f"{message} ({kind.__name__})" if kind else message
            self.errors.append({"at": int(1000 * record.created), "message": text})
