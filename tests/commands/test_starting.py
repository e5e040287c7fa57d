"""A command loads only the libraries that it needs, since loading is most of its time."""

import re
import subprocess
import sys

import pytest

from app.store.db.schema import open_database

RARE = {"alembic", "psycopg", "httpx", "cryptography", "markdown_it", "segno", "prometheus_client", "numpy"}


@pytest.mark.parametrize(
    ("arguments", "needed", "spared"),
    [
        (["-m", "app", "serve", "--help"], "typer", RARE | {"sqlalchemy", "fastapi", "uvicorn"}),
        (["-m", "app", "list"], "sqlalchemy", RARE | {"fastapi", "jinja2"}),
        (["-c", "import app.main, app.commands._serving"], "fastapi", RARE),
        (
            ["-c", "import app.games.history.answers, app.study.review.board"],
            "msgspec",
            {"sqlalchemy", "fastapi"},
        ),
    ],
    ids=["help", "list", "server", "calculator"],
)
def test_no_needless_library_is_loaded(tmp_path, arguments, needed, spared):
    open_database(f"sqlite:///{tmp_path}/games.db").dispose()
    command = [sys.executable, "-X", "importtime", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert needed in loaded
    assert not loaded & spared
