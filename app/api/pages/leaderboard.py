"""Serves the page of the highest ratings."""

from fastapi import APIRouter, Request, Response

from app.api.frontend.rendering import render
from app.api.routes.ratings import RatingsDep

router = APIRouter(include_in_schema=False)


@router.get("/leaderboard")
async def leaderboard(request: Request, ratings: RatingsDep) -> Response:
    return render(request, "players/leaderboard.html", await ratings.leaderboard())
