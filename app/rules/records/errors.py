"""Says what is wrong with a record, and where."""

from typing import Any, Final, NamedTuple

from app.rules.engine.refusals import MESSAGES as RULE_MESSAGES
from app.rules.engine.refusals import Param

MESSAGES: Final = {
    "too_large": "a record holds at most {limit} bytes",
    "too_many_actions": "a record holds at most {limit} actions",
    "not_a_record": "this is no record: it has neither a turn nor a result",
    "several_records": "a second record begins here; a file holds one",
    "bad_json": "this is not valid JSON (column {column})",
    "bad_field": "'{field}' must be {expected}",
    "repeated_field": "'{field}' is given twice",
    "cut_off": "the record is cut off after this",
    "no_result": "the record stops after this, with both kings standing and no result: "
    "it is cut off, or lacks a last line such as 'Result: unfinished'",
    "no_capture": "the record stops after this, before the king's capture that its result states",
    "result_lacks_reason": "both kings still stand, so the result must say how the game ended, "
    "as in 'Result: White wins (resignation)'",
    "wrong_result": "{winner} has captured the last king, but the record states another result",
    "turn_unfinished": "the line ends after this, but the decision '{decision}' is still open",
    "turn_over": "the turn is already over; the next one needs a line of its own",
    "wrong_number": "this line is numbered {number}; a turn is missing or repeated",
    "wrong_player": "it is {player}'s turn",
    "card_unknown": "a record with a seed must name every card",
    "no_such_turn": "no turn {number} begins in this game",
    "other_commitment": "the record's commitment is {found}, not the one given",
    "wrong_seed": "the seed's SHA-256 is {found}, which is not the commitment",
    "wrong_chance": "the seed gives {expected} for chance action {number}",
}
_SHOWN_CHARACTERS: Final = 40


class Place(NamedTuple):
    """Points into a record. `action_index` counts from 0, and the file's lines from 1."""

    line: int | None = None
    turn: int | None = None
    action_index: int | None = None
    action: str | None = None


NOWHERE: Final = Place()


class RecordError(ValueError):
    """Something in a record does not hold. `reason` is one of MESSAGES, or that of an IllegalAction."""

    def __init__(self, reason: str, place: Place = NOWHERE, /, **params: Param) -> None:
        super().__init__(reason)
        self.reason = reason
        self.place = place._replace(action=place.action and place.action[:_SHOWN_CHARACTERS])
        self.params = params

    def __str__(self) -> str:
        line, turn, index, action = self.place
        where = [f"line {line}"] if line else []
        if turn:
            where.append(f"turn {turn}")
        if action is not None:
            where.append(f"action {action!r}" if index is None else f"action {index + 1} {action!r}")
        why = (MESSAGES.get(self.reason) or RULE_MESSAGES[self.reason]).format(**self.params)
        return f"{', '.join(where)}: {why}" if where else why

    def details(self) -> dict[str, Any]:
        """Returns the reason and the place as data, which a client puts into words."""
        known = {name: value for name, value in self.place._asdict().items() if value is not None}
        return {"reason": self.reason, "params": self.params, **known}


class UnreadableRecord(RecordError):
    """No game can be made out in the file, so there is nothing to verify."""
