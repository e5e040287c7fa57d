"""Plays the guided first game."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from app.api.openapi import answering
from app.api.responses import JsonResponse
from app.study.teaching.tutorial import LESSONS, GuidedProgress, progress_after

router = APIRouter()


class TutorialRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    actions: list[Annotated[str, Field(max_length=16)]] = Field(default=[], max_length=len(LESSONS))


@router.post("/api/tutorial", tags=["teaching"], responses=answering(GuidedProgress))
async def tutorial(body: TutorialRequest) -> Response:
    """Plays the learner's `actions` in the guided game, and names the next lesson. Nothing is stored."""
    return JsonResponse(progress_after(body.actions))
