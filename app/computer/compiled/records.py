"""Defines the engine's data structures, which are C structs to compiled code and objects to plain Python."""

from collections import defaultdict
from functools import cache
from typing import Any, Self, SupportsInt, cast, get_type_hints

import numpy as np

Array = Any
_CACHE_LINE = 64


def _unsigned(bits: SupportsInt) -> int:
    """Returns 64 bits as plain Python holds them. Compiled code takes the same bits for a signed number."""
    return int(bits) & 0xFFFF_FFFF_FFFF_FFFF


class Record:
    """Describes a C struct: each field is `Annotated[type, element, *shape]`.

    Compiled code gets a packed record, by reference and without the reference counts of an array. Plain
    Python gets an instance of the class, whose arrays are dictionaries that fill with zeros on demand.
    """

    def __init__(self) -> None:
        for name, element, shape in self.fields():
            zero = int if isinstance(element, str) else element
            setattr(self, name, defaultdict(zero) if shape else zero())

    @classmethod
    @cache
    def fields(cls) -> list[tuple[str, Any, tuple[int, ...]]]:
        hints = get_type_hints(cls, include_extras=True)
        return [(name, hint.__metadata__[0], hint.__metadata__[1:]) for name, hint in hints.items()]

    @classmethod
    @cache
    def dtype(cls) -> np.dtype[np.void]:
        fields = [
            (name, it if isinstance(it, str) else it.dtype(), shape) for name, it, shape in cls.fields()
        ]
        return np.dtype(fields, align=True)

    @classmethod
    def array_of_one(cls) -> Array:
        """Allocates one packed record at the start of a cache line, where vector instructions are fastest."""
        memory: Array = np.zeros(cls.dtype().itemsize + _CACHE_LINE, np.uint8)
        return np.recarray(1, cls.dtype(), memory, -memory.ctypes.data % _CACHE_LINE)

    @classmethod
    def zeros(cls) -> Self:
        """Returns a packed record."""
        return cast(Self, cls.array_of_one()[0])

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        """Packs these fields. Python must read the result as `record[name]`, or unpack it."""
        return cast(Self, np.array([tuple(fields[name] for name, _, _ in cls.fields())], cls.dtype())[0])

    @classmethod
    def unpacked(cls, packed: Any) -> Self:
        """Returns a packed record of whole numbers as an instance."""
        record = cls()
        for name, element, shape in cls.fields():
            read = (_unsigned if element == "i8" else int) if isinstance(element, str) else element.unpacked
            if shape:
                items = np.ndenumerate(packed[name]) if len(shape) > 1 else enumerate(packed[name])
                getattr(record, name).update((index, read(item)) for index, item in items)
            else:
                setattr(record, name, read(packed[name]))
        return record

    def copy(self) -> Self:
        """Copies an instance, with its arrays and the records in them."""
        twin = object.__new__(type(self))
        values = twin.__dict__ = self.__dict__.copy()
        for name, element, shape in self.fields():
            holds_records = not isinstance(element, str)
            if shape or holds_records:
                values[name] = values[name].copy()
            if shape and holds_records:
                values[name].update({index: item.copy() for index, item in values[name].items()})
        return twin


class Table(np.ndarray[Any, Any]):
    """Compiled code sees a constant array. Plain Python gets its own integers, which never overflow."""

    def __getitem__(self, index: Any) -> Any:
        return _unsigned(self.item(index))


def table(rows: Any) -> Array:
    return np.array(rows, np.uint64).view(np.int64).view(Table)
