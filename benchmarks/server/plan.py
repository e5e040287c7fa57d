"""Holds what a run was asked to measure, and prints its tables."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    servers: Sequence[str]
    games: Sequence[int]
    seconds: float
    rounds: int
    # A brief run has a tenth of the sockets, turns and saved games, so its figures are not for quoting.
    brief: bool

    @property
    def own_servers(self) -> list[str]:
        return self.among("sqlite", "postgres")

    def among(self, *names: str) -> list[str]:
        return [name for name in names if name in self.servers]

    def scaled(self, count: int) -> int:
        return count // 10 if self.brief else count


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(_format, cells)) + " |", flush=True)


def _format(cell: object) -> str:
    if isinstance(cell, float) and abs(cell) < 100:
        return f"{cell:.3f}" if abs(cell) < 1 else f"{cell:.2f}" if abs(cell) < 10 else f"{cell:.1f}"
    return f"{cell:,.0f}" if isinstance(cell, int | float) else str(cell)
