"""The server's frames, held equal to those of the `websockets` library."""

from collections import Counter
from random import Random
from unittest.mock import ANY

import pytest
from websockets.frames import Close, Frame, Opcode
from websockets.protocol import Protocol, Side

from app.api.transport import frames

LIMIT = 70_000


@pytest.mark.parametrize("length", [0, 1, 125, 126, 65_535, 65_536])
def test_a_frame_is_what_the_library_would_send(length):
    assert frames.encode(frames.TEXT, b"x" * length) == Frame(Opcode.TEXT, b"x" * length).serialize(
        mask=False
    )


def masked(random, opcode, payload, *, final=True):
    """Built here, since the library refuses to write a faulty frame and draws its own masks."""
    header = bytearray(frames.encode(opcode, payload)[: -len(payload) or None])
    header[0] &= 0xFF if final else 0x7F
    header[1] |= 0x80
    mask = random.randbytes(4)
    masks = (mask * len(payload))[: len(payload)]
    return header + mask + bytes(byte ^ bits for byte, bits in zip(payload, masks, strict=True))


def random_frames(random):
    for _ in range(random.randint(1, 6)):
        length = random.choices([0, 5, 62, 63, 64, 33_000, 36_000], [9, 40, 9, 9, 9, 1, 1])[0]
        payload = ("ä" * length).encode()
        opcode = random.choices([1, 2, 8, 9, 10], [12, 2, 1, 2, 2])[0]
        if opcode == frames.CLOSE:
            code = random.choice([999, 1000, 1001, 1005, 1014, 1015, 3000, 4999, 5000])
            payload = (code.to_bytes(2) + payload)[: random.choice([0, 1, 2, 3, 4])]
        cuts = sorted(random.randint(0, len(payload)) for _ in range(random.choice([0, 0, 0, 1, 3])))
        for number, (start, end) in enumerate(zip([0, *cuts], [*cuts, None], strict=True)):
            frame = masked(random, 0 if number else opcode, payload[start:end], final=end is None)
            if random.random() < 0.06:
                frame[random.choice([0, 0, 0, 1, -1])] ^= 1 << random.randrange(8)
            yield frame
            if random.random() < 0.1:
                yield masked(random, frames.PING, b"between")


def read_by_the_library(stream):
    """The messages up to a close, and the code of a failure before it."""
    protocol, messages, parts = Protocol(Side.SERVER, max_size=LIMIT), [], []
    protocol.receive_data(stream)
    for frame in protocol.events_received():
        if frame.opcode is Opcode.CLOSE:
            return [*messages, (frames.CLOSE, Close.parse(frame.data).code)], None
        if frame.opcode in (Opcode.PING, Opcode.PONG):
            messages.append((frame.opcode, frame.data))
            continue
        parts.append(frame)
        if frame.fin:
            opcode, payload, parts = parts[0].opcode, b"".join(part.data for part in parts), []
            try:
                messages.append((opcode, payload.decode() if opcode is Opcode.TEXT else payload))
            except UnicodeDecodeError:
                return messages, frames.NOT_UTF8
    return messages, protocol.close_sent.code if protocol.parser_exc else None


def read_here(stream, random):
    parser, messages, place = frames.Parser(LIMIT), [], 0
    while place < len(stream):
        size = random.choice([1, 2, 7, 100, 10_000, 100_000])
        for message in parser.feed(stream[place : place + size]):
            messages.append(message)
            if message[0] == frames.CLOSE:
                return messages, None
        place += size
    return messages, parser.failure


def test_reads_what_the_library_reads_however_the_bytes_are_cut():
    failures = Counter()
    for seed in range(1500):
        random = Random(seed)
        stream = b"".join(random_frames(random)) + masked(random, frames.PONG, b"") * 30
        (expected, fault), (messages, failure) = read_by_the_library(stream), read_here(stream, random)
        # The RFC allows a close between fragments, which the library takes for a fault.
        if (
            fault == frames.PROTOCOL_ERROR
            and messages[:-1] == expected
            and messages[-1:] == [(frames.CLOSE, ANY)]
        ):
            failures[None, fault] += 1
            continue
        assert messages == expected, seed
        # A frame with two faults may be refused for either.
        assert failure == fault or {failure, fault} <= {frames.PROTOCOL_ERROR, frames.TOO_BIG, None}, seed
        assert failure or not fault, seed
        failures[failure, fault] += 1
    agreed = {failure for failure, fault in failures if failure == fault}
    assert agreed == {None, frames.PROTOCOL_ERROR, frames.NOT_UTF8, frames.TOO_BIG}
    assert sum(count for (failure, fault), count in failures.items() if failure != fault) < 15


def test_a_message_past_the_limit_is_refused_by_its_header():
    parser = frames.Parser(LIMIT)
    assert parser.feed(b"\x81\xff" + (LIMIT + 1).to_bytes(8)) == []
    assert parser.failure == frames.TOO_BIG
