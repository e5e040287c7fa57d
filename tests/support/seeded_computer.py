"""Plays as the computer of a staged server. Its workers import this file, so it must stay light."""

from random import Random

from app import computer


def choose(observation, level, **budget):
    """The same position gets the same noise in every run."""
    return computer.choose(observation, level, Random(repr(observation)), **budget)
