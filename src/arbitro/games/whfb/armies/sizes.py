"""How large a unit's models are, which most files leave unsaid."""

import re

from arbitro.games.whfb.armies import words
from arbitro.games.whfb.armies.figures import Cast
from arbitro.inputs import fold

_BASES = {"man": (20, 20), "ogre": (40, 40), "monster": (50, 50)}
_BROAD, _CAVALRY, _CHARIOT = (25, 25), (25, 50), (50, 100)


def _called(cast: Cast) -> str:
    stats = cast.troops.stats
    return fold(f"{stats.name} {re.sub(r'[(].*', '', cast.entry.name)} {stats.kind}")


def is_swarm(cast: Cast) -> bool:
    return not cast.character and not cast.hull and bool(words.SWARM.search(_called(cast)))


def size_of(cast: Cast, *, towering: bool) -> str:
    """A `towering` model causes terror or is a large target. A character's Wounds say nothing of its size."""
    stats = cast.troops.stats
    wounds, called = stats["wounds"] or 1, _called(cast)
    width = stats.bases[0][0] if stats.bases else 0
    if cast.is_chariot or wounds < 3 or (cast.mount and cast.character):
        return "man"
    if is_swarm(cast):
        return "ogre"
    if cast.character or (cast.troops.count == 1 and cast.heroes and not towering):
        if width < 40 and not words.OGRE.search(called):
            return "man"
        return "monster" if towering else "ogre"
    return "monster" if wounds > 3 and (towering or not words.OGRE.search(called)) else "ogre"


def bases_given(cast: Cast) -> list[tuple[int, int]]:
    return ((cast.hull if cast.is_chariot else cast.mount) or cast.troops).stats.bases


def likely_base(cast: Cast, size: str) -> tuple[int, int]:
    stats = cast.troops.stats
    if cast.is_chariot:
        return _CHARIOT
    if cast.mount:
        wounds = (cast.mount.stats if cast.character else stats)["wounds"] or 1
        return _CAVALRY if wounds == 1 else _BASES["monster" if wounds > 3 else "ogre"]
    if size != "man":
        return _BASES[size]
    if words.FOUR_LEGGED.search(_called(cast)) and not cast.character:
        return _CAVALRY
    return _BROAD if words.BROAD.search(_called(cast)) else _BASES[size]
