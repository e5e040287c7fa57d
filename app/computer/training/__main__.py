"""Trains level 4's network from nothing, on one core. Run it again to go on after an interruption."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m app.computer.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint, and the weights along the way")
    parser.add_argument("--games", type=int, default=120_000, help="in all (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1 or arguments.seed < 0:
        parser.error("--games must be at least 1, and --seed at least 0")
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        print("Loading the engine, which takes a minute the first time …", file=sys.stderr)
        from .run import Training

        training = Training(arguments.folder, arguments.games, arguments.seed)
        for _ in tqdm(
            training.run(), total=arguments.games, initial=training.played, unit="game", disable=None
        ):
            pass
    except OSError as error:
        parser.exit(1, f"cannot use {error.filename or arguments.folder}: {error.strerror}\n")
    except KeyboardInterrupt:
        return 130
    print(training.weights_file)
    return 0


if __name__ == "__main__":
    sys.exit(main())
