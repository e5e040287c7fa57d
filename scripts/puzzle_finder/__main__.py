"""Makes the puzzles anew, from games of level 4 against itself."""

import argparse
import time
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from app.computer.levels import available_levels
from app.study.puzzles.collection import FILE, encode_puzzles
from app.study.puzzles.puzzle import THEMES

from .search import candidates_in_game, confirmed_puzzles, graded


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m scripts.puzzle_finder",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--seed", type=int, default=1, help="the same seed and weights give the same puzzles")
    parser.add_argument("--per-theme", type=int, default=57, metavar="N", help="the most puzzles of a theme")
    parser.add_argument("--games", type=int, default=360, metavar="N", help="games of self-play")
    parser.add_argument("--output", type=Path, default=FILE, metavar="FILE", help="it is replaced at the end")
    arguments = parser.parse_args()
    if 4 not in available_levels():
        parser.error("level 4 needs Numba, which is not installed")
    if arguments.output.is_dir() or not arguments.output.parent.is_dir():
        parser.error(f"cannot write {arguments.output}")

    games = tqdm(range(arguments.games), "Self-play", unit="game", leave=False, disable=None)
    candidates = [candidate for number in games for candidate in candidates_in_game(arguments.seed, number)]
    found, most = confirmed_puzzles(candidates, arguments.per_theme), len(THEMES) * arguments.per_theme
    puzzles = list(graded(list(tqdm(found, "Confirming", most, unit="puzzle", leave=False, disable=None))))
    if not puzzles:
        parser.exit(1, f"These games hold no puzzle; {arguments.output} is unchanged\n")
    arguments.output.write_bytes(encode_puzzles(puzzles))
    counts = Counter(puzzle.theme for puzzle in puzzles)
    print(", ".join(f"{theme} {counts[theme]}" for theme in THEMES))
    print(f"{len(puzzles)} puzzles from {len(candidates)} candidates, in {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
