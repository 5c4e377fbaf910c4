"""Runs every job in a worker process, so that a heavy question holds nobody up.

Nobody can tell a heavy question by its looks. Each starts in a quick worker, and one that outruns a short allowance
there starts again in a heavy worker. Pebble kills a job that runs out of time or is cancelled.
"""

import asyncio
import math
import multiprocessing
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, NamedTuple

from pebble import ProcessExpired, ProcessPool

from arbitro.core import Text
from arbitro.service.calls import Refusal, Reply
from arbitro.web import worker
from arbitro.web.worker import Job, Reason, Share


class Limits(NamedTuple):
    """A job has so many `seconds` in all, an `allowance` of processor time, and a `ceiling` for its worker's memory.

    Heavy jobs also share some `megabytes`, which rise to the ceiling while one of them alone needs more.
    """

    seconds: float
    ceiling: int
    allowance: float = math.inf
    megabytes: int = 0


QUICK_WORKERS = 2
HEAVY_WORKERS = 3
MOST_HEAVY_JOBS = 30
QUICK = Limits(seconds=60, ceiling=140, allowance=0.1)
# The server and the quick workers hold about 300 MB, so this share keeps them all within 450.
# The ceiling is what the largest file that can be sent takes to read.
HEAVY = Limits(seconds=60, ceiling=600, megabytes=130)

_ATTEMPTS = 3
_IDLE_SECONDS = 60
# The one way to start a process that every system has.
_SPAWN = multiprocessing.get_context("spawn")


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Threads and processes started within it stay so. Ctrl-C would end a worker that is loading in a traceback."""
    if sys.platform == "win32":
        yield
        return
    # Starting this lets Ctrl-C through again, so it must come first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Pool:
    """Pebble's pool, started when it is first needed, and again once it has been stopped or has broken."""

    def __init__(self, size: int, share: Share | None = None) -> None:
        self._new = partial(ProcessPool, size, initializer=worker.start, initargs=[share], context=_SPAWN)
        self._pool: ProcessPool | None = None

    def started(self) -> ProcessPool:
        if not (self._pool and self._pool.active):
            self.stop()
            self._pool = self._new()
            with _deaf_to_ctrl_c():
                # Pebble starts a pool's workers when it is first asked anything.
                _ = self._pool.active
        return self._pool

    async def run(self, job: Job, limits: Limits) -> Reply | Reason:
        try:
            pool = self.started()
            running = pool.submit(worker.run, limits.seconds, job, limits.ceiling, limits.allowance)
            outcome = await asyncio.wrap_future(running)
        except TimeoutError:
            raise Refusal(422, "", Text("web.too_slow", seconds=limits.seconds)) from None
        except (ProcessExpired, BrokenExecutor):
            raise Refusal(503, "", Text("web.failed")) from None
        if outcome == "too_large" and pool is self._pool:
            # Only a new process is sure to give the memory back.
            self.stop(once_idle=True)
        return outcome

    def stop(self, *, once_idle: bool = False) -> asyncio.Future[Any]:
        """Its workers end in the background, whether or not this is awaited."""
        pool, self._pool = self._pool, None
        if pool is None:
            return asyncio.gather()
        (pool.close if once_idle else pool.stop)()  # type: ignore[no-untyped-call]
        return asyncio.get_running_loop().run_in_executor(None, pool.join)


class Workers:
    def __init__(self, limits: Limits = HEAVY) -> None:
        self._limits = limits._replace(ceiling=max(limits.ceiling, limits.megabytes))
        self._held, self._allowed = (_SPAWN.RawArray("d", HEAVY_WORKERS) for _ in range(2))
        self._quick = _Pool(QUICK_WORKERS)
        # A pool each, so that they start and stop one by one. The last of the free places is taken first.
        self._free = list(range(HEAVY_WORKERS))
        self._heavy = [_Pool(1, Share(at, self._held, self._allowed)) for at in self._free]
        self._turn, self._heavy_jobs = asyncio.Semaphore(HEAVY_WORKERS), 0
        self._running: set[asyncio.Event] = set()
        self._retirements: dict[int, asyncio.TimerHandle] = {}

    def start(self) -> None:
        self._quick.started()

    async def run(self, job: Job, *, whole_file: bool = False) -> Reply:
        """The job's reply. One that reads or writes a `whole_file` is heavy, and gets more memory."""
        if not whole_file:
            # A quick job is left to finish if it is cancelled, because that costs less than starting another worker.
            outcome = await asyncio.shield(self._quick.run(job, QUICK))
            if isinstance(outcome, Reply):
                return outcome
        self._heavy_jobs += 1
        try:
            for _ in range(_ATTEMPTS if self._heavy_jobs <= MOST_HEAVY_JOBS else 0):
                async with self._turn:
                    outcome = await self._run_heavy(job, whole_file)
                if isinstance(outcome, Reply):
                    return outcome
                if outcome == "too_large":
                    raise Refusal(422, "", Text("web.too_much_memory", megabytes=self._limits.ceiling))
                for ended in list(self._running):
                    await ended.wait()
            raise Refusal(429, "", Text("web.too_busy"))
        finally:
            self._heavy_jobs -= 1

    async def close(self) -> None:
        await asyncio.gather(*(pool.stop() for pool in (self._quick, *self._heavy)))

    async def _run_heavy(self, job: Job, whole_file: bool) -> Reply | Reason:
        at, outcome = self._free.pop(), None
        if retirement := self._retirements.pop(at, None):
            retirement.cancel()
        self._allowed[at] = self._limits.ceiling if whole_file else self._limits.megabytes
        self._running.add(ended := asyncio.Event())
        try:
            outcome = await self._heavy[at].run(job, self._limits)
            return outcome
        finally:
            if outcome is None:
                # The job may still be running, and writing to its place.
                await self._heavy[at].stop()
            self._running.remove(ended)
            ended.set()
            # A worker is kept for the next job, unless it would lie idle in memory that the others may need.
            wanted = not self._running or self._heavy_jobs > HEAVY_WORKERS
            if wanted and isinstance(outcome, Reply) and self._held[at] <= self._limits.megabytes:
                self._retirements[at] = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._heavy[at].stop)
                self._free.append(at)
            else:
                self._heavy[at].stop()
                self._free.insert(0, at)
            self._held[at] = self._allowed[at] = 0
