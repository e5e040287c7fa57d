"""Runs the tunnel program, prints its address, and starts it again when it dies.

The keeper is a process of its own, which ends when its standard input closes. So even a server that is killed
leaves no tunnel open to its port.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.environment import without_settings
from app.plain_text import printable

from .programs import PROGRAMS
from .state import STATE_FILE, TunnelState, read_tunnel

# The server begins without an address after this long, and takes the address up when it comes.
_PATIENCE_SECONDS = 30
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 60
_SECONDS_TO_END = 3


@contextmanager
def tunnel_to(port: int, root_path: str, program: str) -> Iterator[None]:
    """Keeps a tunnel during the block, which begins once the tunnel has its address or has failed."""
    file = Path(tempfile.mkdtemp(prefix="gamble-chess-"), "tunnel.json")
    TunnelState(program).write(file)
    os.environ[STATE_FILE] = str(file)
    command = [sys.executable, "-P", "-m", __name__, program, str(port), root_path, str(file)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=without_settings()):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while read_tunnel() == TunnelState(program) and time.monotonic() < deadline:
            time.sleep(0.02)
        yield


class Keeper:
    def __init__(self, name: str, port: str, root_path: str, file: str) -> None:
        self._name, self._program, self._root_path, self._file = name, PROGRAMS[name], root_path, Path(file)
        self._command = [name, *(each.format(port=port) for each in self._program.arguments)]
        self._state = TunnelState(name)
        self._process: subprocess.Popen[str] | None = None
        self._is_ending = threading.Event()
        # The lock keeps the program from being started while the keeper ends.
        self._starting = threading.Lock()

    def keep_running(self) -> None:
        """Pauses ever longer while the program keeps failing, and tells only of the first failure."""
        pause = _FIRST_PAUSE_SECONDS
        while True:
            started, is_news = time.monotonic(), pause == _FIRST_PAUSE_SECONDS
            last_words = self._run_once(is_news=is_news)
            was_up, address = self._state.is_up, self._state.address if self._program.is_permanent else ""
            self._note(TunnelState(self._name, False, address, last_words))
            # Ctrl-C reaches the program too, perhaps a moment before it reaches the keeper.
            if self._is_ending.wait(_FIRST_PAUSE_SECONDS):
                return
            if was_up or is_news:
                advice = "" if was_up else self._program.advice
                print(f"The tunnel has ended, and is started again. {advice}".strip(), flush=True)
            has_lasted = time.monotonic() - started > _LONGEST_PAUSE_SECONDS
            pause = _FIRST_PAUSE_SECONDS if has_lasted else min(2 * pause, _LONGEST_PAUSE_SECONDS)
            self._is_ending.wait(pause - _FIRST_PAUSE_SECONDS)

    def end(self) -> None:
        with self._starting:
            self._is_ending.set()
        if process := self._process:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_END)
            process.kill()
        shutil.rmtree(self._file.parent, ignore_errors=True)

    def _run_once(self, *, is_news: bool) -> str:
        """Runs the program to its end, and returns the last thing of interest that it printed."""
        with self._starting:
            if self._is_ending.is_set():
                return ""
            try:
                self._process = process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    errors="replace",
                )
            except OSError as error:
                return str(error)
        assert process.stdout
        last_words = ""
        with process:
            for line in (printable(each.strip()) for each in process.stdout):
                if self._state.is_up:
                    continue
                if found := self._program.address.search(line):
                    self._announce(found[0] + self._root_path)
                    last_words = ""
                elif line and not self._program.chatter.search(line):
                    last_words = line
                    # Tailscale prints a link here, and waits until its owner has allowed Funnel there.
                    if is_news:
                        print(f"{self._name}: {line}", flush=True)
        return last_words or f"exit status {process.returncode}"

    def _announce(self, address: str) -> None:
        self._note(TunnelState(self._name, True, address))
        print(f"Friends anywhere can join at {address}/", flush=True)
        if not self._program.is_permanent:
            print("This address lasts until the tunnel ends. With Tailscale it would be permanent.")
        import segno

        with suppress(UnicodeEncodeError):
            segno.make_qr(f"{address}/").terminal(compact=True, border=2)
        sys.stdout.flush()

    def _note(self, state: TunnelState) -> None:
        self._state = state
        # The folder is gone once the keeper ends.
        with suppress(FileNotFoundError):
            state.write(self._file)


def main() -> None:
    keeper = Keeper(*sys.argv[1:])
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit())
    threading.Thread(target=keeper.keep_running, daemon=True).start()
    try:
        sys.stdin.read()
    finally:
        keeper.end()


if __name__ == "__main__":
    main()
