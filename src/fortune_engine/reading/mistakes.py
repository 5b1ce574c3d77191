"""Saying where a file's mistakes are, and finding them all in one reading."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fortune_engine.errors import FortuneError, LimitError, causes_of, in_one, say
from fortune_engine.mechanics.limits import MAX_MISTAKES

T = TypeVar("T")

_MORE = "There are more mistakes. Mend these first."


@contextmanager
def at(place: str, kind: type[FortuneError]) -> Iterator[None]:
    """Say where an error was found. A limit stays a `LimitError`; the rest become `kind`."""
    try:
        yield
    except FortuneError as error:
        causes = [
            cause if cause == _MORE else say("{place}: {cause}", place=place, cause=cause)
            for cause in causes_of(error)
        ]
        raise (LimitError if isinstance(error, LimitError) else kind)(in_one(causes)) from error


def read_all(steps: Iterable[Callable[[], T]]) -> list[T]:
    """What each step gives. One that is refused does not stop the next, and the error tells of them all."""
    results: list[T] = []
    errors: list[FortuneError] = []
    causes: list[str] = []
    for step in steps:
        try:
            results.append(step())
        except LimitError:
            raise
        except FortuneError as error:
            errors.append(error)
            causes += [cause for cause in causes_of(error) if cause not in causes]
            if len(causes) > MAX_MISTAKES:
                causes[MAX_MISTAKES:] = [_MORE]
                break
    if len(errors) > 1:
        raise type(errors[0])(in_one(causes)) from errors[0]
    if errors:
        raise errors[0]
    return results
