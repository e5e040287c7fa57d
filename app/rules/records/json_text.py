"""Takes the JSON of a record out of a file that may also hold a title, or be cut off."""

import json
import re
from dataclasses import replace
from typing import Any, Final

from .errors import Place, RecordError, UnreadableRecord
from .json_form import record_from_json
from .record import Record
from .text.reading import looks_like_turn

_STRING: Final = r'"(?:[^"\\]|\\.)*+"?'
_STRUCTURE: Final = re.compile(_STRING + r"|[\[\]{},]")
# Pasting from a page or a mail turns indentation into other kinds of space.
_ODD_SPACE: Final = re.compile(rf"({_STRING})|[^\S \n]")
_HALF_A_VALUE: Final = re.compile(r"[\w\\.+-]*")
_SEARCHED_FOR_TURNS: Final = 32_000


def read_json(text: str, start: int) -> Record:
    """Reads the record whose object opens at the index `start`."""
    text = text[:start] + _ODD_SPACE.sub(lambda found: found[1] or " ", text[start:]).rstrip()
    try:
        document, end = _decode(text, start)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or _HALF_A_VALUE.fullmatch(text, error.pos):
            return _salvage(text[start:])
        raise UnreadableRecord("bad_json", Place(error.lineno), column=error.colno) from None
    if (second := text.find("{", end)) >= 0:
        raise UnreadableRecord("several_records", Place(text.count("\n", 0, second) + 1))
    _refuse_a_typed_game(text[:start] + "\n" * text.count("\n", start, end) + text[end:])
    return record_from_json(document)


def _refuse_a_typed_game(around: str) -> None:
    """Refuses a game around the JSON. A title may have one line that looks like a turn, but not two."""
    lines = around[:_SEARCHED_FOR_TURNS].split("\n")
    turns = [number for number, line in enumerate(lines, 1) if line and looks_like_turn(line)]
    if len(turns) > 1:
        raise UnreadableRecord("several_records", Place(turns[0]))


def _decode(text: str, start: int) -> tuple[Any, int]:
    decoder = json.JSONDecoder(object_pairs_hook=_fields, parse_int=_integer)
    try:
        return decoder.raw_decode(text, start)
    except RecursionError:
        raise UnreadableRecord("not_a_record") from None


def _integer(digits: str) -> int | float:
    # Python refuses to convert thousands of digits, and no field needs them.
    return int(digits) if len(digits) < 20 else float(digits)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key, because programs disagree on which one counts in a proof."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in fields:
            raise UnreadableRecord("repeated_field", field=ascii(name[:40])[1:-1])
        fields[name] = value
    return fields


def _salvage(text: str) -> Record:
    """Reads a cut-off record up to its last comma, so that the error can name the turn of the cut."""
    closers: list[str] = []
    end, closing = 1, "}"
    for token in _STRUCTURE.finditer(text):
        if token[0] in ("[", "{"):
            closers.append("]" if token[0] == "[" else "}")
        elif token[0] in ("]", "}"):
            closers.pop()
        elif token[0] == "," and len(closers) <= 2:
            end, closing = token.start(), "".join(reversed(closers))
    document, _ = _decode(text[:end] + closing, 0)
    # Half a result or half the entropy would be blamed in place of the cut.
    record = record_from_json({"actions": []} | document | {"result": None, "fairness": None})
    return replace(record, flaw=RecordError("cut_off"))
