"""Maps the notation of every action to its parts. There are few enough actions for one table."""

from typing import Final, NamedTuple

from .geometry import POINTS, SQUARES
from .material import CARDS, DIE_FACES, KINDS, PROMOTIONS


class Action(NamedTuple):
    """Holds the parts of an action. `number` is a card or a die face."""

    verb: str
    piece: str = ""
    origin: int = -1
    target: int = -1
    number: int = 0


def _all_actions() -> dict[str, Action]:
    actions = {verb: Action(verb) for verb in ("flip", "save", "roll", "draw", "pass")}
    for name, square in SQUARES.items():
        for start, origin in SQUARES.items():
            if origin != square:
                actions[start + name] = Action("move", origin=origin, target=square)
        for kind in KINDS:
            actions[f"{kind}@{name}"] = Action("drop", kind, target=square)
        actions[f"Tx{name}"] = Action("traitor_capture", target=square)
        actions[f"withdraw:{name}"] = Action("withdraw", origin=square)
    for name, point in POINTS.items():
        actions[f"T{name}"] = Action("traitor_step", target=point)
    for verb, kinds in (("promote", PROMOTIONS), ("buy", KINDS), ("take", "NBP")):
        actions.update({f"{verb}:{kind}": Action(verb, kind) for kind in kinds})
    for verb, numbers in (("play", CARDS), ("discard", CARDS), ("card", CARDS), ("die", DIE_FACES)):
        actions.update({f"{verb}:{number}": Action(verb, number=number) for number in numbers})
    return actions


ACTIONS: Final = _all_actions()
