"""WebSocket frames as a server reads and writes them, by RFC 6455, without extensions.

A test holds both directions equal to those of the `websockets` library.
"""

import struct

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
PROTOCOL_ERROR, NO_STATUS, NOT_UTF8, TOO_BIG = 1002, 1005, 1007, 1009
_FINAL, _RESERVED, _MASKED = 0x80, 0x70, 0x80
_LONGEST_CONTROL_FRAME = 125
# The header's size without the mask, for the two lengths that announce a longer one.
_LONG_HEADERS = {126: 4, 127: 10}
_CLOSE_CODES = {*range(1000, 1004), *range(1007, 1015), *range(3000, 5000)}

# Text for TEXT, the status code for CLOSE, and otherwise bytes.
Message = tuple[int, str | bytes | int]


def encode(opcode: int, payload: bytes) -> bytes:
    if (length := len(payload)) < 126:
        return struct.pack("!BB", _FINAL | opcode, length) + payload
    if length < 65536:
        return struct.pack("!BBH", _FINAL | opcode, 126, length) + payload
    return struct.pack("!BBQ", _FINAL | opcode, 127, length) + payload


def encode_close(code: int) -> bytes:
    return encode(CLOSE, b"" if code == NO_STATUS else code.to_bytes(2))


class Parser:
    """Joins a client's bytes into messages."""

    __slots__ = ("_fragments", "_limit", "_opcode", "_unread", "failure")

    def __init__(self, limit: int) -> None:
        """A message may have `limit` bytes."""
        self._limit = limit
        self._unread = bytearray()
        # Of a message that has begun but not ended.
        self._opcode, self._fragments = CONTINUATION, bytearray()
        # The status code with which to close, once the client has broken the protocol.
        self.failure: int | None = None

    def feed(self, data: bytes) -> list[Message]:
        """The messages that are now whole, up to any failure."""
        unread = self._unread
        unread += data
        messages: list[Message] = []
        while len(unread) >= 2:
            first, length = unread[0], unread[1] & ~_MASKED
            start = _LONG_HEADERS.get(length, 2)
            if len(unread) < start:
                break
            if start > 2:
                length = int.from_bytes(unread[2:start])
            self.failure = self.failure or self._fault_in(first, unread[1], length)
            if self.failure or len(unread) < (end := start + 4 + length):
                break
            mask = (unread[start : start + 4] * (length // 4 + 1))[:length]
            payload = (int.from_bytes(unread[start + 4 : end]) ^ int.from_bytes(mask)).to_bytes(length)
            del unread[:end]
            try:
                if message := self._message(first, payload):
                    messages.append(message)
            except UnicodeDecodeError:
                self.failure = NOT_UTF8
        return messages

    def _fault_in(self, first: int, second: int, length: int) -> int | None:
        opcode = first & 0x0F
        if first & _RESERVED or not second & _MASKED:
            return PROTOCOL_ERROR
        if opcode > BINARY:
            is_valid = CLOSE <= opcode <= PONG and first & _FINAL and length <= _LONGEST_CONTROL_FRAME
            return None if is_valid else PROTOCOL_ERROR
        if (opcode == CONTINUATION) == (self._opcode == CONTINUATION):
            return PROTOCOL_ERROR
        return TOO_BIG if len(self._fragments) + length > self._limit else None

    def _message(self, first: int, payload: bytes) -> Message | None:
        opcode = first & 0x0F
        if opcode == CONTINUATION or not first & _FINAL:
            self._opcode = opcode = opcode or self._opcode
            self._fragments += payload
            if not first & _FINAL:
                return None
            payload, self._opcode, self._fragments = bytes(self._fragments), CONTINUATION, bytearray()
        if opcode == TEXT:
            return TEXT, payload.decode()
        if opcode != CLOSE:
            return opcode, payload
        code = int.from_bytes(payload[:2]) if payload else NO_STATUS
        # The reason is not used, but must be UTF-8.
        payload[2:].decode()
        if payload and code not in _CLOSE_CODES:
            self.failure = PROTOCOL_ERROR
            return None
        return CLOSE, code
