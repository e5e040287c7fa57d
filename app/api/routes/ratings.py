"""Serves the JSON API of ratings."""

from typing import Annotated

from fastapi import APIRouter, Response

from app.api.dependencies import ShownPlayer, service
from app.api.openapi import REFUSALS, answering
from app.api.responses import JsonResponse
from app.competition.ratings.service import Ratings
from app.competition.ratings.wire import GameRatings, Leaderboard, RatingHistory

router = APIRouter(tags=["ratings"], responses=REFUSALS)


RatingsDep = Annotated[Ratings, service("ratings")]


@router.get("/api/leaderboard", responses=answering(Leaderboard))
async def get_leaderboard(ratings: RatingsDep) -> Response:
    """Lists the best established players, the best provisional ones, and the computer's levels."""
    return JsonResponse(await ratings.leaderboard())


@router.get("/api/players/{player_id}/ratings", responses=answering(RatingHistory))
async def get_rating_history(ratings: RatingsDep, player: ShownPlayer) -> Response:
    """Gives the rating after each of the player's last rated games, oldest first."""
    return JsonResponse(await ratings.history_of(player))


@router.get("/api/games/{game_id}/ratings", responses=answering(GameRatings))
async def get_game_ratings(ratings: RatingsDep, game_id: str) -> Response:
    """Gives the ratings of a rated game's players, each with its `change` once the result is counted."""
    return JsonResponse(await ratings.in_game(game_id))
