"""Speaks just enough HTTP and WebSocket for loopback, as a general client costs more than the server."""

import asyncio
import struct
from collections.abc import Callable
from typing import Any, cast

import msgspec

HOST = "127.0.0.1"
_TEXT, _PING, _PONG = 0x1, 0x9, 0xA
_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: Z2FtYmxlLWNoZXNzLWtleQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


async def post(port: int, path: str, body: object, key: str = "", *, scheme: str = "Player") -> Any:
    return msgspec.json.decode(await request(port, "POST", path, msgspec.json.encode(body), key, scheme))


async def get(port: int, path: str, key: str = "") -> Any:
    return msgspec.json.decode(await request(port, "GET", path, b"", key))


async def request(
    port: int, method: str, path: str, content: bytes, key: str, scheme: str = "Player"
) -> bytes:
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/json"
    )
    head += key and f"\r\nAuthorization: {scheme} {key}"
    reader, writer = await asyncio.open_connection(HOST, port)
    writer.write(f"{head}\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content)
    status, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if not status.startswith(b"HTTP/1.1 2"):
        raise ConnectionError(f"{method} {path}: {answer!r}")
    return answer


class Socket(asyncio.Protocol):
    """Hands each text frame to `receive`, and calls `lost` if the server closes."""

    _transport: asyncio.Transport

    def __init__(self, receive: Callable[[bytes], None], lost: Callable[[], None]) -> None:
        self._receive = receive
        self._lost = lost
        self._unread = b""
        self._upgraded = asyncio.get_running_loop().create_future()
        self._closing = False

    async def open(self, port: int, path: str) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        self._transport.write(_UPGRADE.format(path=path).encode())
        await self._upgraded

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        # A mask of zeros leaves the payload as it is.
        if len(payload) < 126:
            head = struct.pack("!BBI", 0x80 | opcode, 0x80 | len(payload), 0)
        else:
            head = struct.pack("!BBHI", 0x80 | opcode, 0x80 | 126, len(payload), 0)
        self._transport.write(head + payload)

    def stop_reading(self) -> None:
        self._transport.pause_reading()

    def close(self) -> None:
        self._closing = True
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._upgraded.done():
            self._upgraded.set_exception(ConnectionError("the handshake was refused"))
        elif not self._closing:
            self._lost()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded.done():
            if not data.startswith(b"HTTP/1.1 101") or b"\r\n\r\n" not in data:
                self._unread = data
                return
            data = data.partition(b"\r\n\r\n")[2]
            self._upgraded.set_result(None)
        at = 0
        while len(data) - at >= 2:
            opcode, length, start = data[at] & 0xF, data[at + 1], at + 2
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            at = start + length
            if opcode == _TEXT:
                self._receive(data[start:at])
            elif opcode == _PING:
                self.send(data[start:at], _PONG)
        self._unread = data[at:]
