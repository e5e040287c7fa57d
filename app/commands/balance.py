"""`gamble-chess balance` writes one page that shows what a set of rules does to the game."""

import json
import os
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Argument, Option

from app.api.pages.balance import page_for_a_file
from app.computer.arena.matches import MAX_TURNS
from app.computer.balance.study import Study
from app.computer.processes import usable_cores
from app.errors import UserError
from app.words import DEFAULT_LANGUAGE, WORDS

from ._options import one_of
from ._rules import Rules, options_of


def run(
    rule_sets: Annotated[
        list[str] | None,
        Argument(parser=str, metavar="RULES", help="a whole set, such as 'saving=4, prices=Q9'"),
    ] = None,
    rule: Rules = None,
    games: Annotated[int, Option(min=2, max=100_000, metavar="N", help="under each set")] = 200,
    output: Annotated[Path, Option(parser=Path, metavar="FILE")] = Path("balance.html"),
    language: Annotated[str, one_of(WORDS, "LANGUAGE")] = DEFAULT_LANGUAGE,
    data: Annotated[Path | None, Option(parser=Path, metavar="FILE", help="the figures as JSON too")] = None,
    abstain: Annotated[
        bool, Option("--abstain", help="also play without saving, rolling or drawing")
    ] = False,
    seed: Annotated[int, Option(metavar="N")] = 1924,
    max_turns: Annotated[int, Option(min=1, max=1000, metavar="N", help="then it is undecided")] = MAX_TURNS,
    processes: Annotated[int | None, Option(min=1, max=1024, metavar="N", help="default: all cores")] = None,
) -> None:
    """The computer plays itself under each set and under the standard, with the same dice.
    All --rule options together are one more set.
    """
    sets = [*(options_of([text]) for text in rule_sets or ()), options_of(rule)]
    # The paths are checked first, because the games may take an hour.
    for path in filter(None, (output, data)):
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UserError(f"cannot write {path}")
    study = Study(sets, games, seed, max_turns, abstain=abstain)
    try:
        with tqdm(total=study.total_games, unit="game", leave=False, disable=None) as bar:
            report = study.run(processes or usable_cores(), bar.update)
        output.write_text(page_for_a_file(report, language), "utf-8")
        if data:
            data.write_text(json.dumps(report) + "\n")
    except BrokenExecutor:
        raise UserError("a process that played the games died") from None
    except OSError as error:
        raise UserError(f"cannot write {error.filename or output}: {error.strerror}") from None
    print(f"Wrote {output}")
