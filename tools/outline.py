"""A set of names, each a path of words, written as an outline in which nothing is said twice.

`A B: C D` stands for the names `A B C` and `A B D`. `A E = A B` gives `A E` all that `A B` has, at any depth: so a type
is written once, at the first of the shortest paths that reach it. A line goes on in those indented after it.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

WIDTH = 140

Name = tuple[str, ...]


def whole(names: Iterable[Name]) -> set[Name]:
    """The names, and all those on the way to them."""
    return {name[:end] for name in names for end in range(1, len(name) + 1)}


def write(names: Iterable[Name]) -> str:
    parts: dict[Name, list[str]] = defaultdict(list)
    for name in sorted(whole(names)):
        parts[name[:-1]].append(name[-1])

    @cache
    def shape(name: Name) -> frozenset[object]:
        return frozenset((part, shape((*name, part))) for part in parts.get(name, ()))

    first: dict[frozenset[object], Name] = {}
    lines: dict[Name, str] = {}
    waiting = [(part,) for part in parts[()]]
    for name in waiting:
        listed, like = f": {' '.join(parts[name])}", first.setdefault(shape(name), name)
        inner = [(*name, part) for part in parts[name] if (*name, part) in parts]
        if like != name and (inner or len(" ".join(like)) < len(listed)):
            lines[name] = f" = {' '.join(like)}"
        else:
            lines[name] = listed
            waiting += inner
    wrapper = textwrap.TextWrapper(WIDTH, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False)
    return "".join(wrapper.fill(" ".join(name) + lines[name]) + "\n" for name in sorted(lines))


def read(text: str) -> set[Name]:
    parts: dict[Name, list[str]] = {}
    like: dict[Name, Name] = {}
    for line in re.sub(r"\n +", " ", text).splitlines():
        name, sign, rest = re.split(r"(:| =) ", line, maxsplit=1)
        if sign == ":":
            parts[tuple(name.split())] = rest.split()
        else:
            like[tuple(name.split())] = tuple(rest.split())

    def within(name: Name) -> Iterator[Name]:
        name = like.get(name, name)
        for part in parts.get(name, ()):
            yield (part,)
            yield from ((part, *rest) for rest in within((*name, part)))

    return whole((*name, *rest) for name in parts if len(name) == 1 for rest in within(name))
