"""A quick way to change a frozen value inside the border."""

from typing import TypeVar

T = TypeVar("T")


def changed(value: T, /, **changes: object) -> T:
    """Like `attrs.evolve` for a class without slots, at a fifth of the cost: nothing is checked again."""
    copy = object.__new__(type(value))
    fields = copy.__dict__
    fields.update(value.__dict__)
    fields.update(changes)
    if "_attrs_cached_hash" in fields:
        fields["_attrs_cached_hash"] = None
    return copy
