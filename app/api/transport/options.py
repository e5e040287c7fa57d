"""How uvicorn is run."""

from typing import Any

from app.api.observability.logs import log_config
from app.settings import Settings

from .http import HttpProtocol
from .websocket import SocketProtocol


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "host": settings.host,
        "port": settings.port,
        "workers": settings.workers,
        "http": HttpProtocol,
        "ws": SocketProtocol,
        "forwarded_allow_ips": settings.trusted_proxies,
        # On a busy machine a worker needs longer than the usual 5 s to start, and would be killed for ever.
        "timeout_worker_healthcheck": 60,
        "timeout_graceful_shutdown": 8,
        "server_header": False,
        "access_log": False,
        "log_level": "warning",
        "log_config": log_config(settings),
    }
