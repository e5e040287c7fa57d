"""Counts how many of level 1's mistakes get a reason."""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random

from app.computer import choose
from app.computer.analysis import Mistake, review_turn
from app.rules import CHANCE, apply, chance_outcomes, new_game, observe

MOST_TURNS = 150


def played(seed: int) -> list[str]:
    """Plays level 1 against itself."""
    random, state, actions = Random(seed), new_game(), []
    while (actor := state.actor) is not None and state.turn_number <= MOST_TURNS:
        is_chance = actor == CHANCE
        actions.append(
            random.choice(chance_outcomes(state)) if is_chance else choose(observe(state, actor), 1, random)
        )
        state = apply(state, actions[-1])
    return actions


def mistakes_in(actions: list[str]) -> Iterator[Mistake]:
    state, turn, done = new_game(), 0, 0
    while done < len(actions):
        state, review = review_turn(state, turn, done, actions[done:])
        yield from review.mistakes
        turn, done = turn + 1, review.point.actions if review.point else len(actions)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coaching", description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    games = [played(arguments.seed + number) for number in range(arguments.games)]
    codes = Counter(it.reason and it.reason["code"] for actions in games for it in mistakes_in(actions))
    print(f"{codes.total() - codes[None]} of {codes.total()} mistakes have a reason")
    print(dict(codes.most_common()))


if __name__ == "__main__":
    main()
