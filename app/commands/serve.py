"""`gamble-chess serve`: migrates the database and serves the site."""

import argparse
import os
import socket
import sys
import tempfile
from contextlib import suppress
from typing import TYPE_CHECKING

from app.errors import UserError

from . import Subparsers

if TYPE_CHECKING:
    from app.settings import Settings


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "serve",
        help="serve the site",
        epilog="Each option is also an environment variable, such as GAMBLE_CHESS_DATABASE_URL.",
    )
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, help="default: 8000; 0 takes any free one")
    parser.add_argument(
        "--lan",
        action="store_true",
        default=None,
        help="serve the home network, and invite with this machine's address there",
    )
    parser.add_argument(
        "--database-url", metavar="URL", help="sqlite:///games.db (default) or postgresql://user@host/name"
    )
    parser.add_argument("--workers", type=int, metavar="N", help="processes; more than one needs PostgreSQL")
    parser.add_argument("--public-url", metavar="URL", help="the address that invitations use")
    parser.add_argument(
        "--root-path", metavar="PATH", help="the path prefix that a proxy serves the site under"
    )
    parser.set_defaults(run=run, factory="app.main:create_app")


def run(arguments: argparse.Namespace) -> int:
    import uvicorn
    from uvicorn.config import STARTUP_FAILURE
    from uvicorn.supervisors import Multiprocess

    from app.api.observability.monitoring import WORKER_FOLDER
    from app.api.transport import uvicorn_options
    from app.settings import load_settings
    from app.store.db.engine import parse_url, sqlite_path
    from app.store.db.schema import open_database, sole_server

    settings = load_settings(vars(arguments))
    if settings.workers > 1 and sqlite_path(parse_url(settings.database_url)):
        raise UserError(
            "several workers need PostgreSQL: give --database-url postgresql://…, or use one worker"
        )
    with sole_server(settings.database_url), _listen(settings) as listener:
        open_database(settings.database_url).dispose()
        found = {"port": listener.getsockname()[1]}
        if settings.lan and not settings.lan_address:
            found["lan_address"] = _lan_address()
        settings = settings.model_copy(update=found)
        os.environ.update(settings.as_environment())
        _allow_many_sockets()
        config = uvicorn.Config(arguments.factory, factory=True, **uvicorn_options(settings))
        print(_welcome(settings), flush=True)
        if settings.workers > 1:
            with tempfile.TemporaryDirectory(prefix="gamble-chess-") as folder:
                os.environ[WORKER_FOLDER] = folder
                supervisor = Multiprocess(config, sockets=[listener])
                supervisor.run()
            return int(any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes))
        server = uvicorn.Server(config)
        server.run(sockets=[listener])
        return 0 if server.started else 1


def _listen(settings: "Settings") -> socket.socket:
    """Before anything else, so that a visitor who comes during start-up waits and is not turned away."""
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
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _lan_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Sends nothing: it only asks which of this machine's addresses the default route would use.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise UserError(
                "--lan found no network; connect to one, or set GAMBLE_CHESS_LAN_ADDRESS"
            ) from None
        return str(probe.getsockname()[0])


def _allow_many_sockets() -> None:
    """A shell's usual limit of open files would end at about a thousand players."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _welcome(settings: "Settings") -> str:
    from app.store.db.engine import parse_url, sqlite_path

    host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    host = f"[{host}]" if ":" in host else host
    lines = [f"Gamble Chess is at http://{host}:{settings.port}{settings.root_path}/"]
    if settings.public_url:
        lines.append(f"Invitations lead to {settings.public_url}/")
    elif settings.lan:
        lines.append(f"On this network: http://{settings.lan_address}:{settings.port}{settings.root_path}/")
    elif settings.host == "127.0.0.1":
        lines.append("Only this computer can reach it. Add --lan to let the home network in.")
    if path := sqlite_path(parse_url(settings.database_url)):
        lines.append(f"Games are kept in {path.resolve()}")
    return "\n".join(lines)
