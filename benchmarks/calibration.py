"""`python -m benchmarks.calibration` compares the coach's winning chances with how the games end."""

import sys
from functools import reduce
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from app.computer.arena.matches import MAX_TURNS, Match, Outcome
from app.computer.judge import chance_of
from app.rules import WHITE, apply, new_game, replay
from app.rules.dead_draw import is_dead_draw

from .matches import match_parser, play_or_resume

# The judge's sharpness was fitted on the seed 2026.
MATCH = Match("4:100", "4:100", seed=2027, max_turns=500)
TARGET = 0.05
# The interval is odd, so that the samples have either colour to move.
_EVERY_TURNS = 7


class Tenth(NamedTuple):
    positions: int
    chance: float
    score: float


def tenths_of(outcomes: list[Outcome]) -> list[Tenth]:
    """Groups each side's chances by tenths, with the points scored. An undecided game is half a point."""
    groups: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for outcome in outcomes:
        score = 0.5 if outcome.winner is None else float(outcome.winner == WHITE)
        for state, _, _ in replay(new_game(), outcome.actions):
            if (
                state.decision == "move"
                and state.turn_number % _EVERY_TURNS == 0
                and state.turn_number <= MAX_TURNS
            ):
                chance = chance_of(state)
                for side in ((chance, score), (1 - chance, 1 - score)):
                    groups[min(9, int(10 * side[0]))].append(side)
    return [Tenth(len(group), *map(fmean, zip(*group, strict=True))) for group in groups if group]


def plot(tenths: list[Tenth]) -> str:
    def at(chance: float, score: float) -> tuple[str, str]:
        return f"{56 + 300 * chance:.1f}", f"{316 - 300 * score:.1f}"

    band = [(0, 0), (TARGET, 0), (1, 1 - TARGET), (1, 1), (1 - TARGET, 1), (0, TARGET)]
    parts = [
        '<rect width="380" height="366" fill="#fff"/>',
        f'<polygon points="{" ".join(",".join(at(*corner)) for corner in band)}" fill="#dcebdc"/>',
        '<path d="M56 16V316H356M56 316L356 16" fill="none" stroke="#888"/>',
        '<text x="206" y="356">winning chance, %; the band is 5 points either way</text>',
        '<text transform="translate(18 166) rotate(-90)">points scored, %</text>',
    ]
    for percent in range(0, 101, 20):
        x, y = at(percent / 100, percent / 100)
        parts.append(f'<text x="{x}" y="334">{percent}</text><text x="40" y="{y}" dy="4">{percent}</text>')
    parts += ['<circle cx="{}" cy="{}" r="4" fill="#1b5e8c"/>'.format(*at(*tenth[1:])) for tenth in tenths]
    style = 'font-family="sans-serif" font-size="12" text-anchor="middle"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" width="380" height="366" {style}>', *parts, "</svg>\n"]
    )


def main() -> int:
    parser = match_parser(__doc__, games=500)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="as SVG")
    arguments = parser.parse_args()
    # Odd-numbered games are skipped, because each has the dice of the game before it.
    outcomes = play_or_resume(MATCH, range(0, 2 * arguments.games, 2), arguments.processes, arguments.keep)
    tenths = tenths_of(outcomes)
    print("positions  chance  scored")
    for tenth in tenths:
        print(f"{tenth.positions:9}  {tenth.chance:6.1%}  {tenth.score:6.1%}")
    worst = max(abs(tenth.chance - tenth.score) for tenth in tenths)
    print(f"The largest gap is {100 * worst:.1f} points; the target is at most {100 * TARGET:.0f}.")
    long = [outcome for outcome in outcomes if outcome.turns > MAX_TURNS]
    decided = sum(outcome.winner is not None for outcome in long)
    print(f"Undecided at {MAX_TURNS} turns: {len(long)} of {len(outcomes)}; {decided} of them end later.")
    left = [reduce(apply, outcome.actions, new_game()) for outcome in long if outcome.winner is None]
    dead, led = sum(map(is_dead_draw, left)), sum(abs(chance_of(state) - 0.5) > 0.35 for state in left)
    print(f"Of the other {len(left)}, {dead} end as dead draws, and {led} with a side above 85%.")
    if arguments.plot:
        arguments.plot.write_text(plot(tenths))
    return worst > TARGET


if __name__ == "__main__":
    sys.exit(main())
