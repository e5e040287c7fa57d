"""Makes QR codes for the links that pages show."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.api import limits
from app.api.addresses import client_address
from app.api.dependencies import CalculatorDep, LimiterDep
from app.api.openapi import REFUSALS
from app.api.pictures.raster import qr_rows
from app.api.schemas import Body

router = APIRouter(tags=["pages"], responses=REFUSALS)


class QrRequest(Body):
    text: str = Field(min_length=1, max_length=400)


class QrCode(BaseModel):
    rows: list[str] = Field(
        description="The rows run from the top and include the quiet zone. `1` is a dark module."
    )


@router.post("/api/qr")
async def make_qr_code(
    body: QrRequest, request: Request, response: Response, limiter: LimiterDep, calculator: CalculatorDep
) -> QrCode:
    """Returns the QR code of a text, which is neither kept nor logged.

    The text goes in the body, because a private link must not end up in a URL.
    """
    limiter.spend(limits.QR_CODES, client_address(request))
    response.headers["Cache-Control"] = "no-store"
    return QrCode(rows=await calculator.run(qr_rows, body.text))
