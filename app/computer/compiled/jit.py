"""Marks the functions that compiled code may call. They stay plain Python, so this needs no Numba."""

from collections.abc import Callable
from typing import Any, TypeVar

from .records import Record

Function = TypeVar("Function", bound=Callable[..., Any])
AnyRecord = TypeVar("AnyRecord", bound=Record)

# Compiled code runs each value in place of its key. Most often the two are the same function.
COMPILED_AS: dict[Callable[..., Any], Callable[..., Any]] = {}
INLINED: set[Callable[..., Any]] = set()


def compilable(function: Function) -> Function:
    COMPILED_AS[function] = function
    return function


def inlined(function: Function) -> Function:
    """Marks a compilable function that runs so often that its callers should contain a copy of it."""
    INLINED.add(function)
    return compilable(function)


def compiled_as(replacement: Callable[..., Any]) -> Callable[[Function], Function]:
    """Marks a function for which compiled code has a faster way to the same result."""

    def mark(function: Function) -> Function:
        COMPILED_AS[function] = replacement
        return function

    return mark


@compiled_as(lambda record: record)
def copied(record: AnyRecord) -> AnyRecord:
    """Returns a record for storing in a field. Compiled code copies whatever it stores."""
    return record.copy()


# `compiler.py` replaces the next three functions by the processor's instructions.
def bit_count(bits: int) -> int:
    return bits.bit_count()


def trailing_zeros(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def leading_zeros(bits: int) -> int:
    return 64 - bits.bit_length()
