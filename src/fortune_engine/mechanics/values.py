"""A quick way to change a frozen value inside the border."""

from typing import TypeVar

T = TypeVar("T")

_set = object.__setattr__


def changed(value: T, /, **changes: object) -> T:
    """Like `attrs.evolve` for a class without slots, at a fifth of the cost: nothing is checked again."""
    copy = object.__new__(type(value))
    fields = value.__dict__ | changes
    if "_attrs_cached_hash" in fields:
        fields["_attrs_cached_hash"] = None
    _set(copy, "__dict__", fields)
    return copy
