"""Writes log records as text or as JSON, one on each line and without secrets."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any

from app.plain_text import without_secrets
from app.settings import Settings

_UNPRINTABLE = re.compile(r"[^\x20-\x7e]")


def _escaped(text: str) -> str:
    """Escapes unprintable characters, so that no text can begin a line of its own or steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0].isprintable() else ascii(found[0])[1:-1], text)


class Lines(logging.Formatter):
    """Formats a record, together with the fields that its call gave as `extra={"fields": {...}}`."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = without_secrets(record.getMessage().strip())
        fields: dict[str, Any] = getattr(record, "fields", {})
        trace = without_secrets(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._as_json:
            head = {"time": time, "level": record.levelname.lower(), "logger": record.name}
            body = {"process": record.process, "message": message, **fields}
            return json.dumps(head | body | ({"exception": trace} if trace else {}))
        pairs = "".join(f" {name}={json.dumps(value)}" for name, value in fields.items())
        lines = [f"{time} {record.levelname} {message}{pairs}", *(trace.split("\n") if trace else ())]
        return "\n    ".join(map(_escaped, lines))


def log_config(settings: Settings) -> dict[str, Any]:
    """Sets up logging. Libraries stay at warnings, since below that they log frames and push addresses."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": f"{__name__}.Lines", "as_json": settings.log_format == "json"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"app": {"level": settings.log_level.upper()}},
    }
