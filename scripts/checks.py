"""Runs the linters, the type checks and the tests. Unknown arguments go to pytest."""

import argparse
import os
import subprocess
import sys

from scripts.environment import VENV
from scripts.programs import CHROMIUM, OTHER_BROWSERS, PROGRAMS, provide, provide_node

PYTHON_CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports")
NODE_CHECKS = (
    "node_modules/.bin/biome ci --error-on-warnings",
    "node_modules/.bin/tsc -p .",
    "node_modules/.bin/eslint app/static",
    "node scripts/bundle.js --check",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--complete",
        action="store_true",
        help="run all tests, in Firefox and WebKit too, and fail if any would be left out",
    )
    options, for_pytest = parser.parse_known_args()
    os.environ["PATH"] = f"{VENV / 'bin'}{os.pathsep}{os.environ['PATH']}"

    needed = [*PROGRAMS, *OTHER_BROWSERS] if options.complete else PROGRAMS
    missing = [program for program in needed if not provide(program)]
    left_out = [f"the tests that need {each.name}; get it with: {each.install_command}" for each in missing]
    commands = [check.split() for check in PYTHON_CHECKS]
    if provide_node():
        commands += [check.split() for check in NODE_CHECKS]
    else:
        left_out.append("the JavaScript checks and browser tests; get Node 20.19 or later, then run: npm ci")
        missing.append(CHROMIUM)
    notice = "".join(f"Left out: {what}\n" for what in left_out)
    if left_out and options.complete:
        sys.exit(notice)

    unwanted = [program.mark for program in missing]
    if not options.complete:
        unwanted += ["complete", *(browser.mark for browser in OTHER_BROWSERS)]
        slow = "the slow tests, and most that need a browser or PostgreSQL"
        notice += f"Left out: {slow}; run them with: scripts/test --complete\n"
    selection = " and ".join(f"not {mark}" for mark in unwanted)
    # A test often waits for its server or browser, so one more worker than cores keeps them busy.
    workers = str(min(4, (os.cpu_count() or 1) + 1))
    commands.append(["pytest", "-q", "-n", workers, "--dist=worksteal", "-m", selection, *for_pytest])
    failed = []
    for command in commands:
        print(f"\n$ {' '.join(command)}", flush=True)
        if subprocess.run(command).returncode:
            failed.append(" ".join(command[:2]))
    print(f"\n{notice}" + (f"Failed: {', '.join(failed)}" if failed else "All checks that ran have passed."))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
