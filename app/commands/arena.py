"""`gamble-chess arena`: a seeded match between two players."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from app.errors import UserError
from app.rules import Options

from . import Subparsers

_PLAYER = "1, 2, 3, 3:NODES, random, FILE.py:Class or MODULE:Class"


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "arena",
        help="play a seeded match between computer players",
        epilog="Colours alternate. The same arguments give the same games, on any number of processes.",
    )
    parser.add_argument("first", metavar="PLAYER", help=_PLAYER)
    parser.add_argument("second", metavar="OPPONENT", help="likewise")
    parser.add_argument("--games", type=_count(1_000_000), default=100, metavar="N", help="default: 100")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        choices=Options._fields,
        help="a house rule to play under; may be repeated",
    )
    parser.add_argument(
        "--max-turns", type=_count(1000), metavar="N", help="a longer game is a draw (default: 200)"
    )
    parser.add_argument("--processes", type=_count(1024), metavar="N", help="default: one for each core")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write each game's record there")
    parser.set_defaults(run=run)


def _count(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from 1 to {most}")
        return int(text)

    return count


def run(arguments: argparse.Namespace) -> int:
    from concurrent.futures import BrokenExecutor

    from tqdm import tqdm

    from app.computer.arena.matches import MAX_TURNS, Match, play_match
    from app.computer.arena.players import BadPlayer
    from app.computer.arena.results import record_of, summary
    from app.computer.processes import usable_cores

    options = Options(**dict.fromkeys(arguments.rule, True))
    match = Match(
        arguments.first, arguments.second, arguments.seed, options, arguments.max_turns or MAX_TURNS
    )
    processes = min(arguments.processes or usable_cores(), arguments.games)
    # As with `python -m`, MODULE may lie in the current folder.
    sys.path.append(os.getcwd())
    outcomes = []
    try:
        paths = _record_paths(arguments.save, arguments.games) if arguments.save else []
        played = play_match(match, range(arguments.games), processes)
        for outcome in tqdm(played, total=arguments.games, unit="game", leave=False, disable=None):
            if paths:
                paths[outcome.number].write_text(json.dumps(record_of(match, outcome)) + "\n")
            outcomes.append(outcome._replace(actions=[]))
    except BadPlayer as error:
        raise UserError(str(error)) from None
    except BrokenExecutor:
        raise UserError("a process of the match died; did a player end it?") from None
    except OSError as error:
        raise UserError(f"cannot write {error.filename or 'a record'}: {error.strerror}") from None
    except KeyboardInterrupt:
        if outcomes:
            print(summary(match, outcomes))
        raise
    print(summary(match, outcomes))
    return 0


def _record_paths(folder: Path, games: int) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    if earlier := next(folder.glob("game-*.json"), None):
        raise UserError(f"{folder} holds records already, such as {earlier.name}; choose another folder")
    return [folder / f"game-{number:04}.json" for number in range(games)]
