"""Reads house rules from a link, and words them for a page as `js/house-rules/words.js` does."""

from collections.abc import Mapping
from typing import Any

from starlette.requests import Request

from app.api.addresses import base_url
from app.api.limits import MAX_NAME_LENGTH
from app.games.model.game import Game
from app.rules import EDITION, Options, State, options_to_json, read_options
from app.rules.house_rules import option_schemas, options_from_text
from app.rules.positions.first_turn import first_turn_win
from app.rules.positions.json_form import first_state
from app.rules.positions.text_form import MAX_POSITION_TEXT
from app.words import translate

_SCHEMAS = option_schemas()


def linked_rules(request: Request) -> Options | None:
    """Reads `?rules=saving=4&edition=1`, by default the standard rules. Returns None for a bad link."""
    text, edition = request.query_params.get("rules", ""), request.query_params.get("edition", str(EDITION))
    if len(text) > MAX_POSITION_TEXT:
        return None
    try:
        return read_options(options_from_text(text), int(edition))
    except ValueError:
        return None


def settings_context(request: Request, *, linked: bool, from_position: bool = False) -> dict[str, object]:
    """Fills house-rules-form.html. Unless it takes the `linked` rules, the page's script sets them."""
    options = linked_rules(request)
    return {
        "site": base_url(request),
        "name_limit": MAX_NAME_LENGTH,
        "bad_link": options is None,
        "linked_options": options_to_json(options) if linked and options else None,
        "offered_options": {
            name: schema for name, schema in _SCHEMAS.items() if not (from_position and schema["setup"])
        },
    }


def invitation_context(game: Game, language: str) -> dict[str, object]:
    """Words the house rules that have an effect, and warns if the first turn can decide the game."""
    options, position = game.state.options, game.start_position
    in_effect = {
        name: value
        for name, value in options_to_json(options).items()
        if not (position and _SCHEMAS[name]["setup"])
    }
    warning = game.status == "waiting" and first_turn_warning(first_state(options, position), language)
    return {"house_rules": house_rules_in_words(language, in_effect), "first_turn_warning": warning}


def first_turn_warning(start: State, language: str) -> str | None:
    if (win := first_turn_win(start)) is None:
        return None
    loser = "black" if win["winner"] == "white" else "white"
    sides = {
        "winner": translate(language, f"color.{win['winner']}"),
        "loser": translate(language, f"color.{loser}"),
    }
    return translate(language, "house.wins_at_once" if win["at_once"] else "house.wins_next", **sides)


def house_rules_in_words(language: str, options: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """Returns the name and the effect of each house rule in a view's or a record's `options`."""

    def spelled(value: object) -> object:
        if not isinstance(value, dict):
            return value
        return ", ".join(f"{translate(language, f'piece.{kind}')} {each}" for kind, each in value.items())

    return {
        name: (
            translate(language, f"option.{name}.name"),
            translate(language, f"option.{name}.effect", value=spelled(value)),
        )
        for name, value in options.items()
        if value is not False
    }
