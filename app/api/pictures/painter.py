"""Turns drawings into PNG files, and keeps the latest."""

from collections.abc import Callable
from hashlib import sha256
from typing import Final

from app.api.calculator import Calculator
from app.games.history.cache import Encoded, ReplayCache

from .raster import png_of

_MAX_BYTES: Final = 8 * 1024 * 1024
_MAX_WAITING: Final = 30


class Painter(Calculator):
    """Has a process of its own, so that no replay waits for a queue of pictures."""

    def __init__(self) -> None:
        super().__init__("pictures", _MAX_WAITING)
        self._painted = ReplayCache(_MAX_BYTES)

    async def paint(self, drawing: str, charge: Callable[[], None]) -> bytes:
        """Returns the drawing as a PNG. `charge` is called only if it is new, and may refuse it."""

        async def build() -> Encoded:
            return Encoded(await self.run(png_of, drawing), b"")

        key = sha256(drawing.encode()).digest()
        if key not in self._painted:
            charge()
        return (await self._painted.get(key, build)).plain
