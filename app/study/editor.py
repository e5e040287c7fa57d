"""Checks a position that somebody has set up."""

from typing import Any

from app.rules import (
    InvalidPosition,
    Options,
    from_position,
    new_game,
    position_from_text,
    position_text,
    to_position,
)
from app.rules.positions.first_turn import first_turn_win
from app.rules.positions.json_form import check_position


def checked_position(given: dict[str, Any] | str | None, options: Options) -> dict[str, Any]:
    """Returns the position in both forms, its problems, and a win in the first turn. None is the set-up."""
    if given is None:
        given = to_position(new_game(options))
    try:
        position, problems = check_position(
            position_from_text(given) if isinstance(given, str) else given, options
        )
    except InvalidPosition as error:
        position, problems = None, error.problems
    answer: dict[str, Any] = {"problems": problems}
    if position:
        answer |= {"position": position, "text": position_text(position)}
    if not problems and (win := first_turn_win(from_position(position, options))):
        answer["first_turn_win"] = win
    return answer
