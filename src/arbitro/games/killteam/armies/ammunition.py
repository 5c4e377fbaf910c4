"""Kinds of ammunition, which a file lists apart from the weapons that fire them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from arbitro.armies.tree import Gear
from arbitro.games.killteam.armies.reading.profiles import Named, read_profile
from arbitro.games.killteam.armies.reading.sentences import plain
from arbitro.games.killteam.armies.weapons import Arm


def is_ammunition(ability: Named) -> bool:
    return any(clause.subject == "WEAPON" and "option" in clause.when for clause in ability.meaning.clauses)


def load(arms: Sequence[Arm], gear: Sequence[Gear]) -> Iterator[tuple[Named, bool]]:
    """Gives each kind to the weapons that its rule lists, or else to those that it comes with, and says if it could."""
    beside: dict[Named, set[str]] = {}
    for each in gear:
        for profile in each.profiles:
            if profile.kind not in ("weapon", "model"):
                beside.setdefault(read_profile(profile), set()).update(one.name for one in each.profiles)
    listed = " ".join(clause.value for each in beside for clause in each.meaning.clauses if clause.kind == "ammunition")
    for kind in filter(is_ammunition, beside):
        loaded = [arm for arm in arms if (_is_listed(arm.name, listed) if listed else arm.name in beside[kind])]
        clauses = [each.given(ranged="") for each in kind.meaning.clauses]
        fitted = [arm.fit(kind.name, clause) for arm in loaded for clause in clauses]
        yield kind, kind.meaning.whole and all(fitted) and bool(listed or loaded)


@lru_cache(maxsize=1024)
def _is_listed(weapon: str, listed: str) -> bool:
    """By its whole name, or by that of one of its profiles. A list may name a combi-weapon for one profile only."""
    names = re.sub(r"(?<![^ ])\S+ (\w+) profile only", r"\1", listed)
    parts = (plain(each).removeprefix("master-crafted ") for each in re.split(r" - |[()]", weapon))
    return any(part and f" {part} " in f" {names} " for part in parts)
