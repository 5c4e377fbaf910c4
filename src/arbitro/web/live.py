"""Waits for a saved game to change. It watches the file, because another process may be playing the same game."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable

from arbitro.saves import SavedGame
from arbitro.service.calls import Reply

LONGEST_WAIT = 5

_GLANCE_EVERY = 0.1
# Some file systems keep times too coarsely to show every change.
_READ_EVERY = 0.8


def _modified(game: SavedGame) -> int | None:
    try:
        return game.path.stat().st_mtime_ns
    except OSError:
        return None


async def next_revision(game: SavedGame, seen: int | None, closing: Callable[[], bool]) -> int:
    """The game's revision once it is not `seen`, or the wait is over, or the server is `closing`."""
    until = time.monotonic() + LONGEST_WAIT
    while True:
        modified, revision = _modified(game), await asyncio.to_thread(game.revision)
        if revision != seen or closing() or time.monotonic() >= until:
            return revision
        reread = min(until, time.monotonic() + _READ_EVERY)
        await asyncio.sleep(_GLANCE_EVERY)
        while _modified(game) == modified and time.monotonic() < reread and not closing():
            await asyncio.sleep(_GLANCE_EVERY)


async def next_seen(
    look: Callable[[], Awaitable[Reply]],
    open_game: Callable[[], SavedGame],
    seen: int | None,
    closing: Callable[[], bool],
) -> Reply:
    """The same for a seat's revision, which a worker must `look` for. A hidden change does not end the wait."""
    until, real = time.monotonic() + LONGEST_WAIT, None
    reply = await look()
    while reply.status == 200 and json.loads(reply.body)["revision"] == seen:
        if closing() or time.monotonic() >= until:
            break
        game = await asyncio.to_thread(open_game)
        before, real = real, await next_revision(game, real, lambda: closing() or time.monotonic() >= until)
        if real != before:
            reply = await look()
    return reply
