"""Splits long lists of ids, because both databases limit the parameters of a statement."""

from collections.abc import Collection, Iterator, Sequence


def in_chunks(ids: Collection[str], size: int = 500) -> Iterator[Sequence[str]]:
    listed = list(ids)
    return (listed[start : start + size] for start in range(0, len(listed), size))
