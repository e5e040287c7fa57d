"""Makes the diagrams of the rules page. Their marks come from the rules, so the two cannot disagree."""

from collections.abc import Mapping
from typing import Final

from app.rules import KINDS, Options, from_position, new_game, to_position
from app.rules.model.geometry import POINTS, SQUARE_NAMES, TRAITOR_SQUARES

Diagram = dict[str, object]

_KINGS: Final = {"h1": "K", "h8": "k"}
_TRAITOR: Final = {"at": "d4", "owner": "white", "value": 2}


def _targets(board: Mapping[str, str], prefix: str) -> list[str]:
    """Returns the targets of White's actions with `prefix`. White has the traitor and a spare knight."""
    side = {"money": 0, "reserve": {"N": 1}, "captured": {}, "hand": []}
    position = {"board": board, "traitor": _TRAITOR, "white": side, "black": side, "discards": []}
    legal = from_position({**position, "turn": "white"}).legal
    return [action[-2:] for action in legal if action[:-2] == prefix]


def _choices(board: Mapping[str, str], prefix: str, **marks: list[str]) -> Diagram:
    """Returns a drawing for the browser's board that marks the targets of those actions."""
    targets = _targets(board, prefix)
    marks["target"] = [square for square in targets if square not in board]
    marks["capture"] = [square for square in targets if square in board]
    return {"board": board, "marks": marks}


def _piece_moves(kind: str) -> Diagram:
    board = {"h8": "k", "d4": kind} if kind == "K" else {**_KINGS, "d4": kind}
    if kind == "P":
        board["e5"] = "n"
    return {**_choices(board, "d4"), "crop": ["b2", "f6"]}


def _around(point: str) -> list[str]:
    return [SQUARE_NAMES[square] for square in TRAITOR_SQUARES[POINTS[point]]]


def start_diagram(options: Options) -> Diagram:
    start = to_position(new_game(options))
    marks = {"threat": _around(start["traitor"]["at"])}
    return {"board": start["board"], "traitor": start["traitor"], "marks": marks}


def _diagrams() -> dict[str, Diagram]:
    ambush = {"h1": "K", "e5": "k", "d4": "n"}
    traitor = {"traitor": _TRAITOR, "crop": ["c3", "f6"]}
    promotion = {"h1": "K", "e8": "k", "b8": "r", "c7": "P"}
    return {
        "start": start_diagram(Options()),
        "drop": {**_choices({"e1": "K", "e8": "k", "d2": "P", "f3": "P"}, "N@"), "crop": ["a1", "h4"]},
        "promotion": {**_choices(promotion, "c7", selected=["c7"]), "crop": ["a6", "f8"]},
        "traitor_step": {
            "board": _KINGS,
            "arrows": [["Td4", f"T{point}"] for point in _targets(_KINGS, "T")],
            **traitor,
        },
        "traitor_capture": {**_choices(ambush, "Tx", threat=_around("d4")), **traitor},
        **{kind: _piece_moves(kind) for kind in KINDS},
    }


DIAGRAMS: Final = _diagrams()
