"""`python -m benchmarks.analysis` times a game's analysis, and checks its mistakes by a deeper search."""

import time
from random import Random

from app.computer import choose
from app.computer.analysis import MISTAKE, Mistake, review_turn
from app.computer.judge import chance_of, chances_after
from app.rules import CHANCE, apply, chance_outcomes, new_game, observe, replay

# Each pairing holds White's level and Black's. A game is stopped after TURNS turns.
PAIRINGS = ((2, 3), (3, 2), (2, 3), (1, 2), (1, 1))
TURNS = 60
CHECKING_EFFORT = 25


def played(levels: tuple[int, int], random: Random) -> list[str]:
    state, actions = new_game(), []
    while (actor := state.actor) is not None and state.turn_number <= TURNS:
        if actor == CHANCE:
            actions.append(random.choice(chance_outcomes(state)))
        else:
            actions.append(choose(observe(state, actor), levels[actor], random))
        state = apply(state, actions[-1])
    return actions


def analysed(actions: list[str]) -> tuple[int, list[Mistake]]:
    """Analyses a game, and returns its number of turns and its mistakes."""
    state, turn, done, mistakes = new_game(), 0, 0, []
    while done < len(actions):
        state, review = review_turn(state, turn, done, actions[done:])
        mistakes += review.mistakes
        turn, done = turn + 1, review.point.actions if review.point else len(actions)
    return turn - 1, mistakes


def checked_losses(actions: list[str], mistakes: list[Mistake]) -> list[float]:
    steps, losses = list(replay(new_game(), actions)), []
    for mistake in mistakes:
        worse, better = mistake.played[0], mistake.better[0]
        seen = observe(steps[mistake.at].before, mistake.player)
        chances = chances_after(seen, CHECKING_EFFORT, [worse, better])
        losses.append(chances[better] - chances[worse])
    return losses


def main() -> None:
    chance_of(new_game())
    losses = []
    for seed, levels in enumerate(PAIRINGS):
        actions = played(levels, Random(seed))
        started = time.process_time()
        turns, mistakes = analysed(actions)
        print(
            f"levels {levels}: {turns} turns, {len(mistakes)} mistakes, {time.process_time() - started:.1f} s"
        )
        losses += checked_losses(actions, mistakes)
    for least in (MISTAKE, MISTAKE / 2, 0):
        held = sum(loss > least for loss in losses)
        print(f"in a deeper search, {held} of {len(losses)} mistakes lose over {100 * least:g} points")


if __name__ == "__main__":
    main()
