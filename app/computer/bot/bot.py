"""Follows a bot's list of games, accepts challenges and rematches, and plays the running games."""

import asyncio
import logging
import secrets
from contextlib import aclosing

from app.computer.arena.players import PlayerFactory

from .client import Client, Json, Refused
from .game import BotGame

logger = logging.getLogger(__name__)

# A game that has been silent this long counts toward no limit, and has no socket until the opponent acts.
_IDLE_MS = 10 * 60_000
# The list is also read at this interval, because no frame says that a game has become idle.
_LOOK_SECONDS = 30


class Bot:
    def __init__(self, client: Client, factory: PlayerFactory, max_games: int) -> None:
        self._client, self._factory, self._max_games = client, factory, max_games
        self._changed = asyncio.Event()
        self._playing: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Plays until it is cancelled. Raises Refused once the server no longer accepts the key."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._listen())
                group.create_task(self._look_now_and_then())
                while await self._changed.wait():
                    self._changed.clear()
                    await self._look(group)
        except* Refused as refusals:
            raise refusals.exceptions[0] from None

    async def _listen(self) -> None:
        async with aclosing(self._client.frames("api/live", topics=["me"])) as frames:
            async for _ in frames:
                self._changed.set()

    async def _look_now_and_then(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self._changed.set()

    async def _look(self, group: asyncio.TaskGroup) -> None:
        listed = await self._client.request("GET", "api/me/games?limit=1")
        running = {
            game["id"]: game.get("waiting")
            or listed["time"] - game["updated_at"] < _IDLE_MS
            or _is_timed(game)
            for game in listed["games"]
            if game["status"] == "playing" and not game.get("damaged")
        }
        self._playing = {game_id: task for game_id, task in self._playing.items() if not task.done()}
        for game_id, active in running.items():
            if active and game_id not in self._playing:
                self._playing[game_id] = group.create_task(
                    BotGame(self._client, game_id, self._factory).play()
                )
            elif not active and game_id in self._playing:
                self._playing.pop(game_id).cancel()
        room = self._max_games - sum(map(bool, running.values()))
        for game in listed["games"]:
            # A tournament's game cannot wait, so it is accepted even beyond the limit on games.
            if game.get("waiting") and game["status"] != "playing" and (room > 0 or "fixture" in game):
                room -= await self._accept(game)

    async def _accept(self, game: Json) -> bool:
        # The server committed to its seed before this entropy was made, so it cannot pick a seed to suit.
        body = {"entropy": secrets.token_urlsafe(24)}
        kind = "rematch" if game["status"] == "over" else "pairing" if "fixture" in game else "challenge"
        try:
            if kind != "rematch":
                await self._client.request("POST", f"api/games/{game['id']}/join", body)
            else:
                await self._client.request(
                    "POST", f"api/games/{game['id']}/rematch", body | {"answer": "accept"}
                )
        except Refused as refusal:
            logger.info("Game %s: could not accept the %s: %s", game["id"], kind, refusal)
            return False
        logger.info("Game %s: accepted the %s", game["id"], kind)
        return True


def _is_timed(game: Json) -> bool:
    """Checks for a real-time clock, under which the opponent should see that the bot is still there."""
    return "claim_after" in game.get("clock", {})
