"""A crowd of requests holds up neither a game nor, for long, the other requests."""

import asyncio
import sys
from types import SimpleNamespace

from app.api import limits
from app.api.middleware import RequestLimits

SITE = SimpleNamespace(state=SimpleNamespace(settings=SimpleNamespace(root_path="")))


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

        async def receive():
            return {"type": "http.request"}

        gate = RequestLimits(slow_app, limits.Limiter(enabled=False))
        scope = {"type": "http", "method": "GET", "app": SITE, "headers": [], "client": ("127.0.0.1", 1)}
        await asyncio.gather(*(gate(scope | {"path": path}, receive, None) for path in paths))

    asyncio.run(asyncio.wait_for(crowd(), 60))
    assert begun.index(paths[-1]) <= limits.OTHERS_AT_ONCE
    assert min(switching) < usual == sys.getswitchinterval()
