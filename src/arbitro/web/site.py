"""Inside one of the site's Web Workers, under Pyodide: it answers calls, and gives up one that takes too long."""

import importlib
import signal
import sys
import time
from collections.abc import Collection
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar, NamedTuple
from urllib.parse import parse_qsl, unquote

from arbitro.saves.database import COMMITTING
from arbitro.service.calls import Call, Reply
from arbitro.service.routes import PREFIX, respond

HOME = Path("/saves")

_LOADING = ("<frozen importlib", "pydantic/_internal/")


class Outcome(NamedTuple):
    """A `reply`, and whether it `changed` a saved game. With none, the call `lacks` a module or else was too slow."""

    reply: Reply | None = None
    changed: bool = False
    lacks: str | None = None


class _GivenUp(BaseException):
    def __init__(self, lacks: str | None = None) -> None:
        self.lacks = lacks


class _Absent:
    """An import cannot wait for a download, so it gives the call up."""

    modules: ClassVar[set[str]] = set()

    @classmethod
    def find_spec(cls, name: str, *_: Any) -> None:
        if name in cls.modules:
            raise _GivenUp(name)


def start(absent: Collection[str]) -> None:
    """The top-level modules that are `absent` have not been downloaded yet."""
    # A tick may come before the first call is watched.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _Absent.modules = set(absent)
    sys.meta_path.insert(0, _Absent)


def arrived(modules: Collection[str]) -> None:
    _Absent.modules -= set(modules)
    importlib.invalidate_caches()


def run(method: str, address: str, body: bytes, allowance: float) -> Outcome:
    """Answers a call within so many seconds, as long as SIGINT keeps coming. One that is given up can be run again."""
    path, _, query = address.partition("?")
    call = Call(method, f"{PREFIX}/{unquote(path)}", dict(parse_qsl(query)), bytes(body), home=HOME)
    watched, looked = True, time.monotonic()

    def look(_: int, frame: FrameType | None) -> None:
        nonlocal allowance, looked, watched
        before, looked = looked, time.monotonic()
        if watched and not COMMITTING.is_set() and _can_be_broken_off(frame):
            allowance -= looked - before
            if allowance < 0:
                watched = False
                raise _GivenUp

    COMMITTING.clear()
    signal.signal(signal.SIGINT, look)
    try:
        reply = respond(call)
        watched = False
        return Outcome(reply, COMMITTING.is_set())
    except _GivenUp as stop:
        watched = False
        return Outcome(lacks=stop.lacks)


def _can_be_broken_off(frame: FrameType | None) -> bool:
    """Loading is done once, so it is no sign of a heavy call. A finaliser would swallow the exception."""
    while frame:
        if frame.f_code.co_filename.startswith(_LOADING) or frame.f_code.co_name == "__del__":
            return False
        frame = frame.f_back
    return True
