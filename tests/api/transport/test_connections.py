"""What a connection leaves in memory, and a process that is short of files."""

import asyncio
import gc
import json
import socket
from contextlib import ExitStack, suppress

import httpx
import pytest
import uvicorn
import uvloop
from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.uri import parse_uri

from app.api.socket.capacity import raise_file_limit
from app.api.socket.game import GameConversation
from app.api.transport.http import HttpProtocol
from app.api.transport.options import uvicorn_options
from app.api.transport.websocket import SocketProtocol
from app.main import create_app
from app.settings import Settings
from tests.support.matches import refusal
from tests.support.servers import STAGED, wait_until


def test_uvicorn_still_has_the_methods_that_are_overridden():
    overridden = [name for name in vars(HttpProtocol) if not name.startswith("_")]
    assert overridden and all(hasattr(HttpProtocol.__base__, name) for name in overridden)


def test_a_closed_socket_is_freed_without_the_garbage_collector(tmp_path):
    settings = Settings(database_url=f"sqlite:///{tmp_path}/games.db", port=0)
    options = uvicorn_options(settings) | {"log_config": None}
    server = uvicorn.Server(uvicorn.Config(create_app(settings), **options))
    kinds = (HttpProtocol, SocketProtocol, GameConversation)

    def left():
        return {type(each) for each in gc.get_objects()}.intersection(kinds)

    async def scenario():
        serving = asyncio.create_task(server.serve())
        await asyncio.to_thread(wait_until, lambda: server.started)
        address = f"127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
        game = (await asyncio.to_thread(httpx.post, f"http://{address}/api/games", trust_env=False)).json()
        gc.disable()
        try:
            async with connect(f"ws://{address}/api/games/{game['id']}/ws", proxy=None) as connection:
                await connection.send(json.dumps({"type": "hello", "token": game["token"]}))
                assert json.loads(await connection.recv())["type"] == "snapshot"
                assert GameConversation in left()
            await asyncio.to_thread(wait_until, lambda: not left(), 30)
        finally:
            gc.enable()
            server.should_exit = True
            await serving

    uvloop.run(scenario())


def open_and_fall_silent(server, request):
    """Returns a connection that has sent the request and read the beginning of the answer."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(request)
    assert connection.recv(12) in (b"HTTP/1.1 200", b"HTTP/1.1 101")
    return connection


@pytest.mark.complete
@pytest.mark.parametrize(("files", "sockets"), [(384, 192), (1024, 768)])
def test_short_of_files_it_refuses_sockets_with_a_reason_and_serves_pages(start_server, files, sockets):
    assert raise_file_limit() > 3 * files, "the test itself needs more open files"
    server = start_server(command=["sh", "-c", f'ulimit -n {files}; exec "$@"', "sh", *STAGED])
    # Several, since each new watcher is announced to all others of its game.
    match, *watched = (server.match() for _ in range(17))
    urls = [f"ws://127.0.0.1:{server.port}/api/games/{each.id}/ws" for each in watched]
    handshake = ClientProtocol(parse_uri(urls[0])).connect().serialize()

    async def watch(url):
        # With a full queue it would stop reading, miss the server's pings and lose its place.
        connection = await connect(url, proxy=None, open_timeout=60, max_queue=None, ping_interval=None)
        with suppress(ConnectionClosed):
            await connection.send('{"type":"hello"}')
        return connection, json.loads(await connection.recv())

    async def crowd(player, silent):
        for _ in range(files - sockets + 50):
            silent.enter_context(open_and_fall_silent(server, b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"))
        watchers = []
        for _ in range(files // len(urls)):
            watchers += await asyncio.gather(*map(watch, urls))
        errors = [frame["error"]["message"] for _, frame in watchers if frame["type"] == "error"]
        assert errors == [f"this server holds its limit of {sockets} sockets"] * (1 + files - sockets)
        # In a thread, so that the watchers go on answering pings.
        await asyncio.to_thread(press_further, player, silent)
        for connection, _ in watchers:
            connection.transport.abort()

    def press_further(player, silent):
        for _ in range(files - sockets + 50):
            silent.enter_context(open_and_fall_silent(server, handshake))

        assert server.http.get("/").is_success and server.http.get(f"/g/{match.id}").is_success
        assert refusal(server.http.get("/healthz")) == (503, "unavailable")
        assert player.act("P@e2")["type"] == "ack"

        address = "127.0.0.1", server.port
        burst = [silent.enter_context(socket.create_connection(address, 30)) for _ in range(files // 2)]
        assert b"its limit of connections" in burst[-1].recv(1000)
        assert player.act("save")["type"] == "ack"

    with match.socket("white") as player, ExitStack() as silent:
        asyncio.run(crowd(player, silent))
    assert "Refusing sockets" in server.log and "Refusing connections" in server.log

    def healthy():
        with suppress(httpx.TransportError):
            return server.http.get("/healthz").is_success

    wait_until(healthy)
