"""Defines the events in a game's log: those of the rules and those of the table. All are plain dicts."""

from typing import Literal, NotRequired, TypedDict

from app.rules.model.events import Numbered, RulesEvent
from app.rules.model.material import ColorName


class ResultView(TypedDict):
    reason: str
    winner: NotRequired[ColorName]
    note: NotRequired[str]


class EndEvent(Numbered, ResultView):
    type: Literal["end"]


class NoticeEvent(Numbered):
    type: Literal["start", "revealed", "rematch_deleted"]


class UndoEvent(Numbered):
    type: Literal["undo"]
    by: ColorName
    action: str
    first: int


class ChatEvent(Numbered):
    type: Literal["chat"]
    by: ColorName
    at: int
    text: NotRequired[str]
    removed: NotRequired[bool]


class ChatRemovedEvent(Numbered):
    type: Literal["chat_removed"]
    message: int


class ChatClearedEvent(Numbered):
    """All of a seat's messages so far were removed, or were put back."""

    type: Literal["chat_cleared", "chat_restored"]
    seat: ColorName


OfferKind = Literal["draw_offer", "draw_declined", "draw_lapsed", "rematch_offer", "rematch_declined"]


class OfferEvent(Numbered):
    type: OfferKind
    by: ColorName


class IdleWarningEvent(Numbered):
    type: Literal["idle_warning"]
    by: ColorName


class HintEvent(Numbered):
    type: Literal["hint"]
    by: ColorName


class RematchEvent(Numbered):
    type: Literal["rematch"]
    id: str


class SeatReissuedEvent(Numbered):
    type: Literal["seat_reissued"]
    seat: ColorName


class TimeAddedEvent(Numbered):
    type: Literal["time_added"]
    seconds: int
    # The seat is absent if both clocks got the time.
    seat: NotRequired[ColorName]


Event = (
    RulesEvent
    | EndEvent
    | NoticeEvent
    | UndoEvent
    | ChatEvent
    | ChatRemovedEvent
    | ChatClearedEvent
    | OfferEvent
    | IdleWarningEvent
    | HintEvent
    | RematchEvent
    | SeatReissuedEvent
    | TimeAddedEvent
)
