"""Works out and encodes what the routes of replays answer. A helper process runs this."""

import random
from dataclasses import replace
from typing import Any, TypedDict, cast

import msgspec

from app.games.model.refusal import Refusal
from app.games.views.wire import StartPosition
from app.rules import options_to_json, position_text
from app.rules.house_rules import options_text
from app.rules.records import (
    Record,
    RecordError,
    UnreadableRecord,
    position_at,
    read_record,
    record_to_json,
    verify,
    write_text,
)

from .cache import Encoded
from .clock_times import ClockTimes
from .comparison import Stored, compare
from .replay import history_of


class TurnPosition(TypedDict):
    position: StartPosition
    text: str
    edition: int
    options: dict[str, Any]
    options_text: str
    # This many cards of the hands were dealt at random.
    dealt: int


def _json(answer: object) -> Encoded:
    return Encoded.of(msgspec.json.encode(answer))


def history_answer(
    record: Record, seat: int | None, *, open_hands: bool, times: ClockTimes | None
) -> Encoded:
    return _json(history_of(record, seat, open_hands=open_hands, times=times))


def record_answer(record: Record) -> Encoded:
    return _json(record_to_json(record))


def text_answer(record: Record) -> Encoded:
    return Encoded.of(write_text(record).encode())


def uploaded_record(data: bytes) -> Record:
    try:
        return read_record(data)
    except UnreadableRecord as error:
        raise _refusal(error) from None


def _refusal(error: RecordError) -> Refusal:
    return Refusal("invalid_record", str(error), **error.details())


def position_answer(record: Record, turn: int) -> Encoded:
    try:
        position, dealt = position_at(record, turn, random.sample)
    except RecordError as error:
        raise Refusal("invalid_request", f"turn: {error}", **error.details()) from None
    answer: TurnPosition = {
        "position": cast(StartPosition, position),
        "text": position_text(position),
        "edition": record.options.edition,
        "options": options_to_json(record.options),
        "options_text": options_text(record.options),
        "dealt": dealt,
    }
    return _json(answer)


def replay_answer(record: Record, stored: Stored | None, *, partial: bool) -> Encoded:
    document = record_to_json(record)
    answer = {"actions": document["actions"], "fairness": document["fairness"], "proven": False}
    if record.unseen:
        answer["assumed"] = list(record.actions)
    try:
        verdict = verify(record)
    except RecordError as error:
        if not partial:
            raise _refusal(error) from None
        answer["fault"], shown = _refusal(error).as_json(), replace(record, result=None)
    else:
        # A record may leave it to the board to say that the king was captured.
        answer["proven"], record = verdict.proven, replace(record, result=verdict.result)
        shown = record
    if stored:
        answer |= compare(record, stored)
    return _json(answer | {"history": history_of(shown, None, open_hands=True)})
