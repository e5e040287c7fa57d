"""Declares the shapes in which ratings are sent."""

from typing import NotRequired, TypedDict

from app.players.identity.wire import PublicPlayer, RatingView
from app.rules.model.material import ColorName


class SeatRating(RatingView):
    change: NotRequired[int]


class GameRatings(TypedDict):
    ratings: dict[ColorName, SeatRating]
    voided: NotRequired[bool]


class RatingPoint(RatingView):
    at: int


class RatingHistory(TypedDict):
    games: int
    history: list[RatingPoint]


class RankedPlayer(PublicPlayer):
    games: int


class ComputerRating(TypedDict):
    level: int
    value: int


class Leaderboard(TypedDict):
    players: list[RankedPlayer]
    provisional: list[RankedPlayer]
    computer: list[ComputerRating]
