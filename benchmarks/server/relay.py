"""Shows the least that a server can cost: it passes each action on, with no rules, views or storage."""

import json
import secrets
from collections import defaultdict

from fastapi import FastAPI, WebSocket

app = FastAPI()
_rooms: defaultdict[str, list[WebSocket]] = defaultdict(list)
_SNAPSHOT = '{"type":"snapshot","view":{"version":1,"actor":"white","legal":["pass"]}}'
# The filling makes a frame about as large as a real diff.
_FILLING = "x" * 150


@app.post("/api/games")
@app.post("/api/games/{game_id}/join")
async def take_seat(game_id: str = "") -> dict[str, str]:
    return {"id": game_id or secrets.token_hex(6), "token": secrets.token_hex(16)}


@app.websocket("/api/games/{game_id}/ws")
async def relay(socket: WebSocket, game_id: str) -> None:
    await socket.accept()
    await socket.receive_text()
    room = _rooms[game_id]
    room.append(socket)
    await socket.send_text(_SNAPSHOT)
    async for text in socket.iter_text():
        version = json.loads(text)["version"] + 1
        diff = f'{{"type":"diff","patch":{{"version":{version}}},"events":["{_FILLING}"]}}'
        for player in room:
            await player.send_text(diff)
    room.remove(socket)
