"""A worker process: it reads jobs from standard input and reports on them to standard output."""

import _thread
import os
import pickle
import re
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, BinaryIO, NamedTuple

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Lang, Text
from arbitro.web.memory import resident_megabytes
from arbitro.web.replies import Refusal, Reply, error_reply, json_reply

HEADER = 8

_TICK = 0.02
_PURE = re.compile(r"arbitro\.(games\.\w+\.|rulings\.documents|rulings\.forms|saves\.log)")
_LOADING = ("importlib.", "_frozen_importlib", "pydantic._internal", "arbitro.core.catalogues")


class Job(NamedTuple):
    """`function(lang, *arguments)` gives a Reply or plain data. If it writes, doing so twice must be harmless."""

    function: Callable[..., Any]
    lang: Lang
    arguments: tuple[Any, ...] = ()


class Report(NamedTuple):
    """Sent at each tick of a job, and once it is `done`. A job that outran its allowance has no `reply`."""

    megabytes: float
    done: bool = False
    reply: Reply | None = None


class _Overdue(BaseException):
    pass


class _Watch:
    """Reports on a job while it runs, and stops it once it has used up its allowance of processor time.

    It is stopped only inside code that writes nothing, such as a game's, and never half-way through loading something.
    """

    def __init__(self, server: BinaryIO) -> None:
        self._server, self._speaking = server, threading.Lock()
        self._allowance: float | None = None
        self._since = 0.0
        self._running = threading.Event()
        signal.signal(signal.SIGINT, self._interrupt)
        threading.Thread(target=self._tick, daemon=True).start()

    def run(self, job: Job, allowance: float | None) -> None:
        self._since, self._allowance = time.process_time(), allowance
        self._running.set()
        try:
            reply = _reply(job)
        except _Overdue:
            reply = None
        self._allowance = None
        with self._speaking:
            self._running.clear()
            self._send(Report(resident_megabytes(), True, reply))

    def _tick(self) -> None:
        while self._running.wait():
            time.sleep(_TICK)
            with self._speaking:
                if self._running.is_set():
                    self._send(Report(resident_megabytes()))
            if self._allowance:
                _thread.interrupt_main()

    def _send(self, report: Report) -> None:
        try:
            self._server.writelines(framed(report))
            self._server.flush()
        except OSError:
            # The server has been killed, so nobody else will end this job.
            os._exit(1)

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        # Ctrl-C comes here too, and is left to the server.
        if not self._allowance:
            return
        modules = [each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame)]
        if any(module.startswith(_LOADING) for module in modules):
            self._since = time.process_time()
        elif time.process_time() > self._since + self._allowance and any(map(_PURE.match, modules)):
            self._allowance = None
            raise _Overdue


def framed(message: object) -> tuple[bytes, bytes]:
    data = pickle.dumps(message)
    return len(data).to_bytes(HEADER), data


def _reply(job: Job) -> Reply:
    try:
        outcome = job.function(job.lang, *job.arguments)
        return outcome if isinstance(outcome, Reply) else json_reply(outcome)
    except ArbitroError as error:
        return error_reply(error, job.lang)
    except MemoryError:
        return error_reply(Refusal(422, "", Text("web.out_of_memory")), job.lang)
    except Exception:
        traceback.print_exc()
        return error_reply(Refusal(500, "", Text("web.failed")), job.lang)


def main() -> None:
    jobs, watch, sys.stdout = sys.stdin.buffer, _Watch(sys.stdout.buffer), sys.stderr
    if "--background" in sys.argv and sys.platform != "win32":
        os.nice(5)
    while header := jobs.read(HEADER):
        watch.run(*pickle.loads(jobs.read(int.from_bytes(header))))
