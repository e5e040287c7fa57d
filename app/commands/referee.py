"""`gamble-chess referee` answers other programs' questions about the rules, one JSON line at a time."""

import json
import sys

from app.rules.referee import answer, refusal

MAX_LINE_BYTES = 4 * 1024 * 1024


def run() -> None:
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(line) <= MAX_LINE_BYTES:
            reply = answer(line)
        else:
            reply = refusal("invalid_request", f"a line holds at most {MAX_LINE_BYTES} bytes")
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        print(json.dumps(reply), flush=True)
