"""Each fault strikes while games are played, and ends by itself. None helps a server or client recover."""

import resource
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import psutil
import psycopg
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from app.api.limits import STALL_SECONDS
from tests.faults.arena import PATIENCE_SECONDS
from tests.support.servers import wait_until


def _at_any_moment(arena):
    time.sleep(arena.rng.uniform(0, 0.3))


def _sql(arena, *statements):
    with psycopg.connect(arena.database_url, autocommit=True) as connection:
        return [connection.execute(statement).rowcount for statement in statements][-1]


def duplicated_and_racing_actions(arena):
    """Waits for ten duplicates and ten races. The clients cause both during every other fault too."""
    wanted = {name: arena.ledger.counts[name] + 10 for name in ("duplicate", "stale_version")}
    wait_until(lambda: all(arena.ledger.counts[name] >= wanted[name] for name in wanted), PATIENCE_SECONDS)


def killed_server(arena):
    _at_any_moment(arena)
    arena.rng.choice(arena.servers).restart()


def terminated_server(arena):
    server = arena.rng.choice(arena.servers)
    server.stop()
    assert server.process.returncode != -signal.SIGKILL
    server.start()


def frozen_server(arena):
    """Stops a server inside a transaction, with its locks held. The other server must take over."""
    holding = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL"
    process = arena.rng.choice(arena.servers).process

    def caught():
        process.send_signal(signal.SIGCONT)
        time.sleep(arena.rng.uniform(0, 0.02))
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.02)
        return _sql(
            arena, f"{holding} AND clock_timestamp() - xact_start > '20 ms' AND wait_event = 'ClientRead'"
        )

    try:
        wait_until(caught, PATIENCE_SECONDS)
        arena.await_play()
    finally:
        process.send_signal(signal.SIGCONT)


def restarted_database(arena, mode="fast"):
    _at_any_moment(arena)
    arena.postgres.stop(mode)
    try:
        arena.await_unavailable()
    finally:
        arena.postgres.start()


def crashed_database(arena):
    restarted_database(arena, "immediate")


def dropped_listeners(arena):
    listeners = "datname = current_database() AND application_name = 'gamble-chess listener'"
    wait_until(
        lambda: _sql(arena, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {listeners}")
    )


def locked_database(arena):
    if arena.postgres:
        with psycopg.connect(arena.database_url) as connection:
            connection.execute("LOCK TABLE games IN ACCESS EXCLUSIVE MODE")
            arena.await_unavailable()
    else:
        with closing(sqlite3.connect(arena.folder / "games.db", timeout=PATIENCE_SECONDS)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            arena.await_unavailable()


def _limit_files(processes, size):
    for process in processes:
        # The limit is set as the process's own user, as a container's root may not change another's limits.
        with suppress(psutil.NoSuchProcess):
            command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
            subprocess.run(command, user=process.uids().real, group=process.gids().real, capture_output=True)


def full_disk(arena):
    """Makes the kernel refuse the database's writes. PostgreSQL stops over that, and is started again."""
    if arena.postgres:
        pid_file = arena.postgres.folder / "data/postmaster.pid"
        postmaster = psutil.Process(int(pid_file.read_text().split()[0]))
        _limit_files([postmaster, *postmaster.children()], 0)
        try:
            arena.await_unavailable()
        finally:
            with suppress(AssertionError):
                arena.postgres.stop("immediate")
            arena.postgres.start()
    else:
        [server] = arena.servers
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        # The server's log still has room.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(server.log) + 50_000, most))
        try:
            arena.await_unavailable()
            wait_until(lambda: "the disk is full" in server.log, PATIENCE_SECONDS)
        finally:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))


def read_only_database(arena):
    """Makes the database read-only, as hosted databases become when their disk is full."""
    _sql(arena, "ALTER SYSTEM SET default_transaction_read_only = on", "SELECT pg_reload_conf()")
    try:
        arena.await_unavailable()
    finally:
        _sql(arena, "ALTER SYSTEM RESET default_transaction_read_only", "SELECT pg_reload_conf()")


def cut_lines(arena):
    """Cuts the clients' connections, and those to PostgreSQL."""
    for _ in range(3):
        for proxy in (*arena.client_proxies, *arena.database_proxies):
            _at_any_moment(arena)
            arena.run(proxy.cut())


def slow_lines(arena):
    for proxies, seconds in ((arena.client_proxies, 0.2), (arena.database_proxies, 0.01)):
        for proxy in proxies:
            proxy.longest_delay = seconds
    try:
        arena.await_play()
    finally:
        for proxy in (*arena.client_proxies, *arena.database_proxies):
            proxy.longest_delay = 0


def half_open_clients(arena):
    _at_any_moment(arena)
    for proxy in arena.client_proxies:
        arena.run(proxy.go_silent())


def half_open_database(arena):
    """Silences the connections to PostgreSQL, and waits until each server listens on a new one."""
    listeners = (
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name ~ 'listener'"
    )
    wait_until(lambda: _sql(arena, listeners) >= len(arena.servers), PATIENCE_SECONDS)
    _at_any_moment(arena)
    newer = f"{listeners} AND backend_start > to_timestamp({time.time()})"
    for proxy in arena.database_proxies:
        arena.run(proxy.go_silent())
    arena.await_unavailable()
    wait_until(lambda: _sql(arena, newer) >= len(arena.servers), PATIENCE_SECONDS)


def client_that_stops_reading(arena):
    """Has a spectator ask for snapshots and read none. The games must go on, and the server must drop it."""
    server, game_id = arena.servers[0], arena.players[0].game_id
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/api/games/{game_id}/ws"))
    with socket.socket() as spectator:
        spectator.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        spectator.connect(("127.0.0.1", server.port))
        protocol.send_request(protocol.connect())
        spectator.sendall(b"".join(protocol.data_to_send()))
        while not protocol.events_received():
            protocol.receive_data(spectator.recv(4096))
        for _ in range(400):
            protocol.send_text(b'{"type":"hello"}')
        sent_at = time.monotonic()
        spectator.sendall(b"".join(protocol.data_to_send()))

        def held():
            sockets = psutil.Process(server.process.pid).net_connections()
            return any(each.raddr == spectator.getsockname() for each in sockets)

        arena.await_play()
        # On a busy machine, the games may need longer than the server waits for the spectator.
        assert held() or time.monotonic() - sent_at > STALL_SECONDS
        wait_until(lambda: not held(), PATIENCE_SECONDS)


ANYWHERE = (
    *(duplicated_and_racing_actions, killed_server, terminated_server),
    *(locked_database, full_disk, cut_lines, slow_lines, half_open_clients),
)
ON_SQLITE = (*ANYWHERE, client_that_stops_reading)
ON_POSTGRES = (
    *ANYWHERE,
    *(restarted_database, crashed_database, read_only_database, dropped_listeners),
    *(frozen_server, half_open_database),
)


def strike(arena, fault):
    """Every table plays before the fault, and again after it."""
    arena.playing = True
    arena.await_play()
    fault(arena)
    arena.await_play()
