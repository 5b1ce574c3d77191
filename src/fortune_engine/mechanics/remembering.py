"""A property that is worked out once, with no lock."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


class remembered(cached_property[T]):  # noqa: N801 - It is a decorator.
    """For values that a fight makes by the thousand, and for those that ask for one another in a ring.

    In Python 3.11 each `cached_property` has one lock for all objects. It is slow, and in a ring two threads
    could wait for ever.
    """

    if not TYPE_CHECKING:  # The types are those of the parent.

        def __get__(self, instance: object, owner: type[Any] | None = None) -> Any:
            if instance is None:
                return self
            object.__setattr__(instance, self.attrname, found := self.func(instance))
            return found
