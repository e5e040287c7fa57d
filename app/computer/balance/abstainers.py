"""Level 2, doing without one of its choices."""

from random import Random

from app.computer.arena.players import Level
from app.computer.engine.evaluation import tuned
from app.computer.engine.search import Search
from app.computer.engine.turns import Turn, carried_out
from app.rules import Observation, imagine


class _Abstainer(Level):
    shunned: str

    def __init__(self, random: Random) -> None:
        super().__init__(random, 2)

    def choose(self, observation: Observation) -> str:
        action = super().choose(observation)
        if action != self.shunned or observation.decision == "bonus_card":
            return action
        state = imagine(observation, self.random.sample(observation.unseen, observation.opponent_hand_size))
        turn = Turn(Search(tuned(state.options)), state, state.turn, depth=None, width=1)
        others = [plan for plan in turn.plans(state) if plan != (action,)] + [("pass",)]
        return max(others, key=lambda plan: turn.chance(carried_out(state, plan)))[0]


class NeverSaves(_Abstainer):
    shunned = "save"


class NeverRolls(_Abstainer):
    shunned = "roll"


class NeverDraws(_Abstainer):
    shunned = "draw"
