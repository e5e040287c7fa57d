"""What the admin sends, as JSON or from a form."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.api.schemas import Body, Token
from app.plain_text import printable
from app.rules import ACTOR_NAMES

MAX_NOTE_LENGTH = 200
Color = Literal["white", "black"]


def _note(text: str) -> str:
    line = text.strip()
    if not line or printable(line) != line:
        raise ValueError("give the players a reason, on one line")
    return line


class AdminLogin(Body):
    password: str


class Confirmed(Body):
    confirm: Literal[True]


class AdminEnding(Confirmed):
    winner: Color | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE_LENGTH), AfterValidator(_note)]

    @property
    def winning_color(self) -> int | None:
        return ACTOR_NAMES.index(self.winner) if self.winner else None


class NewSeatLink(Confirmed):
    seat: Color
    # With a token of the caller's own, repeating the request keeps the link that it made.
    token: Token | None = None


class MessageRemoval(Confirmed):
    message: int
