"""Drives the admin pages of a running server, and the operator's commands."""

import html
import io
import re
from contextlib import redirect_stderr, redirect_stdout

import httpx
from sqlalchemy import select

from app.cli import main
from app.store.db.engine import connect
from app.tables import metadata
from tests.support.matches import ok

PASSWORD = "a long pass phrase, größer & better"
ADMIN_ON = {"GAMBLE_CHESS_ADMIN_PASSWORD": PASSWORD}


def visitor(server, address=None):
    """Makes a client that keeps cookies. The server's trusted proxy reports it as `address`."""
    headers = {"X-Forwarded-For": address} if address else {}
    limits = httpx.Limits(keepalive_expiry=2)
    return httpx.Client(
        base_url=server.url, timeout=60, trust_env=False, headers=headers, limits=limits, verify=False
    )


def hidden_fields(page):
    return {
        name: html.unescape(value)
        for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    }


class AdminClient:
    """Logs in twice: `api` by a bearer token, and `browser` by the cookie."""

    def __init__(self, server):
        self.server = server
        self.api, self.browser = visitor(server), visitor(server)
        token = ok(self.api.post("/admin/api/login", json={"password": PASSWORD}))["token"]
        self.api.headers["Authorization"] = f"Bearer {token}"
        assert self.browser.post("/admin/login", data={"password": PASSWORD}).status_code == 303

    @property
    def cookie(self):
        """Returns the browser's login as it stands in a header."""
        ((name, value),) = self.browser.cookies.items()
        return f"{name}={value}"

    def get(self, path, **params):
        return self.api.get(f"/admin/api/{path}", params=params)

    def page(self, path=""):
        return self.browser.get(f"/admin{path}")

    def find(self, **criteria):
        return [game["id"] for game in ok(self.get("games", **criteria))["games"]]

    def details(self, match):
        return ok(self.get(f"games/{match.id}"))

    def audit(self, match):
        return [(entry["action"], entry["detail"]) for entry in ok(self.get("audit", game=match.id))["audit"]]

    def take(self, match, intervention, **body):
        return self.api.post(f"/admin/api/games/{match.id}/{intervention}", json={"confirm": True, **body})

    def handle(self, player, intervention, **body):
        return self.api.post(f"/admin/api/players/{player.id}/{intervention}", json={"confirm": True, **body})

    def switch(self, name, on, **body):
        return ok(self.api.post(f"/admin/api/switches/{name}", json={"confirm": True, "on": on, **body}))

    def submit(self, path, **fields):
        """Opens a confirmation page, and sends its form."""
        return self.browser.post(f"/admin{path}", data=hidden_fields(self.page(path)) | fields)


def tables_with(database_url, text):
    """Returns the tables that hold the text in any column, whatever its case."""
    engine = connect(database_url)
    with engine.connect() as connection:
        found = {
            name
            for name, table in metadata.tables.items()
            if any(text.lower() in str(row).lower() for row in connection.execute(select(table)).mappings())
        }
    engine.dispose()
    return found


def operate(database_url, *arguments, status=0, encoding="utf-8"):
    """Runs a command, and returns what it printed: its output, or after a failure its complaint."""
    output, complaint = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
    with redirect_stdout(output), redirect_stderr(complaint):
        ended_with = main([*map(str, arguments), "--database-url", database_url])
    assert status in (ended_with, None), complaint.buffer.getvalue()
    return (complaint if ended_with == 1 else output).buffer.getvalue().decode(encoding)
