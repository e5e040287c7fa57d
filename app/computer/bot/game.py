"""Plays one game of a bot."""

import asyncio
import logging
import math
import time
from contextlib import aclosing, suppress
from random import Random

import msgspec

from app.computer.arena.players import Player, PlayerFactory
from app.computer.budget import seconds_for_a_turn
from app.rules import Observation, read_options
from app.rules.model.state import Task

from .client import Client, Json, Refused

logger = logging.getLogger(__name__)

# Only these fields of the view are followed. The rest comes with the observation.
_FOLLOWED = ("version", "you", "actor", "draw_offer", "result", "time_control")


def read_observation(answer: Json) -> Observation:
    told = answer["observation"]
    fields = told | {
        "options": read_options(told["options"], answer["edition"]),
        "pending": [Task(**task) for task in told["pending"]],
    }
    return msgspec.convert([fields.get(name) for name in Observation._fields], Observation)


def _seconds_to_think(answer: Json, increment: int) -> float:
    """Gives a move half of the turn's time, and each of the smaller decisions an eighth."""
    if "time_left" not in answer:
        return math.inf
    share = 1 / 2 if answer["observation"]["pending"][-1]["decision"] == "move" else 1 / 8
    return share * seconds_for_a_turn(answer["time_left"] / 1000, increment)


class BotGame:
    def __init__(self, client: Client, game_id: str, factory: PlayerFactory) -> None:
        self._client, self._id, self._factory = client, game_id, factory
        self._path = f"api/games/{game_id}"
        self._player: Player | None = None

    async def play(self) -> None:
        """Plays until the game is over or gone. The open socket shows the opponent that the bot is there."""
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
                            await self._decide((view["time_control"] or {}).get("increment", 0))
        except Refused as refusal:
            logger.info("Game %s: %s", self._id, refusal)

    async def _decide(self, increment: int) -> None:
        answer = await self._client.request("GET", f"{self._path}/observation")
        if not answer["observation"]["legal"]:
            return
        # The deadline is set before the thread starts, since waiting for a thread costs time too.
        deadline = time.monotonic() + _seconds_to_think(answer, increment)
        try:
            action = await asyncio.to_thread(self._choose, read_observation(answer), deadline)
        except Exception:
            logger.exception("Game %s: the player has failed, so the bot resigns", self._id)
            await self._client.request("POST", f"{self._path}/resign")
            return
        body = {"id": f"bot-{answer['version']}", "version": answer["version"], "action": action}
        await self._client.request("POST", f"{self._path}/actions", body)

    def _choose(self, observation: Observation, deadline: float) -> str:
        if self._player is None:
            self._player = self._factory(Random())
        if set_time_limit := getattr(self._player, "set_time_limit", None):
            set_time_limit(max(0, deadline - time.monotonic()))
        action = self._player.choose(observation)
        if action not in observation.legal:
            raise ValueError(f"{action!r} is not among the legal actions of `{observation.decision}`")
        return action
