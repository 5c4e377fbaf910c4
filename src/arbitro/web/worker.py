"""Inside a worker process: it runs jobs, and gives one up that takes too much processor time or memory.

Killing it for that would throw away the games that it has loaded, and could not tell whether a change had been stored.
"""

import _thread
import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from arbitro.core import ArbitroError
from arbitro.engine import registry
from arbitro.inputs.documents import read_document, read_documents
from arbitro.inputs.files import example
from arbitro.saves.database import COMMITTING
from arbitro.service.calls import Reply
from arbitro.web.memory import resident_megabytes

Job = Callable[[], Reply]
# It used up its processor time, or did not fit beside other jobs, or did not fit at all.
Reason = Literal["slow", "crowded", "too_large"]

_TICK = 0.02
_BETWEEN_GAMES = 0.2
_turn, _running = threading.Lock(), threading.Event()
_share: "Share | None" = None


class Share(NamedTuple):
    """A heavy worker's `place` in two arrays that they all see: the megabytes that each holds, and may hold."""

    place: int
    held: Any
    allowed: Any

    def has_room(self, megabytes: float, ceiling: int) -> bool:
        """Only the largest job lacks it. One that alone needs more than it is allowed raises the limit for all."""
        self.held[self.place] = megabytes
        if megabytes > self.allowed[self.place]:
            self.allowed[self.place] = ceiling
        return bool(sum(self.held) <= max(self.allowed) or megabytes < max(self.held))


class _GivenUp(BaseException):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def start(share: Share | None = None) -> None:
    """A heavy worker has a `share`. A quick one loads every game."""
    global _share
    _share = share
    # A maths library would otherwise start a thread for each core in every worker.
    for setting in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(setting, "1")
    # Python's own ending would stop these threads inside a compiled library, which then aborts with a message.
    atexit.register(os._exit, 0)
    threading.Thread(target=_tick, daemon=True).start()
    if share is None:
        threading.Thread(target=_warm_up, daemon=True).start()
    elif sys.platform != "win32":
        os.nice(5)


def run(job: Job, ceiling: int, allowance: float) -> Reply | Reason:
    """The job's reply, or why it was given up. It never is once it has stored a change, so it can be run again."""
    watched, since, modules = False, 0.0, 0

    def look(*_: object) -> None:
        nonlocal watched, since, modules
        if not watched or COMMITTING.is_set():
            return
        # A job is given up only once, so that it can tidy up undisturbed.
        watched = False
        if (megabytes := resident_megabytes()) > ceiling:
            raise _GivenUp("too_large")
        if _share and not _share.has_room(megabytes, ceiling):
            raise _GivenUp("crowded")
        if len(sys.modules) != modules:
            # Loading is done once, so it is no sign of a heavy job.
            since, modules = time.process_time(), len(sys.modules)
        elif time.process_time() > since + allowance:
            raise _GivenUp("slow")
        watched = True

    with _turn:
        COMMITTING.clear()
        since, modules = time.process_time(), len(sys.modules)
        # On Windows Ctrl-C comes here too, and is left to the server.
        signal.signal(signal.SIGINT, look)
        _running.set()
        try:
            watched = True
            return job()
        except _GivenUp as stop:
            return stop.reason
        finally:
            watched = False
            _running.clear()


def _tick() -> None:
    server = multiprocessing.parent_process()
    while _running.wait():
        time.sleep(_TICK)
        if server and not server.is_alive():
            # The server has been killed, so nobody else will end this job.
            os._exit(1)
        _thread.interrupt_main()


def _warm_up() -> None:
    """Loads the games between jobs, so that the first question about each is as quick as the rest."""
    for name in registry.NAMES:
        time.sleep(_BETWEEN_GAMES)
        with _turn, suppress(ArbitroError):
            game = registry.game(name)
            for form in (*(game.question(each).form for each in game.questions), *game.play.actions.values()):
                form.model_rebuild()
            # Playing the example, in memory, loads what a game imports only when it needs it.
            setup = read_document(example(name, "setup.toml"))
            state = game.play.start({field: setup[field] for field in setup if field not in ("game", "name")}, None)
            for action in read_documents(example(name, "actions.jsonl")):
                state, _answer = game.play.act(state, action)
            # Otherwise the collector now and then walks all that is loaded, and one answer takes 0.1 s more.
            gc.collect()
            gc.freeze()
