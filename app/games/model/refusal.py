"""A request that was turned down, with nothing changed."""

from typing import Any, Final

from app.rules import IllegalAction

_STATUSES: Final = {
    401: ("no_seat",),
    403: ("bad_token", "bad_origin"),
    404: ("not_found",),
    405: ("method_not_allowed",),
    413: ("too_large",),
    422: ("invalid_request", "illegal_action"),
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("unavailable",),
}
_STATUS_OF: Final = {code: status for status, codes in _STATUSES.items() for code in codes}


class Refusal(Exception):
    """`code` is stable, for programs. One that is not listed above is a conflict with the game's state."""

    def __init__(self, code: str, message: str, *, status: int | None = None, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.status = status or _STATUS_OF.get(code, 409)
        self.details = details

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": str(self), **self.details}


def illegal(error: IllegalAction) -> Refusal:
    return Refusal("illegal_action", str(error), reason=error.reason, params=error.params)


def unavailable() -> Refusal:
    return Refusal("unavailable", "the database is away; send the same request again", retry_after=1)


def no_such_game() -> Refusal:
    return Refusal("not_found", "there is no game with this id")
