"""Chooses each level's actions from an Observation alone. The levels differ in search and errors."""

import math
from random import Random
from typing import Final, NamedTuple

from app.rules import BLACK, KINDS, WHITE, Observation, State, apply, imagine
from app.rules.model.material import with_entry
from app.rules.model.notation import ACTIONS
from app.rules.model.supply import supply
from app.rules.threats import last_king_is_open

from .compiled.cache import has_numba
from .compiled.loading import engine, engine_at_hand


class Style(NamedTuple):
    """Says how a level plays. Errors are in log-odds, where a pawn is worth about 0.2."""

    # The search evaluates this many positions for each node of the budget, beyond the legal actions.
    search: float = 0
    # The level overrates each action by a random amount up to this.
    misjudgement: float = 0
    # With these chances it overlooks each of the opponent's pieces, and each card in either hand.
    overlooks_piece: float = 0
    overlooks_card: float = 0
    # With this chance it does not check whether an overlooked piece could capture its last king.
    overlooks_king: float = 0


STYLES: Final = {
    1: Style(misjudgement=0.25, overlooks_piece=0.28, overlooks_card=0.5, overlooks_king=0.2),
    2: Style(misjudgement=0.16, overlooks_piece=0.125, overlooks_card=0.3),
    3: Style(search=0.03, misjudgement=0.17),
    4: Style(search=4.5, misjudgement=0.002),
}
LEVELS: Final = tuple(STYLES)
# This is the usual budget of a `move` step. Any other decision gets a third of it.
NODES: Final = 5000
NEEDS_NUMBA: Final = "level 4 needs Numba, which is not installed here"

# The network opens by walking the traitor at the king. For variety, levels 1 to 3 mostly leave it alone then.
_OPENING_TURNS, _LEAVES_THE_TRAITOR = 8, 0.7
# The decisions in which a player moves or drops their own pieces.
_ON_THE_BOARD = ("move", "extra_move", "knight_move", "pawn_move", "drop")


def available_levels() -> tuple[int, ...]:
    return LEVELS if has_numba() else LEVELS[:3]


def choose(
    observation: Observation,
    level: int = 3,
    random: Random | None = None,
    *,
    nodes: int = NODES,
    seconds: float = math.inf,
) -> str:
    """Returns the action from `observation.legal` that the level chooses.

    Levels 3 and 4 search in proportion to `nodes`, but for at most `seconds`. Without a time limit, the same
    observation, `random` and `nodes` give the same action. Only level 4 ever waits for the compiler.

    Raises ValueError if the level is unknown, if it is 4 and Numba is missing, or if the seat is not to act.
    """
    if level not in LEVELS:
        raise ValueError(f"the levels are 1, 2, 3 and 4, not {level!r}")
    if level not in available_levels():
        raise ValueError(NEEDS_NUMBA)
    if not observation.legal:
        raise ValueError("this seat has nothing to decide")
    if len(observation.legal) == 1:
        return observation.legal[0]
    random, style, state = random or Random(), STYLES[level], with_any_hand(observation)
    searcher = (engine if level == 4 else engine_at_hand)(for_endings=is_ending(state))
    evaluations = int(style.search * nodes / (1 if observation.decision == "move" else 3))

    def ranked(seen: Observation) -> list[str]:
        scores = {
            action: _log_odds(value) + style.misjudgement * random.random() * _does_something(state, action)
            for action, value in searcher.values(seen, evaluations, seconds).items()
            if action in seen.legal
        }
        return sorted(scores, key=scores.__getitem__, reverse=True)

    if level == 4:
        return ranked(observation)[0]
    # The weaker levels search too little to know when their last king is worth a gamble.
    noticed, is_careless = _as_noticed(observation, style, random), random.random() < style.overlooks_king
    for action in ranked(noticed):
        after = apply(state, action)
        if is_careless or after.winner is not None or not last_king_is_open(after, observation.seat):
            return action
    # With its king in danger, a level overlooks nothing.
    return ranked(observation)[0]


def with_any_hand(observation: Observation) -> State:
    """Returns a state that fits the observation, for questions on which the other hand has no bearing."""
    return imagine(observation, observation.unseen[: observation.opponent_hand_size])


def is_ending(state: State) -> bool:
    """Checks whether nothing but pawns is left to buy."""
    return not any(supply(state, color, kind) for color in (WHITE, BLACK) for kind in KINDS if kind != "P")


def _log_odds(value: float) -> float:
    return math.log((value + 1e-5) / (1 - value + 1e-5))


def _does_something(state: State, action: str) -> bool:
    """Is false for a pass and a card without effect. No level overrates those, as they look senseless."""
    if not action.startswith("play:"):
        return action != "pass"
    after = apply(state, action)
    is_same = (after.money, after.traitor_owner) == (state.money, state.traitor_owner)
    return after.turn == state.turn or not is_same


def _as_noticed(observation: Observation, style: Style, random: Random) -> Observation:
    """Leaves out what the level overlooks. A piece that it overlooks counts as one in reserve."""
    if observation.turn_number <= _OPENING_TURNS and random.random() < _LEAVES_THE_TRAITOR:
        legal = tuple(it for it in observation.legal if ACTIONS[it].verb != "traitor_step")
        observation = observation._replace(legal=legal)
    if observation.decision == "gamble":
        forgotten = {f"play:{card}" for card in observation.hand if random.random() < style.overlooks_card}
        return observation._replace(legal=tuple(it for it in observation.legal if it not in forgotten))
    if observation.decision not in _ON_THE_BOARD:
        return observation
    opponent = 1 - observation.seat
    board, reserve = list(observation.board), list(observation.reserves[opponent])
    for square, letter in enumerate(board):
        if letter in ("PNBRQ", "pnbrq")[opponent] and random.random() < style.overlooks_piece:
            board[square] = "."
            reserve[KINDS.index(letter.upper())] += 1
    return observation._replace(
        board="".join(board),
        reserves=with_entry(observation.reserves, opponent, tuple(reserve)),
        opponent_hand_size=sum(
            random.random() >= style.overlooks_card for _ in range(observation.opponent_hand_size)
        ),
    )
