"""The decorator for values that no user ever holds, and that each move makes or reads by the dozen."""

from typing import TYPE_CHECKING

import attrs

__all__ = ["inner_value"]

# It is mypy that keeps them frozen. Guarding each field at run time as well costs a fight 6% of its time.
if TYPE_CHECKING:
    from attrs import frozen as inner_value
else:

    def inner_value(cls: type | None = None, *, eq: bool = True, **options: bool) -> object:
        return attrs.define(cls, eq=eq, unsafe_hash=eq, **options)
