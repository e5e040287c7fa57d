"""Tests the process pool with real processes."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from app.computer.processes import ProcessPool, WorkerDied
from tests.support.servers import ROOT


def test_a_worker_survives_errors_and_prints_and_is_reused_until_stopped():
    with ProcessPool(2) as pool:
        first = pool.submit(os.getpid).result()
        with pytest.raises(ZeroDivisionError):
            pool.submit(divmod, 1, 0).result()
        assert pool.submit(print, "a bot's output").result() is None
        assert pool.submit(os.getpid).result() == first

        pool.stop_idle_processes()
        assert not psutil.pid_exists(first)
        second = pool.submit(os.getpid).result()
    assert not psutil.pid_exists(second)


def test_a_stuck_worker_is_ended():
    with ProcessPool(1, max_seconds=0.01) as pool, pytest.raises(WorkerDied):
        pool.submit(signal.pause).result()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_busy_worker_ends_with_its_parent(ending):
    program = """if True:
        import signal
        from app.computer.processes import ProcessPool
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with ProcessPool(1) as pool:
            pool.submit(exec, "print('busy')\\nwhile True: pass").result()
    """
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline() == b"busy\n"
        parent.send_signal(ending)
        # The worker shares this pipe, so it closes only once both have ended.
        parent.communicate(timeout=30)
    assert parent.returncode == -ending
