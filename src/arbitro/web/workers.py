"""Runs every job in a worker process, so that a heavy question holds nobody up.

Nobody can tell a heavy question by its looks. Each starts in the quick lane, and one that outruns a short allowance
there starts again in the slow lane, which has its own workers and its limits of time and memory.
"""

import asyncio
import contextlib
from collections.abc import Iterable
from typing import Any

from arbitro.core.language import Text
from arbitro.web.lanes import Crowded, Lane, Limits, keep
from arbitro.web.replies import Refusal, Reply
from arbitro.web.worker import Job

QUICK_WORKERS = 2
SLOW_WORKERS = 3
MOST_HEAVY_JOBS = 30
# The server holds about 60 MB and the quick workers 200, so the share of the slow lane keeps them all within 400.
QUICK = Limits(seconds=60, megabytes=230, allowance=0.1)
# The ceiling is what the largest file that can be sent takes to read.
SLOW = Limits(seconds=60, megabytes=130, ceiling=600)

_ATTEMPTS = 3
_IDLE_SECONDS = 60


class Workers:
    def __init__(self, limits: Limits = SLOW) -> None:
        self._quick = Lane(QUICK_WORKERS)
        self._slow = Lane(SLOW_WORKERS, "--background", idle_seconds=_IDLE_SECONDS)
        self._limits, self._heavy_jobs = limits, 0
        self._unfinished: set[asyncio.Task[Any]] = set()

    async def run(self, job: Job, *, whole_file: bool = False) -> Reply:
        """The job's reply. One that reads or writes a `whole_file` is heavy, and gets more memory."""
        if whole_file:
            return await self._run_heavy(job, self._limits.raised)
        # A quick job is left to finish if it is cancelled, because that costs less than starting another worker.
        with contextlib.suppress(Crowded):
            if reply := await asyncio.shield(keep(self._quick.run(job, QUICK), self._unfinished)):
                return reply
        return await self._run_heavy(job, self._limits)

    async def _run_heavy(self, job: Job, limits: Limits) -> Reply:
        self._heavy_jobs += 1
        try:
            for _ in range(_ATTEMPTS if self._heavy_jobs <= MOST_HEAVY_JOBS else 0):
                try:
                    if reply := await self._slow.run(job, limits):
                        return reply
                except Crowded as crowded:
                    if crowded.by_itself:
                        too_much = Text("web.too_much_memory", megabytes=limits.raised.megabytes)
                        raise Refusal(422, "", too_much) from None
                    await self._slow.drained()
            raise Refusal(429, "", Text("web.too_busy"))
        finally:
            self._heavy_jobs -= 1
            self._slow.trim(self._limits.megabytes)

    def warm_up(self, jobs: Iterable[Job]) -> None:
        keep(self._quick.run_on_each(jobs, QUICK._replace(allowance=None)), self._unfinished)

    async def close(self) -> None:
        for task in self._unfinished:
            task.cancel()
        await asyncio.gather(*self._unfinished, return_exceptions=True)
        await self._quick.close()
        await self._slow.close()
