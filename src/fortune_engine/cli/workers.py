"""The worker processes of a command."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Annotated

from typer import Option

MOST_WORKERS = 60  # Windows allows no more.

Workers = Annotated[
    int | None,
    Option(
        metavar="N", min=1, max=MOST_WORKERS, help="Simulate in N processes. [default: one for each core]"
    ),
]


def cores() -> int:
    """Those that this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def workers_for(work: object) -> int:
    """One for each core, unless the work cannot be sent to them, as when a flavor holds a lambda."""
    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError):
        return 1
    return cores()


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor | None]:
    """`None` for one worker, which is this process."""
    if workers == 1:
        yield None
        return
    with ProcessPoolExecutor(workers, initializer=_start_worker) as pool:
        # Start the processes before the progress bar's thread, which is not safe to fork.
        pool.submit(int).result()
        yield pool


def _start_worker() -> None:
    # Ctrl-C reaches every process, and only the command should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    """A command that is killed cannot stop its workers, and they would hold its output open for ever."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)
