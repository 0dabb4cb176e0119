"""Work that is shared out among the cores."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar, cast

T = TypeVar("T")

_WORTH_A_PROCESS = 2_000
"""Entries."""

_MOST_CORES = 4


def cores_for(entries: int) -> int:
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if not can_fork or entries < _WORTH_A_PROCESS:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_CORES)


def portions(count: int) -> Iterator[range]:
    """Ever smaller, so that all finish together; and the same, however many cores there are."""
    start = 0
    while start < count:
        stop = start + max(1, (count - start) // (2 * _MOST_CORES))
        yield range(start, stop)
        start = stop


class Shared(ExitStack, Generic[T]):
    """A job on `range(count)`, in portions, of which each process takes the next when it is free.

    The helpers are forked, so they see all that is in memory. They start at once, and end when
    this process does. A job must not use the database, whose connection only one process may hold.
    """

    def __init__(self, job: Callable[[range], T], count: int, cores: int) -> None:
        super().__init__()
        self._job, self._portions = job, [*portions(count)]
        self._done: dict[int, T] = {}
        self._helpers: list[Connection] = []
        self._tickets: Iterator[int] = iter(())
        with suppress(OSError):  # With fewer helpers, or none, it only takes longer.
            if cores > 1:
                self._tickets = self._deal_tickets()
            for _ in range(cores - 1):
                self._hire()

    def results(self) -> Iterator[T]:
        """In order. While one is not ready, this process joins in.

        What a helper has failed to do is done here, so an error is raised as it would be without.
        """
        for due, portion in enumerate(self._portions):
            while due not in self._done:
                if self._collect(timeout=0):
                    continue
                if (ticket := next(self._tickets, None)) is not None:
                    self._done[ticket] = self._job(self._portions[ticket])
                elif not self._collect(timeout=None):
                    self._done[due] = self._job(portion)
            yield self._done.pop(due)

    def _deal_tickets(self) -> Iterator[int]:
        """A byte in a pipe goes to one reader only, and needs no lock that a helper could keep."""
        tickets, dealer = os.pipe()
        self.callback(os.close, tickets)
        os.write(dealer, bytes(range(len(self._portions))))
        os.close(dealer)
        return map(ord, iter(partial(os.read, tickets, 1), b""))

    def _hire(self) -> None:
        forking = multiprocessing.get_context("fork")
        ours, theirs = forking.Pipe(duplex=False)
        self._helpers.append(self.enter_context(ours))
        process = forking.Process(target=self._help, args=(theirs,))
        with theirs:
            process.start()
        self.callback(process.join)
        self.callback(process.kill)

    def _help(self, parent: Connection) -> None:
        from concurrent.futures import ThreadPoolExecutor

        for one in self._helpers:
            one.close()  # So that sending fails, and does not hang, if the parent is killed.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        with suppress(Exception), ThreadPoolExecutor(1) as post:
            for ticket in self._tickets:
                result = ticket, self._job(self._portions[ticket])
                post.submit(parent.send_bytes, pickle.dumps(result, pickle.HIGHEST_PROTOCOL))

    def _collect(self, timeout: float | None) -> bool:
        """Whether any helper had something to say, if only that it has ended."""
        ready = cast(list[Connection], wait(self._helpers, timeout)) if self._helpers else []
        for helper in ready:
            try:
                ticket, self._done[ticket] = helper.recv()
            except (EOFError, OSError):
                self._helpers.remove(helper)
        return bool(ready)
