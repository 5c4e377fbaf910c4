"""Things that wait in order. They are kept as runs of equal ones, so that long queues are quick to compare."""

from typing import Any

Queue = tuple[tuple[Any, int], ...]


def queued(queue: Queue, thing: Any) -> Queue:
    if queue and queue[-1][0] == thing:
        return *queue[:-1], (thing, queue[-1][1] + 1)
    return *queue, (thing, 1)


def served(queue: Queue) -> tuple[Any, Queue]:
    """The first thing, and the rest."""
    thing, count = queue[0]
    return thing, ((thing, count - 1), *queue[1:]) if count > 1 else queue[1:]


def length(queue: Queue) -> int:
    return sum(count for _, count in queue)
