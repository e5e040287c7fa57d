"""One game of a bot."""

import asyncio
import logging
from contextlib import aclosing, suppress
from random import Random

import msgspec

from app.computer.arena.players import Player, PlayerFactory
from app.rules import Observation, read_options
from app.rules.unstable import Task

from .client import Client, Json, Refused

logger = logging.getLogger(__name__)

# What the view must tell: the rest comes with the observation.
_FOLLOWED = ("version", "you", "actor", "draw_offer", "result")


def read_observation(answer: Json) -> Observation:
    told = answer["observation"]
    fields = told | {
        "options": read_options(told["options"], answer["edition"]),
        "pending": [Task(**task) for task in told["pending"]],
    }
    return msgspec.convert([fields.get(name) for name in Observation._fields], Observation)


class BotGame:
    def __init__(self, client: Client, game_id: str, factory: PlayerFactory) -> None:
        self._client, self._id, self._factory = client, game_id, factory
        self._path = f"api/games/{game_id}"
        self._player: Player | None = None

    async def play(self) -> None:
        """Until the game is over or gone. Its socket also shows the opponent that the bot is there."""
        view: Json = {}
        answered = None
        try:
            async with aclosing(self._client.frames(f"{self._path}/ws")) as frames:
                async for frame in frames:
                    if frame["type"] == "snapshot":
                        view = {name: frame["view"].get(name) for name in _FOLLOWED}
                    elif frame["type"] == "diff":
                        view |= {name: frame["patch"][name] for name in _FOLLOWED if name in frame["patch"]}
                    else:
                        continue
                    if result := view["result"]:
                        winner = result.get("winner")
                        outcome = "won" if winner == view["you"] else "lost" if winner else "no winner"
                        logger.info("Game %s: %s (%s)", self._id, outcome, result["reason"])
                        return
                    # A refusal means that the game has moved on, and a later frame says how.
                    with suppress(Refused):
                        if view["draw_offer"]:
                            await self._client.request("POST", f"{self._path}/draw", {"answer": "decline"})
                        if view["actor"] == view["you"] and view["version"] != answered:
                            answered = view["version"]
                            await self._decide()
        except Refused as refusal:
            logger.info("Game %s: %s", self._id, refusal)

    async def _decide(self) -> None:
        answer = await self._client.request("GET", f"{self._path}/observation")
        if not answer["observation"]["legal"]:
            return
        try:
            action = await asyncio.to_thread(self._choose, read_observation(answer))
        except Exception:
            logger.exception("Game %s: the player has failed, so the bot resigns", self._id)
            await self._client.request("POST", f"{self._path}/resign")
            return
        body = {"id": f"bot-{answer['version']}", "version": answer["version"], "action": action}
        await self._client.request("POST", f"{self._path}/actions", body)

    def _choose(self, observation: Observation) -> str:
        if self._player is None:
            self._player = self._factory(Random())
        action = self._player.choose(observation)
        if action not in observation.legal:
            raise ValueError(f"{action!r} is not among the legal actions of `{observation.decision}`")
        return action
