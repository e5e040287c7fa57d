"""Checks how a socket ends, what it leaves in memory, and a process that is short of files."""

import asyncio
import gc
import json
import socket
from contextlib import ExitStack, asynccontextmanager, suppress

import httpx
import pytest
import uvicorn
import uvloop
from fastapi import WebSocket
from jinja2.runtime import Macro
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from app.api import limits
from app.api.socket.capacity import raise_file_limit
from app.api.socket.game import GameConversation
from app.api.socket.send_queue import SendQueue
from app.commands._serving import uvicorn_options
from app.main import create_app
from app.settings import Settings
from tests.support.matches import refusal
from tests.support.servers import UNSTAGED, wait_until


@asynccontextmanager
async def watching(folder, **options):
    """Runs a server in this process, and yields its application and a socket that has got its snapshot."""
    settings = Settings(database_url=f"sqlite:///{folder}/games.db", port=0, rate_limits=False)
    app = create_app(settings)
    server = uvicorn.Server(uvicorn.Config(app, **uvicorn_options(settings) | {"log_config": None} | options))
    serving = asyncio.create_task(server.serve())
    await asyncio.to_thread(wait_until, lambda: server.started)
    address = f"127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    try:
        game = (await asyncio.to_thread(httpx.post, f"http://{address}/api/games", trust_env=False)).json()
        async with connect(f"ws://{address}/api/games/{game['id']}/ws", proxy=None) as client:
            await client.send(json.dumps({"type": "hello", "token": game["token"]}))
            assert json.loads(await client.recv())["type"] == "snapshot"
            yield app, client
    finally:
        server.should_exit = True
        await serving


async def until_no_socket_is_open(app):
    await asyncio.to_thread(wait_until, lambda: not app.state.sockets_limit.open_sockets, 30)


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


def test_a_closed_socket_is_freed_without_the_garbage_collector(tmp_path, no_collections):
    kinds = {GameConversation, SendQueue, WebSocket}

    def left():
        return kinds.intersection(map(type, gc.get_objects()))

    async def scenario():
        async with watching(tmp_path) as (_, client):
            assert left() == kinds
            await client.close()
            await asyncio.to_thread(wait_until, lambda: not left(), 30)

    uvloop.run(scenario())


def test_a_page_is_freed_without_the_garbage_collector(tmp_path, no_collections):
    def macros():
        return sum(type(each) is Macro for each in gc.get_objects())

    async def scenario():
        async with watching(tmp_path) as (_, client):
            site = f"http://127.0.0.1:{client.remote_address[1]}"
            game = client.request.path.replace("/api/games", "/g").removesuffix("/ws")
            counts = []
            async with httpx.AsyncClient(base_url=site, trust_env=False) as http:
                for _ in range(2):
                    for path in ("/", game, "/rules", "/editor", "/puzzles", "/leaderboard", "/missing"):
                        assert "<nav" in (await http.get(path)).text
                    counts.append(macros())
            assert counts[0] == counts[1]

    uvloop.run(scenario())


def test_frames_are_not_compressed_and_a_huge_one_closes_the_socket(tmp_path):
    async def scenario():
        async with watching(tmp_path) as (_, client):
            assert "Sec-WebSocket-Extensions" not in client.response.headers
            await client.send("x" * 65_537)
            await client.wait_closed()
            assert client.close_code == 1009

    uvloop.run(scenario())


def test_a_failure_of_the_server_is_logged_and_closes_the_socket(tmp_path, monkeypatch, caplog):
    async def scenario():
        async with watching(tmp_path) as (_, client):
            monkeypatch.setattr(GameConversation, "answer", lambda *_: 1 / 0)
            await client.send('{"type":"hello"}')
            await client.wait_closed()
            assert client.close_code == 1011

    uvloop.run(scenario())
    assert "ZeroDivisionError" in caplog.text


def test_a_client_that_answers_no_ping_is_dropped(tmp_path):
    async def scenario():
        async with watching(tmp_path, ws_ping_interval=0.5, ws_ping_timeout=1) as (app, client):
            client.transport.pause_reading()
            await until_no_socket_is_open(app)
            client.transport.abort()

    uvloop.run(scenario())


def test_a_client_that_does_not_read_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.1)

    async def scenario():
        async with watching(tmp_path, ws_ping_interval=None) as (app, client):
            client.transport.pause_reading()
            [queue] = (each for each in gc.get_objects() if type(each) is SendQueue and not each.closing)
            for _ in range(500):
                queue.send("x" * 100_000)
            await until_no_socket_is_open(app)
            client.transport.abort()

    uvloop.run(scenario())


@pytest.mark.complete
@pytest.mark.parametrize(("files", "sockets"), [(384, 192), (1024, 768)])
def test_short_of_files_it_refuses_sockets_with_a_reason_and_serves_pages(start_server, files, sockets):
    assert raise_file_limit() > 3 * files, "the test itself needs more open files"
    # The staged server would not do, as it opens a file whenever it reads the time.
    server = start_server(command=["sh", "-c", f'ulimit -n {files}; exec "$@"', "sh", *UNSTAGED])
    # The watchers spread over several games, since each new one is announced to all others of its game.
    match, *watched = (server.match() for _ in range(17))
    urls = [f"ws://127.0.0.1:{server.port}/api/games/{each.id}/ws" for each in watched]

    async def watch(url):
        # With a full queue the client would stop reading, miss the server's pings and lose its place.
        connection = await connect(url, proxy=None, open_timeout=60, max_queue=None, ping_interval=None)
        with suppress(ConnectionClosed):
            await connection.send('{"type":"hello"}')
        return connection, json.loads(await connection.recv())

    async def crowd(player, silent):
        watchers = []
        for _ in range(files // len(urls)):
            watchers += await asyncio.gather(*map(watch, urls))
        errors = [frame["error"]["message"] for _, frame in watchers if frame["type"] == "error"]
        assert errors == [f"this server holds its limit of {sockets} sockets"] * (1 + files - sockets)
        # The rest runs in a thread, so that the watchers go on answering pings.
        await asyncio.to_thread(press_further, player, silent)
        for connection, _ in watchers:
            connection.transport.abort()

    def press_further(player, silent):
        assert server.http.get("/").is_success and server.http.get(f"/g/{match.id}").is_success
        assert refusal(server.http.get("/healthz")) == (503, "unavailable")
        assert player.act("P@e2")["type"] == "ack"

        def fall_silent(count):
            for _ in range(count):
                silent.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))

        fall_silent(files - sockets - 64)
        assert httpx.get(server.url, trust_env=False, timeout=60).status_code == 503
        fall_silent(files // 2)
        assert player.act("save")["type"] == "ack"

    with match.socket("white") as player, ExitStack() as silent:
        asyncio.run(crowd(player, silent))
    assert "Refusing sockets" in server.log and "Exceeded concurrency limit" in server.log

    def healthy():
        with suppress(httpx.TransportError):
            return server.http.get("/healthz").is_success

    wait_until(healthy)
