"""Defines the error for a request that is turned down and changes nothing."""

import re
from typing import Any, NotRequired, TypedDict, cast

from app.rules import IllegalAction

# The message of an `invalid_request` begins with the field that is wrong, if one is.
_FIELD = re.compile(r"([a-z_][a-z0-9_.]*): ")


class RefusalView(TypedDict):
    code: str
    message: str
    reason: NotRequired[str]
    params: NotRequired[dict[str, str | int | list[int] | list[str]]]
    retry_after: NotRequired[int]
    # This is the path of the field that is wrong, such as `clock.initial`.
    field: NotRequired[str]
    # This tells which of a request's actions is illegal, counting from 0.
    index: NotRequired[int]


class Refusal(Exception):
    """Turns a request down. Programs may rely on `code`, but not on the message."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets a refusal travel from a worker process."""
        return Refusal, (self.code, str(self)), vars(self)

    def as_json(self) -> RefusalView:
        view = cast(RefusalView, {"code": self.code, "message": str(self), **self.details})
        named = _FIELD.match(view["message"]) if self.code == "invalid_request" else None
        return {**view, "field": named[1]} if named else view


def illegal(error: IllegalAction) -> Refusal:
    return Refusal("illegal_action", str(error), reason=error.reason, params=error.params)


def unavailable() -> Refusal:
    return Refusal("unavailable", "the database is away; send the same request again", retry_after=1)


def id_reused(what: str = "id") -> Refusal:
    return Refusal("id_reused", f"this {what} was used for another request")


def own_game() -> Refusal:
    return Refusal("own_game", "a player cannot hold both seats of a game")


def no_such_game() -> Refusal:
    return Refusal("not_found", "there is no game with this id")
