"""How many of the process's files its connections have taken."""

from asyncio import BaseTransport
from functools import cache

from app.api.socket.capacity import max_sockets, raise_file_limit

file_limit = cache(raise_file_limit)


def files_in_use(transport: BaseTransport) -> int:
    """When the connection was made: a new descriptor gets the lowest free number."""
    return int(transport.get_extra_info("socket").fileno())


def are_scarce(in_use: int) -> bool:
    """Idle connections get half of the files that sockets cannot take."""
    return in_use >= (file_limit() - max_sockets(file_limit())) // 2
