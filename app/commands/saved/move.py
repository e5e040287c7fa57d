"""`gamble-chess move`: takes a SQLite installation to PostgreSQL."""

from contextlib import ExitStack
from typing import Annotated

from tqdm import tqdm
from typer import Argument

from app.errors import UserError
from app.store.db.engine import parse_url, sqlite_path
from app.store.db.schema import open_database
from app.store.db.sole_server import sole_server

from ._transfer import move


def run(
    source_url: Annotated[str, Argument(metavar="FROM", help="such as sqlite:///games.db")],
    target_url: Annotated[str, Argument(metavar="TO", help="without games: postgresql://user@host/name")],
) -> None:
    """Stop the server first. The SQLite file keeps its games; links and seats go on working."""
    path = sqlite_path(parse_url(source_url))
    if path is None or sqlite_path(parse_url(target_url)):
        raise UserError("a move goes from sqlite:///… to postgresql://…")
    if not path.is_file():
        raise UserError(f"there is no database at {path}")
    with ExitStack() as stack:
        stack.enter_context(sole_server(source_url, advice="stop it first"))
        stack.callback((source := open_database(source_url)).dispose)
        stack.callback((target := open_database(target_url)).dispose)
        bar = stack.enter_context(tqdm(unit=" rows", unit_scale=True, disable=None, leave=False))

        def show(rows: int, total: int) -> None:
            bar.total = total
            bar.update(rows)

        counts = move(source, target, show)
    print(f"Moved and verified {counts['games']:,} games, {sum(counts.values()):,} rows in all.")
    print("Start the server with the new --database-url.")
