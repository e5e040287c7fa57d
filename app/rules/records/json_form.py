"""Reads and writes the JSON form of a record. The text form is turned into these fields too."""

import re
from typing import Any, Final

from app.rules.house_rules import InvalidOptions, options_to_json, read_options
from app.rules.model.material import COLORS
from app.rules.model.notation import ACTIONS
from app.rules.model.options import Options
from app.rules.positions.json_form import from_position, to_position
from app.rules.positions.problems import InvalidPosition
from app.rules.positions.text_form import position_from_text

from .errors import UnreadableRecord
from .names import clean_name, without_controls
from .record import FIRST_EDITION, FORMATS, MAX_ACTIONS, MAX_TEXT_LENGTH, Fairness, Player, Record, Result
from .text.spelling import UNKNOWN_CARD, actions_in, plain

_DIGEST: Final = ("[0-9a-f]{64}", "64 hexadecimal digits")
_ENTROPY: Final = ("[A-Za-z0-9_-]{0,64}", "up to 64 letters, digits, '_' and '-'")


def record_from_json(document: object) -> Record:
    """Reads a parsed JSON document, and ignores unknown fields. Raises UnreadableRecord."""
    if not isinstance(document, dict) or "actions" not in document:
        raise UnreadableRecord("not_a_record")
    if _number(document.get("format"), "format") not in (None, *FORMATS):
        raise _bad("format", f"{' or '.join(map(str, FORMATS))} in this release")
    options = _options(_object(document.get("options"), "options"), _number(document.get("rules"), "rules"))
    players = _object(document.get("players"), "players")
    return Record(
        actions=_actions(document["actions"]),
        options=options,
        position=_position(document.get("position"), options),
        players={color: _player(players[color], color) for color in COLORS if players.get(color) is not None},
        result=_result(_object(document.get("result"), "result")),
        fairness=_fairness(_object(document.get("fairness"), "fairness")),
        id=_text(document.get("id"), "id"),
        clock=None if document.get("clock") is None else _clock(_object(document["clock"], "clock")),
        created_at=_text(document.get("created_at"), "created_at"),
        started_at=_text(document.get("started_at"), "started_at"),
        ended_at=_text(document.get("ended_at"), "ended_at"),
        hints_used=_number(document.get("hints_used"), "hints_used") or 0,
    )


def record_to_json(record: Record) -> dict[str, Any]:
    """Returns the document that `record_from_json` reads. A card that was not written down is `card:?`."""
    commitment, seed, entropy = record.fairness
    # A game that never started has used no entropy.
    entropies = dict(zip(COLORS, entropy, strict=True)) if record.actions or record.started_at else None
    return _without_none(
        format=record.format,
        rules=record.options.edition,
        id=record.id,
        options=options_to_json(record.options),
        position=record.position,
        players={color: _without_none(**player._asdict()) for color, player in record.players.items()},
        hints_used=record.hints_used or None,
        clock=record.clock,
        created_at=record.created_at,
        started_at=record.started_at,
        ended_at=record.ended_at,
        actions=[
            UNKNOWN_CARD if index in record.unseen else text for index, text in enumerate(record.actions)
        ],
        result=record.result and _without_none(**record.result._asdict()),
        fairness=_without_none(commitment=commitment, entropy=entropies, seed=seed),
    )


def _without_none(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _bad(field: str, expected: str) -> UnreadableRecord:
    return UnreadableRecord("bad_field", field=field, expected=expected)


def _object(value: object, field: str) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise _bad(field, "an object")
    return value or {}


def _text(value: object, field: str) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > MAX_TEXT_LENGTH:
        raise _bad(field, f"a text of up to {MAX_TEXT_LENGTH} characters")
    return without_controls(value)


def _code(value: object, field: str, pattern: str, expected: str, *, exact: bool = False) -> str | None:
    if value is None:
        return None
    if isinstance(value, str):
        code = value.strip() if exact else "".join(value.lower().split())
        if re.fullmatch(pattern, code):
            return code
    raise _bad(field, expected)


def _number(value: object, field: str) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 10**9 or value % 1:
        raise _bad(field, "a whole number")
    return int(value)


def _actions(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(action, str) for action in value):
        raise _bad("actions", "a list of texts")
    if len(value) > MAX_ACTIONS:
        raise UnreadableRecord("too_many_actions", limit=MAX_ACTIONS)
    return tuple(text if text in ACTIONS else _respelled(text[:MAX_TEXT_LENGTH]) for text in value)


def _respelled(text: str) -> str:
    words = actions_in(plain(text))
    return words[0] if len(words) == 1 and words[0] in ACTIONS else without_controls(text)


def _options(given: dict[str, Any], edition: int | None) -> Options:
    lowered = {name: value.lower() if isinstance(value, str) else value for name, value in given.items()}
    try:
        return read_options(_with_piece_letters(lowered), FIRST_EDITION if edition is None else edition)
    except InvalidOptions as error:
        raise _bad("rules" if error.field == "edition" else "options", _expected(error)) from None


def _expected(error: InvalidOptions) -> str:
    _, _, name = error.field.partition(".")
    return f"house rules, and {name} must be {error.expected}" if name else error.expected


def _position(given: object, options: Options) -> dict[str, Any] | None:
    if given is None:
        return None
    try:
        position = position_from_text(given) if isinstance(given, str) else _with_piece_letters(given)
        return to_position(from_position(position, options))
    except InvalidPosition as error:
        raise _bad("position", f"one that a game can hold, but {error}") from None


def _with_piece_letters(value: object, depth: int = 3) -> object:
    """Puts keys that are a piece's letter back into upper case, as all keys were read in lower case."""
    if not isinstance(value, dict) or not depth:
        return value
    return {
        key.upper() if len(key) == 1 else key: _with_piece_letters(it, depth - 1) for key, it in value.items()
    }


def _player(value: object, color: str) -> Player:
    given = _object(value, f"players.{color}")
    name = _text(given.get("name"), f"players.{color}.name")
    return Player(clean_name(name or ""), _number(given.get("computer"), f"players.{color}.computer"))


def _result(given: dict[str, Any]) -> Result | None:
    if not given:
        return None
    reason = _code(given.get("reason") or "", "result.reason", "[a-z_]{1,40}", "a word such as resignation")
    winner = _code(given.get("winner"), "result.winner", "white|black", "white or black")
    return Result(str(reason), winner, _text(given.get("note"), "result.note"))


def _fairness(given: dict[str, Any]) -> Fairness:
    entropy = _object(given.get("entropy"), "fairness.entropy")
    white, black = (
        _code(entropy.get(color), f"fairness.entropy.{color}", *_ENTROPY, exact=True) or ""
        for color in COLORS
    )
    commitment = _code(given.get("commitment"), "fairness.commitment", *_DIGEST)
    return Fairness(commitment, _code(given.get("seed"), "fairness.seed", *_DIGEST), (white, black))


def _clock(given: dict[str, Any]) -> dict[str, int]:
    numbers = {name: _number(given.get(name), f"clock.{name}") for name in ("initial", "increment", "days")}
    if numbers["days"]:
        return {"days": numbers["days"]}
    if numbers["initial"]:
        return {"initial": numbers["initial"], "increment": numbers["increment"] or 0}
    return {}
