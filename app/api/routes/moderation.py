"""Serves reports, blocks, and the download and erasure of a player's own data."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import AfterValidator, Field

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import CredentialDep, LimiterDep, Me, ModerationDep, PlayersDep, service
from app.api.openapi import REFUSALS, answering
from app.api.proofs import delete_cookie, header_proof
from app.api.responses import JsonResponse
from app.api.schemas import Body, clean_message
from app.games.storage.loading import GAME_ID
from app.players.identity.model import Player, Proof
from app.players.moderation.wire import Restrictions, SiteStatus
from app.players.privacy.download import Downloads
from app.players.privacy.erasure import Eraser

router = APIRouter(tags=["moderation"], responses=REFUSALS)


class NewReport(Body):
    text: Annotated[
        str, Field(min_length=1, max_length=limits.MAX_REPORT_LENGTH), AfterValidator(clean_message)
    ]


async def download_of(request: Request, player: Player) -> Response:
    downloads: Downloads = request.app.state.downloads
    headers = {
        "Content-Disposition": f'attachment; filename="gamble-chess-{player.id}.json"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(await downloads.open(player), media_type="application/json", headers=headers)


@router.get("/api/status", responses=answering(SiteStatus))
async def get_status(moderation: ModerationDep) -> Response:
    """Gives the admin's `notice`, and says whether the lobby is closed and whether new games are `paused`."""
    return JsonResponse(moderation.status)


@router.post("/api/games/{game_id}/report")
async def report(
    request: Request,
    moderation: ModerationDep,
    limiter: LimiterDep,
    game_id: str,
    credential: CredentialDep,
    body: NewReport,
) -> dict[str, str]:
    """Reports the opponent, or the sender of a challenge. Only the admin reads the report."""
    limiter.spend(limits.REPORTS, client_address(request))
    await moderation.report(game_id, credential, body.text)
    return {"reported": game_id}


@router.get("/api/me/restrictions", responses=answering(Restrictions))
async def get_restrictions(moderation: ModerationDep, me: Me) -> Response:
    """Lists whom you have blocked and your sanctions. `name_locked` means that the admin chose your name."""
    return JsonResponse(await moderation.restrictions_of(me))


@router.put("/api/me/blocks/{player_id}")
async def block(
    moderation: ModerationDep, players: PlayersDep, limiter: LimiterDep, me: Me, player_id: str
) -> dict[str, str]:
    """Blocks a player, which also ends the challenges and rematch offers between you two."""
    limiter.spend(limits.BLOCKS, me.id)
    await moderation.block(me, await players.get(player_id))
    return {"blocked": player_id}


@router.delete("/api/me/blocks/{player_id}")
async def unblock(
    moderation: ModerationDep, me: Me, player_id: Annotated[str, Path(pattern=f"^{GAME_ID.pattern}$")]
) -> dict[str, str]:
    """Lifts your block of a player."""
    await moderation.unblock(me, player_id)
    return {"unblocked": player_id}


@router.get("/api/me/export")
async def export(request: Request, limiter: LimiterDep, me: Me) -> Response:
    """Returns everything that is stored about you, as one JSON file."""
    limiter.spend(limits.DOWNLOADS, me.id)
    return await download_of(request, me)


@router.delete("/api/me")
async def erase(request: Request, eraser: Annotated[Eraser, service("eraser")], me: Me) -> Response:
    """Erases your player for good. If a repeat gets `bad_key`, the erasure is done or will finish itself."""
    backup_days = await request.app.state.backups.days_holding_the_erased()
    finished = await eraser.erase(me.id)
    response = JsonResponse({"erased": me.id, "finished": finished, "backup_days": backup_days})
    if header_proof(request) == Proof():
        delete_cookie(request, response)
    return response
