"""One module per subcommand, each with `register(subparsers)`.

All are imported for every command, so each imports what is heavy only when it runs.
"""

import argparse
from typing import TypeAlias

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
