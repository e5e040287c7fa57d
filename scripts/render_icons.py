"""Renders the app icons and the link preview from the SVG sprites, with Chromium.

Run it after changing the artwork; the PNG files are committed.
"""

import shutil
from pathlib import Path

from playwright.sync_api import Route, sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "app" / "static"
ORIGIN = "http://localhost"

# Each piece has a column and a row on the preview's part of the board, counted from the top left.
PREVIEW_PIECES = {"bK": (2, 0), "bR": (0, 0), "bP": (1, 1), "wN": (3, 2), "wQ": (1, 3), "wP": (0, 2)}
SQUARE = 120


def symbol(name: str, x: float, y: float, size: float, tilt: int = 0) -> str:
    """Places a symbol, named like `game.svg#logo`, by its top left corner."""
    turn = f"rotate({tilt} {x + size / 2} {y + size / 2})"
    return f'<use href="art/{name}" x="{x}" y="{y}" width="{size}" height="{size}" transform="{turn}"/>'


def icon(size: int, share: float, *, filled: bool) -> str:
    """Draws the logo at `share` of the width. Systems that cut their own shape need a filled square."""
    ground = f'<rect width="{size}" height="{size}" fill="var(--felt)"/>' if filled else ""
    margin = size * (1 - share) / 2
    return ground + symbol("game.svg#logo", margin, margin, size * share)


def preview() -> str:
    squares = "".join(
        f'<rect x="{column * SQUARE}" y="{row * SQUARE}" width="{SQUARE}" height="{SQUARE}" '
        f'fill="var(--square-{"dark" if (column + row) % 2 else "light"})"/>'
        for column in range(4)
        for row in range(4)
    )
    pieces = "".join(
        symbol(f"pieces.svg#{piece}", column * SQUARE, row * SQUARE, SQUARE)
        for piece, (column, row) in PREVIEW_PIECES.items()
    )
    return f"""
        <rect width="1200" height="630" fill="var(--felt)"/>
        <rect x="20" y="20" width="1160" height="590" rx="18" fill="none" stroke="var(--brass)"/>
        <g font-family="var(--font-display)" font-size="128" font-weight="700" fill="var(--on-felt)">
          <text x="76" y="196">Gamble</text><text x="76" y="324">Chess</text>
        </g>
        {symbol("game.svg#card-back", 60, 392, 164, -9)}{symbol("game.svg#die-5", 236, 416, 124, 12)}
        {symbol("game.svg#money", 400, 424, 112)}
        <g transform="translate(644 75)">
          {squares}{pieces}{symbol("game.svg#traitor-white", 202, 202, 76)}
          <text x="240" y="253" text-anchor="middle" font-size="36" font-weight="700">3</text>
        </g>"""


IMAGES = {
    "icon-192.png": (192, 192, icon(192, 1, filled=False)),
    "icon-512.png": (512, 512, icon(512, 1, filled=False)),
    "icon-maskable.png": (512, 512, icon(512, 0.62, filled=True)),
    "apple-touch-icon.png": (180, 180, icon(180, 0.84, filled=True)),
    "preview.png": (1200, 630, preview()),
}


def serve(route: Route) -> None:
    """Answers from disk, because a sprite can only be used from its own origin, which file URLs lack."""
    path = route.request.url.removeprefix(f"{ORIGIN}/")
    if path not in IMAGES:
        route.fulfill(path=STATIC / path)
        return
    width, height, drawing = IMAGES[path]
    page = (
        '<link rel="stylesheet" href="css/base/theme.css"><body style="background: none">'
        f'<svg width="{width}" height="{height}" display="block">{drawing}</svg>'
    )
    route.fulfill(body=page, content_type="text/html")


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route("**/*", serve)
        for name, (width, height, _) in IMAGES.items():
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"{ORIGIN}/{name}", wait_until="networkidle")
            page.screenshot(path=STATIC / "art" / name, omit_background=True)


if __name__ == "__main__":
    main()
