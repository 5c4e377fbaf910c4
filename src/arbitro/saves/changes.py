"""The difference between two states, so that an export need not repeat a whole army after every action."""

from collections.abc import Iterator, Sequence
from typing import Any

Path = tuple[str | int, ...]


def changes(before: Any, after: Any, path: Path = ()) -> Iterator[list[Any]]:
    """Each `[path, value]` that turns `before` into `after`."""
    if isinstance(before, dict) and isinstance(after, dict) and list(before) == list(after):
        for key, value in after.items():
            if value != before[key]:
                yield from changes(before[key], value, (*path, key))
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for at, value in enumerate(after):
            if value != before[at]:
                yield from changes(before[at], value, (*path, at))
    elif before != after:
        yield [list(path), after]


def change(data: Any, path: Sequence[Any], value: Any) -> Any:
    """`data` with a value set in place. Raises LookupError or TypeError unless something is there already."""
    if not path:
        return value
    value_at(data, path)
    value_at(data, path[:-1])[path[-1]] = value
    return data


def value_at(data: Any, path: Sequence[Any]) -> Any:
    for part in path:
        data = data[part]
    return data
