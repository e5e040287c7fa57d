"""Defines the shapes in which players, their games and their devices are sent."""

from typing import Literal, NotRequired, TypedDict

from app.games.views.wire import ClockView, ServerTime, Summary
from app.rules.model.material import ColorName


class RatingView(TypedDict):
    value: int
    provisional: NotRequired[bool]


class PublicPlayer(TypedDict):
    id: str
    name: str
    bot: NotRequired[bool]
    rating: NotRequired[RatingView]


class MyGame(Summary):
    you: NotRequired[ColorName]
    # The game waits for the caller: for a decision, or for the answer to a challenge or a rematch offer.
    waiting: NotRequired[bool]
    # The caller must decide in a real-time game, and has a socket open to it.
    at_table: NotRequired[bool]
    clock: NotRequired[ClockView]
    rematch_offer: NotRequired[ColorName]
    ended_at: NotRequired[int]
    hidden: NotRequired[bool]
    rating_change: NotRequired[int]


class TournamentCall(TypedDict):
    id: str
    name: str
    # This is `soon`, `over` or `called_off`.
    news: str


class MyGames(ServerTime):
    games: list[MyGame]
    tournaments: NotRequired[list[TournamentCall]]
    next: NotRequired[str]


class Tally(TypedDict):
    wins: int
    draws: int
    losses: int


class Results(TypedDict):
    all: Tally
    against_you: NotRequired[Tally]


class Opponent(PublicPlayer):
    # The caller has had these results against the opponent.
    results: Tally
    online: NotRequired[bool]


class Opponents(TypedDict):
    opponents: list[Opponent]


class DeviceView(TypedDict):
    id: str
    label: str
    added_by: Literal["first", "code", "recovery", "admin"]
    created_at: int
    seen_at: int
    current: NotRequired[bool]


class AdminLink(TypedDict):
    created_at: int
    status: Literal["open", "used", "ended"]


class DeviceList(TypedDict):
    devices: list[DeviceView]
    recovery_at: NotRequired[int]
    admin_links: NotRequired[list[AdminLink]]
    # A link from one of the devices opens the player's seat in each of these games.
    linked_games: NotRequired[list[Summary]]
