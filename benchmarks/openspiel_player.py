"""Makes OpenSpiel's information-set MCTS bot an arena player, through an adapter over `app.rules`."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from app.computer.compiled.position import NOBODY, position_of
from app.rules import CHANCE, Observation, State, apply, chance_outcomes, imagine, new_game, observe
from app.rules.model.notation import ACTIONS

from .playouts import Playout, play_out, seed

# The bot runs this many simulations for each decision.
SIMULATIONS = 1000
# A random playout with more actions than this counts as a draw.
_MAX_PLAYOUT = 1000
_EXPLORATION = 2.0

_NAMES = sorted(ACTIONS)
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}
_TYPE = pyspiel.GameType(
    short_name="python_gamble_chess",
    long_name="Gamble Chess",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=len(_NAMES),
    max_chance_outcomes=len(_NAMES),
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=100_000,
)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(_TYPE, _INFO, {})

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, new_game())


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Overrides what the bot calls, which spares it the detour through C++ and a deep copy."""

    def __init__(self, game: SpielGame, state: State) -> None:
        super().__init__(game)
        self.game, self.state = game, state

    def clone(self) -> "SpielState":
        return SpielState(self.game, self.state)

    def current_player(self) -> Any:
        actor = self.state.actor
        return {None: pyspiel.PlayerId.TERMINAL, CHANCE: pyspiel.PlayerId.CHANCE}.get(actor, actor)

    def is_terminal(self) -> bool:
        return self.state.winner is not None

    def is_chance_node(self) -> bool:
        return self.state.actor == CHANCE

    def legal_actions(self, _player: int | None = None) -> list[int]:
        return [_NUMBERS[action] for action in self.state.legal]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = chance_outcomes(self.state)
        return [(_NUMBERS[outcome], count / len(outcomes)) for outcome, count in Counter(outcomes).items()]

    def apply_action(self, number: int) -> None:
        self.state = apply(self.state, _NAMES[number])

    def returns(self) -> list[float]:
        return {None: [0.0, 0.0], 0: [1.0, -1.0], 1: [-1.0, 1.0]}[self.state.winner]

    def observation_string(self) -> str:
        return repr(observe(self.state, self.current_player()))


class _Dice(Random):
    """Stands in for NumPy's RandomState, whose `choice` would take a third of the bot's time."""

    def choice(self, options: Sequence[Any], p: Sequence[float] | None = None) -> Any:  # type: ignore[override]
        return self.choices(options, p)[0]

    def randint(self, below: int) -> int:  # type: ignore[override]
        return self.randrange(below)


class _CompiledPlayouts(RandomRolloutEvaluator):  # type: ignore[misc]
    def __init__(self, dice: Random) -> None:
        seed(dice.getrandbits(32))
        self._playout = Playout.zeros()

    def evaluate(self, state: SpielState) -> Any:
        winner = play_out(self._playout, position_of(state.state), _MAX_PLAYOUT)
        return np.array({NOBODY: [0.0, 0.0], 0: [1.0, -1.0], 1: [-1.0, 1.0]}[winner])


class Ismcts:
    def __init__(self, random: Random) -> None:
        self._dice, self._game = _Dice(random.getrandbits(64)), SpielGame()

    def choose(self, observation: Observation) -> str:
        if len(observation.legal) == 1:
            return observation.legal[0]

        def resampled(*_: object) -> SpielState:
            hand = self._dice.sample(observation.unseen, observation.opponent_hand_size)
            return SpielState(self._game, imagine(observation, hand))

        bot = ISMCTSBot(
            self._game,
            _CompiledPlayouts(self._dice),
            _EXPLORATION,
            SIMULATIONS,
            random_state=self._dice,
            use_observation_string=True,
        )
        bot.set_resampler(resampled)
        return _NAMES[int(bot.step(resampled()))]
