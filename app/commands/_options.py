"""Defines the options that several commands take."""

from collections.abc import Collection
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from app.admin.wording import OUTCOMES, REASONS, STATUSES


def one_of(choices: Collection[str], metavar: str, meaning: str = "") -> Any:
    def parse(text: str) -> str:
        if text not in choices:
            raise BadParameter(f"{text!r} is not one of {', '.join(choices)}")
        return text

    return Option(f"--{metavar.lower()}", parser=parse, metavar=metavar, help=meaning + ", ".join(choices))


DatabaseUrl = Annotated[
    str | None, Option(metavar="URL", help="default: GAMBLE_CHESS_DATABASE_URL, or sqlite:///games.db")
]
Text = Annotated[str, Argument(metavar="TEXT", help="a part of a player's name, a game's id or its link")]
Status = Annotated[str | None, one_of(STATUSES, "STATUS")]
Result = Annotated[str | None, one_of(OUTCOMES, "RESULT", "who won: ")]
Reason = Annotated[str | None, one_of(REASONS, "REASON")]
From = Annotated[str, Option("--from", metavar="DAY", help="created on this day (UTC, 2025-01-31) or later")]
To = Annotated[str, Option(metavar="DAY", help="created on this day or earlier")]
Sort = Annotated[str, Option(metavar="ORDER", help="newest (default), oldest, ended or longest")]
