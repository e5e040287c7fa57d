"""The theme's contrast, and that the sprites hold what the pages ask of them."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

APP = Path(__file__).parents[1] / "app"
ART = APP / "static" / "art"
TONES = ["primary", "money", "traitor", "danger", "warning"]
SURFACES = ["bg", "surface", "surface-sunk"]
TINTS = [f"{tone}-soft" for tone in TONES]

TEXT_ON_BACKGROUND = [
    *((text, ground) for text in ("text", "text-muted") for ground in SURFACES + TINTS),
    *((tone, ground) for tone in TONES for ground in [*SURFACES, f"{tone}-soft"]),
    *((f"on-{ground}", ground) for ground in [*TONES, "felt", "square-light", "square-dark"]),
    ("on-felt-muted", "felt"),
    ("brass", "felt"),
    ("ink", "paper"),
    ("ink-muted", "paper"),
]
OUTLINE_ON_BACKGROUND = [(outline, ground) for outline in ("line-strong", "focus") for ground in SURFACES]


def luminance(token, theme):
    css = (APP / "static" / "css" / "base" / "theme.css").read_text()
    colors = re.findall(r"#(\w{6})", re.search(rf"--{token}: (.*);", css)[1])
    channels = [value / 255 for value in bytes.fromhex(colors[0 if theme == "light" else -1])]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(pair, theme):
    darker, lighter = sorted(luminance(token, theme) for token in pair)
    return (lighter + 0.05) / (darker + 0.05)


def symbols_of(sprite):
    return {symbol.get("id") for symbol in ElementTree.parse(ART / sprite).iterfind("{*}symbol")}


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(("pairs", "least"), [(TEXT_ON_BACKGROUND, 4.5), (OUTLINE_ON_BACKGROUND, 3)])
def test_contrast_meets_wcag_aa(theme, pairs, least):
    assert [pair for pair in pairs if contrast(pair, theme) < least] == []


def test_every_piece_card_and_face_is_drawn():
    assert symbols_of("pieces.svg") == {color + kind for color in "wb" for kind in "KQRBNP"}
    numbered = {f"card-{card}" for card in range(1, 11)} | {f"die-{face}" for face in range(1, 7)}
    assert symbols_of("game.svg") >= numbered | {"card-back", "traitor-white", "traitor-black", "money"}


def test_every_icon_that_a_page_names_is_drawn():
    sources = [*APP.glob("static/js/**/*.js"), *APP.glob("templates/**/*.html")]
    named = {name for source in sources for name in re.findall(r'\bicon\("([\w-]+)"', source.read_text())}
    assert named
    assert named - symbols_of("icons.svg") == set()


@pytest.mark.parametrize("path", sorted(ART.glob("*.svg")), ids=lambda path: path.name)
def test_a_drawing_is_whole_and_needs_no_inline_style(path):
    drawing = path.read_text()
    assert "style" not in drawing
    assert set(re.findall(r'href="#?([^"]+)"', drawing)) <= set(re.findall(r' id="([^"]+)"', drawing))
