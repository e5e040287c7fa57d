from functools import partial
from pathlib import Path

from app.computer.arena.matches import Match
from app.computer.processes import ProcessPool
from app.rules import Options, read_options
from benchmarks import balance
from benchmarks.matches import match_parser, play_or_resume

from .facts import facts_of
from .report import STANDARD, write_report

SEED = 1924
VARIANTS = {STANDARD: Options()} | {name: read_options({name: True}) for name in Options._fields[:3]}
ABSTAINERS = {"save": "NeverSaves", "roll": "NeverRolls", "draw": "NeverDraws"}


def main() -> None:
    parser = match_parser(balance.__doc__, games=200)
    parser.add_argument(
        "--docs", type=Path, default=Path(__file__).parents[2] / "docs" / "players", metavar="FOLDER"
    )
    arguments = parser.parse_args()
    play = partial(play_or_resume, processes=arguments.processes, folder=arguments.keep)
    variants = {}
    for name, options in VARIANTS.items():
        # An odd game has the dice of the one before it, and between equals would repeat it.
        outcomes = play(Match("2", "2", SEED, options), range(0, 2 * arguments.games, 2))
        with ProcessPool(arguments.processes) as pool:
            variants[name] = list(pool.map(partial(facts_of, options), outcomes))
    without = {}
    for action, player in ABSTAINERS.items():
        outcomes = play(
            Match(f"benchmarks.balance.abstainers:{player}", "2", SEED), range(max(2, arguments.games // 2))
        )
        without[action] = [outcome.points for outcome in outcomes]
    write_report(arguments.docs, variants, without)
    print(f"Wrote {arguments.docs / 'balance.md'}")


if __name__ == "__main__":
    main()
