"""Takes the free seat of an invitation and plays over the WebSocket: python socket_bot.py LINK"""

import asyncio
import json
import random
import sys

import httpx
from websockets.asyncio.client import connect


def merged(target, patch):
    """JSON Merge Patch."""
    if not isinstance(patch, dict):
        return patch
    target = target if isinstance(target, dict) else {}
    changed = {key: merged(target.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in (target | changed).items() if value is not None}


def choose(view):
    """Captures if it can, and otherwise does anything but pass."""
    board, legal = view["position"]["board"], view["legal"]
    captures = [action for action in legal if view["decision"] == "move" and action[-2:] in board]
    captures = [action for action in captures if not action.startswith("T") or action[1] == "x"]
    return random.choice(captures or [action for action in legal if action != "pass"])


async def play(address, token):
    # The library's threaded client reads and writes a TLS socket at once, which now and then hangs it.
    async with connect(address) as socket:
        await socket.send(json.dumps({"type": "hello", "token": token}))
        view, answered = {}, None
        while view.get("status") != "over":
            frame = json.loads(await socket.recv())
            if frame["type"] == "error" and frame["error"]["code"] not in ("stale_version", "game_over"):
                sys.exit(frame["error"]["message"])
            view = frame.get("view") or merged(view, frame.get("patch", {}))
            if "legal" in view and view["version"] != answered:
                answered = view["version"]
                action = {"type": "action", "id": str(answered), "version": answered, "action": choose(view)}
                await socket.send(json.dumps(action))
    return view["result"]


site, game_id = sys.argv[1].split("/g/")
api = f"{site}/api/games/{game_id}"
token = httpx.post(f"{api}/join", json={"name": "Socket bot"}).raise_for_status().json()["token"]
print(json.dumps(asyncio.run(play(f"{api}/ws".replace("http", "ws", 1), token))))
