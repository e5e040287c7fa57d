"""Reads and writes a position as one line: board, turn, traitor, money, reserves, captured, hands, discards.

4k3/8/8/8/8/8/4P3/4K3 b d4b1 0/2 N2p - 7/2,10 -
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, Final

from app.rules.model.material import COLORS, EMPTY, KINDS, letter_of

from .problems import problem, refuse

MAX_POSITION_TEXT: Final = 500

_PIECE: Final = f"[{KINDS}{KINDS.lower()}]"
_PIECES: Final = (rf"-|(?:{_PIECE}[0-9]{{0,7}})+", "letters with counts, like P3Nq, or -")
_CARDS: Final = "(?:-|[0-9]{1,3}(?:,[0-9]{1,3})*)"
# Each part of the line has a pattern, and a description of that pattern for error messages.
_PARTS: Final = {
    "board": (
        rf"(?:(?:{_PIECE}|[1-8])+/){{7}}(?:{_PIECE}|[1-8])+",
        "eight ranks of eight squares, as in FEN",
    ),
    "turn": ("(?i)[wb]", "w or b"),
    "traitor": ("(?i)[a-z][0-9][wb][0-9]{1,3}", "its point, owner and value, like d4b1"),
    "money": ("[0-9]{1,3}/[0-9]{1,3}", "White's and Black's, like 1/2"),
    "reserves": _PIECES,
    "captured": _PIECES,
    "hands": (f"{_CARDS}/{_CARDS}", "White's and Black's cards, like 2,7/-"),
    "discards": (_CARDS, "cards, like 1,5,5, or -"),
}
_COLOR_OF: Final = {name[0]: name for name in COLORS}


def position_text(position: Mapping[str, Any]) -> str:
    """Writes a JSON position, as `to_position` returns it, on one line."""
    board, traitor, sides = position["board"], position["traitor"], [position[name] for name in COLORS]
    ranks = "/".join("".join(board.get(file + rank, EMPTY) for file in "abcdefgh") for rank in "87654321")
    return " ".join(
        [
            re.sub(r"\.+", lambda empty: str(len(empty[0])), ranks),
            position["turn"][0],
            f"{traitor['at']}{traitor['owner'][0]}{traitor['value']}",
            "/".join(str(side["money"]) for side in sides),
            _pieces_text([side["reserve"] for side in sides]),
            _pieces_text([side["captured"] for side in sides]),
            "/".join(_cards_text(side["hand"]) for side in sides),
            _cards_text(position["discards"]),
        ]
    )


def position_from_text(text: str) -> dict[str, Any]:
    """Parses a line from `position_text` into a JSON position. Underscores count as spaces, for links.

    Raises InvalidPosition if the line is malformed. `from_position` checks whether a game could hold it.
    """
    parts = text.replace("_", " ").split()
    if len(text) > MAX_POSITION_TEXT or len(parts) != len(_PARTS):
        expected = f"{', '.join(_PARTS)}, parted by spaces, in at most {MAX_POSITION_TEXT} characters"
        raise refuse([problem("malformed", field="position", expected=expected)])
    board, turn, traitor, money, reserves, captured, hands, discards = parts
    ranks = re.sub("[1-8]", lambda empty: EMPTY * int(empty[0]), board).split("/")
    if problems := [
        problem("malformed", field=name, expected=expected)
        for part, (name, (pattern, expected)) in zip(parts, _PARTS.items(), strict=True)
        if not re.fullmatch(pattern, part) or (name == "board" and set(map(len, ranks)) != {8})
    ]:
        raise refuse(problems)
    traitor = traitor.lower()
    return {
        "board": {
            file + rank: letter
            for rank, letters in zip("12345678", reversed(ranks), strict=True)
            for file, letter in zip("abcdefgh", letters, strict=True)
            if letter != EMPTY
        },
        "traitor": {"at": traitor[:2], "owner": _COLOR_OF[traitor[2]], "value": int(traitor[3:])},
        **{
            name: {
                "money": int(money.split("/")[color]),
                "reserve": _pieces(reserves, color),
                "captured": _pieces(captured, color),
                "hand": _cards(hands.split("/")[color]),
            }
            for name, color in COLORS.items()
        },
        "discards": _cards(discards),
        "turn": _COLOR_OF[turn.lower()],
    }


def _pieces_text(by_color: list[dict[str, int]]) -> str:
    words = [
        letter_of(color, kind) + (str(count) if count > 1 else "")
        for color, counts in enumerate(by_color)
        for kind, count in counts.items()
    ]
    return "".join(words) or "-"


def _cards_text(cards: list[int]) -> str:
    return ",".join(map(str, cards)) or "-"


def _pieces(text: str, color: int) -> dict[str, int]:
    counts = Counter[str]()
    for letter, count in re.findall(f"([{letter_of(color, KINDS)}])([0-9]*)", text):
        counts[letter.upper()] += int(count or 1)
    return dict(counts)


def _cards(text: str) -> list[int]:
    return [int(card) for card in re.findall("[0-9]+", text)]
