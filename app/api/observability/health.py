"""Whether this process can serve."""

from fastapi import APIRouter, Response

from app.api import response_models
from app.api.dependencies import GamesDep
from app.api.responses import JsonResponse

router = APIRouter(tags=["games"], responses=response_models.REFUSALS)


@router.get("/healthz", response_model=dict[str, str])
async def check_health(games: GamesDep) -> Response:
    """200 while this process can reach its database."""
    await games.ping()
    return JsonResponse({"status": "ok"})
