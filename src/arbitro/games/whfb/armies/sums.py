"""A unit's save and unit strength, which files often get wrong."""

import re
from collections.abc import Iterator

from arbitro.core import Text
from arbitro.games.whfb.armies.figures import Cast
from arbitro.games.whfb.rules.dice.equipment import armour, total
from arbitro.games.whfb.rules.dice.parties import strength_each
from arbitro.games.whfb.state.troops import NO_SAVE, Fighter, Profile, Troop
from arbitro.inputs import fold, read


def save_of(fighter: Fighter) -> int:
    return max(0, NO_SAVE - total(armour(fighter)))


def with_riders(cast: Cast, size: str) -> int | None:
    """WH-26: the unit strength of a monster or a chariot, where someone rides it."""
    if cast.character and cast.is_chariot:
        return strength_each(read(Profile, {"chariot": True})) + 1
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
    strength, given = strength_each(troop), [value for each in parts if (value := each.stats["unit_strength"])]
    if given and strength not in (*given, sum(given) + len(parts) - len(given)):
        yield Text("whfb-armies.note.unit_strength", written=max(given), value=strength)
    # The Spanish files give a barded horse a profile of its own.
    if troop.barding and lengths == "in" and cast.mount and not re.search("bard|bretonnian", fold(cast.mount.name)):
        yield Text("whfb-armies.note.barding")
