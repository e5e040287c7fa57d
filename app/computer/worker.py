"""The server's thinking process. It answers pickled calls until its input closes, as when the server dies."""

import os
import pickle
import signal
import sys
from contextlib import suppress


def main() -> None:
    # Ctrl-C reaches the whole process group. The server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            call = pickle.load(sys.stdin.buffer)
            pickle.dump(call(), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    # Nothing is left to flush, and nobody to flush it to.
    os._exit(0)


if __name__ == "__main__":
    main()
