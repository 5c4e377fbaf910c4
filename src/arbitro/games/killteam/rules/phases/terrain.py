"""KT-24: dangerous ground, edges and falls."""

from collections.abc import Iterator

from arbitro.chance import Roll, Table
from arbitro.chance.throws import Successes, die
from arbitro.core import Step, Text
from arbitro.games.killteam.rules.dice import FACES
from arbitro.games.killteam.rules.victims import Victim

_INCHES_PER_DIE, _HURTS_ON = 3, 5


def _rolls_a_one(table: Table, name: str, model: Victim) -> bool:
    roll = Roll(name, model.injury.by, "KT-24", Text(f"killteam-round.roll.{name}", model=model.name))

    def words(one: bool) -> Text:
        return Text(f"killteam-round.{name}.{'failed' if one else 'passed'}")

    def telling(faces: tuple[int, ...], one: bool) -> Iterator[Step]:
        yield Step("KT-24", Text("killteam-round.rolled", count=1, faces=faces, means=words(one)))

    return table.roll(die(roll, [face == 1 for face in FACES], need=2).worded(words), telling)


def dangerous_ground(table: Table, model: Victim) -> int:
    """The mortal wounds that it gives a model."""
    return int(_rolls_a_one(table, "dangerous", model))


def falls_off_the_edge(table: Table, model: Victim) -> bool:
    return _rolls_a_one(table, "edge", model)


def fall_dice(height: float, *, jump: bool) -> int:
    return max(0, int(height // _INCHES_PER_DIE) - jump)


def fall(table: Table, model: Victim, dice: int) -> int:
    """The mortal wounds that it gives a model."""
    roll = Roll("fall", model.injury.by, "KT-24", Text("killteam-round.roll.fall", model=model.name))

    def words(count: int) -> Text:
        return Text("killteam-round.mortals", count=count)

    def telling(faces: tuple[int, ...], count: int) -> Iterator[Step]:
        yield Step("KT-24", Text("killteam-round.rolled", count=dice, faces=faces, means=words(count)))

    return table.roll(Successes(roll, dice, _HURTS_ON).worded(words), telling) if dice else 0
