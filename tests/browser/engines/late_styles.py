"""Runs a loopback proxy on which style sheets arrive after everything else."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

DELAY_SECONDS = 1


@contextmanager
def with_late_styles(server_port):
    """Yields the proxy's address."""
    ended = threading.Event()

    class Connection(socketserver.BaseRequestHandler):
        def handle(self):
            browser = self.request
            with socket.create_connection(("127.0.0.1", server_port)) as server, suppress(OSError):
                while not ended.is_set():
                    for source in select.select([browser, server], [], [], 0.1)[0]:
                        if not (data := source.recv(65536)):
                            return
                        if source is browser and b".css HTTP/" in data:
                            ended.wait(DELAY_SECONDS)
                        (server if source is browser else browser).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Connection) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            ended.set()
            proxy.shutdown()
