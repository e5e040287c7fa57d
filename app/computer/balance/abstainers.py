"""Defines variants of the report's player that never save, never roll or never draw."""

from random import Random

from app.computer.arena.players import player_named
from app.computer.judge import chances_after
from app.rules import Observation

from .player import EFFORT, player_name


class _Abstainer:
    shunned: str

    def __init__(self, random: Random) -> None:
        self._player = player_named(player_name())(random)

    def choose(self, observation: Observation) -> str:
        action = self._player.choose(observation)
        if action != self.shunned or observation.decision == "bonus_card":
            return action
        chances = chances_after(observation, EFFORT, [each for each in observation.legal if each != action])
        return max(chances, key=chances.__getitem__)


class NeverSaves(_Abstainer):
    shunned = "save"


class NeverRolls(_Abstainer):
    shunned = "roll"


class NeverDraws(_Abstainer):
    shunned = "draw"
