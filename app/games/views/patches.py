"""Computes the JSON Merge Patch (RFC 7386) between two views."""

from collections.abc import Mapping
from typing import Any

from .wire import Patch


def merge_patch(old: Mapping[str, Any], new: Mapping[str, Any]) -> Patch:
    """Returns what turns `old` into `new`. Neither may hold a null, as null in a patch means a removal."""
    patch: Patch = {} if old.keys() <= new.keys() else {key: None for key in old if key not in new}
    for key, value in new.items():
        if (previous := old.get(key)) is not value and previous != value:
            patch[key] = (
                merge_patch(previous, value) if type(value) is dict and type(previous) is dict else value
            )
    return patch
