"""`gamble-chess export`: writes finished games as JSON lines, or a list as CSV."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Option

from app.admin.exports import EXPORTS
from app.admin.queries.figures import count_by_status
from app.admin.search import Search
from app.admin.wording import ENGLISH
from app.commands._options import DatabaseUrl, From, Reason, Result, Sort, Status, Text, To, one_of

from ._database import new_file, saved_games, search_of


def run(
    text: Text = "",
    status: Status = None,
    result: Result = None,
    reason: Reason = None,
    since: From = "",
    to: To = "",
    sort: Sort = "",
    kind: Annotated[str | None, one_of(EXPORTS, "FORMAT")] = None,
    target: Annotated[
        Path | None, Option("--output", "-o", parser=Path, metavar="FILE", help="a new file")
    ] = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Without --output, it writes to standard output. The format is jsonl unless the file is named *.csv."""
    kind = kind or ("csv" if target and target.suffix.lower() == ".csv" else "jsonl")
    export, done = EXPORTS[kind], 0
    with saved_games(database_url) as engine, engine.connect() as connection, ExitStack() as stack:
        search = search_of(text, status, result, reason, since, to, sort)
        output = sys.stdout.buffer
        if target:
            output = stack.enter_context(stack.enter_context(new_file(target)).open("wb"))
        counts = count_by_status(connection)
        unfiltered = not search.text and not any(search.filter)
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
    print(f"Exported {ENGLISH.counted(done, 'game')}.", file=sys.stderr)
