"""Checks what other programs ask of HTTP, under `serve` and under plain uvicorn."""

import asyncio
import http.client
import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import httpx
import pytest

from app.main import create_app
from app.settings import Settings
from tests.support.matches import refusal
from tests.support.servers import ROOT, clean_environment

H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQAAP__"}
JSON = {"Content-Type": "application/json"}
CLOCK = {"initial": 300, "increment": 3}
BODY = json.dumps({"clock": CLOCK}).encode()


def check_offers_of_h2c(port):
    """Creates two games over one connection. The second request's body comes in chunks."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for body in (BODY, iter([BODY[:5], BODY[5:]])):
            connection.request("POST", "/api/games", body, H2C | JSON)
            game = json.load(connection.getresponse())
            connection.request("GET", f"/api/games/{game['id']}", headers=H2C)
            assert json.load(connection.getresponse())["time_control"] == CLOCK


@pytest.fixture
def plain_uvicorn(tmp_path):
    """Starts the command that docs/hosts/deployment.md gives, and returns its process and port."""
    manual = (ROOT / "docs/hosts/deployment.md").read_text()
    (command,) = (line.split() for line in manual.splitlines() if line.startswith("    uvicorn "))
    env = clean_environment() | {"GAMBLE_CHESS_DATABASE_URL": f"sqlite:///{tmp_path}/games.db"}

    def start(*flags):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            words = [sys.executable, "-m", *command, "--fd", str(listener.fileno()), *flags]
            options = {"pass_fds": [listener.fileno()], "stderr": subprocess.PIPE, "text": True}
            process = stack.enter_context(subprocess.Popen(words, cwd=ROOT, env=env, **options))
            stack.callback(process.terminate)
            return process, listener.getsockname()[1]

    with ExitStack() as stack:
        yield start


def test_a_post_that_offers_h2c_keeps_its_body(server):
    check_offers_of_h2c(server.port)


@pytest.mark.complete
def test_it_does_so_under_plain_uvicorn_too(plain_uvicorn):
    check_offers_of_h2c(plain_uvicorn()[1])


@pytest.mark.parametrize("framing", [{"Content-Length": str(len(BODY))}, {"Transfer-Encoding": "chunked"}])
def test_a_body_that_the_servers_parser_dropped_is_not_taken_for_an_empty_one(framing):
    async def post():
        transport = httpx.ASGITransport(create_app(Settings()))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.post("/api/games", headers=H2C | JSON | framing)

    assert refusal(asyncio.run(post())) == (422, "invalid_request")


@pytest.mark.complete
def test_two_workers_of_plain_uvicorn_do_not_share_a_sqlite_file(plain_uvicorn):
    process, _ = plain_uvicorn("--workers", "2")
    assert "another server is using" in process.communicate(timeout=120)[1]


def test_head_is_answered_like_get_without_the_body(server):
    match = server.match()
    files = ("/favicon.ico", "/manifest.webmanifest", "/service-worker.js", "/offline", "/docs")
    for path in ("/healthz", "/", f"/g/{match.id}", f"/api/games/{match.id}", "/admin", "/nothing", *files):
        head, get = server.http.head(path), server.http.get(path)
        assert (head.status_code, head.content) == (get.status_code, b""), path
        assert head.headers["content-type"] == get.headers["content-type"], path
    assert server.http.head("/api/seeds").status_code == 405


def test_a_monitors_head_is_not_logged(start_server):
    server = start_server(env={"GAMBLE_CHESS_LOG_LEVEL": "info"})
    assert server.http.head("/healthz").status_code == server.http.head("/").status_code == 200
    server.stop()
    (record,) = (line for line in server.log.splitlines() if 'method="HEAD"' in line)
    assert 'route="home"' in record
