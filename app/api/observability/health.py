"""Says whether this process can serve."""

from fastapi import APIRouter, Request, Response

from app.api.dependencies import GamesDep
from app.api.openapi import REFUSALS
from app.api.responses import JsonResponse

router = APIRouter(tags=["games"], responses=REFUSALS)


@router.get("/healthz", response_model=dict[str, str])
async def check_health(request: Request, games: GamesDep) -> Response:
    """Answers 200 while this process can reach its database and take another socket."""
    request.app.state.sockets_limit.require_room()
    await games.ping()
    return JsonResponse({"status": "ok"})
