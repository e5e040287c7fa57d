"""The docs lead nowhere that does not exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_has_its_page_and_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_every_file_that_is_named_exists():
    pattern = r"`((?:app|tests|scripts|benchmarks)/[a-z0-9_/.-]+)`"
    named = {path for page in PAGES for path in re.findall(pattern, page.read_text("utf-8"))}
    assert "app/games/live/hub.py" in named
    # Only the wheel has this one.
    assert [path for path in named - {"app/migrations"} if not (ROOT / path).exists()] == []
