"""A key for a cache that finds a value by identity, since comparing equal ones goes through all they hold."""

from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


class Same(Generic[T]):
    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value
