"""Runs in a ProcessPool's process: reads pickled calls from stdin, and writes (result, error) to stdout."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue


def main(niceness: int) -> None:
    # Ctrl-C reaches the whole process group. The pool ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Importing Numba makes many objects that stay. Collecting less often loads the engine a seventh sooner.
    gc.set_threshold(100_000)
    calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
    threading.Thread(target=_read_calls, args=[calls], daemon=True).start()
    with open(os.dup(1), "wb") as answers:
        # What a bot prints goes to stderr, and so stays out of the answers.
        os.dup2(2, 1)
        while True:
            try:
                answer = pickle.dumps((calls.get()(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = pickle.dumps((None, error))
            answers.write(answer)
            answers.flush()


def _read_calls(calls: SimpleQueue[Callable[[], object]]) -> None:
    """Queues the calls. When the parent dies and stdin closes, this ends the process even during a call."""
    try:
        with open(os.dup(0), "rb") as pipe:
            while True:
                calls.put(pickle.load(pipe))
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
