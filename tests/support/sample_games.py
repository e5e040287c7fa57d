"""Samples states from seeded games, for properties that must hold wherever play can lead."""

from functools import cache

from app.computer.arena.matches import Match, play_game
from app.rules import CHANCE, Options, new_game, replay


@cache
def sample_states():
    """Returns the players' decisions in wild and in sensible games, under all house rules and none."""
    states = []
    for options in (Options(), Options(True, True, True)):
        for first, second, games in (("random", "random", 12), ("1", "1", 2), ("1", "random", 6)):
            for number in range(games):
                actions = play_game(Match(first, second, 7, options, max_turns=90), number).actions
                states += [
                    state for state, _, _ in replay(new_game(options), actions) if state.actor != CHANCE
                ]
    return states
