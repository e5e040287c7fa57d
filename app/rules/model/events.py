"""Defines the events that `describe` returns. They are plain dicts, told apart by `type`.

Pieces are upper-case letters. Squares and the traitor's points are names such as "e2".
"""

from typing import Literal, NotRequired, TypedDict

from .material import ColorName

_FromSquare = TypedDict("_FromSquare", {"from": str})


class Numbered(TypedDict):
    # `n` is the event's place in a game's log. The rules leave it out.
    n: NotRequired[int]


class _ByPlayer(Numbered):
    by: ColorName


class MoveEvent(_ByPlayer, _FromSquare):
    type: Literal["move"]
    piece: str
    to: str
    captured: NotRequired[str]


class ShiftEvent(_ByPlayer, _FromSquare):
    type: Literal["shift"]
    piece: str
    to: str
    owner: ColorName


class DropEvent(_ByPlayer):
    type: Literal["drop"]
    piece: str
    to: str


class TraitorStepEvent(_ByPlayer, _FromSquare):
    type: Literal["traitor_step"]
    to: str


class TraitorCaptureEvent(_ByPlayer):
    type: Literal["traitor_capture"]
    at: str
    captured: str


class PromoteEvent(_ByPlayer):
    type: Literal["promote"]
    piece: str
    at: str
    # The owner is named only if the other player chose the piece.
    owner: NotRequired[ColorName]


class WithdrawEvent(_ByPlayer, _FromSquare):
    type: Literal["withdraw"]
    piece: str


class BuyEvent(_ByPlayer):
    type: Literal["buy"]
    piece: str
    price: int


class FlipEvent(_ByPlayer):
    type: Literal["flip"]
    price: int


class SaveEvent(_ByPlayer):
    type: Literal["save"]
    gain: int


class TakeEvent(_ByPlayer):
    type: Literal["take"]
    piece: str
    count: int


class RollEvent(_ByPlayer):
    type: Literal["roll"]
    face: int


class DrawEvent(_ByPlayer):
    type: Literal["draw"]
    # The card is left out for viewers who may not see it.
    card: NotRequired[int]


class CardEvent(_ByPlayer):
    type: Literal["play", "discard"]
    # The card is left out if a record that someone typed does not name it.
    card: NotRequired[int]


class PassEvent(_ByPlayer):
    type: Literal["pass"]
    decision: str


class TakeoverEvent(_ByPlayer):
    type: Literal["takeover"]
    value: int


class MoneyEvent(_ByPlayer):
    type: Literal["money"]
    change: int


class NoEffectEvent(_ByPlayer):
    type: Literal["no_effect"]


class ReshuffleEvent(Numbered):
    type: Literal["reshuffle"]


class TurnEvent(_ByPlayer):
    type: Literal["turn"]
    number: int


RulesEvent = (
    MoveEvent
    | ShiftEvent
    | DropEvent
    | TraitorStepEvent
    | TraitorCaptureEvent
    | PromoteEvent
    | WithdrawEvent
    | BuyEvent
    | FlipEvent
    | SaveEvent
    | TakeEvent
    | RollEvent
    | DrawEvent
    | CardEvent
    | PassEvent
    | TakeoverEvent
    | MoneyEvent
    | NoEffectEvent
    | ReshuffleEvent
    | TurnEvent
)
