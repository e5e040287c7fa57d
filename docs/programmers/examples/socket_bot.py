"""Takes the free seat of an invitation and plays over the WebSocket: python socket_bot.py LINK"""

import json
import random
import sys

import httpx
from websockets.sync.client import connect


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


site, game_id = sys.argv[1].split("/g/")
api = f"{site}/api/games/{game_id}"
token = httpx.post(f"{api}/join", json={"name": "Socket bot"}).raise_for_status().json()["token"]

with connect(f"{api}/ws".replace("http", "ws", 1)) as socket:
    socket.send(json.dumps({"type": "hello", "token": token}))
    view, answered = {}, None
    while view.get("status") != "over":
        frame = json.loads(socket.recv())
        if frame["type"] == "error" and frame["error"]["code"] not in ("stale_version", "game_over"):
            sys.exit(frame["error"]["message"])
        view = frame.get("view") or merged(view, frame.get("patch", {}))
        if "legal" in view and view["version"] != answered:
            answered = view["version"]
            action = {"type": "action", "id": str(answered), "version": answered, "action": choose(view)}
            socket.send(json.dumps(action))
print(json.dumps(view["result"]))
