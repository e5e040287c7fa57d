"""The names of the settings, wherever they are written outside the code."""

import re

from app.settings import PREFIX, Settings
from tests.support.servers import ROOT

NAMES = {name.upper() for name in Settings.model_fields}


def test_the_manual_lists_every_setting():
    section = (
        (ROOT / "docs/hosts/deployment.md").read_text().partition("\n## Settings")[2].partition("\n## ")[0]
    )
    assert set(re.findall(r"^\| `([A-Z_]+)`", section, re.MULTILINE)) == NAMES


def test_the_containers_set_only_settings_that_exist():
    text = (ROOT / "Dockerfile").read_text() + (ROOT / "docker-compose.yml").read_text()
    used = set(re.findall(rf"{PREFIX}([A-Z_]+)", text))
    assert used
    assert used <= NAMES
