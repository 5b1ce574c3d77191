"""A property that is worked out once, with no lock."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


class remembered(cached_property[T]):  # noqa: N801 - It is a decorator.
    """For those that ask for one another in a ring, as worth and support do.

    In Python 3.11 each `cached_property` has one lock for all objects, so two threads could wait for ever.
    """

    if not TYPE_CHECKING:  # The types are those of the parent.

        def __get__(self, instance: object, owner: type[Any] | None = None) -> Any:
            if instance is None:
                return self
            found = vars(instance)[self.attrname] = self.func(instance)
            return found
