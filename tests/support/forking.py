"""Starts staged servers by forking a process that has imported them, which saves most of their start."""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
from functools import cache
from pathlib import Path

_lock = threading.Lock()


@cache
def _parent():
    command = [sys.executable, "-m", "tests.support.forking"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes)
    atexit.register(process.kill)
    return process


def _ask(**request):
    with _lock:
        print(json.dumps(request, default=str), file=_parent().stdin, flush=True)
        return json.loads(_parent().stdout.readline())


class ForkedProcess:
    """Offers the part of `subprocess.Popen` that tests use."""

    def __init__(self, arguments, *, cwd, env, log):
        self.pid = _ask(arguments=arguments, cwd=cwd, env=env, log=log)
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("serve", timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


def _fork_on_request():
    """Forks a child for each request on stdin. Returns only in a child, with that child's command line."""
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            print(json.dumps(os.waitstatus_to_exitcode(status) if ended else None), flush=True)
        elif os.fork() == 0:
            os.setsid()
            print(os.getpid(), flush=True)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(os.open(request["log"], os.O_WRONLY | os.O_APPEND), 1)
            os.dup2(1, 2)
            os.chdir(request["cwd"])
            os.environ.clear()
            os.environ.update(request["env"])
            return request["arguments"]
    sys.exit()


if __name__ == "__main__":
    # The server loads these only when it needs them, which nearly every test's does.
    import alembic.command  # noqa: F401
    import psycopg  # noqa: F401

    from app.api.frontend.rendering import templates
    from tests.support import staged

    for name in templates.list_templates():
        templates.get_template(name)
    gc.freeze()
    sys.exit(staged.run(_fork_on_request()))
