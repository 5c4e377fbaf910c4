"""Losing wounds, and the injury roll."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from arbitro.chance import Roll, Stage, Table, shared
from arbitro.chance.throws import Highest, Lowest, Successes
from arbitro.core import Step, Text
from arbitro.games.killteam.rules.dice import FACES, DieTest, spare_reroll, tactical_reroll
from arbitro.games.killteam.rules.explanations import explain_injury
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.rules.victims import Ignoring, Victim

Fate = Literal["out_of_action", "flesh_wound", "reanimated"]


class _Ignored(NamedTuple):
    success: bool


def suffer(table: Table, health: Health, model: Victim, damage: int, *, mortal: bool = False) -> Health:
    """KT-1: a model loses a wound for each point of Damage that it does not ignore."""
    points = damage - _ignored(table, model.ignoring_mortals if mortal else model.ignoring, damage)
    lost = min(points - _intercepted(table, model, points), health.wounds_left)
    if not lost:
        return health
    left = health.wounds_left - lost
    table.say("KT-1", Text("killteam.loses", model=model.name, count=lost, left=left))
    return health._replace(wounds_left=left, last_damage=0 if left else damage)


def _ignored(table: Table, ignoring: Ignoring | None, damage: int) -> int:
    """KT-7: a die for every point, even those beyond the model's wounds."""
    if not ignoring:
        return 0
    if ignoring.rerolls_ones:
        return table.sequence(0, table.work_out(_point_by_point, ignoring, damage))
    return _passed(table, ignoring.roll, damage, ignoring.need, "killteam.ignored")


def _point_by_point(ignoring: Ignoring, damage: int) -> tuple[Stage[int]]:
    meanings = [_Ignored(face >= ignoring.need) for face in FACES]
    test = DieTest(ignoring.roll, meanings, ignoring.need, frozenset(), again=(1,))
    return (Stage(lambda table, ignored: ignored + test.take(table).success, damage),)


def _intercepted(table: Table, model: Victim, points: int) -> int:
    """KT-31: a bodyguard may take each wound in its place."""
    if not (model.intercepted_on and points):
        return 0
    roll = Roll("intercept", model.owner, "KT-31", Text("killteam.roll.intercept"), quiet=6)
    return _passed(table, roll, points, model.intercepted_on, "killteam.intercepted")


def _passed(table: Table, roll: Roll, dice: int, need: int, said: str) -> int:
    def telling(faces: tuple[int, ...], passed: int) -> Iterator[Step]:
        yield Step(roll.rule, Text(said, faces=faces, need=need, ignored=passed, count=dice))

    return table.roll(_successes(roll, dice, need), telling)


@shared
def _successes(roll: Roll, dice: int, need: int) -> Successes:
    return Successes(roll, dice, need).worded(lambda count: Text("killteam.outcome.ignored", number=count))


def mortal_wounds(table: Table, health: Health, model: Victim, count: int) -> Health:
    """KT-6: each is an attack of Damage 1, with no save."""
    table.say("KT-6", Text("killteam.suffers_mortals", model=model.name, count=count))
    return table.sequence(health, table.work_out(_one_by_one, model, count))


def _one_by_one(model: Victim, count: int) -> tuple[Stage[Health]]:
    def mortal_wound(table: Table, health: Health) -> Health:
        health = suffer(table, health, model, 1, mortal=True)
        if not health.wounds_left:
            table.tell(rest_lost("killteam.mortals_lost", *table.lap))
        return health

    return (Stage(mortal_wound, count, until=lambda health: not health.wounds_left),)


def injury_roll(table: Table, health: Health, model: Victim) -> Health:
    """KT-8, KT-10 and KT-16: at 0 wounds, a die for each point of the last Damage. The highest counts."""
    flesh_wounds, dice = health.flesh_wounds, 1 if model.one_die else health.last_damage
    health = health._replace(last_damage=0, injuries=health.injuries + 1)
    if _revives(table, model):
        return health._replace(wounds_left=1)
    table.tell(explain_injury(model, flesh_wounds, dice))
    if model.is_doomed(flesh_wounds):
        return health

    dice += model.lowest_die
    fate = _roll_fate(table, model, model.injury, flesh_wounds, dice)
    went_against_the_roller = (fate == "out_of_action") == model.own
    spared = fate == "out_of_action" and spare_reroll(table, model.injury, model.spares)
    if spared or (went_against_the_roller and tactical_reroll(table, model.injury, model.rerolls)):
        fate = _roll_fate(table, model, model.injury.again(), flesh_wounds, dice)

    if fate == "flesh_wound" and model.no_flesh_wounds:
        table.say("KT-31", Text("killteam.no_flesh_wound", model=model.name))
        return health._replace(wounds_left=1, injury_dice=dice)
    if fate == "out_of_action":
        rule, wounds = "KT-8", 0
    elif fate == "flesh_wound":
        rule, wounds, flesh_wounds = "KT-10", 1, flesh_wounds + 1
    else:
        rule, wounds, flesh_wounds = "KT-16", 1, 0
    table.say(rule, Text(f"killteam.fate.{fate}", model=model.name, count=flesh_wounds))
    return health._replace(wounds_left=wounds, flesh_wounds=flesh_wounds, injury_dice=dice)


def _revives(table: Table, model: Victim) -> bool:
    """KT-31: a roll that gives a wound back before any injury roll."""
    if not model.revives_on:
        return False
    roll = Roll("revive", model.owner, "KT-31", Text("killteam.roll.revive"))
    revived = bool(_passed(table, roll, 1, model.revives_on, "killteam.revive_rolled"))
    if revived:
        table.say("KT-31", Text("killteam.revived", model=model.name))
    return revived


def _roll_fate(table: Table, model: Victim, roll: Roll, flesh_wounds: int, dice: int) -> Fate:
    def telling(faces: tuple[int, ...], fate: Fate) -> Iterator[Step]:
        means = _fate_in_words(fate)
        if model.lowest_die:
            yield Step("KT-31", Text("killteam.injury_rolled_lowest", faces=faces, best=min(faces), means=means))
        else:
            yield Step("KT-8", Text("killteam.injury_rolled", count=dice, faces=faces, best=max(faces), means=means))

    throw = _injury_dice(roll, dice, model.out_on(flesh_wounds), model.reanimation, model.lowest_die)
    return table.roll(throw, telling)


@shared
def _injury_dice(roll: Roll, dice: int, need: int, reanimation: bool, lowest: bool) -> Highest[Fate]:
    fates: list[Fate] = ["out_of_action" if face >= need else "flesh_wound" for face in FACES]
    if reanimation:
        fates[-1] = "reanimated"
    return (Lowest if lowest else Highest)(roll, dice, fates, need if 1 < need <= 6 else None).worded(_fate_in_words)


def _fate_in_words(fate: Fate) -> Text:
    return Text(f"killteam.means.{fate}")


def rest_lost(said: str, done: int, of: int) -> Iterator[Step]:
    """KT-11: once the target is at 0 wounds, the rest are lost."""
    if done < of:
        yield Step("KT-11", Text(said, count=of - done))
