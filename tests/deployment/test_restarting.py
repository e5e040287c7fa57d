"""Checks how the server stops and starts again, alone and behind the Caddyfile."""

import asyncio
import json
import os
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import httpx
import psutil
import psycopg
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.matches import ok
from tests.support.postgres import free_port
from tests.support.servers import ROOT, UNSTAGED, Server, wait_until

SERVICE_RESTART = 1012


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            connection.recv(timeout=30)
    return closed.value.rcvd.code


@pytest.mark.complete
def test_sigterm_answers_a_request_on_its_way_and_tells_sockets_to_come_back(start_server, database_url):
    workers = 1 if database_url.startswith("sqlite") else 2
    server = start_server(f"--workers={workers}", database_url=database_url, command=UNSTAGED)
    match = server.match()
    body = json.dumps({"id": "last", "version": 1, "action": "P@e2"})
    head = (
        f"POST /api/games/{match.id}/actions HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
        "Content-Type: application/json\r\n"
        f"Authorization: Bearer {match.tokens['white']}\r\nContent-Length: {len(body)}"
    )
    with (
        match.socket("black") as watcher,
        socket.create_connection(("127.0.0.1", server.port), 30) as request,
    ):
        request.sendall(f"{head}\r\n\r\n".encode())
        assert request.recv(4096).startswith(b"HTTP/1.1 100")
        server.process.terminate()
        assert close_code(watcher.connection) == SERVICE_RESTART
        request.sendall(body.encode())
        assert request.recv(4096).startswith(b"HTTP/1.1 200")
    server.process.wait(60)
    assert "ERROR" not in server.log
    server.start()
    assert match.view()["position"]["board"]["e2"] == "P"
    assert not ok(match.get(None, "presence"))["black"]["online"]


@pytest.fixture
def behind_caddy(start_server, tmp_path):
    """Runs the shipped Caddyfile for the domain localhost, on free loopback ports."""
    port = free_port()
    url = f"https://localhost:{port}"
    server = start_server(env={"GAMBLE_CHESS_PUBLIC_URL": url})
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    env = os.environ | folders | {"DOMAIN": f"localhost:{port}", "UPSTREAM": f"127.0.0.1:{server.port}"}
    adapted = subprocess.run(["caddy", "adapt"], cwd=ROOT, env=env, capture_output=True, check=True)
    config = json.loads(adapted.stdout) | {"admin": {"disabled": True}}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    [site] = config["apps"]["http"]["servers"].values()
    site |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable_redirects": True}}
    (tmp_path / "caddy.json").write_text(json.dumps(config))
    with subprocess.Popen(["caddy", "run", "--config", tmp_path / "caddy.json"], env=env) as caddy:
        try:
            authority = tmp_path / "caddy/pki/authorities/local/root.crt"

            def answers():
                with suppress(OSError, httpx.TransportError):
                    trust = ssl.create_default_context(cafile=authority)
                    return httpx.get(f"{url}/healthz", verify=trust, trust_env=False).is_success and trust

            trust = wait_until(answers)
            with httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=60) as https:
                yield server, https, trust
        finally:
            caddy.kill()


@pytest.mark.complete
@pytest.mark.caddy
def test_behind_the_caddyfile_a_restart_is_a_short_reconnect(behind_caddy):
    server, https, trust = behind_caddy
    seat = ok(https.post("/api/games", json={"color": "white"}))
    ok(https.post(f"/api/games/{seat['id']}/join"))
    assert "max-age" in https.get(seat["url"]).raise_for_status().headers["strict-transport-security"]
    origin = str(https.base_url).rstrip("/")
    address = f"{origin.replace('https', 'wss')}/api/games/{seat['id']}/ws"

    # The threaded client reads and writes a TLS socket at once, and now and then hangs as a result.
    @asynccontextmanager
    async def seated():
        async with connect(address, ssl=trust, origin=origin, proxy=None, open_timeout=60) as connection:
            await connection.send(json.dumps({"type": "hello", "token": seat["token"]}))
            yield connection, json.loads(await connection.recv())["view"]

    async def reconnect():
        async with seated() as (_, view):
            return view

    async def restart():
        async with seated() as (connection, view):
            await asyncio.to_thread(server.stop)
            await connection.wait_closed()
            assert connection.close_code == SERVICE_RESTART
        # The client connects while no server listens, and Caddy holds the request until one does.
        again, _ = await asyncio.gather(reconnect(), asyncio.to_thread(server.start))
        assert again == view

    asyncio.run(restart())


def test_a_worker_that_cannot_start_again_ends_the_server_with_a_failure(postgres, tmp_path):
    server = Server(tmp_path, "--workers=2", database_url=postgres.new_database(), command=UNSTAGED)
    try:
        with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
            listeners = "SELECT FROM pg_stat_activity WHERE datname = %s AND application_name ~ 'listener'"
            name = server.database_url.rpartition("/")[2]
            # Killed while it starts, a worker would keep the supervisor waiting for its health check.
            wait_until(lambda: connection.execute(listeners, [name]).rowcount == 2)
            connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        workers = [
            each
            for each in psutil.Process(server.process.pid).children()
            if "spawn_main" in str(each.cmdline())
        ]
        workers[0].kill()
        # The supervisor waits out its health check for a worker that dies while being asked.
        assert server.process.wait(240) == 1
    finally:
        server.kill()
