"""Runs a PostgreSQL cluster of the tests' own, in a temporary folder and on a free loopback port."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from scripts.programs import postgres_folder
from tests.support.servers import reserve_port


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self, *, fsync=True):
        """Without fsync, commits still outlast a crash of PostgreSQL, though not one of the machine."""
        self._fsync = fsync
        self._programs = postgres_folder()
        assert self._programs, "PostgreSQL is not installed; scripts/test says how to get it"
        self.folder = Path(tempfile.mkdtemp(prefix="gamble-chess-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self.port = free_port()
        self._port_holder = reserve_port(self.port)
        self._run("initdb", "--auth=trust", "--username=gamble", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += f" -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self, mode="fast"):
        """Stops the cluster. The mode "immediate" stops it as a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def remove(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        self._port_holder.close()
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgresql://gamble@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"games_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "--pgdata", self.folder / "data"]
        done = subprocess.run(command, user=self._user, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
