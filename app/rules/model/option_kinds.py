"""Defines the kinds of value that a house rule can have, and how each is checked, read and written."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar

from .geometry import POINTS
from .material import KINDS


class Kind(ABC):
    name: ClassVar[str]
    # This text completes "must be ..." in an error message.
    expected: str
    schema: dict[str, Any]

    @abstractmethod
    def accepts(self, given: Any) -> bool:
        """Checks whether a JSON value is valid for this kind."""

    def from_json(self, given: Any, standard: Any) -> Any:
        return given

    def to_json(self, value: Any, standard: Any = None) -> Any:
        return value

    def from_text(self, text: str) -> object:
        """Parses lower-case text into a JSON value, which `accepts` must still check."""
        return text

    def to_text(self, given: Any) -> str:
        """Returns the text that follows the rule's name."""
        return f"={given}"


class Switch(Kind):
    name = "switch"

    def __init__(self) -> None:
        self.expected, self.schema = "true or false", {"type": "boolean"}

    def accepts(self, given: Any) -> bool:
        return isinstance(given, bool)

    def from_text(self, text: str) -> object:
        return {"": True, "true": True, "false": False}.get(text)

    def to_text(self, given: Any) -> str:
        return "" if given else "=false"


class Point(Kind):
    name = "point"

    def __init__(self) -> None:
        self.expected, self.schema = "a point from a1 to g7", {"type": "string", "enum": list(POINTS)}

    def accepts(self, given: Any) -> bool:
        return isinstance(given, str) and given in POINTS


class Number(Kind):
    name = "number"

    def __init__(self, minimum: int, maximum: int) -> None:
        self._range = range(minimum, maximum + 1)
        self.expected = f"a whole number from {minimum} to {maximum}"
        self.schema = {"type": "integer", "minimum": minimum, "maximum": maximum}

    def accepts(self, given: Any) -> bool:
        return type(given) is int and given in self._range

    def from_text(self, text: str) -> object:
        return int(text) if re.fullmatch("[0-9]{1,6}", text) else None


class PerPiece(Kind):
    """Has a number for each kind of piece, in a named tuple. Its JSON leaves out the standard numbers."""

    name = "per_piece"

    def __init__(self, minimum: int, maximum: int) -> None:
        self._each = Number(minimum, maximum)
        self.expected = f"{self._each.expected} for any of the letters {KINDS}"
        properties = dict.fromkeys(KINDS, self._each.schema)
        self.schema = {"type": "object", "properties": properties, "additionalProperties": False}

    def accepts(self, given: Any) -> bool:
        return (
            isinstance(given, dict)
            and set(given) <= set(KINDS)
            and all(map(self._each.accepts, given.values()))
        )

    def from_json(self, given: Any, standard: Any) -> Any:
        return standard._replace(**given)

    def to_json(self, value: Any, standard: Any = None) -> Any:
        return {kind: each for kind, each in value._asdict().items() if each != getattr(standard, kind, None)}

    def from_text(self, text: str) -> object:
        pair = " ?([a-z]) ?([0-9]{1,6})"
        pairs = re.findall(pair, text)
        given = {kind.upper(): int(number) for kind, number in pairs}
        return given if re.fullmatch(f"(?:{pair})+", text) and len(given) == len(pairs) else None

    def to_text(self, given: Any) -> str:
        return "=" + "".join(f"{kind}{number}" for kind, number in given.items())
