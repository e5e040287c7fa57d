"""Defines the `--rule` option of the commands that play games."""

from typing import Annotated

from typer import BadParameter, Option

from app.rules import InvalidOptions, Options, read_options
from app.rules.house_rules import option_schemas, options_from_text
from app.rules.model.options import OPTIONS


def _example(name: str) -> str:
    default = option_schemas()[name]["default"]
    return name + OPTIONS[name].to_text(True if isinstance(default, bool) else default)


Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="RULE", help=f"may be repeated: {', '.join(map(_example, OPTIONS))}"),
]


def options_of(rules: list[str] | None) -> Options:
    try:
        return read_options(options_from_text(", ".join(rules or ())))
    except InvalidOptions as error:
        what = error.field.partition(".")[2] or repr(" ".join(rules or ()))
        raise BadParameter(f"{what} must be {error.expected}", param_hint="'--rule'") from None
