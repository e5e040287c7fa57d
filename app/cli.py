"""Runs the `gamble-chess` command. Each subcommand is the function `run` of a module in `app.commands`."""

import importlib
import inspect
import os
import re
import sys
from collections.abc import Sequence
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

from app.errors import DISK_FULL, UserError
from app.loading import loading_for_good

COMMANDS = {
    "arena": "Play a seeded match between computer players.",
    "backup": "Back up a SQLite database, also while the server runs.",
    "balance": "Compare house rules with the standard, on one page with plots.",
    "bot": "Let an arena player accept challenges on a server.",
    "export": "Export finished games as JSON lines, or the list as CSV.",
    "list": "List saved games.",
    "move": "Move a SQLite installation to PostgreSQL.",
    "prune": "Delete old invitations that nobody took.",
    "referee": "Answer requests about the rules, one JSON object a line.",
    "restore": "Put a backup in the place of a SQLite database.",
    "serve": "Serve the site.",
    "show": "Show a saved game and its timeline.",
    "verify": "Check a game's record: its actions, dice, cards and result.",
}
_ON_SAVED_GAMES = ("backup", "export", "list", "move", "prune", "restore", "show")


class _Command(TyperCommand):
    """Accepts an unambiguous abbreviation of an option, and a negative number as an argument."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [name for parameter in self.get_params(ctx) for name in parameter.opts]
        for index, word in enumerate(args[: args.index("--") if "--" in args else None]):
            name, equals, value = word.partition("=")
            matches = [option for option in options if option.startswith(name)]
            if name.startswith("--") and len(matches) == 1:
                args[index] = matches[0] + equals + value
            ctx.ignore_unknown_options |= bool(re.fullmatch(r"-\d*\.?\d+", word))
        return super().parse_args(ctx, args)


class _Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and len(args[0]) > 2:
            args[0] = next((each for each in ("--help", "--version") if each.startswith(args[0])), args[0])
        return super().parse_args(ctx, args)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("gamble-chess"))
        raise typer.Exit


def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Host, inspect and study games of Klaus Thalhammer's Ultimate Gamble Chess."""


def _build(words: list[str]) -> typer.Typer:
    """Imports only the subcommand that is named, so that `referee` starts without the server's libraries."""
    cli = typer.Typer(cls=_Group, callback=_root, add_completion=False, rich_markup_mode=None)
    for name, summary in COMMANDS.items():
        module = f"app.commands.saved.{name}" if name in _ON_SAVED_GAMES else f"app.commands.{name}"
        run = importlib.import_module(module).run if name in words[:2] else lambda: None
        cli.command(name, cls=_Command, help=f"{summary}\n\n{inspect.getdoc(run) or ''}")(run)
    return cli


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    with loading_for_good():
        command = get_command(_build(words))
    try:
        # Typer's own `main` would answer a broken pipe with status 1, which `verify` gives a meaning.
        with command.make_context("gamble-chess", words, help_option_names=["-h", "--help"]) as context:
            status: int = command.invoke(context) or 0
        sys.stdout.flush()
        return status
    except typer.Exit as stop:
        sys.exit(stop.exit_code)
    except typer.TyperException as error:
        cast(Any, error).show()
        sys.exit(2)
    except UserError as error:
        print(f"gamble-chess: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError) and error.errno not in DISK_FULL:
            raise
        # Without this, flushing at exit would fail once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"gamble-chess: the disk is full ({error.strerror})", file=sys.stderr)
        return 1
