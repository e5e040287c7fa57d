"""Implements `gamble-chess verify`, which checks a game's record without a server."""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from app.rules import position_text
from app.rules.house_rules import options_text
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

# 2 is the status of a wrong command line.
PROVEN, FAILED, UNPROVEN, UNREADABLE = 0, 1, 3, 4


def _digest(text: str) -> str:
    digits = "".join(text.lower().split())
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise BadParameter("a commitment has 64 hexadecimal digits")
    return digits


def run(
    file: Annotated[str, Argument(parser=str, metavar="RECORD", help="JSON or text; - reads standard input")],
    commitment: Annotated[
        str | None, Option(parser=_digest, metavar="HEX", help="as you noted it before the game")
    ] = None,
) -> int:
    """Exit status: 0 proven, 1 something does not hold, 3 legal but unproven (no seed),
    4 not readable as a record.
    """
    try:
        record = read_record(_bytes_of(file))
        verdict = verify(record, commitment)
    except OSError as error:
        print(f"gamble-chess: cannot read {file}: {error.strerror}", file=sys.stderr)
        return UNREADABLE
    except UnreadableRecord as error:
        print(f"gamble-chess: cannot read {file}: {error}", file=sys.stderr)
        return UNREADABLE
    except RecordError as error:
        # The action is quoted as it was typed, which not every console can show.
        print(f"FAILED: {error}".encode("ascii", "backslashreplace").decode())
        return FAILED
    print("\n".join(_report(record, verdict, noted=commitment is not None)))
    return PROVEN if verdict.proven else UNPROVEN


def _bytes_of(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_RECORD_BYTES + 1)


def _report(record: Record, verdict: Verdict, *, noted: bool) -> list[str]:
    chance = f"rolls: {verdict.rolls}, draws: {verdict.draws}"
    source = "as the board shows" if verdict.on_the_board else "as stated; the board cannot show it"
    lines = [f"Actions:    all legal (turns: {verdict.turns}, actions: {len(record.actions)})"]
    if house_rules := options_text(record.options):
        lines.append(f"Rules:      edition {record.options.edition}, with {house_rules}")
    if record.position:
        lines.append(f"Position:   {position_text(record.position)}")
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
    return [
        *lines,
        f"Result:     {result_text(verdict.result)}, {source}",
        "Unchecked:  names, moves and result are only the file's word; "
        "/replay on the game's server compares them",
        conclusion,
    ]
