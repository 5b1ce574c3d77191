"""Playing batches of fights on an executor, with one result whatever the executor."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import TypeVar

from fortune_engine.errors import BadValueError
from fortune_engine.flavor.plugin import cause_of
from fortune_engine.mechanics.validation import brief, instance

T = TypeVar("T")


def played(
    job: Callable[[range], T], batches: Iterable[range], executor: Executor | None, in_flight: int
) -> Generator[T, None, None]:
    """The batches' results in order, with only so many waiting at once."""
    if executor is None:
        yield from map(job, batches)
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
            waiting.append(executor.submit(job, batch))
            if len(waiting) >= in_flight:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise BadValueError(f"progress must be a function of (done, total), not {brief(progress)}.")
