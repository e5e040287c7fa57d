"""Checks what the server sends a browser, before any script runs."""

import html
import json
import re
import shutil

import httpx
import pytest

from app.api.reach import reach_of
from tests.support.matches import COOKIE, Match, ok, refusal
from tests.support.players import Player
from tests.support.servers import ROOT, UNSTAGED


def preview(response):
    return {
        name: html.unescape(content)
        for name, content in re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', response.text)
    }


def language(response):
    return re.search(r'<html lang="([\w-]+)"', response.text)[1]


def test_a_link_preview_names_the_host_as_text_and_takes_no_seat(server):
    name = '"><script>{name}</script>'
    match = Match.invite(server, name=name, clock={"days": 1})
    page = server.http.get(match.url)
    assert "<script>{" not in page.text
    card = preview(page)
    assert (card["title"], card["url"]) == (f"{name} invites you to Gamble Chess", match.url)
    assert "1 day per turn" in card["description"]
    assert server.http.get(card["image"]).headers["content-type"] == "image/png"
    assert server.http.head(match.url).status_code == 200
    assert match.view()["status"] == "waiting"
    match.join(name="")
    assert preview(server.http.get(match.url))["title"] == f"{name} against Black"


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, "en"),
        ({"Accept-Language": "de-CH"}, "de"),
        ({"Accept-Language": "tlh, en;q=0.4, DE;q=0.8"}, "de"),
        ({"Accept-Language": "de;q=0, *"}, "en"),
        ({"Accept-Language": ";;q=x,,de;q=."}, "en"),
        ({"Accept-Language": "de", "Cookie": "language=en"}, "en"),
        ({"Accept-Language": "de", "Cookie": "language=../x"}, "de"),
    ],
)
def test_the_language_is_the_visitors_choice_or_their_browsers(server, headers, expected):
    assert language(server.http.get("/", headers=headers)) == expected


def test_a_games_page_holds_a_seats_view_only_for_its_cookie_and_is_then_never_stored(server):
    fox, owl, onlooker = (Player.create(server, name) for name in ("Fox", "Owl", "Hare"))
    match = fox.play(owl)

    def page_for(key):
        page = server.http.get(match.url, headers={"Cookie": f"{COOKIE}={key}"})
        view = json.loads(re.search(r'id="view">(.*?)</script>', page.text)[1])
        return view, page.headers["cache-control"], page.headers.get("content-encoding")

    assert match.view() != match.view("white")
    assert page_for(fox.key) == (match.view("white"), "no-store", None)
    for key in ("", "ended", onlooker.key):
        assert page_for(key) == (match.view(), "private, no-cache", "gzip")


@pytest.mark.complete
def test_a_further_language_is_one_file(start_server, tmp_path):
    for folder in ("app", "migrations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    words = {"page.language": "Português", "home.friend": "Jogar com um amigo", "invitation.join": "Sentar"}
    (tmp_path / "app/api/pages/words/pt-BR.json").write_text(json.dumps(words))
    server = start_server(command=UNSTAGED, cwd=tmp_path)
    assert ">Português</option>" in server.http.get("/").text
    portuguese = {"Accept-Language": "pt-br"}
    assert "Jogar com um amigo" in server.http.get("/", headers=portuguese).text
    table = server.http.get(Match.invite(server).url, headers=portuguese).text
    script = server.http.get(re.search(r'id="words" src="([^"]+)"', table)[1]).text
    sent = json.loads(script.partition("=")[2])
    assert (sent["invitation.join"], sent["app.cancel"]) == ("Sentar", "Cancel")


@pytest.mark.parametrize(
    ("path", "status"), [("/", 200), ("/offline", 200), ("/g/gone", 404), ("/nowhere", 404)]
)
def test_every_page_has_a_strict_policy_and_a_way_home(server, path, status):
    page = server.http.get(path)
    assert (page.status_code, page.headers["x-content-type-options"]) == (status, "nosniff")
    policy = page.headers["content-security-policy"]
    closed = {
        f"{kind} 'none'" for kind in ("font-src", "frame-src", "media-src", "object-src", "frame-ancestors")
    }
    # Firefox up to 131 draws no pieces under `default-src 'none'`.
    assert {"default-src 'self'", *closed} <= set(policy.split("; "))
    assert re.search(r"script-src 'self' 'sha256-[\w+/=]+';", policy)
    assert "unsafe" not in policy
    assert 'href="/"' in page.text


@pytest.mark.parametrize("ending", ["/", ".", ").", ",", "!", "%3E", "%E2%80%9C", "%20", "/.", "_"])
def test_a_link_with_punctuation_after_it_leads_to_the_game(server, ending):
    match = Match.invite(server)
    page = server.http.get(f"{match.url}{ending}?language=de", follow_redirects=True)
    assert (page.status_code, page.url) == (200, f"{match.url}?language=de")


def test_static_files_are_compressed_and_cached_only_under_the_current_fingerprint(server):
    path = re.search(r"/static/\w+/js/site\.js", server.http.get("/").text)[0]
    plain = server.http.get(path, headers={"Accept-Encoding": "identity"})
    source = plain.content
    assert b"serviceWorker" in source and "content-encoding" not in plain.headers
    current = server.http.get(path)
    assert (current.content, current.headers["content-encoding"]) == (source, "gzip")
    assert "immutable" in current.headers["cache-control"]
    outdated = server.http.get("/static/0123456789ab/js/site.js")
    assert (outdated.content, outdated.headers["cache-control"]) == (source, "no-store")
    assert server.http.get(path.replace("js/site.js", "%2e%2e/main.py")).status_code == 404


def test_the_manifest_and_its_icons_follow_the_path_prefix(start_server):
    server = start_server("--root-path", "/chess")
    manifest = ok(server.http.get("/chess/manifest.webmanifest"))
    assert (manifest["start_url"], manifest["scope"]) == ("/chess/", "/chess/")
    for icon in manifest["icons"]:
        image = server.http.get(icon["src"]).content
        assert icon["src"].startswith("/chess/static/")
        assert icon["sizes"] == f"{int.from_bytes(image[16:20])}x{int.from_bytes(image[20:24])}"
    assert server.http.get("/chess/g/abc.").headers["location"] == "/chess/g/abc"
    assert ok(server.http.get("/chess/openapi.json"))["servers"] == [{"url": "/chess"}]
    for path in ("/chess/", "/chess/rules", "/chess/nowhere", f"/chess/g/{Match.invite(server).id}"):
        links = re.findall(r'(?:href|src)="(/[^"]*)"', server.http.get(path).text)
        assert links and [link for link in links if not link.startswith("/chess/")] == []


def test_the_servers_own_computer_is_recognised_under_its_address_on_the_home_network(start_server):
    env = {"GAMBLE_CHESS_LAN_ADDRESS": "192.168.7.2"}
    server = start_server("--lan", "--host", "127.0.0.1", env=env)
    url = Match.invite(server).url
    assert f'data-site="http://192.168.7.2:{server.port}" data-reach="network"' in server.http.get(url).text
    visitors = ("192.168.7.2", "192.168.7.9")
    pages = [server.http.get(url, headers={"X-Forwarded-For": visitor}).text for visitor in visitors]
    assert ["data-on-server" in page for page in pages] == [True, False]


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("device", ["localhost", "a.localhost", "127.0.0.1", "127.8.0.1", "0.0.0.0", "[::1]"]),
        ("network", ["192.168.1.5", "10.0.0.2", "[fd00::2]", "laptop", "laptop.local", "pc.fritz.box"]),
        ("world", ["chess.example.org", "localhost.example.org"]),
    ],
)
def test_how_far_an_address_reaches(reach, hosts):
    assert {reach_of(f"http://{host}:8000") for host in hosts} == {reach}


def test_a_qr_code_is_not_cached_and_has_a_limit(server):
    answer = server.http.post("/api/qr", json={"text": "🦊" * 400})
    rows = ok(answer)["rows"]
    assert answer.headers["cache-control"] == "no-store"
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[4].startswith("0000" + "1" * 7 + "0")
    assert refusal(server.http.post("/api/qr", json={"text": "x" * 401})) == (422, "invalid_request")
    broken = httpx.Request(
        "POST",
        f"{server.url}/api/qr",
        content=rb'{"text": "\ud800"}',
        headers={"Content-Type": "application/json"},
    )
    assert refusal(server.http.send(broken)) == (422, "invalid_request")
