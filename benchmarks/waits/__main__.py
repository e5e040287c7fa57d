"""Runs the parts, and prints their figures as Markdown tables."""

import argparse
import os
import signal
import sys
from contextlib import ExitStack

from benchmarks.baseline import BASELINE
from benchmarks.server.servers import Servers

from . import bursts, commands, routes
from .comparing import Comparison, Side
from .data import SIZES

_WITHOUT_A_SERVER = {"commands": commands.commands, "installation": commands.installation}
# The erasure comes last, since it changes the data.
_WITH_A_SERVER = {
    "routes": routes.routes,
    "pages": routes.pages,
    "bursts": bursts.bursts,
    "erasure": routes.erasure,
}
_PARTS = _WITHOUT_A_SERVER | _WITH_A_SERVER


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waits", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(_PARTS)}")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=5)
    parser.add_argument("--only", default="", metavar="PATTERN", help="a regular expression for the rows")
    given = parser.parse_args()
    if unknown := set(given.parts) - _PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    # An installed program has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # SIGTERM raises SystemExit, so that the servers are stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    for size in given.sizes:
        with Servers() as servers, ExitStack() as running:
            it = Comparison(
                [Side.of(servers, name, size) for name in (BASELINE, "sqlite")], given.rounds, given.only
            )
            for name in filter((given.parts or _PARTS).__contains__, _PARTS):
                if name in _WITH_A_SERVER and not it.sides[0].port:
                    for side in it.sides:
                        running.enter_context(side.serving())
                    it.sides[1].settle()
                print(f"\n# {name}, {SIZES[size]}")
                if name != "bursts":
                    it.begin("Medians")
                _PARTS[name](it)


main()
