"""Turns the `Name: value` lines of the text form into the fields of the JSON form."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

from app.rules.house_rules import InvalidOptions, options_from_text
from app.rules.positions.problems import InvalidPosition
from app.rules.positions.text_form import position_from_text
from app.rules.records.errors import Place, UnreadableRecord
from app.rules.records.json_form import record_from_json
from app.rules.records.record import UNSTATED

from .results import read_result
from .spelling import ENGLISH_LETTERS, GERMAN_LETTERS, plain, without_comments

_CLOCK: Final = re.compile(r"(\d{1,6}) ?(?:(days?|tage?)|(s|min)? ?(?:\+ ?(\d{1,6}) ?s?)?)")
_NOTHING: Final = ("", "-", "none", "keine")


def _quoted(value: str) -> str | None:
    """Reads a value in quotes as a JSON string, which can hold any spacing and what looks like a comment."""
    if value.startswith('"'):
        with suppress(ValueError):
            text, end = json.JSONDecoder().raw_decode(value)
            return None if without_comments(value[end:]).strip() else str(text)
    return None


def _name(value: str) -> str:
    quoted = _quoted(value)
    return " ".join(value.split()) if quoted is None else quoted


def _text(value: str) -> str:
    return _name(without_comments(value) if _quoted(value) is None else value)


def _note(value: str) -> str:
    """Reads a note. A comment needs a space after its mark, as earlier downloads left "see #12" bare."""
    return _name(re.sub(r"\s(?:#|//)\s.*", "", value) if _quoted(value) is None else value)


def _digest(value: str) -> str:
    return plain(_text(value))


def _entropy(value: str) -> str:
    return _text(value).replace(" ", "")


def _number(value: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", digits := _text(value)):
        raise ValueError("a whole number")
    return int(digits)


def _letters(value: str) -> dict[str, str]:
    if plain(_text(value)) in ("german", "deutsch"):
        return GERMAN_LETTERS
    if plain(_text(value)) in ("english", "englisch"):
        return ENGLISH_LETTERS
    raise ValueError("English or German")


def _options(value: str) -> dict[str, Any]:
    text = plain(_text(value))
    try:
        return {} if text in _NOTHING else options_from_text(text)
    except InvalidOptions as error:
        name = error.field.partition(".")[2]
        raise ValueError(
            f"house rules, and {name} must be {error.expected}" if name else f"none, or {error.expected}"
        ) from None


def _position(value: str) -> dict[str, Any]:
    try:
        return position_from_text(_text(value))
    except InvalidPosition as error:
        raise ValueError(f"a position on one line, and its {error}") from None


def _clock(value: str) -> dict[str, int] | None:
    if plain(_text(value)) in _NOTHING:
        return {} if _text(value) else None
    if not (found := _CLOCK.fullmatch(plain(_text(value)))):
        raise ValueError("like '10 min + 5 s', '90 s', '3 days' or 'none'")
    amount, days, unit, increment = found.groups()
    if days:
        return {"days": int(amount)}
    return {"initial": int(amount) * (1 if unit == "s" else 60), "increment": int(increment or 0)}


# This says for each name, written without its spaces, where the value goes and how it is read.
_FIELDS: Final[dict[str, tuple[str, Callable[[str], object]]]] = {
    name: (path, reader)
    for names, path, reader in (
        ("format", "format", _number),
        ("edition", "rules", _number),
        ("game", "id", _text),
        ("white weiss", "players.white.name", _name),
        ("black schwarz", "players.black.name", _name),
        ("whitelevel", "players.white.computer", _number),
        ("blacklevel", "players.black.computer", _number),
        ("hintsused", "hints_used", _number),
        ("houserules hausregeln options", "options", _options),
        ("position stellung", "position", _position),
        ("clock uhr", "clock", _clock),
        ("created", "created_at", _text),
        ("started", "started_at", _text),
        ("ended", "ended_at", _text),
        ("commitment", "fairness.commitment", _digest),
        ("seed", "fairness.seed", _digest),
        ("whiteentropy", "fairness.entropy.white", _entropy),
        ("blackentropy", "fairness.entropy.black", _entropy),
        ("pieces figuren", "letters", _letters),
        ("result ergebnis", "result", read_result),
        ("resultnote", "note", _note),
    )
    for name in names.split()
}
_FIELD: Final = re.compile(r"([^:=]{1,60})[:=](.*)")
_PGN_TAG: Final = re.compile(r'\[(\w{1,60}) +"(.*)"\]')
# These readers accept any words, so they could not tell a wrapped value from an unrelated next line.
_FREE_TEXT: Final = (_name, _note, _text, _entropy)


class NamedLine(NamedTuple):
    label: str
    path: str
    reader: Callable[[str], object]
    value: str

    @property
    def is_a_name(self) -> bool:
        return self.reader is _name


def named_line(line: str) -> NamedLine | None:
    found = _PGN_TAG.fullmatch(line.strip()) or _FIELD.fullmatch(line)
    field = found and _FIELDS.get(re.sub("'s|[ _>*-]", "", plain(found[1])))
    return NamedLine(" ".join(found[1].split()), *field, found[2].strip()) if found and field else None


class Fields:
    """Collects the named lines of one text. In a download, no other text stands between them."""

    def __init__(self, *, is_download: bool) -> None:
        self._is_download = is_download
        self._values: dict[str, Any] = {}
        # This maps each field's path to the number of its line.
        self.lines: dict[str, int] = {}

    def take(self, line: NamedLine, number: int, following: Sequence[str] = ()) -> int:
        """Takes the line's value, and returns over how many `following` lines a mail has wrapped it."""
        if line.path in self._values:
            raise UnreadableRecord("repeated_field", Place(number), field=line.label)
        self.lines[line.path] = number
        if line.reader in _FREE_TEXT and not self._is_download:
            following = ()
        # This collects each value that fits, with the fewest lines that give it. The last is the fullest.
        fitting: list[tuple[object, int]] = []
        faults = []
        for count in range(len(following) + 1):
            joined = " ".join(part.strip() for part in (line.value, *following[:count])).strip()
            try:
                value = self._values[line.path] = line.reader(joined)
                # A position is judged last, under house rules that may stand below it.
                record_from_json(self.document() | {"position": None})
            except ValueError as error:
                faults.append(error.params["expected"] if isinstance(error, UnreadableRecord) else str(error))
            else:
                if not fitting or value != fitting[-1][0]:
                    fitting.append((value, count))
        if not fitting:
            raise UnreadableRecord("bad_field", Place(number), field=line.label, expected=faults[0])
        self._values[line.path], count = fitting[-1]
        return count

    def take_bare_result(self, value: str, number: int) -> None:
        """Takes a result that follows the last turn without a name. It may repeat a `Result` line."""
        stated = self._values.pop("result", None)
        self.take(NamedLine("Result", "result", read_result, value), number)
        if stated and stated["winner"] != self._values["result"]["winner"]:
            raise UnreadableRecord("repeated_field", Place(number), field="Result")
        if stated and stated["reason"] != UNSTATED:
            self._values["result"] = stated

    @property
    def has_result(self) -> bool:
        return "result" in self._values

    @property
    def letters(self) -> dict[str, str]:
        letters: dict[str, str] = self._values.get("letters", ENGLISH_LETTERS)
        return letters

    def document(self) -> dict[str, Any]:
        """Returns the JSON form, without actions."""
        document: dict[str, Any] = {"actions": []}
        for path, value in self._values.items():
            *parents, key = path.split(".")
            holder = document
            for parent in parents:
                holder = holder.setdefault(parent, {})
            holder[key] = value
        if self.has_result:
            document["result"] = document["result"] | {"note": document.get("note")}
        return document
