"""Trains the computer's two networks. Run the same command again to resume after an interruption.

It prints the names of the final files. Copy them to weights.npz and endings.npz in app/computer/compiled.
"""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from app.computer.processes import usable_cores


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the checkpoint and the weights are written")
    parser.add_argument("--games", type=int, default=600_000, help="whole games (default: %(default)s)")
    parser.add_argument("--endings", type=int, default=400_000, help="endings (default: %(default)s)")
    parser.add_argument("--weights", type=Path, help="skip the whole games, and start from this file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=usable_cores(), help="(default: all cores)")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.endings, arguments.threads) < 1 or arguments.seed < 0:
        parser.error("--games, --endings and --threads must be at least 1, and --seed at least 0")
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        print("Loading the engine, which takes a minute the first time …", file=sys.stderr)
        from .run import Training

        def train(folder: Path, games: int, whole_game: Path | None = None) -> Path:
            training = Training(folder, games, arguments.seed, whole_game)
            with tqdm(total=games, initial=training.played, unit="game", disable=None) as bar:
                for count in training.run(arguments.threads):
                    bar.update(count)
            print(training.weights_file, flush=True)
            return training.weights_file

        weights = arguments.weights or train(arguments.folder, arguments.games)
        train(arguments.folder / "endings", arguments.endings, weights)
    except OSError as error:
        parser.exit(1, f"cannot use {error.filename or arguments.folder}: {error.strerror}\n")
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
