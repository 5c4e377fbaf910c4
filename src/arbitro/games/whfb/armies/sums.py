"""A unit's save and unit strength, which files often get wrong."""

import re
from collections.abc import Iterator

from arbitro.core import Text
from arbitro.games.whfb.armies.figures import Cast
from arbitro.games.whfb.state.troops import NO_SAVE, Fighter, Troop
from arbitro.inputs import fold

CHARIOT_STRENGTH = 4


def save_of(fighter: Fighter) -> int:
    if fighter.save is not None:
        return fighter.save
    armour = {"light": 1, "heavy": 2}.get(fighter.armour or "", 0)
    natural = fighter.modifiers.save if fighter.modifiers else 0
    return max(1, NO_SAVE - armour - fighter.shield - fighter.barding - bool(fighter.mount) - natural)


def strength_of(troop: Troop) -> int:
    usual = {"man": 2 if troop.mount else 1, "ogre": 3, "monster": troop.wounds}.get(troop.size, 3)
    return troop.unit_strength or (CHARIOT_STRENGTH if troop.chariot else usual)


def with_riders(cast: Cast, size: str) -> int | None:
    """WH-26: the unit strength of a monster or a chariot, where someone rides it."""
    if cast.character and cast.is_chariot:
        return CHARIOT_STRENGTH + 1
    if cast.mount and cast.rides_a_monster:
        return (cast.mount.stats["wounds"] or 1) + 1
    riders = sum(each.count for each in cast.others if each.stats["ballistic_skill"])
    return (cast.troops.stats["wounds"] or 1) + riders if size == "monster" and riders and cast.models == 1 else None


def disagreements(cast: Cast, troop: Troop, lengths: str) -> Iterator[Text]:
    """Where the file's sums differ from ours. It may give a rider's and a mount's apart."""
    save, written = save_of(troop), cast.troops.stats.roll("save")
    if written and troop.save is None and written not in (save, save + troop.barding + bool(troop.mount)):
        id = "save" if save < NO_SAVE else "save_none"
        yield Text(f"whfb-armies.note.{id}", written=f"{written}+", need=save)
    parts = [each for each in (cast.hull if troop.chariot else cast.troops, cast.mount) if each]
    strength, given = strength_of(troop), [value for each in parts if (value := each.stats["unit_strength"])]
    if given and strength not in (*given, sum(given) + len(parts) - len(given)):
        yield Text("whfb-armies.note.unit_strength", written=max(given), value=strength)
    # The Spanish files give a barded horse a profile of its own.
    if troop.barding and lengths == "in" and cast.mount and not re.search("bard|bretonnian", fold(cast.mount.name)):
        yield Text("whfb-armies.note.barding")
