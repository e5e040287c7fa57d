"""Answers chance's decisions from the game's committed seed."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from app.games.model.events import Event
from app.games.model.game import Game
from app.rules import CHANCE, State, apply, describe, seeded_chance

# A Chance gives the next roll or draw. The number counts the game's earlier rolls and draws.
Chance = Callable[[Game, State, int], str]


class Played(NamedTuple):
    state: State
    actions: list[str]
    events: list[Event]
    chance_count: int


def new_seed() -> str:
    return secrets.token_hex(32)


def from_seed(game: Game, state: State, index: int) -> str:
    return seeded_chance(state, game.seed, game.entropy, index)


def play_with_chance(game: Game, action: str | None, chance: Chance) -> Played:
    """Plays the player's action, if any, and then chance's actions until a player decides again."""
    state, count = game.state, game.chance_count
    actions: list[str] = []
    events: list[Event] = []
    while action is not None or state.actor == CHANCE:
        if action is None:
            action = chance(game, state, count)
            count += 1
        after = apply(state, action)
        actions.append(action)
        events += describe(state, action, after)
        state, action = after, None
    return Played(state, actions, events, count)
