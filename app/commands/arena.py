"""`gamble-chess arena` plays a seeded match between two players."""

import json
import os
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Argument, Option

from app.computer.arena.matches import MAX_TURNS, Match, play_match
from app.computer.arena.players import PLAYER_NAMES, BadPlayer
from app.computer.arena.results import saved_game, summary
from app.computer.processes import usable_cores
from app.errors import UserError

from ._rules import Rules, options_of


def run(
    first: Annotated[str, Argument(metavar="PLAYER", help=PLAYER_NAMES)],
    second: Annotated[str, Argument(metavar="OPPONENT", help="as for PLAYER")],
    games: Annotated[int, Option(min=1, max=1_000_000, metavar="N")] = 100,
    seed: Annotated[int, Option(metavar="N")] = 0,
    rule: Rules = None,
    max_turns: Annotated[int, Option(min=1, max=1000, metavar="N", help="then it is a draw")] = MAX_TURNS,
    processes: Annotated[int | None, Option(min=1, max=1024, metavar="N", help="default: all cores")] = None,
    save: Annotated[Path | None, Option(parser=Path, metavar="FOLDER", help="for the games' records")] = None,
) -> None:
    """The players alternate colours. The same arguments give the same games, on any number of processes."""
    match = Match(first, second, seed, options_of(rule), max_turns)
    processes = min(processes or usable_cores(), games)
    # As with `python -m`, MODULE may lie in the current folder.
    sys.path.append(os.getcwd())
    outcomes = []
    try:
        paths = _record_paths(save, games) if save else []
        played = play_match(match, range(games), processes)
        for outcome in tqdm(played, total=games, unit="game", leave=False, disable=None):
            if paths:
                paths[outcome.number].write_text(json.dumps(saved_game(match, outcome)) + "\n")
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


def _record_paths(folder: Path, games: int) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    if earlier := next(folder.glob("game-*.json"), None):
        raise UserError(f"{folder} holds records already, such as {earlier.name}; choose another folder")
    return [folder / f"game-{number:04}.json" for number in range(games)]
