"""Starts the system's Firefox or WebKit, and sends it WebDriver commands.

Playwright drives only builds of its own. Selenium needs geckodriver for Firefox, which Debian 12 lacks.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from scripts.programs import firefox_path
from tests.support.servers import wait_until

PATIENCE_SECONDS = 120

# This maps a command's name in Firefox's own protocol, Marionette, to its WebDriver route.
ROUTES = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "TakeScreenshot": ("GET", "screenshot"),
    "SetWindowRect": ("POST", "window/rect"),
}


def _write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


@contextmanager
def _running(command, folder):
    """Runs a command with a home folder of its own, and afterwards ends it with all its children."""
    home = {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "TMPDIR": str(folder)}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(
            command, env=os.environ | home, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder):
    preferences = {
        "marionette.port": 0,
        "network.proxy.type": 0,
        "network.dns.disabled": True,
        "ui.prefersReducedMotion": 1,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    _write(folder / "user.js", "".join(lines))
    # The toolbar would keep the window wider than a phone.
    _write(
        folder / "chrome/userChrome.css",
        "* { min-width: 0 !important } #navigator-toolbox { visibility: collapse }",
    )
    port_file = folder / "MarionetteActivePort"
    with _running([firefox_path(), "--headless", "--marionette", "--no-remote", "--profile", folder], folder):
        port = int(wait_until(lambda: port_file.exists() and port_file.read_text(), PATIENCE_SECONDS))
        with socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as line:
            stream = line.makefile("rb")

            def receive():
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def send(command, **parameters):
                if command == "TakeScreenshot":
                    parameters["full"] = False
                message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                line.sendall(b"%d:%b" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value", result)

            receive()
            send("NewSession")
            yield send


@contextmanager
def webkit(folder):
    # The toolbar would keep the window wider than a phone.
    _write(folder / "gtk-3.0/gtk.css", "* { min-width: 0; margin: 0; border: 0; padding: 0 }")
    _write(folder / "gtk-3.0/settings.ini", "[Settings]\ngtk-enable-animations=false\n")
    with socket.create_server(("127.0.0.1", 0)) as vacant:
        port = vacant.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24"]
    with (
        _running([*screen, "WebKitWebDriver", f"--port={port}"], folder),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):

        def listens():
            with suppress(httpx.ConnectError):
                return http.get("/status").is_success

        def request(method, path, body=None):
            answer = http.request(method, path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        def send(command, **parameters):
            method, path = ROUTES[command]
            return request(method, f"/session/{session}/{path}", parameters or None)

        wait_until(listens, PATIENCE_SECONDS)
        capabilities = {"alwaysMatch": {"proxy": {"proxyType": "direct"}}}
        session = request("POST", "/session", {"capabilities": capabilities})["sessionId"]
        yield send
