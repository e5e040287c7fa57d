"""Reads and writes house rules as JSON and as text. Both list only what differs from the standard."""

import re
from typing import Any, Final

from .model.options import EDITION, EDITIONS, NO_HOUSE_RULES, OPTIONS, SETUP_OPTIONS, Options

_NAME: Final = re.compile(rf"\b({'|'.join(name.replace('_', ' ') for name in OPTIONS)})(?![a-z])")


class InvalidOptions(ValueError):
    """A rule set is invalid. `field` is `edition`, `options` or `options.NAME`, and must be `expected`."""

    def __init__(self, field: str, expected: str) -> None:
        super().__init__(field, expected)
        self.field, self.expected = field, expected

    def __str__(self) -> str:
        return f"{self.field}: must be {self.expected}"


def read_options(given: object, edition: object = EDITION) -> Options:
    """Reads house rules from a JSON object. Those that it leaves out keep the edition's standard.

    Raises InvalidOptions for an unknown edition, an unknown rule or a bad value.
    """
    if type(edition) is not int or edition not in EDITIONS:
        raise InvalidOptions("edition", f"{' or '.join(map(str, EDITIONS))} in this release")
    if not isinstance(given, dict):
        raise InvalidOptions("options", "an object")
    standard = EDITIONS[edition].standard
    for name, value in given.items():
        if name not in OPTIONS:
            raise InvalidOptions(
                f"options.{ascii(name[:40])[1:-1]}", f"left out; there are {', '.join(OPTIONS)}"
            )
        if not OPTIONS[name].accepts(value):
            raise InvalidOptions(f"options.{name}", OPTIONS[name].expected)
    return standard._replace(
        **{name: OPTIONS[name].from_json(value, getattr(standard, name)) for name, value in given.items()}
    )


def options_to_json(options: Options) -> dict[str, Any]:
    """Returns the rules that differ from the edition's standard, as the object that `read_options` reads."""
    standard = EDITIONS[options.edition].standard
    return {
        name: kind.to_json(getattr(options, name), getattr(standard, name))
        for name, kind in OPTIONS.items()
        if getattr(options, name) != getattr(standard, name)
    }


def options_text(options: Options) -> str:
    """Writes the house rules like `unlimited_supply, saving=4, prices=R4Q9`. The standard gives ""."""
    return ", ".join(name + OPTIONS[name].to_text(value) for name, value in options_to_json(options).items())


def options_from_text(text: str) -> dict[str, Any]:
    """Parses what `options_text` writes into JSON, in any letter case and spacing. Raises InvalidOptions."""
    # A dash separates words, unless it is a number's sign.
    before, *parts = _NAME.split(re.sub(r"(?:[\s_,;:=]|-(?![0-9]))+", " ", text.lower()))
    if before.strip():
        raise InvalidOptions("options", f"any of {', '.join(OPTIONS)}")
    given: dict[str, Any] = {}
    for words, rest in zip(parts[::2], parts[1::2], strict=True):
        name = words.replace(" ", "_")
        kind = OPTIONS[name]
        value = kind.from_text(rest.strip())
        if not kind.accepts(value):
            raise InvalidOptions(
                f"options.{name}", f"{kind.expected}, and followed by nothing but another rule"
            )
        if given.setdefault(name, value) != value:
            raise InvalidOptions(f"options.{name}", "given once")
    return given


def option_schemas() -> dict[str, dict[str, Any]]:
    """Returns each house rule's JSON Schema and `default`, with a `kind` by which a form picks a control."""
    return {
        name: kind.schema
        | {
            "kind": kind.name,
            "setup": name in SETUP_OPTIONS,
            "default": kind.to_json(getattr(NO_HOUSE_RULES, name)),
        }
        for name, kind in OPTIONS.items()
    }
