"""Where the server's time goes at 100 games, sampled by py-spy."""

import asyncio
import re
import sys
from collections import Counter
from pathlib import Path

from .load import Load
from .plan import Plan, heading, row
from .servers import Servers
from .tables import GambleTable

_FRAME = re.compile(r"(?P<function>.*) \((?P<file>.*?)(:\d+)?\)")
_PART = re.compile(r"site-packages/(\w+)|/(app/(?:rules|games|store|api))/|python3\.\d+/(asyncio)/")


def _shares(stacks: str) -> tuple[Counter[str], Counter[str]]:
    """Samples by the innermost frame that belongs to a known package: its package, and its function."""
    parts: Counter[str] = Counter()
    functions: Counter[str] = Counter()
    for line in stacks.splitlines():
        stack, _, count = line.rpartition(" ")
        for frame in map(_FRAME.fullmatch, reversed(stack.split(";"))):
            if frame and (found := _PART.search(frame["file"])):
                part = found[found.lastindex or 0]
                parts[part] += int(count)
                functions[f"{part}: {Path(frame['file']).stem}.{frame['function']}"] += int(count)
                break
    return parts, functions


async def profile(servers: Servers, plan: Plan) -> None:
    for name in plan.own_servers:
        output, seconds = servers.new_folder() / "stacks", round(2 * plan.seconds)
        with servers.start(name) as server:
            load = Load(server, GambleTable)
            await load.seat(100)
            await load.flat_out(plan.seconds / 2)
            sampler = await asyncio.create_subprocess_exec(
                Path(sys.executable).with_name("py-spy"),
                *("record", "--format=raw", "--full-filenames", "--nonblocking", "--rate=400"),
                *(f"--duration={seconds}", f"--pid={server.process.pid}", f"--output={output}"),
                stdout=asyncio.subprocess.DEVNULL,
            )
            await load.flat_out(seconds)
            await sampler.wait()
            load.close()
        for kind, samples in zip(("package", "function"), _shares(output.read_text()), strict=True):
            heading(f"Profile on {name}, by {kind}", kind, "% of samples")
            for place, count in samples.most_common(25):
                row(place, 100 * count / samples.total())
