"""Uses the site through a real reverse proxy that ends TLS, as a tunnel does."""

import os
import re
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.home.driver import expect_table, game_id, invite, open_menu, start_sheet, take_seat
from tests.browser.support import LAN_HOST, PUBLIC_HOST, seat_url
from tests.browser.table.driver import Player
from tests.support.servers import wait_until

pytestmark = pytest.mark.caddy

CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    storage file_system {folder}
}}
https://{host}:{port} {{
    bind 127.0.0.1
    tls internal
    {route}
}}
"""

KEPT_PAGE = "caches.match('/offline', {ignoreVary: true}).then((page) => page?.text() ?? '')"

FIRST_ANSWER = """url => new Promise((resolve) => {
  const socket = new WebSocket(url);
  socket.onopen = () => socket.send(JSON.stringify({type: "hello"}));
  socket.onmessage = ({data}) => resolve(JSON.parse(data).error?.code ?? JSON.parse(data).type);
})"""


@pytest.fixture
def proxy_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def start_caddy(tmp_path, proxy_port):
    processes = []

    def has_certificate():
        assert processes[-1].poll() is None, (tmp_path / "caddy.log").read_text()
        context = ssl.create_default_context()
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with suppress(OSError), socket.create_connection(("127.0.0.1", proxy_port)) as plain:
            context.wrap_socket(plain, server_hostname=PUBLIC_HOST).close()
            return True
        return False

    def start(route):
        config = tmp_path / "Caddyfile"
        config.write_text(CADDYFILE.format(folder=tmp_path, host=PUBLIC_HOST, port=proxy_port, route=route))
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
        with (tmp_path / "caddy.log").open("w") as log:
            command = ["caddy", "run", "--config", config, "--adapter", "caddyfile"]
            processes.append(subprocess.Popen(command, env=os.environ | home, stdout=log, stderr=log))
        wait_until(has_certificate)

    yield start
    for process in processes:
        process.kill()
        process.wait()


SET_UPS = {
    "tunnel": ("", [], "reverse_proxy {upstream}"),
    "prefix kept": ("/chess", ["--root-path", "/chess"], "reverse_proxy /chess/* {upstream}"),
    "prefix taken off and host replaced": (
        "/chess",
        ["--public-url", "{site}"],
        "handle_path /chess/* {{\nreverse_proxy {upstream} {{\n"
        "header_up Host {upstream}\nheader_up -X-Forwarded-Host\n}}\n}}",
    ),
}


@pytest.mark.parametrize(("prefix", "flags", "route"), SET_UPS.values(), ids=SET_UPS)
def test_links_sockets_and_the_origin_check_work(
    start_server, start_caddy, proxy_port, open_page, prefix, flags, route
):
    site = f"https://{PUBLIC_HOST}:{proxy_port}{prefix}"
    server = start_server(*(flag.format(site=site) for flag in flags))
    start_caddy(route.format(upstream=f"127.0.0.1:{server.port}"))
    host, guest = (open_page(ignore_https_errors=True) for _ in range(2))
    asked = []
    for page in (host, guest):
        page.on("request", lambda request: asked.append(request.url))

    host.goto(f"{site}/")
    host.get_by_text("Game settings").click()
    host.get_by_label("White", exact=True).check()
    link = invite(start_sheet(host))
    assert link == f"{site}/g/{game_id(host)}"
    expect(host.locator(".reach")).to_have_count(0)
    guest.goto(link)
    expect(guest.locator("meta[property='og:url']")).to_have_attribute("content", link)
    take_seat(guest)
    expect_table(host)
    Player(host, "mouse").do("P@e2")
    expect(guest.locator(".table")).to_have_attribute("data-decision", "trade")
    assert [url for url in asked if not url.startswith(f"{site}/")] == []

    socket_url = re.sub("^https", "wss", f"{site}/api/games/{game_id(host)}/ws")
    assert guest.evaluate(FIRST_ANSWER, socket_url) == "snapshot"
    # The API's answers have no CSP, so this page of another origin may try.
    guest.goto(f"http://{LAN_HOST}:{server.port}/healthz")
    assert guest.evaluate(FIRST_ANSWER, socket_url) == "bad_origin"


def test_behind_a_proxys_502_the_offline_page_shows_in_the_chosen_language_and_returns_to_the_game(
    start_server, start_caddy, proxy_port, open_page, expected_errors
):
    expected_errors.append("status of 502|response code: 502|Manifest")
    server = start_server()
    match = server.match()
    # The site is plain HTTP on loopback, because a service worker accepts no untrusted certificate.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        site = f"http://127.0.0.1:{probe.getsockname()[1]}"
    start_caddy(f"respond 204\n}}\n{site} {{\nbind 127.0.0.1\nreverse_proxy 127.0.0.1:{server.port}")
    page = open_page(site, service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready")
    open_menu(page).get_by_label("Language").select_option("de")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    wait_until(lambda: "Keine Verbindung" in page.evaluate(KEPT_PAGE))

    server.stop()
    assert page.goto(seat_url(site, match.id, match.tokens["white"])).status == 502
    expect(page.get_by_role("heading", name="Keine Verbindung")).to_be_visible()
    expect(page.locator("header")).to_have_css("background-color", "rgb(18, 56, 46)")
    server.start()
    expect(page.locator(".table[data-mine]")).to_be_visible()
