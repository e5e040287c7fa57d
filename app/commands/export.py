"""`gamble-chess export`: finished games as JSON lines, or a list as CSV."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from app.admin.wording import counted

from . import Subparsers
from ._saved import add_search_flags, new_file, saved_games, search_of


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("export", help="export finished games as JSON lines, or the list as CSV")
    add_search_flags(parser)
    parser.add_argument(
        "--format", choices=("jsonl", "csv"), help="default: csv for an output named *.csv, else jsonl"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="a new file; default: standard output"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from app.admin.exports import EXPORTS
    from app.admin.queries.figures import count_by_status
    from app.admin.search import Search

    target: Path | None = arguments.output
    kind = arguments.format or ("csv" if target and target.suffix.lower() == ".csv" else "jsonl")
    export, done = EXPORTS[kind], 0
    with saved_games(arguments) as engine, engine.connect() as connection, ExitStack() as stack:
        search = search_of(arguments)
        output = sys.stdout.buffer
        if target:
            output = stack.enter_context(stack.enter_context(new_file(target)).open("wb"))
        counts = count_by_status(connection)
        unfiltered = not search.text and all(criterion is None for criterion in search.filter)
        total = (counts.total() if kind == "csv" else counts["over"]) if unfiltered else None
        progress = stack.enter_context(tqdm(total=total, unit=" games", disable=output.isatty() or None))
        output.write(export.head.encode())
        rest: Search | None = search
        while rest:
            text, count, rest = export.read(connection, rest)
            output.write(text.encode())
            progress.update(count)
            done += count
        output.flush()
    print(f"Exported {counted(done, 'game')}.", file=sys.stderr)
    return 0
