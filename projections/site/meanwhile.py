"""Work that is shared out among the cores."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar, cast

from .signals import held_back

T = TypeVar("T")

_WORTH_A_PROCESS = 2_000
"""Records."""

_MOST_CORES = 4


def cores_for(records: int) -> int:
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if not can_fork or records < _WORTH_A_PROCESS:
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
    """Up to 256 tasks. Each helper starts with one, and then every process takes the next in line.

    The helpers are forked, so they see all that is in memory. They start at once, and are ended on
    leaving. A task must not use the database, whose connection only one process may hold.
    """

    def __init__(self, tasks: Sequence[Callable[[], T]], cores: int) -> None:
        super().__init__()
        self._tasks, self._owner = tasks, os.getpid()
        self._done: dict[int, T] = {}
        self._helpers: list[Connection] = []
        self._tickets: Iterator[int] = iter(())
        helpers = min(cores - 1, len(tasks))
        try:
            if helpers:
                self._tickets = self._deal(range(helpers, len(tasks)))
            for ticket in range(helpers):
                self._hire(ticket)
        except OSError:
            pass  # With fewer helpers, or none, it only takes longer.
        except BaseException:
            self.close()
            raise

    def results(self) -> Iterator[T]:
        """In order. While one is not ready, this process joins in.

        What a helper has failed to do is done here, so an error is raised as it would be without.
        """
        for due, task in enumerate(self._tasks):
            while due not in self._done:
                if self._collect(timeout=0):
                    continue
                if (ticket := next(self._tickets, None)) is not None:
                    self._done[ticket] = self._tasks[ticket]()
                elif not self._collect(timeout=None):
                    self._done[due] = task()
            yield self._done.pop(due)

    def _deal(self, tickets: range) -> Iterator[int]:
        """A byte in a pipe goes to one reader only, and needs no lock that a helper could keep."""
        line, dealer = os.pipe()
        self.callback(os.close, line)
        os.write(dealer, bytes(tickets))
        os.close(dealer)
        return map(ord, iter(partial(os.read, line, 1), b""))

    def _hire(self, ticket: int) -> None:
        forking = multiprocessing.get_context("fork")
        ours, theirs = forking.Pipe(duplex=False)
        self._helpers.append(self.enter_context(ours))
        process = forking.Process(target=self._help, args=(ticket, theirs))
        with theirs, held_back("SIGINT"):  # Python drops one that comes as it forks.
            process.start()
            self.callback(process.join)
            self.callback(process.kill)

    def _help(self, first: int, parent: Connection) -> None:
        from concurrent.futures import ThreadPoolExecutor

        for one in self._helpers:
            one.close()  # So that sending fails, and does not hang, if the parent is killed.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        with suppress(Exception), ThreadPoolExecutor(1) as post:
            for ticket in chain([first], self._tickets):
                result = ticket, self._tasks[ticket]()
                post.submit(parent.send_bytes, pickle.dumps(result, pickle.HIGHEST_PROTOCOL))
                if os.getppid() != self._owner:
                    return

    def _collect(self, timeout: float | None) -> bool:
        """Whether any helper had something to say, if only that it has ended."""
        ready = cast(list[Connection], wait(self._helpers, timeout)) if self._helpers else []
        for helper in ready:
            try:
                ticket, self._done[ticket] = helper.recv()
            except (EOFError, OSError):
                self._helpers.remove(helper)
        return bool(ready)
