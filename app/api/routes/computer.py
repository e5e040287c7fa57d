"""Says what the computer can do at the moment."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, Response

from app.api.dependencies import service
from app.api.openapi import answering
from app.api.responses import JsonResponse
from app.computer.levels import available_levels
from app.computer.seat.workers import Workers

router = APIRouter(tags=["games"])


class ComputerStatus(TypedDict):
    levels: list[int]
    readiness: float


@router.get("/api/computer", responses=answering(ComputerStatus))
async def get_computer(workers: Annotated[Workers, service("workers")]) -> Response:
    """Lists the computer's levels. Level 4, hints and analyses wait until `readiness` reaches 1."""
    return JsonResponse(ComputerStatus(levels=list(available_levels()), readiness=workers.readiness))
