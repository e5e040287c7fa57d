"""Tests `serve --share` against stand-ins that print what the real programs print, and open no connection."""

import os
import signal
import sys

import psutil
import pytest

from tests.support.admins import ADMIN_ON, AdminClient, operate
from tests.support.matches import ok
from tests.support.servers import wait_until

STAND_IN = """#!{python}
import os, pathlib, signal, sys
notes = pathlib.Path(sys.argv[0] + ".notes")
with notes.open("a") as file:
    print(os.getpid(), "GAMBLE_CHESS_ADMIN_PASSWORD" in os.environ, *sys.argv[1:], file=file)
run = len(notes.read_text().splitlines())
print({text!r}.replace("RUN", str(run)), file=sys.{stream}, flush=True)
sys.exit(1) if {fails} else signal.pause()
"""
FUNNEL = "Available on the internet:\n\nhttps://club.tail1234.ts.net/\n|-- proxy http://127.0.0.1:8000\n"
QUICK_TUNNEL = """2027-01-04T08:32:54Z INF Thank you. See https://www.cloudflare.com/website-terms/
2027-01-04T08:32:54Z INF Requesting new quick Tunnel on trycloudflare.com...
2027-01-04T08:32:58Z INF +----------------------------------------+
2027-01-04T08:32:58Z INF |  https://red-fox-RUN.trycloudflare.com  |
2027-01-04T08:32:59Z ERR Request failed dest=https://red-fox-RUN.trycloudflare.com/g/private"""
OFFLINE = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'


@pytest.fixture
def programs(tmp_path):
    """Makes the folder that is the server's whole PATH, so that no real tunnel can be started."""
    (folder := tmp_path / "bin").mkdir()
    return folder


def install(folder, name, text, *, fails=False):
    stream = "stdout" if name == "tailscale" else "stderr"
    (folder / "draft").write_text(
        STAND_IN.format(python=sys.executable, text=text, stream=stream, fails=fails)
    )
    (folder / "draft").chmod(0o755)
    (folder / "draft").replace(folder / name)


def runs(folder, name):
    return [line.split() for line in (folder / f"{name}.notes").read_text().splitlines()]


def share(start_server, programs, *flags, **options):
    env = {"PATH": str(programs), "PYTHONIOENCODING": "utf-8", **ADMIN_ON, **options.pop("env", {})}
    return start_server("--share", *flags, env=env, **options)


def invitation_site(server):
    return ok(server.http.post("/api/games", json={}))["url"].rpartition("/g/")[0]


def has_ended(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_tailscale_comes_first_gives_the_address_and_ends_with_the_server(start_server, programs, ending):
    install(programs, "tailscale", FUNNEL)
    install(programs, "cloudflared", QUICK_TUNNEL)
    server = share(start_server, programs)
    assert invitation_site(server) == "https://club.tail1234.ts.net"
    wait_until(lambda: "█" in server.log.partition("https://club.tail1234.ts.net/")[2])
    ((pid, *rest),) = runs(programs, "tailscale")
    assert rest == ["False", "funnel", str(server.port)]
    os.kill(server.process.pid, ending)
    wait_until(lambda: has_ended(pid))
    assert len(runs(programs, "tailscale")) == 1


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.postgres)])
def test_a_quick_tunnel_that_dies_comes_back_with_a_new_address(start_server, programs, workers, request):
    install(programs, "tailscale", FUNNEL)
    install(programs, "cloudflared", QUICK_TUNNEL)
    url = request.getfixturevalue("postgres").new_database() if workers > 1 else None
    env = {"GAMBLE_CHESS_TUNNEL": "cloudflared"}
    server = share(start_server, programs, "--workers", str(workers), env=env, database_url=url)
    assert invitation_site(server) == "https://red-fox-1.trycloudflare.com"
    ((pid, *_, target),) = runs(programs, "cloudflared")
    assert target == server.url
    os.kill(int(pid), signal.SIGKILL)
    wait_until(lambda: "https://red-fox-2.trycloudflare.com/" in server.log)
    assert invitation_site(server) == "https://red-fox-2.trycloudflare.com"
    assert ok(AdminClient(server).get("health"))["tunnel"]["state"] == "up"
    assert "private" not in server.log


def test_a_tunnel_that_fails_is_explained_and_tried_again_while_the_server_serves(start_server, programs):
    install(programs, "cloudflared", OFFLINE, fails=True)
    server = share(start_server, programs)
    admin = AdminClient(server)
    assert invitation_site(server) == server.url
    tunnel = ok(admin.get("health"))["tunnel"]
    assert tunnel == {"ok": False, "state": "down", "program": "cloudflared", "last_words": OFFLINE}
    assert "no such host" in admin.page().text
    wait_until(lambda: "Check this computer's connection" in server.log)
    install(programs, "cloudflared", QUICK_TUNNEL)
    wait_until(lambda: "trycloudflare" in invitation_site(server))
    assert server.log.count("no such host") == 1


def test_without_a_program_it_says_how_to_get_one(programs, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(programs))
    url = f"sqlite:///{tmp_path}/games.db"
    complaint = operate(url, "serve", "--share", status=1)
    assert "tailscale.com/download" in complaint and "cloudflared/releases" in complaint
    assert "leave the public URL out" in operate(
        url, "serve", "--share", "--public-url", "https://a.example", status=1
    )
