"""A socket's life, under uvicorn and with an application that the test writes."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import uvicorn
import uvloop
from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.uri import parse_uri

from app.api.transport import frames, websocket
from tests.support.servers import wait_until

HANDSHAKE = ClientProtocol(parse_uri("ws://localhost/")).connect().serialize()


class Echo:
    """Says each text back, but for a few that are orders."""

    def __init__(self):
        self.scopes, self.endings = [], asyncio.Queue()

    async def __call__(self, scope, receive, send):
        self.scopes.append(scope)
        assert await receive() == {"type": "websocket.connect"}
        if scope["path"] == "/refused":
            return await send({"type": "websocket.close"})
        await send({"type": "websocket.accept"})
        try:
            while text := (message := await receive()).get("text"):
                if text == "fail":
                    raise ValueError("as ordered")
                while text == "flood":
                    await send({"type": "websocket.send", "text": "x" * 10_000})
                kind = {"type": "websocket.close", "code": 4404} if text == "close" else None
                await send(kind or {"type": "websocket.send", "text": text})
            self.endings.put_nowait(message["code"])
        except OSError:
            self.endings.put_nowait("cut off")


@asynccontextmanager
async def serving():
    echo = Echo()
    config = uvicorn.Config(
        echo, port=0, ws=websocket.SocketProtocol, lifespan="off", log_config=None, interface="asgi3"
    )
    echo.server = server = uvicorn.Server(config)
    task = asyncio.create_task(server.serve())
    await asyncio.to_thread(wait_until, lambda: server.started)
    echo.port = server.servers[0].sockets[0].getsockname()[1]
    echo.connect = lambda path="/": connect(f"ws://127.0.0.1:{echo.port}{path}", proxy=None, max_queue=None)
    try:
        async with asyncio.timeout(60):
            yield echo
    finally:
        server.should_exit = True
        await task


def run(scenario):
    async def with_server():
        async with serving() as echo:
            await scenario(echo)

    uvloop.run(with_server())


async def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        await client.recv()
    return closed.value.rcvd.code


async def open_bare(echo, request=HANDSHAKE):
    """A client that answers nothing by itself."""
    reader, writer = await asyncio.open_connection("127.0.0.1", echo.port)
    writer.write(request)
    return (await reader.readuntil(b"\r\n\r\n")).split()[1], reader, writer


def test_messages_arrive_in_order_and_a_close_ends_them():
    async def scenario(echo):
        async with echo.connect("/a%20b?c=d") as client:
            texts = [f"ä{number}" * number for number in range(1, 300)]
            for text in texts:
                await client.send([text[:1], text[1:]] if len(text) % 2 else text)
            await (await client.ping(b"there?"))
            assert [await client.recv() for _ in texts] == texts
            await client.close(4001)
            assert (await echo.endings.get(), client.close_code) == (4001, 4001)
        scope = echo.scopes[0]
        assert (scope["path"], scope["query_string"], scope["client"][0]) == ("/a b", b"c=d", "127.0.0.1")
        assert (b"host", f"127.0.0.1:{echo.port}".encode()) in scope["headers"]

    run(scenario)


@pytest.mark.parametrize(
    ("text", "code"), [("close", 4404), ("fail", 1011), ("x" * 65_537, 1009)], ids=range(3)
)
def test_the_client_learns_why_it_is_closed(text, code):
    async def scenario(echo):
        async with echo.connect() as client:
            await client.send(text)
            assert await close_code(client) == code

    run(scenario)


def test_a_shutdown_says_that_the_server_restarts():
    async def scenario(echo):
        async with echo.connect() as client:
            echo.server.should_exit = True
            assert await close_code(client) == await echo.endings.get() == 1012

    run(scenario)


def test_a_handshake_is_refused_by_the_application_or_for_its_faults():
    async def scenario(echo):
        with pytest.raises(InvalidStatus, match="403"):
            await echo.connect("/refused")
        for right, wrong in ((b"Version: 13", b"Version: 8"), (b"==", b""), (b"GET", b"POST")):
            status, reader, writer = await open_bare(echo, HANDSHAKE.replace(right, wrong))
            assert (status, await reader.read()) == (b"400", b"")
            writer.close()

    run(scenario)


def test_a_client_stays_while_it_answers_pings(monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 3600)

    async def scenario(echo):
        _, reader, writer = await open_bare(echo)
        [protocol] = echo.server.server_state.connections
        for _ in range(3):
            protocol._ping()
            assert await reader.readexactly(2) == frames.encode(frames.PING, b"")
            # The server answers the client's own ping after it has read the pong.
            writer.write(b"\x8a\x80mask\x89\x80mask")
            assert await reader.readexactly(2) == frames.encode(frames.PONG, b"")
        writer.close()

    run(scenario)


def test_a_client_that_answers_no_ping_is_cut_off(monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.2)

    async def scenario(echo):
        _, reader, writer = await open_bare(echo)
        assert await echo.endings.get() == 1011
        assert await reader.readexactly(2) == frames.encode(frames.PING, b"")
        writer.close()

    run(scenario)


def test_a_client_that_does_not_read_or_answer_a_close_is_cut_off(monkeypatch):
    monkeypatch.setattr(websocket, "STALL_SECONDS", 0.1)

    async def scenario(echo):
        _, reader, writer = await open_bare(echo)
        writer.write(b"\x81\x85\0\0\0\0flood")
        assert await echo.endings.get() == "cut off"
        writer.close()

        _, reader, writer = await open_bare(echo)
        writer.write(b"\x81\x85\0\0\0\0close")
        assert await reader.read() == frames.encode_close(4404)
        writer.close()

    run(scenario)
