"""`gamble-chess verify`: checks a game's record, with no server."""

import argparse
import re
import sys
from pathlib import Path

from app.rules.records import (
    MAX_RECORD_BYTES,
    Record,
    RecordError,
    UnreadableRecord,
    Verdict,
    read_record,
    result_text,
    verify,
)

from . import Subparsers

# 2 is what argparse answers to a wrong command line.
PROVEN, FAILED, UNPROVEN, UNREADABLE = 0, 1, 3, 4


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "verify",
        help="check a game's record: its actions, its dice and cards, and its result",
        epilog=f"Exit status: {PROVEN} proven, {FAILED} something does not hold, "
        f"{UNPROVEN} legal but unproven (no seed), {UNREADABLE} not readable as a record.",
    )
    parser.add_argument("record", metavar="RECORD", help="a JSON or text record; - reads standard input")
    parser.add_argument(
        "--commitment", metavar="HEX", type=_digest, help="the commitment that you noted before the game"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    try:
        record = read_record(_bytes_of(arguments.record))
        verdict = verify(record, arguments.commitment)
    except OSError as error:
        print(f"gamble-chess: cannot read {arguments.record}: {error.strerror}", file=sys.stderr)
        return UNREADABLE
    except UnreadableRecord as error:
        print(f"gamble-chess: cannot read {arguments.record}: {error}", file=sys.stderr)
        return UNREADABLE
    except RecordError as error:
        # The action is quoted as it was typed, which not every console can show.
        print(f"FAILED: {error}".encode("ascii", "backslashreplace").decode())
        return FAILED
    print("\n".join(_report(record, verdict, noted=arguments.commitment is not None)))
    return PROVEN if verdict.proven else UNPROVEN


def _digest(text: str) -> str:
    digits = "".join(text.lower().split())
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise argparse.ArgumentTypeError("a commitment has 64 hexadecimal digits")
    return digits


def _bytes_of(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_RECORD_BYTES + 1)


def _report(record: Record, verdict: Verdict, *, noted: bool) -> list[str]:
    chance = f"rolls: {verdict.rolls}, draws: {verdict.draws}"
    source = "as the board shows" if verdict.on_the_board else "as stated; the board cannot show it"
    lines = [f"Actions:    all legal (turns: {verdict.turns}, actions: {len(record.actions)})"]
    if record.unseen:
        lines.append(
            f"Cards:      some deal fits all that was shown (not written down: {len(record.unseen)})"
        )
    if verdict.proven:
        whose = "the one given" if noted else "the record's own; give --commitment to use the one you noted"
        white, black = record.fairness.entropy
        lines += [
            f"Commitment: the seed matches {whose}",
            f"Entropy:    White {white!r}, Black {black!r}",
            f"Chance:     all as the seed gives ({chance})",
        ]
        conclusion = "PROVEN: the game is legal, and its committed seed gives every roll and draw."
    else:
        lines.append(f"Chance:     not proven ({chance})")
        missing = "commitment" if record.fairness.seed else "seed"
        conclusion = f"UNPROVEN: the game is legal but unproven, as the record has no {missing}."
    return [*lines, f"Result:     {result_text(verdict.result)}, {source}", conclusion]
