"""Checks the names of the settings, wherever they are written outside the code."""

import re

import yaml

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


def test_compose_reads_passwords_as_they_are_and_none_from_dot_env():
    text = (ROOT / "docker-compose.yml").read_text()
    assert set(re.findall(r"\$\{(\w+)", text)) == {
        "DOMAIN",
        "IPV6",
        "KEEP_BACKUPS",
        "KEEP_GAMES_DAYS",
        "WORKERS",
    }
    services = yaml.safe_load(text)["services"]
    for service in (services["app"], services["database"]):
        assert service["env_file"] == [{"path": "passwords.env", "format": "raw"}]
        # A variable under `environment` would override the one in passwords.env.
        assert not [name for name in service["environment"] if name.endswith(("PASSWORD", "TOKEN"))]
