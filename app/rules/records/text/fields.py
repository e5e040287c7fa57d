"""The `Name: value` lines of the text form, turned into the fields of the JSON form."""

import json
import re
from collections.abc import Callable
from typing import Any, Final

from app.rules.model.state import Options
from app.rules.records.errors import Place, UnreadableRecord
from app.rules.records.json_form import record_from_json
from app.rules.records.record import KING_CAPTURED, MAX_TEXT_LENGTH, UNFINISHED, UNSTATED

from .spelling import COLOR_WORDS, ENGLISH_LETTERS, GERMAN_LETTERS, plain

_REASONS: Final = {
    KING_CAPTURED: "king captured|captured|koenig geschlagen",
    "resignation": "resignation|aufgabe",
    "timeout": "timeout|time|zeit",
    "agreement": "agreement|agreed|einigung",
    "abandoned": "abandoned",
    "turn_limit": "turn limit",
    "aborted": "aborted",
    "admin": "admin",
    UNFINISHED: "unfinished|unbeendet|offen",
}
_COLOR: Final = "|".join(COLOR_WORDS)
_RESULT: Final = re.compile(
    rf"(?:(?P<loser>{_COLOR}) (?:resign(?:s|ed)|gibt auf)$"
    rf"|(?P<winner>{_COLOR}|1 ?[-:] ?0|0 ?[-:] ?1)(?: wins| won| gewinnt)?"
    r"|no winner|(?P<draw>draw|remis|1[/⁄]2 ?[-:] ?1[/⁄]2))?"
    r"[ ,:-]*(?:(?:by|on|durch) )?(?:\( ?(?P<code>[a-z_ ]+?) ?\)|(?P<words>[a-z_ ]*))"
)
_CLOCK: Final = re.compile(r"(\d{1,6}) ?(?:(days?|tage?)|(s|min)? ?(?:\+ ?(\d{1,6}) ?s?)?)")
_NOTHING: Final = ("", "-", "none", "keine")


def _text(value: str) -> str:
    """In quotes it is a JSON string, which can hold any spacing."""
    if len(value) > 1 and value[0] == value[-1] == '"':
        try:
            return str(json.loads(value))
        except ValueError:
            pass
    return " ".join(value.split())


def _number(value: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", value):
        raise ValueError("a whole number")
    return int(value)


def _letters(value: str) -> dict[str, str]:
    if plain(value) in ("german", "deutsch"):
        return GERMAN_LETTERS
    if plain(value) in ("english", "englisch"):
        return ENGLISH_LETTERS
    raise ValueError("English or German")


def _options(value: str) -> dict[str, bool]:
    rest, options = re.sub("[ _,;-]+", " ", plain(value)), {}
    for name in Options._fields:
        rest, found = re.subn(name.replace("_", " "), "", rest)
        options[name] = found > 0
    if rest.strip() not in _NOTHING:
        raise ValueError(f"none, or any of {', '.join(Options._fields)}")
    return options


def _clock(value: str) -> dict[str, int] | None:
    if plain(value) in _NOTHING:
        return None
    if not (found := _CLOCK.fullmatch(plain(value))):
        raise ValueError("like '10 min + 5 s', '90 s', '3 days' or 'none'")
    amount, days, unit, increment = found.groups()
    if days:
        return {"days": int(amount)}
    return {"initial": int(amount) * (1 if unit == "s" else 60), "increment": int(increment or 0)}


def _result(value: str) -> dict[str, str | None]:
    found = _RESULT.fullmatch(plain(value[:MAX_TEXT_LENGTH]).rstrip(".!"))
    if found and found["loser"]:
        return {
            "winner": "black" if COLOR_WORDS[found["loser"]] == "white" else "white",
            "reason": "resignation",
        }
    if found and found[0]:
        said = (found["code"] or found["words"]).replace("_", " ").strip()
        known = [reason for reason, words in _REASONS.items() if re.fullmatch(words, said)]
        winner = found["winner"] and COLOR_WORDS.get(
            found["winner"], "white" if found[0][0] == "1" else "black"
        )
        if known or found["code"]:
            # The brackets show that a reason which this release does not know is at least whole.
            return {"winner": winner, "reason": known[0] if known else found["code"].replace(" ", "_")}
        if not said and (winner or found["draw"]):
            return {"winner": winner, "reason": UNSTATED if winner else "agreement"}
    raise ValueError("like 'White wins (resignation)', 'draw (agreement)' or 'unfinished'")


# For each name, without its spaces: where the value goes, and how it is read.
_FIELDS: Final[dict[str, tuple[str, Callable[[str], object]]]] = {
    name: (path, reader)
    for names, path, reader in (
        ("format", "format", _number),
        ("edition", "rules", _number),
        ("game", "id", _text),
        ("white weiss", "players.white.name", _text),
        ("black schwarz", "players.black.name", _text),
        ("whitelevel", "players.white.computer", _number),
        ("blacklevel", "players.black.computer", _number),
        ("houserules hausregeln options", "options", _options),
        ("clock uhr", "clock", _clock),
        ("created", "created_at", _text),
        ("started", "started_at", _text),
        ("ended", "ended_at", _text),
        ("commitment", "fairness.commitment", _text),
        ("seed", "fairness.seed", _text),
        ("whiteentropy", "fairness.entropy.white", _text),
        ("blackentropy", "fairness.entropy.black", _text),
        ("pieces figuren", "letters", _letters),
        ("result ergebnis", "result", _result),
        ("resultnote", "note", _text),
    )
    for name in names.split()
}
_FIELD: Final = re.compile(r"([^:=]{1,60})[:=](.*)")


class Fields:
    """The named lines of one text."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}

    def take(self, line: str, number: int) -> bool:
        """Whether the line is one of them."""
        found = _FIELD.fullmatch(line)
        name = re.sub("'s|[ _>*-]", "", plain(found[1])) if found else ""
        if not found or name not in _FIELDS:
            return False
        path, reader = _FIELDS[name]
        label = " ".join(found[1].split())
        if path in self._values:
            raise UnreadableRecord("repeated_field", Place(number), field=label)
        try:
            self._values[path] = reader(found[2].strip())
            record_from_json(self.document())
        except UnreadableRecord as error:
            expected = error.params["expected"]
            raise UnreadableRecord("bad_field", Place(number), field=label, expected=expected) from None
        except ValueError as error:
            raise UnreadableRecord("bad_field", Place(number), field=label, expected=str(error)) from None
        return True

    @property
    def has_result(self) -> bool:
        return "result" in self._values

    @property
    def letters(self) -> dict[str, str]:
        letters: dict[str, str] = self._values.get("letters", ENGLISH_LETTERS)
        return letters

    def document(self) -> dict[str, Any]:
        """The JSON form, without actions."""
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
