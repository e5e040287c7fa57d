"""A crowd of requests holds up neither a game nor, for long, the other requests."""

import asyncio
import sys
from types import SimpleNamespace

import httpx
from fastapi import FastAPI

from app.api import dependencies, limits
from app.api.admin import routing
from app.api.admin.access import current_session
from app.api.middleware import RequestLimits
from app.api.pictures.painter import Painter
from app.main import create_app
from app.settings import Settings
from tests.support.in_process import Installation, run, timed_game, wire

SITE = SimpleNamespace(state=SimpleNamespace(settings=SimpleNamespace(root_path="")))


async def send_at_once(app, paths):
    async def receive():
        return {"type": "http.request"}

    gate = RequestLimits(app, limits.Limiter(enabled=False))
    scope = {"type": "http", "method": "GET", "app": SITE, "headers": [], "client": ("127.0.0.1", 1)}
    await asyncio.gather(*(gate(scope | {"path": path}, receive, None) for path in paths))


async def work(steps):
    """Takes many turns of the event loop, and notes its beginning and its end."""
    steps.append("begin")
    for _ in range(50):
        await asyncio.sleep(0)
    steps.append("end")


def test_an_action_passes_a_crowd_whose_slow_requests_give_up_their_places():
    usual, begun, switching = sys.getswitchinterval(), [], set()
    paths = ["/api/lobby"] * 20 + ["/api/games/abc/actions"]

    async def crowd():
        all_have_begun = asyncio.Event()

        async def slow_app(scope, *_):
            begun.append(scope["path"])
            switching.add(sys.getswitchinterval())
            if len(begun) == len(paths):
                all_have_begun.set()
            await all_have_begun.wait()

        await send_at_once(slow_app, paths)

    run(crowd())
    assert begun.index(paths[-1]) <= limits.OTHERS_AT_ONCE
    assert min(switching) < usual == sys.getswitchinterval()


def test_between_a_crowds_pages_an_action_gets_several_turns_and_threads_short_ones():
    usual, pages, seen, switching = sys.getswitchinterval(), [], [], set()

    async def page(*_):
        pages.append(1)

    async def scenario():
        crowd = asyncio.create_task(send_at_once(page, ["/rules"] * 20))
        while len(pages) < 20:
            if pages:
                seen.append(len(pages))
                switching.add(sys.getswitchinterval())
            await asyncio.sleep(0)
        await crowd

    run(scenario())
    assert min(map(seen.count, seen)) >= 5
    assert max(switching) < usual


def test_pictures_beyond_the_queues_limit_are_refused():
    async def scenario():
        painter = Painter()
        drawings = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{n}" height="1"/>' for n in range(1, 33)]
        try:
            paintings = (painter.paint(each, lambda: None) for each in drawings)
            return await asyncio.gather(*paintings, return_exceptions=True)
        finally:
            await painter.close()

    *painted, first, second = run(scenario())
    assert all(each.startswith(b"\x89PNG") for each in painted)
    assert first.code == second.code == "unavailable"


def test_the_admins_requests_run_one_at_a_time(monkeypatch):
    monkeypatch.setattr(routing, "LONG_TURN_SECONDS", 60)
    app, routes, steps = FastAPI(), routing.AdminRoutes(), []
    app.state.admin_throttle = limits.Throttle(1)
    app.dependency_overrides[current_session] = lambda: None
    for router in (routes.api, routes.pages):

        @router.get("/slow")
        async def slow():
            await work(steps)

        app.include_router(router)

    async def scenario():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://site") as client:
            await asyncio.gather(*map(client.get, ["/admin/slow", "/admin/api/slow"] * 3))

    run(scenario())
    assert steps == ["begin", "end"] * 6


def test_whole_logs_are_read_one_at_a_time(monkeypatch, tmp_path):
    monkeypatch.setattr(dependencies, "LONG_TURN_SECONDS", 60)
    app, steps = create_app(Settings()), []

    async def scenario():
        async with Installation(f"sqlite:///{tmp_path}/games.db").process() as process:
            for name, service in vars(wire(process)).items():
                setattr(app.state, name, service)
            games, read_log = process.games, process.games.log
            ids = [(await timed_game(games, name)).id for name in "abc"]

            async def slow_log(game):
                await work(steps)
                return await read_log(game)

            monkeypatch.setattr(games, "log", slow_log)
            transport = httpx.ASGITransport(app)
            async with httpx.AsyncClient(transport=transport, base_url="http://site") as client:
                answers = await asyncio.gather(*(client.get(f"/api/games/{each}/history") for each in ids))
            await process.calculator.close()
            return [each.status_code for each in answers]

    assert run(scenario()) == [200] * 3
    assert steps == ["begin", "end"] * 3
