"""Compiles functions with the types of their annotations, and keeps the machine code between runs."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self, TypeVar, cast, get_origin, get_type_hints

import numba
import numpy as np
from numba.extending import intrinsic

from .loading import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Array = Any
_CACHE_LINE = 64
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class Record:
    """Describes a C struct: each field is `Annotated[type, element, *shape]`.

    Compiled code gets a record by reference and without reference counts, unlike an array.
    """

    @classmethod
    @cache
    def dtype(cls) -> np.dtype[np.void]:
        fields = []
        for name, hint in get_type_hints(cls, include_extras=True).items():
            element, *shape = hint.__metadata__
            fields.append((name, element if isinstance(element, str) else element.dtype(), tuple(shape)))
        return np.dtype(fields, align=True)

    @classmethod
    def zeros(cls) -> Self:
        return cast(Self, cls.array_of_one()[0])

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        """Builds a record from its fields. Uncompiled code must read them as `record[name]`."""
        return cast(Self, np.array([tuple(fields[name] for name in cls.dtype().names or ())], cls.dtype())[0])

    @classmethod
    def array_of_one(cls) -> Array:
        """Allocates one record at the start of a cache line, which makes vector instructions faster."""
        memory: Array = np.zeros(cls.dtype().itemsize + _CACHE_LINE, np.uint8)
        return np.recarray(1, cls.dtype(), memory, -memory.ctypes.data % _CACHE_LINE)


def _type_of(hint: Any) -> Any:
    """Returns Numba's type for an annotation. `Annotated[Array, element]` is a vector of any length."""
    if get_origin(hint) is Annotated:
        element = hint.__metadata__[0]
        return numba.from_dtype(np.dtype(element) if isinstance(element, str) else element.dtype())[::1]
    if issubclass(hint, Record):
        return numba.from_dtype(hint.dtype())
    return {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}[hint]


def compiled(function: Function) -> Function:
    hints = get_type_hints(function, include_extras=True)
    signature = _type_of(hints.pop("return"))(*map(_type_of, hints.values()))
    config: Any = numba.config
    folder, before = cache_folder(), config.CACHE_DIR
    config.CACHE_DIR = str(folder)
    try:
        return cast(Function, numba.njit(signature, cache=bool(folder), **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = before


def _instruction(name: str, *flags: bool) -> Callable[[int], int]:
    """Wraps one of LLVM's instructions on a 64-bit integer as a function."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        constants = [context.get_constant(numba.boolean, flag) for flag in flags]
        return getattr(builder, name)(*arguments, *constants)

    return cast(Callable[[int], int], intrinsic(lambda _, bits: (numba.int64(numba.int64), generate)))


bit_count = _instruction("ctpop")
trailing_zeros = _instruction("cttz", False)
leading_zeros = _instruction("ctlz", False)
