"""Two installations on one host share a browser's cookies, whatever their ports."""

import httpx

from tests.support.admins import ADMIN_ON, PASSWORD
from tests.support.matches import COOKIE, ok
from tests.support.players import Player


def test_neither_overwrites_the_others_player_or_admin(start_server, tmp_path):
    servers = [start_server(database_url=f"sqlite:///{tmp_path}/{name}.db", env=ADMIN_ON) for name in "abc"]
    # The last server knows this browser by the cookie of release 1.1.0.
    veteran = Player.create(servers[2], "Veteran")
    with httpx.Client(trust_env=False, timeout=60) as browser:
        browser.cookies.set(COOKIE, veteran.key, domain="127.0.0.1")

        def ask(server, method, path, **options):
            return browser.request(method, server.url + path, headers={"Origin": server.url}, **options)

        ids = [ok(ask(each, "POST", "/api/players", json={"cookie": True}))["id"] for each in servers[:2]]
        for server in servers:
            ask(server, "POST", "/admin/login", data={"password": PASSWORD})
        servers[0].restart()
        assert [ok(ask(server, "GET", "/api/me"))["id"] for server in servers] == [*ids, veteran.id]
        assert all(ask(server, "GET", "/admin/api/games").is_success for server in servers)
        ok(ask(servers[0], "DELETE", "/api/me"))
        assert [ok(ask(server, "GET", "/api/me"))["id"] for server in servers[1:]] == [ids[1], veteran.id]
