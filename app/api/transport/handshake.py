"""The request that opens a WebSocket, and its answers."""

import base64
import hashlib
import re
from asyncio import BaseTransport
from urllib.parse import unquote

from starlette.types import Scope

# From RFC 6455, section 1.3.
_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
_REFUSAL = b"HTTP/1.1 %s\r\nSec-WebSocket-Version: 13\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
BAD_REQUEST, FORBIDDEN = _REFUSAL % b"400 Bad Request", _REFUSAL % b"403 Forbidden"
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %s\r\n\r\n"
)


def read(request: bytes, transport: BaseTransport, root_path: str) -> tuple[Scope, bytes] | None:
    """The ASGI scope and the answer that accepts, or None if it is no handshake.

    uvicorn has parsed the request once, and hands it on whole, with the headers' names in lower case.
    """
    first, *lines = request.removesuffix(b"\r\n\r\n").split(b"\r\n")
    method, target, _ = first.split(b" ")
    headers = [(name, value.strip()) for name, _, value in (line.partition(b":") for line in lines)]
    named = dict(headers)
    key = named.get(b"sec-websocket-key", b"")
    if method != b"GET" or named.get(b"sec-websocket-version") != b"13" or not _KEY.fullmatch(key):
        return None
    path, _, query = target.partition(b"?")
    client, server = (transport.get_extra_info(name) for name in ("peername", "sockname"))
    scope = {
        "type": "websocket",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "http_version": "1.1",
        "scheme": "wss" if transport.get_extra_info("sslcontext") else "ws",
        "server": server and server[:2],
        "client": client and client[:2],
        "root_path": root_path,
        "path": root_path + unquote(path),
        "raw_path": root_path.encode() + path,
        "query_string": query,
        "headers": headers,
    }
    return scope, _ACCEPTED % base64.b64encode(hashlib.sha1(key + _GUID, usedforsecurity=False).digest())
