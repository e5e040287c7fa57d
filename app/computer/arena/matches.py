"""Plays seeded matches. A game depends only on its match and its number, wherever it is played."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Final, NamedTuple

from app.computer.processes import ProcessPool
from app.rules import BLACK, CHANCE, WHITE, Options, State, apply, new_game, observe, seeded_chance
from app.rules.model.options import NO_HOUSE_RULES

from .players import BadPlayer, PlayerFactory, player_named

MAX_TURNS: Final = 200


class Match(NamedTuple):
    """The first player has White in the even games. Games 0 and 1 share their dice, as do 2 and 3, etc."""

    first: str
    second: str
    seed: int = 0
    options: Options = NO_HOUSE_RULES
    max_turns: int = MAX_TURNS

    def names(self, number: int) -> tuple[str, str]:
        """Returns the names of White and Black in the game with this number."""
        return (self.second, self.first) if number % 2 else (self.first, self.second)

    def dice_seed(self, number: int) -> str:
        return hashlib.sha256(f"arena:{self.seed}:{number // 2}".encode()).hexdigest()


class Outcome(NamedTuple):
    number: int
    # The winner is None if the game reached the turn limit.
    winner: int | None
    turns: int
    actions: list[str]
    # White and Black took this much CPU time.
    seconds: tuple[float, float]

    @property
    def points(self) -> float:
        """Returns the points of the match's first player."""
        return 0.5 if self.winner is None else float(self.winner == self.number % 2)


def play_game(
    match: Match, number: int, factories: Sequence[PlayerFactory] | None = None, start: State | None = None
) -> Outcome:
    """Plays one game. If White's and Black's `factories` are given, they replace the match's players."""
    names, seed = match.names(number), match.dice_seed(number)
    factories = factories or [player_named(name) for name in names]
    state, actions, chances, seconds = start or new_game(match.options), [], 0, [0.0, 0.0]
    seat = WHITE
    try:
        players = []
        for seat in (WHITE, BLACK):
            players.append(factories[seat](Random(f"player:{match.seed}:{number}:{seat}")))
        while state.actor is not None and state.turn_number <= match.max_turns:
            if state.actor == CHANCE:
                action = seeded_chance(state, seed, ("", ""), chances)
                chances += 1
            else:
                seat, started = state.actor, time.process_time()
                action = players[seat].choose(observe(state, seat))
                seconds[seat] += time.process_time() - started
                if action not in state.legal:
                    raise ValueError(f"{action!r} is not among the legal actions of `{state.decision}`")
            state = apply(state, action)
            actions.append(action)
    except Exception as error:
        where = f"game {number}, turn {state.turn_number}"
        raise BadPlayer(f"{names[seat]} failed in {where}: {type(error).__name__}: {error}") from error
    turns = min(state.turn_number, match.max_turns)
    return Outcome(number, state.winner, turns, actions, (seconds[WHITE], seconds[BLACK]))


def play_match(match: Match, numbers: Iterable[int], processes: int) -> Iterator[Outcome]:
    """Plays the games with these numbers, and yields their outcomes in that order."""
    for name in match.names(0):
        player_named(name)
    if processes == 1:
        yield from (play_game(match, number) for number in numbers)
    else:
        with ProcessPool(processes) as pool:
            yield from pool.map(partial(play_game, match), numbers)
