"""QR codes for the links that pages show."""

import segno
from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

router = APIRouter(tags=["pages"])


class QrRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(min_length=1, max_length=400)


class QrCode(BaseModel):
    rows: list[str] = Field(description="From the top, with the quiet zone; `1` is a dark module.")


@router.post("/api/qr")
def qr_code(body: QrRequest, response: Response) -> QrCode:
    """A POST, because a private link must not end up in a URL. The text is neither kept nor logged."""
    response.headers["Cache-Control"] = "no-store"
    code = segno.make_qr(body.text, error="m")
    return QrCode(rows=["".join(map(str, row)) for row in code.matrix_iter()])
