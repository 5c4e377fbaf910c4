"""A lane is some worker processes that take jobs in order of arrival, and share an amount of memory."""

import asyncio
import contextlib
import os
import pickle
import sys
from collections.abc import Coroutine, Iterable
from typing import Any, NamedTuple, TypeVar

from arbitro.core.language import Text
from arbitro.web.replies import Refusal, Reply
from arbitro.web.worker import HEADER, Job, Report, framed

T = TypeVar("T")

# A maths library would otherwise start a thread for each core in every worker.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Limits(NamedTuple):
    """`megabytes` is for the whole lane while the job runs, and rises to `ceiling` if the job alone needs more.

    Past its `allowance` of processor time, a job gives up.
    """

    seconds: float
    megabytes: int
    allowance: float | None = None
    ceiling: int = 0

    @property
    def raised(self) -> "Limits":
        return self._replace(megabytes=max(self.megabytes, self.ceiling))


class Crowded(Exception):
    """The lane ran out of memory, and this job was its largest. Unless it did so `by_itself`, it may fit later."""

    def __init__(self, *, by_itself: bool) -> None:
        self.by_itself = by_itself


def keep(work: Coroutine[Any, Any, T], unfinished: set[asyncio.Task[Any]]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    unfinished.add(task)
    task.add_done_callback(unfinished.discard)
    return task


class _Worker:
    """A process, started when it is first needed."""

    def __init__(self, *options: str) -> None:
        self._command = [sys.executable, "-P", "-c", "from arbitro.web.worker import main; main()", *options]
        self._process: asyncio.subprocess.Process | None = None
        self.megabytes, self.jobs_done = 0.0, 0
        self.retirement: asyncio.TimerHandle | None = None
        self.endings: set[asyncio.Task[Any]] = set()

    async def begin(self, job: Job, allowance: float | None) -> None:
        if self.retirement:
            self.retirement.cancel()
        if self._process is None or self._process.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(
                *self._command, stdin=pipe, stdout=pipe, env=_ONE_THREAD | dict(os.environ)
            )
        assert self._process.stdin is not None
        for part in framed((job, allowance)):
            self._process.stdin.write(part)
        await self._process.stdin.drain()

    async def report(self) -> Report:
        assert self._process is not None
        assert self._process.stdout is not None
        size = int.from_bytes(await self._process.stdout.readexactly(HEADER))
        report: Report = pickle.loads(await self._process.stdout.readexactly(size))
        self.megabytes, self.jobs_done = report.megabytes, self.jobs_done + report.done
        return report

    def stop(self) -> None:
        process, self._process = self._process, None
        self.megabytes, self.jobs_done = 0.0, 0
        if process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            keep(process.communicate(), self.endings)


class Lane:
    """The worker used last goes first, so that others need not start. One that rests for `idle_seconds` stops."""

    def __init__(self, size: int, *options: str, idle_seconds: float | None = None) -> None:
        self._workers = [_Worker(*options) for _ in range(size)]
        self._idle, self._idle_seconds = list(self._workers), idle_seconds
        self._turn = asyncio.Semaphore(size)
        self._running: dict[asyncio.Event, Limits] = {}

    async def run(self, job: Job, limits: Limits) -> Reply | None:
        """None if the job outran its allowance. Cancelling it stops its worker."""
        async with self._turn:
            worker = self._idle.pop()
            try:
                return await self._run_on(worker, job, limits)
            finally:
                self._idle.insert(len(self._idle) if worker.megabytes else 0, worker)

    async def run_on_each(self, jobs: Iterable[Job], limits: Limits) -> None:
        """One worker at a time, so that another is free for players."""
        for job in jobs:
            for worker in reversed(self._workers):
                async with self._turn:
                    if worker in self._idle:
                        self._idle.remove(worker)
                        with contextlib.suppress(Refusal, Crowded):
                            await self._run_on(worker, job, limits)
                        self._idle.insert(0, worker)

    def trim(self, megabytes: int) -> None:
        """Stops idle workers, the largest first, while the lane holds more than this."""
        for spare in sorted(self._idle, key=lambda each: -each.megabytes):
            if self._megabytes() > megabytes:
                spare.stop()

    async def drained(self) -> None:
        """Waits for the jobs that are running now."""
        for ended in list(self._running):
            await ended.wait()

    async def close(self) -> None:
        for worker in self._workers:
            worker.stop()
            await asyncio.gather(*worker.endings)

    async def _run_on(self, worker: _Worker, job: Job, limits: Limits) -> Reply | None:
        self._running[ended := asyncio.Event()] = limits
        try:
            async with asyncio.timeout(limits.seconds):
                await worker.begin(job, limits.allowance)
                while not (report := await worker.report()).done:
                    if worker.megabytes > limits.megabytes:
                        limits = self._running[ended] = limits.raised
                    self._make_room(worker, limits)
        except BaseException as failure:
            worker.stop()
            if isinstance(failure, TimeoutError):
                raise Refusal(422, "", Text("web.too_slow", seconds=limits.seconds)) from None
            if isinstance(failure, EOFError | OSError):
                raise Refusal(503, "", Text("web.failed")) from None
            raise
        finally:
            del self._running[ended]
            ended.set()
        if self._idle_seconds:
            worker.retirement = asyncio.get_running_loop().call_later(self._idle_seconds, worker.stop)
        return report.reply

    def _make_room(self, worker: _Worker, limits: Limits) -> None:
        """Stops idle workers first, and then the largest."""
        if worker.megabytes > limits.megabytes:
            # A used worker may be holding what earlier jobs loaded.
            raise Crowded(by_itself=not worker.jobs_done)
        most = max(each.megabytes for each in self._running.values())
        self.trim(most)
        if self._megabytes() > most and worker is max(self._workers, key=lambda each: each.megabytes):
            raise Crowded(by_itself=False)

    def _megabytes(self) -> float:
        return sum(worker.megabytes for worker in self._workers)
