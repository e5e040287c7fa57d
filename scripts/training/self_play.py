"""Plays the network against itself, and gives each position a value to learn. This runs only compiled."""

import math
from typing import Annotated

import numpy as np

from app.computer.compiled.decisions import actor_of, list_actions
from app.computer.compiled.jit import compilable
from app.computer.compiled.network import Activations, Network, discounted, evaluate, forget
from app.computer.compiled.play import chance_weight, play
from app.computer.compiled.position import NOBODY, Actions, Position
from app.computer.compiled.records import Array, Record
from app.rules import CHANCE, WHITE

MAX_PLIES = 2048
# Each action's log-odds get a little noise. In a few decisions they get much more, to explore.
_NOISE, _EXPLORING_NOISE, _EXPLORES = 0.015, 0.35, 0.04


class Sample(Record):
    position: Annotated[Position, Position]
    # The target is White's value.
    target: Annotated[float, "f4"]


class Ply(Record):
    """Records the position before one action, by a player or by chance."""

    position: Annotated[Position, Position]
    # The network gives `value` to this position, and `expected` to the best or the average action in it.
    value: Annotated[float, "f8"]
    expected: Annotated[float, "f8"]
    explored: Annotated[bool, "?"]


class Game(Record):
    units: Annotated[Activations, Activations]
    plies: Annotated[Array, Ply, MAX_PLIES]
    length: Annotated[int, "i8"]
    discount: Annotated[float, "f8"]
    trial: Annotated[Position, Position]
    actions: Annotated[Actions, Actions]
    following: Annotated[Actions, Actions]


def seed(number: int) -> None:
    np.random.seed(number)


@compilable
def _value_after(network: Network, game: Game, position: Position, action: int, hidden: int) -> float:
    game.trial = position
    play(game.trial, action, game.following)
    value = evaluate(network, game.units, game.trial, hidden)
    return discounted(value, game.trial.turn_number - position.turn_number, game.discount)


@compilable
def _roll(network: Network, game: Game, ply: Ply) -> int:
    chosen = total = 0
    ply.expected, ply.explored = 0.0, False
    for index in range(game.actions.count):
        action = game.actions.codes[index]
        weight = chance_weight(ply.position, action)
        ply.expected += weight * _value_after(network, game, ply.position, action, NOBODY)
        total += weight
        if np.random.random() * total < weight:
            chosen = action
    ply.expected /= total
    return chosen


@compilable
def _decide(network: Network, game: Game, ply: Ply, player: int) -> int:
    explores = np.random.random() < _EXPLORES
    best = chosen = 0
    best_score = chosen_score = -1e9
    for index in range(game.actions.count):
        action = game.actions.codes[index]
        value = _value_after(network, game, ply.position, action, 1 - player)
        score = math.log((value + 1e-6) / (1 - value + 1e-6)) * (1 if player == WHITE else -1)
        if score > best_score:
            best, best_score = action, score
        # Gumbel noise draws from a softmax. An action that is far behind cannot be drawn.
        noise = _EXPLORING_NOISE if explores else _NOISE
        if score + 10 * noise > chosen_score:
            score -= noise * math.log(-math.log(np.random.random() + 1e-300))
            if score > chosen_score:
                chosen, chosen_score = action, score
    ply.expected = _value_after(network, game, ply.position, best, NOBODY)
    ply.explored = explores and chosen != best
    return chosen


def play_game(network: Network, game: Game, start: Position, max_turns: int, discount: float) -> None:
    """Plays a game in which each player looks one action ahead, without seeing the other's cards.

    `game.plies[game.length]` then holds the final position.
    """
    game.plies[0].position, game.discount = start, discount
    forget(game.units)
    list_actions(start, game.actions)
    for index in range(MAX_PLIES):
        ply = game.plies[index]
        ply.value = evaluate(network, game.units, ply.position, NOBODY)
        game.length = index
        if ply.value in (0.0, 1.0) or ply.position.turn_number > max_turns or index == MAX_PLIES - 1:
            return
        actor = actor_of(ply.position)
        action = _roll(network, game, ply) if actor == CHANCE else _decide(network, game, ply, actor)
        game.plies[index + 1].position = ply.position
        play(game.plies[index + 1].position, action, game.actions)


def keep_samples(game: Game, samples: Annotated[Array, Sample], kept: int, decay: float) -> None:
    """Appends the game's positions to the ring buffer `samples`, which has received `kept` so far.

    The targets are those of TD(λ), with the luck of each roll and draw taken out, and cut at exploration.
    """
    surprise = 0.0
    for index in range(game.length - 1, -1, -1):
        ply = game.plies[index]
        target = ply.expected + (0.0 if ply.explored else decay * surprise)
        surprise = target - ply.value
        sample = samples[(kept + index) % len(samples)]
        sample.position, sample.target = ply.position, target
