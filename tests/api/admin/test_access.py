"""Tests the password, sessions, throttling and forged requests."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.api.admin import GUARDED
from app.api.admin.access import SESSION_SECONDS, TRIES_IN_ALL, TRIES_PER_ADDRESS
from tests.support.admins import ADMIN_ON, PASSWORD, AdminClient, hidden_fields, visitor
from tests.support.matches import ok, refusal


def requests_of(routers, game_id):
    values = {
        "game_id": game_id,
        "report_id": 1,
        "player_id": "nobody",
        "tournament_id": "none",
        "name": "paused",
    }
    routes = [route for router in routers for route in router.routes]
    assert routes
    return [(method, route.path.format(**values)) for route in routes for method in route.methods]


def api_requests(game_id):
    return requests_of([routes.api for routes in GUARDED], game_id)


def page_requests(game_id):
    return requests_of([routes.pages for routes in GUARDED], game_id)


def log_in(client, password=PASSWORD):
    return client.post("/admin/api/login", json={"password": password})


def test_without_a_password_everything_is_off_and_the_page_says_how(server):
    match = server.match()
    for method, path in [*page_requests(match.id), ("POST", "/admin/login")]:
        page = server.http.request(method, path)
        assert "GAMBLE_CHESS_ADMIN_PASSWORD" in page.text and "Fox" not in page.text, path
    for method, path in api_requests(match.id):
        assert refusal(server.http.request(method, path, json={"confirm": True})) == (403, "admin_off")
    assert refusal(log_in(server.http, "")) == (403, "admin_off")


def test_every_route_needs_the_login(admin):
    match, stranger = admin.server.match(), visitor(admin.server)
    for headers in ({}, match.headers("white"), {"Cookie": f"{admin.cookie.partition('=')[0]}=made-up"}):
        for method, path in api_requests(match.id):
            answer = stranger.request(method, path, json={"confirm": True}, headers=headers)
            assert refusal(answer) == (401, "not_logged_in"), path
        for method, path in page_requests(match.id):
            page = stranger.request(method, path, headers=headers, follow_redirects=True)
            assert 'type="password"' in page.text and "Fox" not in page.text, path
    assert match.view()["status"] == "playing"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/games?q=Fox", "/admin/games?q=Fox"),
        ("//other.example", "/admin"),
        ("/../g/x", "/admin"),
        ("/a\r\nb", "/admin"),
    ],
)
def test_the_login_leads_on_to_the_overviews_own_pages_only(admin, wanted, reached):
    answer = visitor(admin.server).post("/admin/login", data={"password": PASSWORD, "next": wanted})
    assert answer.headers["location"] == reached


def test_the_cookie_is_kept_from_scripts_other_sites_and_plain_http(admin):
    def attributes(**headers):
        answer = visitor(admin.server).post("/admin/login", data={"password": PASSWORD}, headers=headers)
        return set(answer.headers["set-cookie"].lower().split("; ")[1:])

    plain = {"httponly", "samesite=strict", "path=/admin", f"max-age={SESSION_SECONDS}"}
    assert attributes() == plain
    assert attributes(**{"X-Forwarded-Proto": "https"}) == plain | {"secure"}
    assert admin.page().headers["cache-control"] == "no-store"


def test_the_cookie_alone_changes_nothing(admin):
    match = admin.server.match()
    own, foreign = (hidden_fields(each.page())["csrf"] for each in (admin, AdminClient(admin.server)))
    for method, path in api_requests(match.id) + page_requests(match.id):
        if method == "POST":
            for form, headers in (
                ({}, {}),
                ({"csrf": foreign}, {}),
                ({"csrf": own}, {"Origin": "https://other.example"}),
            ):
                assert admin.browser.post(path, data=form, headers=headers).status_code == 403, path
    assert admin.audit(match) == []
    path = f"/admin/api/games/{match.id}/reveal"
    ok(admin.browser.post(path, json={"confirm": True}, headers={"X-CSRF-Token": own}))
    assert match.view()["revealed"]


def test_a_get_changes_nothing(admin):
    match = admin.server.match()
    for intervention in ("reveal", "end", "delete", "seat-link?seat=white"):
        assert admin.page(f"/games/{match.id}/{intervention}").status_code == 200
    assert admin.audit(match) == [] and match.view("white")["version"] == 1


def test_logging_out_revokes_a_copy_of_the_cookie_too(admin):
    leaving = AdminClient(admin.server)
    copy = {"Cookie": leaving.cookie}
    ok(admin.server.http.get("/admin/api/games", headers=copy))
    leaving.browser.post("/admin/logout", data=hidden_fields(leaving.page()))
    assert refusal(admin.server.http.get("/admin/api/games", headers=copy)) == (401, "not_logged_in")
    ok(leaving.api.post("/admin/api/logout"))
    assert refusal(leaving.get("games")) == (401, "not_logged_in")
    ok(admin.get("games"))


def test_right_passwords_use_up_no_tries_and_are_audited(admin):
    client = visitor(admin.server, "198.51.100.7")
    for _ in range(TRIES_PER_ADDRESS.burst + 2):
        ok(log_in(client))
    latest = ok(admin.get("audit"))["audit"][0]
    assert (latest["action"], latest["source"]) == ("login", "198.51.100.7")


@pytest.mark.complete
def test_throttling_and_sessions_over_time(start_server):
    server = start_server(env=ADMIN_ON)
    admin, guesser = AdminClient(server), visitor(server, "198.51.100.1")
    for guess in ("", PASSWORD[:-1], PASSWORD + " ", PASSWORD.upper(), *"123456"):
        assert refusal(log_in(guesser, guess)) == (401, "wrong_password")
    refused = guesser.post("/admin/login", data={"password": PASSWORD})
    assert refused.status_code == 429 and 0 < int(refused.headers["retry-after"]) <= 60
    assert re.search(r"try again in \d+ s", refused.text)
    ok(log_in(visitor(server, "198.51.100.2")))
    server.advance(60)
    ok(log_in(guesser))

    def from_address(number):
        headers = {"X-Forwarded-For": f"10.0.{number // 200}.{number % 200}"}
        return server.http.post("/admin/api/login", json={"password": "guess"}, headers=headers).status_code

    first_refused = next(number for number in range(2 * TRIES_IN_ALL.burst) if from_address(number) == 429)
    assert first_refused >= TRIES_IN_ALL.burst
    ok(admin.get("overview"))
    server.advance(SESSION_SECONDS)
    assert refusal(admin.get("overview")) == (401, "not_logged_in")


def test_processes_share_sessions_and_tries_but_a_new_password_ends_the_sessions(start_server, postgres):
    url = postgres.new_database()
    one, two = (start_server(database_url=url, env=ADMIN_ON) for _ in range(2))
    changed = start_server(database_url=url, env={"GAMBLE_CHESS_ADMIN_PASSWORD": "another"})
    admin = AdminClient(one)
    bearer = {"Authorization": admin.api.headers["Authorization"]}
    ok(two.http.get("/admin/api/games", headers=bearer))
    assert refusal(changed.http.get("/admin/api/games", headers=bearer)) == (401, "not_logged_in")
    ok(two.http.post("/admin/api/logout", headers=bearer))
    assert refusal(admin.get("games")) == (401, "not_logged_in")

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda server: log_in(server.http, "guess").status_code, [one, two] * 12))
    assert sorted(answers) == [401] * TRIES_PER_ADDRESS.burst + [429] * (24 - TRIES_PER_ADDRESS.burst)
