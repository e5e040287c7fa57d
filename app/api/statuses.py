"""Gives each refusal its HTTP status."""

from typing import Final

from app.games.model.refusal import Refusal

_CODES: Final = {
    401: ("no_seat", "no_key", "not_logged_in", "wrong_password"),
    403: (
        "bad_token",
        "bad_key",
        "bad_code",
        "bad_origin",
        "not_organiser",
        "removed",
        "not_invited",
        "bad_csrf",
        "suspended",
        "silenced",
        "unreachable",
        "name_locked",
        "admin_off",
        "not_owner",
    ),
    404: ("not_found",),
    405: ("method_not_allowed",),
    413: ("too_large",),
    422: ("invalid_request", "illegal_action", "invalid_record", "invalid_position"),
    429: ("rate_limited",),
    500: ("internal_error", "damaged"),
    503: ("unavailable",),
}
_STATUSES: Final = {code: status for status, codes in _CODES.items() for code in codes}


def status_of(refusal: Refusal) -> int:
    """Returns the HTTP status. A code that is not listed is a conflict with the game's state."""
    return _STATUSES.get(refusal.code, 409)
