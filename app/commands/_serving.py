"""Migrates the database, opens the port and the tunnel, and runs uvicorn."""

import os
import socket
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from app.api.limits import MAX_READ_FRAME_BYTES
from app.api.observability.logs import log_config
from app.api.observability.monitoring import WORKER_FOLDER
from app.api.pages.operator import read_pages
from app.api.socket.capacity import raise_file_limit
from app.errors import UserError
from app.hosting.tunnel.keeper import tunnel_to
from app.hosting.tunnel.programs import installed_program
from app.settings import Settings, load_settings
from app.store.db.engine import parse_url, sqlite_path
from app.store.db.schema import open_database
from app.store.db.sole_server import sole_server

APP_FACTORY = "app.main:create_app"
# A client is pinged this often, and has as long again to answer. Even a hidden tab answers these pings.
_PING_SECONDS = 20
# When connections leave only this many files for the database and the templates, requests get status 503.
_LAST_FILES = 64


def serve(flags: Mapping[str, Any]) -> int:
    settings = load_settings(flags)
    if settings.workers > 1 and sqlite_path(parse_url(settings.database_url)):
        raise UserError(
            "several workers need PostgreSQL: give --database-url postgresql://…, or use one worker"
        )
    read_pages(settings.pages)
    program = settings.share and installed_program(settings.tunnel)
    with sole_server(settings.database_url), _listen(settings) as listener, ExitStack() as stack:
        open_database(settings.database_url).dispose()
        found = {"port": listener.getsockname()[1]}
        if settings.lan and not settings.lan_address:
            found["lan_address"] = _lan_address()
        settings = settings.model_copy(update=found)
        os.environ.update(settings.as_environment())
        config = uvicorn.Config(APP_FACTORY, factory=True, **uvicorn_options(settings))
        print(_welcome(settings), flush=True)
        if program:
            print(f"Starting the tunnel with {program} …", flush=True)
            stack.enter_context(tunnel_to(settings.port, settings.root_path, program))
        if settings.workers > 1:
            with tempfile.TemporaryDirectory(prefix="gamble-chess-") as folder:
                os.environ[WORKER_FOLDER] = folder
                supervisor = Multiprocess(config, sockets=[listener])
                supervisor.run()
            return int(any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes))
        server = uvicorn.Server(config)
        server.run(sockets=[listener])
        return 0 if server.started else 1


def uvicorn_options(settings: Settings) -> dict[str, Any]:
    return {
        "host": settings.host,
        "port": settings.port,
        "workers": settings.workers,
        # The other parser, httptools, drops the body of a request that offers `Upgrade: h2c`.
        "http": "h11",
        "ws": "websockets-sansio",
        "ws_max_size": MAX_READ_FRAME_BYTES,
        "ws_ping_interval": _PING_SECONDS,
        "ws_ping_timeout": _PING_SECONDS,
        # Frames are small, and compressing them would cost every socket CPU and memory.
        "ws_per_message_deflate": False,
        "limit_concurrency": raise_file_limit() - _LAST_FILES,
        "forwarded_allow_ips": settings.trusted_proxies,
        # On a busy machine a worker needs more than the usual 5 s to start, and would be killed each time.
        "timeout_worker_healthcheck": 25,
        "timeout_graceful_shutdown": 8,
        "server_header": False,
        "access_log": False,
        "log_level": "warning",
        "log_config": log_config(settings),
    }


def _listen(settings: Settings) -> socket.socket:
    """Opens the port early, so that a visitor who comes during start-up waits and is not turned away."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server(
            (settings.host, settings.port), family=family, backlog=2048, dualstack_ipv6=settings.host == "::"
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UserError(
            f"cannot listen on {settings.host}:{settings.port}: {cause}; see --host and --port"
        ) from None
    # Every connection inherits the listener's options.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    # Without this limit the kernel holds megabytes for a client that does not read.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
    if sys.platform == "linux":
        # uvicorn's close waits until the client has read everything, so the kernel ends a stalled connection.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _PING_SECONDS)
    return listener


def _lan_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This sends nothing. It only asks which of this machine's addresses the default route would use.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise UserError(
                "--lan found no network; connect to one, or set GAMBLE_CHESS_LAN_ADDRESS"
            ) from None
        return str(probe.getsockname()[0])


def _welcome(settings: Settings) -> str:
    host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    host = f"[{host}]" if ":" in host else host
    lines = [f"Gamble Chess is at http://{host}:{settings.port}{settings.root_path}/"]
    if settings.public_url:
        lines.append(f"Invitations lead to {settings.public_url}/")
    elif settings.lan:
        lines.append(f"On this network: http://{settings.lan_address}:{settings.port}{settings.root_path}/")
    elif settings.host == "127.0.0.1" and not settings.share:
        lines.append("Only this computer can reach it. Add --lan for your Wi-Fi, or --share for anywhere.")
    if path := sqlite_path(parse_url(settings.database_url)):
        lines.append(f"Games are kept in {path.resolve()}")
    return "\n".join(lines)
