"""What the admin sends, as JSON or from a form."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, ValidationError

from app.api.errors import invalid
from app.api.schemas import Body, Name, Token
from app.plain_text import printable
from app.rules import ACTOR_NAMES

MAX_NOTE_LENGTH = 200
MAX_SANCTION_DAYS = 3650
Color = Literal["white", "black"]


def _note(text: str) -> str:
    line = text.strip()
    if not line or printable(line) != line:
        raise ValueError("give the players a reason, on one line")
    return line


Note = Annotated[str, Field(max_length=MAX_NOTE_LENGTH), AfterValidator(_note)]


class AdminLogin(Body):
    password: str


class Confirmed(Body):
    confirm: Literal[True]


class AdminEnding(Confirmed):
    winner: Color | None = None
    note: Note

    @property
    def winning_color(self) -> int | None:
        return ACTOR_NAMES.index(self.winner) if self.winner else None


class NewSeatLink(Confirmed):
    seat: Color
    # With a token of the caller's own, repeating the request keeps the link that it made.
    token: Token | None = None


class MessageRemoval(Confirmed):
    message: int


class NewName(Confirmed):
    name: Name


class NewSeatName(NewName):
    seat: Color


class Reason(Confirmed):
    note: Note


class NewSanction(Reason):
    days: Annotated[int, Field(ge=1, le=MAX_SANCTION_DAYS)] | None = None


class Lifting(Confirmed):
    kind: Literal["silence", "suspension", "name"]


class AdminRecovery(Confirmed):
    # With a code of the caller's own, repeating the request keeps the link that it made.
    code: Token | None = None


class Switching(Confirmed):
    on: bool
    notice: Note | None = None


CONFIRMED = Confirmed(confirm=True)
B = TypeVar("B", bound=Confirmed)


def from_form(kind: type[B], form: dict[str, str]) -> B:
    fields = {name: value for name, value in form.items() if name in kind.model_fields}
    try:
        return kind.model_validate(fields | {"confirm": True}, strict=False)
    except ValidationError as error:
        raise invalid([problem | {"loc": ("form", *problem["loc"])} for problem in error.errors()]) from None
