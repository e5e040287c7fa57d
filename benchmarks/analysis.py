"""`python -m benchmarks.analysis` times games' analyses beside the baseline's, and checks their mistakes."""

import time
from functools import partial
from random import Random
from typing import Any, NamedTuple

from app.computer.analysis import MISTAKE, review_turn
from app.computer.compiled.loading import load_engine
from app.computer.judge import chances_after
from app.computer.processes import ProcessPool
from app.rules import CHANCE, apply, chance_outcomes, new_game, observe, replay

from .baseline import BASELINE, baseline_module

# Each pairing holds White's level and Black's. A game is stopped after TURNS turns.
PAIRINGS = ((2, 3), (3, 2), (2, 3), (1, 2), (1, 1))
TURNS = 60
# The check searches every decision with the first effort, and then the played and the best with the second.
_FINDING_EFFORT, _CHECKING_EFFORT = 2, 15


class Analysis(NamedTuple):
    first_seconds: float
    seconds: float
    # Holds the actions that belong to each mistake, as their places in the game.
    mistakes: list[range]


def played(levels: tuple[int, int], random: Random) -> list[str]:
    """Plays a game between the baseline's levels, which share no weights with the judge."""
    state, actions, choose = new_game(), [], baseline_module("computer").choose
    while (actor := state.actor) is not None and state.turn_number <= TURNS:
        if actor == CHANCE:
            actions.append(random.choice(chance_outcomes(state)))
        else:
            actions.append(choose(observe(state, actor), levels[actor], random))
        state = apply(state, actions[-1])
    return actions


def analysed(worker: ProcessPool, review: Any, state: Any, actions: list[str]) -> Analysis:
    """Analyses a game turn by turn in a worker, as the server does."""
    started, first_seconds, turn, done, mistakes = time.monotonic(), 0.0, 0, 0, []
    while done < len(actions):
        state, found = worker.submit(review, state, turn, done, actions[done:]).result()
        first_seconds = first_seconds or time.monotonic() - started
        mistakes += [range(it.at, it.at + len(it.played)) for it in found.mistakes]
        turn, done = turn + 1, found.point.actions if found.point else len(actions)
    return Analysis(first_seconds, time.monotonic() - started, mistakes)


def checked_losses(actions: list[str]) -> list[float]:
    """Returns what each action of the game loses by a much deeper search."""
    losses = []
    for state, action, _ in replay(new_game(), actions):
        loss = 0.0
        if state.actor != CHANCE:
            search = partial(chances_after, observe(state, state.pending[-1].player))
            chances = search(_FINDING_EFFORT)
            best = max(chances, key=chances.__getitem__)
            if chances[best] - chances[action] > MISTAKE / 5:
                chances = search(_CHECKING_EFFORT, [action, best])
                loss = chances[best] - chances[action]
        losses.append(loss)
    return losses


def main() -> None:
    load_engine()
    baseline_module("computer.compiled.loading").load_engine()
    coaches = {
        "now": (ProcessPool, review_turn, new_game()),
        BASELINE: (
            baseline_module("computer.processes").ProcessPool,
            baseline_module("computer.analysis").review_turn,
            baseline_module("rules").new_game(),
        ),
    }
    games = [played(levels, Random(seed)) for seed, levels in enumerate(PAIRINGS)]
    runs: dict[str, list[tuple[Analysis, Analysis]]] = {name: [] for name in coaches}
    for actions in games:
        for name, (pool, review, start) in coaches.items():
            with pool(1) as worker:
                analyse = partial(analysed, worker, review, start, actions)
                runs[name].append((analyse(), analyse()))
    losses = [checked_losses(actions) for actions in games]
    for name, pairs in runs.items():
        cold, warm = (sum(it.seconds for it in each) / len(games) for each in zip(*pairs, strict=True))
        first = max(run.first_seconds for run, _ in pairs)
        print(f"{name}: {cold:.2f} s on a cold worker, the first turn in {first:.2f} s; {warm:.2f} s warm")
        marked = [(lost, it) for lost, (run, _) in zip(losses, pairs, strict=True) for it in run.mistakes]
        held = sum(sum(lost[at] for at in places) > MISTAKE / 2 for lost, places in marked)
        is_found = [
            any(at in places for places in run.mistakes)
            for lost, (run, _) in zip(losses, pairs, strict=True)
            for at, loss in enumerate(lost)
            if loss > 2 * MISTAKE
        ]
        print(
            f"  By a deeper search, {held} of its {len(marked)} mistakes lose over {50 * MISTAKE:g} points."
        )
        print(f"  It marks {sum(is_found)} of the {len(is_found)} actions that lose over {200 * MISTAKE:g}.")


if __name__ == "__main__":
    main()
