"""Shows where the server's time goes at 100 games: by thread, and on the event loop by py-spy's samples."""

import asyncio
import sys
from collections import Counter
from pathlib import Path

from .load import Load
from .plan import Plan, heading, row
from .servers import Servers
from .tables import GambleTable

# A sample belongs to the first step that has one of its marks in the sample's stack.
_STEPS = {
    "the legal actions and hints of whoever decides": ("_add_own_parts",),
    "the rest of the diffs": ("advance (",),
    "rules, chance and clocks": ("games/transitions/acting.py",),
    "the rows, with the snapshot": ("prepare_commit",),
    "the features' hooks": ("games/live/hooks.py", "events_of"),
    "the hub and the hand-over to the writer": (
        "games/service.py",
        "games/live/hub.py",
        "store/db/writer.py",
    ),
    "sending, system calls included": ("send_queue.py",),
    "receiving and parsing": ("data_received", "_listen"),
    "the loop itself, new games and background work": ("",),
}


def _steps(stacks: str) -> Counter[str]:
    samples: Counter[str] = Counter()
    for line in stacks.splitlines():
        stack, _, count = line.rpartition(" ")
        if "MainThread" in stack:
            step = next(step for step, marks in _STEPS.items() if any(mark in stack for mark in marks))
            samples[step] += int(count)
    return samples


async def profile(servers: Servers, plan: Plan) -> None:
    for name in plan.own_servers:
        output, seconds = servers.new_folder() / "stacks", round(3 * plan.seconds)
        with servers.start(name) as server:
            load = Load(server, GambleTable)
            await load.seat(100)
            await load.flat_out(plan.seconds / 2)
            before = {each.id: each.user_time + each.system_time for each in server.process.threads()}
            await load.flat_out(plan.seconds)
            used = {
                each.id: each.user_time + each.system_time - before.get(each.id, 0)
                for each in server.process.threads()
            }
            on_the_loop = 100 * used[server.process.pid] / sum(used.values())
            sampler = await asyncio.create_subprocess_exec(
                Path(sys.executable).with_name("py-spy"),
                *("record", "--format=raw", "--full-filenames", "--threads", "--gil", "--rate=400"),
                *(f"--duration={seconds}", f"--pid={server.process.pid}", f"--output={output}"),
                stdout=asyncio.subprocess.DEVNULL,
            )
            await load.flat_out(seconds)
            await sampler.wait()
            load.close()
        samples = _steps(output.read_text())
        heading(f"Profile on {name}, from {samples.total():,} samples", "step", "% of the server's CPU")
        row("the writer's and the readers' threads", 100 - on_the_loop)
        for step, count in samples.most_common():
            row(step, on_the_loop * count / samples.total())
