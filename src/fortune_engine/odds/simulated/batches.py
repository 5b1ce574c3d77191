"""Playing batches of fights on an executor, with one result whatever the executor."""

import gc
import itertools
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import TypeVar

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.mechanics.validation import instance

T = TypeVar("T")

# The batches do not depend on the executor, so neither does the result.
BATCH = 25
_IN_FLIGHT = 64


def batches_of(runs: int | None, start: int = 0) -> Iterator[range]:
    """The numbers of so many runs, in batches. With `None` they never end."""
    if runs is None:
        return (range(first, first + BATCH) for first in itertools.count(start, BATCH))
    return (range(first, min(first + BATCH, runs)) for first in range(start, runs, BATCH))


def _play(job: Callable[[range], T], batch: range) -> T:
    """Python's cycle collector waits for the end, or it would keep going through all that is remembered."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return job(batch)
    finally:
        if collecting:
            gc.enable()


def played(
    job: Callable[[range], T], batches: Iterable[range], executor: Executor | None
) -> Generator[T, None, None]:
    """The batches' results in order, with only so many waiting at once."""
    if executor is None:
        yield from (_play(job, batch) for batch in batches)
        return
    if isinstance(instance(executor, Executor, "The executor"), ProcessPoolExecutor):
        try:
            pickle.dumps(job)
        except Exception as error:
            message = (
                "Processes need a policy, tactics and effects defined at the top of a module, not a lambda."
            )
            raise BadValueError(f"{message} {cause_of(error)}") from error
    waiting: deque[Future[T]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(_play, job, batch))
            if len(waiting) >= _IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor as error:
        raise BadValueError(
            "A worker stopped before its fights were played. It was killed, or it could not import the "
            "policy, the tactics or an effect: define them in a module that it can import."
        ) from error
    finally:
        for future in waiting:
            future.cancel()
