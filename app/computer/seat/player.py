"""Plays the computer's seat: notices that it is due, thinks in a worker, and acts as a person would."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select

from app.computer.judge import chance_at_a_glance
from app.computer.levels import available_levels, choose
from app.errors import Unavailable
from app.games.model.game import ComputerWait, Game, Seat
from app.games.model.lifecycle import GameChanged
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.storage import tables
from app.rules import observe
from app.rules.dead_draw import is_dead_draw
from app.store.store import Store

from . import waiting
from .pace import pace_of, within_the_turn
from .workers import Workers

logger = logging.getLogger(__name__)

# This bounds the workers' queue. Further games wait in the database, and the longest waiting is next.
MAX_GAMES_AT_ONCE = 200
# On a shared database, a game is left this long to the process that made it due.
_OVERDUE_MS = 4000
_SECONDS_AFTER_A_FAILURE = 5
_SECONDS_BEFORE_AN_ANSWER = 0.5
# The computer accepts a draw below these chances to win, and always in a dead draw.
_ACCEPTS_BELOW = 0.35
_LONG_GAME_TURNS = 100
_ACCEPTS_BELOW_IN_A_LONG_GAME = 0.65


class Computer:
    """Two processes may think about the same decision: the game's version lets only one of them act."""

    def __init__(self, store: Store, games: Games, workers: Workers, pace: float) -> None:
        self._store, self._games, self._workers, self._pace = store, games, workers, pace
        self._tasks: dict[str, asyncio.Task[None]] = {}
        # This holds each game's newest state that its task has not taken up yet.
        self._due: dict[str, Game] = {}

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def notice(self, event: GameChanged) -> None:
        self._take_up(event.game)

    async def find_due_games(self) -> None:
        """Finds the games that `notice` misses after a restart, another process's death or a failure."""
        before = self._games.now().time - _OVERDUE_MS if self._store.shared else None
        ids = await self._store.look_up(_games_due, before, 2 * MAX_GAMES_AT_ONCE)
        ids = [each for each in ids if each not in self._tasks][: MAX_GAMES_AT_ONCE - len(self._tasks)]
        for game in await self._games.get_many(ids) if ids else ():
            if game.id not in self._tasks:
                self._take_up(game)

    def _take_up(self, game: Game) -> None:
        if not game.computer_is_due:
            self._due.pop(game.id, None)
            if game.status == "playing" and game.computer_color is not None:
                self._workers.warm_up()
        elif game.id in self._tasks:
            self._due[game.id] = game
        elif len(self._tasks) < MAX_GAMES_AT_ONCE:
            self._due[game.id] = game
            self._tasks[game.id] = asyncio.create_task(self._play(game.id))

    async def _play(self, game_id: str) -> None:
        turn_number, turn_began = 0, 0.0
        try:
            while game := self._due.pop(game_id, None):
                if game.state.turn_number != turn_number:
                    turn_number, turn_began = game.state.turn_number, time.monotonic()
                # The game may have moved on, or the database be away. Polling finds what is still owed.
                with suppress(Refusal, Unavailable):
                    await self._respond(game, turn_began)
        except Exception:
            logger.exception("The computer failed in game %s, and will try again", game_id)
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)
        finally:
            self._due.pop(game_id, None)
            del self._tasks[game_id]

    async def _respond(self, game: Game, turn_began: float) -> None:
        color = game.computer_color
        assert color is not None
        seat = game.seats[color]
        assert seat is not None
        if game.status == "over":
            await asyncio.sleep(self._pace * _SECONDS_BEFORE_AN_ANSWER)
            # The computer gives no entropy. The server knows all other input, so it could choose the dice.
            can_play = seat.computer in available_levels()
            await self._games.answer_rematch(game.id, seat.token_hash, "accept" if can_play else "decline")
        elif game.draw_offer == 1 - color:
            await self._answer_draw(game, color, seat)
        elif why := self._hindrance(seat.computer):
            # Polling finds the game again each second, and so notices when the engine is ready.
            if game.computer_waits != why:
                await self._games.change(game.id, partial(waiting.wait, version=game.version, why=why))
        elif game.computer_waits:
            await self._games.change(game.id, waiting.go_on)
        else:
            await self._decide(game, color, seat, turn_began)

    def _hindrance(self, level: int) -> ComputerWait | None:
        if level not in available_levels():
            return "unavailable"
        return "getting_ready" if level == 4 and not self._workers.engine_is_ready.is_set() else None

    async def _decide(self, game: Game, color: int, seat: Seat, turn_began: float) -> None:
        started = time.monotonic()
        pace = pace_of(game, self._games.now().play_time, self._workers.backlog)
        if seat.computer == 4:
            pace = within_the_turn(pace, started - turn_began)
        observation = observe(game.state, color)
        choice = partial(choose, observation, seat.computer, nodes=pace.nodes, seconds=pace.thinking_seconds)
        action = await self._workers.run(choice, live=True, since=turn_began)
        await asyncio.sleep(started + self._pace * pace.least_seconds - time.monotonic())
        await self._games.act(game.id, seat.token_hash, f"computer-{game.version}", game.version, [action])

    async def _answer_draw(self, game: Game, color: int, seat: Seat) -> None:
        chance = await self._workers.run(partial(chance_at_a_glance, observe(game.state, color)), live=True)
        if game.actor != color:
            await asyncio.sleep(self._pace * _SECONDS_BEFORE_AN_ANSWER)
        if (newer := self._due.get(game.id)) and newer.version != game.version:
            return
        is_long = game.state.turn_number > _LONG_GAME_TURNS
        limit = _ACCEPTS_BELOW_IN_A_LONG_GAME if is_long else _ACCEPTS_BELOW
        accepts = chance < limit or is_dead_draw(game.state)
        await self._games.answer_draw(game.id, seat.token_hash, "accept" if accepts else "decline")


def _games_due(connection: Connection, before: int | None, limit: int) -> list[str]:
    """Returns the games that wait for the computer, the longest waiting first."""
    since = tables.games.c.computer_since
    query = select(tables.games.c.id).where(since.is_not(None) if before is None else since <= before)
    return list(connection.scalars(query.order_by(since).limit(limit)))
