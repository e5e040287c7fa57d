"""Turns the engine's functions into machine code with Numba, and keeps that code between runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, cast, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import event
from numba.extending import intrinsic, overload

from .cache import cache_folder
from .jit import COMPILED_AS, INLINED, Function, bit_count, leading_zeros, trailing_zeros
from .records import Record

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def _instruction(name: str, *flags: bool) -> Callable[[int], int]:
    """Wraps one of LLVM's instructions on a 64-bit integer as a function."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        constants = [context.get_constant(numba.boolean, flag) for flag in flags]
        return getattr(builder, name)(*arguments, *constants)

    instruction: Any = intrinsic(lambda _, bits: (numba.int64(numba.int64), generate))
    return lambda bits: instruction(bits)


COMPILED_AS[bit_count] = _instruction("ctpop")
COMPILED_AS[trailing_zeros] = _instruction("cttz", False)
COMPILED_AS[leading_zeros] = _instruction("ctlz", False)


@cache
def _introduce(function: Callable[..., Any]) -> None:
    options: Any = _OPTIONS | {"forceinline": function in INLINED}
    overload(function, jit_options=options, strict=False)(lambda *_: COMPILED_AS[function])


def _type_of(hint: Any) -> Any:
    """Returns Numba's type for an annotation. `Annotated[Array, element]` is a vector of any length."""
    if get_origin(hint) is Annotated:
        element = hint.__metadata__[0]
        return numba.from_dtype(np.dtype(element) if isinstance(element, str) else element.dtype())[::1]
    if issubclass(hint, Record):
        return numba.from_dtype(hint.dtype())
    return {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}[hint]


@cache
def _machine_code(function: Callable[..., Any]) -> Any:
    for each in COMPILED_AS:
        _introduce(each)
    hints = get_type_hints(function, include_extras=True)
    signature = _type_of(hints.pop("return"))(*map(_type_of, hints.values()))
    config: Any = numba.config
    folder, before = cache_folder(), config.CACHE_DIR
    config.CACHE_DIR = str(folder)
    try:
        return numba.njit(signature, cache=bool(folder), nogil=True, **_OPTIONS)(function)
    finally:
        config.CACHE_DIR = before


def compiled(function: Function) -> Function:
    """Returns a function's machine code, which takes packed records of the types in its annotations.

    The code includes all that the function calls, so only this one entry is read from the cache.
    """
    return cast(Function, _machine_code(function))


@contextmanager
def reporting(report: Callable[[float], None]) -> Iterator[None]:
    """Reports the share of the compilable functions that are done, while code is compiled in this block."""
    done: set[Callable[..., Any]] = set()

    class Listener(event.Listener):
        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, compilation: Any) -> None:
            done.add(compilation.data["dispatcher"].py_func)
            report(len(done.intersection(COMPILED_AS.values())) / len(COMPILED_AS))

    with event.install_listener("numba:compile", Listener()):
        yield
