"""Serves the settings that follow a player to every device."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Response
from pydantic import AfterValidator, Field, RootModel

from app.api import limits
from app.api.dependencies import LimiterDep, Me, service
from app.api.openapi import REFUSALS
from app.api.responses import JsonResponse
from app.players.preferences.service import MAX_VALUE_LENGTH, Preferences

router = APIRouter(tags=["players"], responses=REFUSALS)
PreferencesDep = Annotated[Preferences, service("preferences")]


def _small(value: object) -> object:
    """Refuses a long value. The round trip turns NaN and infinity, which JSON lacks, into null."""
    encoded = msgspec.json.encode(value)
    if len(encoded) > MAX_VALUE_LENGTH:
        raise ValueError(f"a preference has at most {MAX_VALUE_LENGTH} bytes")
    return msgspec.json.decode(encoded)


_Name = Annotated[str, Field(pattern=r"^[A-Za-z]{1,32}$")]


class NamedPreferences(RootModel[dict[_Name, Annotated[Any, AfterValidator(_small)]]]):
    """Maps names to any JSON. The server stores the values, and does not read them."""


@router.get("/api/me/preferences", response_model=NamedPreferences)
async def get_preferences(preferences: PreferencesDep, me: Me) -> Response:
    """Returns your preferences."""
    return JsonResponse(await preferences.of(me))


@router.patch("/api/me/preferences", response_model=NamedPreferences)
async def change_preferences(
    preferences: PreferencesDep, limiter: LimiterDep, me: Me, body: NamedPreferences
) -> Response:
    """Sets the preferences that the body names, and returns all."""
    limiter.spend(limits.PREFERENCES, me.id)
    return JsonResponse(await preferences.change(me, body.root))
