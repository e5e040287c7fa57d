"""JSON Merge Patches (RFC 7386) between two views."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from .wire import Patch

T = TypeVar("T", bound=Mapping[str, Any])


def merge_patch(old: Mapping[str, Any], new: Mapping[str, Any]) -> Patch:
    """Relies on views holding no null, which a patch could not tell from a removal."""
    patch: Patch = {} if old.keys() <= new.keys() else {key: None for key in old if key not in new}
    for key, value in new.items():
        previous = old.get(key)
        if previous is not value and previous != value:
            both_objects = type(value) is dict and type(previous) is dict
            patch[key] = merge_patch(old[key], value) if both_objects else value
    return patch


def overlaid(base: T, extra: Patch) -> T:
    """Two views, or two patches, as one. Neither is changed."""
    both = {**base, **extra}
    for key, value in extra.items():
        if type(value) is dict and type(base.get(key)) is dict:
            both[key] = overlaid(base[key], value)
    return cast(T, both)
