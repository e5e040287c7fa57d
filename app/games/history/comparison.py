"""Compares a record that someone brings with the stored game that it names."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypedDict

from app.games.model.game import Game
from app.games.model.log import Entry, standing_actions
from app.rules.model.material import COLOR_NAMES
from app.rules.records import Player, Record, Result, clean_name

from .records import record_of

Part = Literal[
    "actions",
    "options",
    "position",
    "result",
    "note",
    "sides",
    "players",
    "computer",
    "hints",
    "clock",
    "dates",
    "seed",
    "commitment",
    "entropy",
]

# These kinds of log entries change a seat's name.
_ERASED: Final = "erased"
_RENAMED: Final = ("rename", "admin_rename", _ERASED)
# This matches ISO 8601 from the year down to any precision, also with full stops or slashes in the date.
_DATE: Final = re.compile(
    r"(\d{4})(?:[-./](\d\d)(?:[-./](\d\d)(?:[T ](\d\d)(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)?)?)?)?"
    r" ?(?:Z|UTC|([+-]\d\d(?::?\d\d)?))?",
    re.ASCII,
)


class Comparison(TypedDict):
    stored: Literal["same", "differs"]
    differences: list[Part]


class Stored(NamedTuple):
    record: Record
    # These say what has happened to the names since the game's end.
    both_renamed: bool
    erased: bool

    @classmethod
    def of(cls, game: Game, log: Sequence[Entry]) -> "Stored":
        later = [entry for entry in log if entry.at >= (game.ended_at or 0)]
        renamed = {entry.seat for entry in later if entry.kind in _RENAMED}
        return cls(
            record_of(game, standing_actions(log)),
            renamed >= {0, 1},
            any(entry.kind == _ERASED for entry in later),
        )


def compare(record: Record, stored: Stored) -> Comparison:
    """Lists the parts that differ. What the record leaves out is not compared, apart from hints.

    A record is still the same if it differs only in what can have changed since its download: the names, and
    after an erasure the admin's note.
    """
    changeable = {"players", "note"} if stored.erased else {"players"}
    checked = _parts(record, stored.record, both_renamed=stored.both_renamed)
    parts = [part for part, differs in checked.items() if differs]
    return {"stored": "same" if changeable.issuperset(parts) else "differs", "differences": parts}


def _parts(record: Record, stored: Record, *, both_renamed: bool) -> dict[Part, bool]:
    """Says for each part whether it differs."""
    result, true_result = record.result, stored.result or Result("")
    players = [(each, stored.players.get(color, Player())) for color, each in record.players.items()]
    commitment, seed, entropy = record.fairness
    return {
        "actions": _other_actions(record, stored),
        # Without these two, a record is replayed under the standard rules and from the set-up.
        "options": record.options != stored.options,
        "position": record.position != stored.position,
        "result": result is not None
        and (result.reason, result.winner) != (true_result.reason, true_result.winner),
        "note": bool(result and result.note and _words(result.note) != _words(true_result.note or "")),
        "sides": _names_changed_sides(record, stored, both_renamed=both_renamed),
        "players": any(_words(given.name) != _words(true.name) for given, true in players),
        # A player without a level is a person.
        "computer": any((given.computer or None) != true.computer for given, true in players),
        "hints": record.hints_used != stored.hints_used,
        "clock": record.clock not in (None, stored.clock or {}),
        "dates": not (
            _is_date_of(record.created_at, stored.created_at)
            and _is_date_of(record.started_at, stored.started_at)
            and _is_date_of(record.ended_at, stored.ended_at)
        ),
        "seed": seed not in (None, stored.fairness.seed),
        "commitment": commitment not in (None, stored.fairness.commitment),
        # Beside a seed, the dice check takes a missing entropy for an empty one.
        "entropy": any(
            given != true
            for given, true in zip(entropy, stored.fairness.entropy, strict=True)
            if given or seed
        ),
    }


def _other_actions(record: Record, stored: Record) -> bool:
    """Says whether the actions differ. A card that was not written down matches any card."""
    return len(record.actions) != len(stored.actions) or any(
        given != true and not (index in record.unseen and true.startswith("card:"))
        for index, (given, true) in enumerate(zip(record.actions, stored.actions, strict=True))
    )


def _words(text: str) -> str:
    """Evens out the spacing of a note or a name, because mail programs change it."""
    return " ".join(clean_name(text).split())


def _names_changed_sides(record: Record, stored: Record, *, both_renamed: bool) -> bool:
    """Says whether a name has left its own side for the other, whatever its letter case.

    Earlier names are not stored. So once both players have been renamed, one of them may truly have taken
    over the other's name, and only a swap of both names counts.
    """

    def moves(spell: Callable[[str], str]) -> int:
        given, true = (
            [spell(_words(each.players.get(color, Player()).name)) for color in COLOR_NAMES]
            for each in (record, stored)
        )
        return sum(
            given[1 - side] == name and name not in ("", given[side], true[1 - side])
            for side, name in enumerate(true)
        )

    return max(moves(str), moves(str.casefold)) >= (2 if both_renamed else 1)


def _is_date_of(text: str | None, true: str | None) -> bool:
    """Says whether the text fits the true date as far as it goes. A text without an offset is in UTC."""
    if not (words := _words(text or "")):
        return True
    found = _DATE.fullmatch(words.upper())
    if not found or true is None:
        return False
    *numbers, offset = found.groups()
    try:
        zone = datetime.fromisoformat(f"2000-01-01T00:00{offset or 'Z'}").tzinfo
    except ValueError:
        return False
    given = tuple(int(number) for number in numbers if number)
    return given == datetime.fromisoformat(true).astimezone(zone).timetuple()[: len(given)]
