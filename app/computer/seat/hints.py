"""Says what the computer would do in a player's place, knowing only what that player knows."""

from functools import partial
from typing import Final, NotRequired, TypedDict

from app.computer.analysis import advice_for
from app.games.model.game import Credential
from app.games.model.refusal import Refusal
from app.games.service import Games
from app.games.transitions.hints import note_hint, require_hint
from app.rules import observe
from app.rules.coaching.reasons import Reason

from .workers import Workers

# Hints share a queue with the computer's own decisions, so more of them would hold those up.
MAX_WAITING: Final = 20
# This effort is spent on each decision of the turn.
_EFFORT: Final = 3


class Hint(TypedDict):
    version: int
    actions: list[str]
    # The reason is that of the first choice, against a turn in which the player only saves and rolls.
    reason: NotRequired[Reason]


class Hints:
    def __init__(self, games: Games, workers: Workers) -> None:
        self._games, self._workers = games, workers
        self._waiting = 0

    async def give(self, game_id: str, credential: Credential | None, version: int) -> Hint:
        """Returns a hint for the player's turn, after noting in the game that it was given."""
        game = await self._games.get(game_id)
        color = game.player_color(credential)
        require_hint(game, color, version)
        self._workers.require_engine()
        if self._waiting >= MAX_WAITING:
            raise Refusal("unavailable", f"{MAX_WAITING} hints wait already", reason="busy", retry_after=2)
        self._waiting += 1
        try:
            advise = partial(advice_for, observe(game.state, color), _EFFORT)
            line, reason = await self._workers.run(advise, live=True)
        finally:
            self._waiting -= 1
        await self._games.change(game_id, partial(note_hint, color=color, version=version))
        hint: Hint = {"version": version, "actions": list(line)}
        return hint | {"reason": reason} if reason else hint
