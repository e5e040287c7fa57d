"""Draws a position as SVG, with the site's artwork.

A picture has no words, but only figures and symbols. So it needs no font on the server, suits every language,
and holds no name that would have to be erased from a messenger's cache.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from app.api.frontend.assets import FILES
from app.api.frontend.rendering import templates
from app.games.model.game import Game
from app.rules import WHITE, State, options_to_json, to_position
from app.rules.model.material import COLOR_NAMES
from app.study.puzzles.preview import layout_of


class Note(NamedTuple):
    """A note stands beside the board. Its symbol is one of the artwork's."""

    symbol: str
    figures: str = ""


@cache
def _artwork() -> Markup:
    """Joins the sprites. A picture has no theme, so each CSS variable is replaced by its default."""
    sprites = "".join(FILES[f"art/{name}.svg"].decode() for name in ("game", "pieces", "icons"))
    return Markup(re.sub(r"var\(--[\w-]+, (\w+)\)", r"\1", sprites))


def drawing_of(
    state: State, *, side: int = WHITE, open_hands: Sequence[int] = (), notes: Sequence[Note] = ()
) -> str:
    """Draws the position from one side. It shows no card but those of the colours in `open_hands`."""
    position = to_position(state)
    players = [
        position[COLOR_NAMES[color]]
        | {"letter": "wb"[color], "hand": state.hands[color] if color in open_hands else ()}
        | {"is_to_move": state.winner is None and state.turn == color}
        for color in (1 - side, side)
    ]
    return templates.get_template("pictures/position.svg").render(
        artwork=_artwork(),
        board=layout_of(state, side),
        traitor=position["traitor"],
        players=players,
        notes=notes,
    )


def terms_of(game: Game) -> list[Note]:
    """Notes the clock, whether the game is rated, and how many house rules it has."""
    control = game.clock.control if game.clock else None
    if not control:
        pace = "∞"
    elif control.days:
        pace = f"{control.days}×24h"
    else:
        pace = f"{round(control.initial / 60, 2):g}+{control.increment}"
    rules = len(options_to_json(game.state.options))
    return [Note("clock", pace), *[Note("rated")] * game.rated, *[Note("book", str(rules))] * bool(rules)]


def score_of(outcome: str) -> Note:
    return Note("flag", {"white": "1–0", "black": "0–1", "draw": "="}[outcome])
