"""One attack, in the order of the rulebook: hit, wound, save, damage and injury."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from arbitro.chance import Choice, Roll, Stage, Table, shared
from arbitro.chance.throws import Highest, Successes
from arbitro.core import Step, Text
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, FACES, measure, tactical_reroll
from arbitro.games.killteam.rules.explanations import explain_injury
from arbitro.games.killteam.rules.shots import Harm, Hit, Shot, Victim, Wound, victim
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.state.characteristics import ONE
from arbitro.games.killteam.state.profiles import Body

Fate = Literal["out_of_action", "flesh_wound", "reanimated"]

DAMAGE = Roll("damage", ATTACKER, "KT-5", Text("killteam.roll.damage"))
MORTALS = Roll("mortals", ATTACKER, "KT-6", Text("killteam.roll.mortals"))
_SHIELD_OR_NOT = {False: Text("killteam.no_shield"), True: Text("killteam.shield")}
_SHIELD = Choice("shield", DEFENDER, "KT-17", Text("killteam.offer_shield"), _SHIELD_OR_NOT)


def attack(table: Table, skirmish: Skirmish, shot: Shot) -> Skirmish:
    if is_down(shot, skirmish):
        # KT-19: the shot is lost, but a 1 on it can still hurt the bearer.
        table.say("KT-19", Text("killteam.lost_shot_rolled"))
        return skirmish.noting(overheated=_roll_to_hit(table, shot).overheats)
    hit = _roll_to_hit(table, shot)
    if not hit.success:
        return skirmish.noting(overheated=True) if hit.overheats else skirmish
    table.mark("hit")
    skirmish = _wound(table, skirmish, shot, automatic=hit.wounds)
    if hit.extra_hits and not is_down(shot, skirmish):
        table.say("KT-19", Text("killteam.extra_hits", count=hit.extra_hits))
        skirmish = table.sequence(skirmish, table.work_out(_extra_hits, shot, hit.extra_hits))
    if is_down(shot, skirmish):
        table.tell(_rest_lost("killteam.attacks_lost", *table.lap))
    return skirmish


def _roll_to_hit(table: Table, shot: Shot) -> Hit:
    """KT-2."""
    if shot.to_hit:
        return shot.to_hit.take(table)
    table.say("KT-19", Text("killteam.auto_hit", number=table.lap[0], of=table.lap[1]))
    return Hit(True)


def _extra_hits(shot: Shot, count: int) -> tuple[Stage[Skirmish]]:
    return (Stage(partial(_wound, shot=shot), count, until=partial(is_down, shot)),)


def _wound(table: Table, skirmish: Skirmish, shot: Shot, automatic: bool = False) -> Skirmish:
    """KT-3, and all that follows a hit."""
    if automatic:
        table.say("KT-19", Text("killteam.auto_wound"))
    wound = Wound(True) if automatic else shot.to_wound.take(table)
    if not wound.success:
        return skirmish
    table.mark("wound")
    if shot.shield == "before_save" and _is_shielded(table, skirmish, shot):
        return table.call(_drone_takes_it, skirmish, shot)

    # KT-6: mortal wounds and damage come in the order of the reading.
    instead = wound.mortals and shot.mortals and shot.mortals.instead
    if shot.order == "mortals_together":
        pending = skirmish.pending
        return skirmish.noting(
            mortals_due=pending.mortals_due + (shot.weapon,) * wound.mortals,
            damage_due=pending.damage_due + ((shot.weapon, wound.critical),) * (not instead),
        )
    if not wound.mortals:
        return save_and_damage(table, skirmish, shot, wound.critical)
    if instead:
        return weapon_mortals(table, skirmish, shot)
    if shot.order == "damage_first":
        skirmish = table.call(save_and_damage, skirmish, shot, wound.critical)
        if not is_down(shot, skirmish):
            return table.call(weapon_mortals, skirmish, shot)
        table.say("KT-11", Text("killteam.added_mortals_lost"))
    else:
        skirmish = table.call(weapon_mortals, skirmish, shot)
        if not is_down(shot, skirmish):
            return table.call(save_and_damage, skirmish, shot, wound.critical)
        table.say("KT-11", Text("killteam.damage_lost"))
    return skirmish


def save_and_damage(table: Table, skirmish: Skirmish, shot: Shot, critical: bool) -> Skirmish:
    """KT-4 and KT-5."""
    harm = shot.critical_harm if critical else shot.harm
    if not harm.save:
        table.say("KT-4", Text("killteam.save.none"))
    elif harm.save.take(table).success:
        return skirmish
    if shot.shield == "after_save" and _is_shielded(table, skirmish, shot):
        return table.call(_drone_takes_it, skirmish, shot)
    table.mark("unsaved")
    damage = _roll_damage(table, harm)
    return skirmish.with_target(shot.target, _suffer(table, skirmish.targets[shot.target], shot.victim, damage))


def _roll_damage(table: Table, harm: Harm) -> int:
    damage = measure(table, DAMAGE, harm.damage)
    if harm.best_of_two:
        damage = max(damage, measure(table, DAMAGE, harm.damage))
        table.say("KT-19", Text("killteam.best_of_two", damage=damage))
    return damage


def _suffer(table: Table, health: Health, model: Victim, damage: int) -> Health:
    """KT-1: a model loses a wound for each point of Damage that it does not ignore."""
    lost = min(damage - _ignored(table, model, damage), health.wounds_left)
    if not lost:
        return health
    left = health.wounds_left - lost
    table.say("KT-1", Text("killteam.loses", model=model.name, count=lost, left=left))
    return health._replace(wounds_left=left, last_damage=0 if left else damage)


def _ignored(table: Table, model: Victim, damage: int) -> int:
    """KT-7: a die for every point, even those beyond the model's wounds."""
    if not model.ignoring:
        return 0
    roll, need = model.ignoring

    def telling(faces: tuple[int, ...], ignored: int) -> Iterator[Step]:
        yield Step("KT-7", Text("killteam.ignored", faces=faces, need=need, ignored=ignored, count=damage))

    return table.roll(_successes(roll, damage, need), telling)


@shared
def _successes(roll: Roll, dice: int, need: int) -> Successes:
    return Successes(roll, dice, need).worded(lambda count: Text("killteam.outcome.ignored", number=count))


def weapon_mortals(table: Table, skirmish: Skirmish, shot: Shot) -> Skirmish:
    table.mark("unsaved")
    count = measure(table, MORTALS, shot.mortals.count if shot.mortals else ONE)
    return skirmish.with_target(shot.target, mortal_wounds(table, skirmish.targets[shot.target], shot.victim, count))


def mortal_wounds(table: Table, health: Health, model: Victim, count: int) -> Health:
    """KT-6: each is an attack of Damage 1, with no save."""
    table.say("KT-6", Text("killteam.suffers_mortals", model=model.name, count=count))
    return table.sequence(health, table.work_out(_one_by_one, model, count))


def _one_by_one(model: Victim, count: int) -> tuple[Stage[Health]]:
    def mortal_wound(table: Table, health: Health) -> Health:
        health = _suffer(table, health, model, 1)
        if not health.wounds_left:
            table.tell(_rest_lost("killteam.mortals_lost", *table.lap))
        return health

    return (Stage(mortal_wound, count, until=lambda health: not health.wounds_left),)


def injury_roll(table: Table, health: Health, model: Victim) -> Health:
    """KT-8, KT-10 and KT-16: at 0 wounds, a die for each point of the last Damage. The highest counts."""
    flesh_wounds, dice = health.flesh_wounds, health.last_damage
    table.tell(explain_injury(model, flesh_wounds, dice))
    health = health._replace(last_damage=0, injuries=health.injuries + 1)
    if model.is_doomed(flesh_wounds):
        return health

    fate = _roll_fate(table, model, model.injury, flesh_wounds, dice)
    went_against_the_roller = (fate == "out_of_action") == model.own
    if went_against_the_roller and tactical_reroll(table, model.injury, model.rerolls):
        fate = _roll_fate(table, model, model.injury.again(), flesh_wounds, dice)

    if fate == "out_of_action":
        rule, wounds = "KT-8", 0
    elif fate == "flesh_wound":
        rule, wounds, flesh_wounds = "KT-10", 1, flesh_wounds + 1
    else:
        rule, wounds, flesh_wounds = "KT-16", 1, 0
    table.say(rule, Text(f"killteam.fate.{fate}", model=model.name, count=flesh_wounds))
    return health._replace(wounds_left=wounds, flesh_wounds=flesh_wounds, injury_dice=dice)


def _roll_fate(table: Table, model: Victim, roll: Roll, flesh_wounds: int, dice: int) -> Fate:
    def telling(faces: tuple[int, ...], fate: Fate) -> Iterator[Step]:
        means = _fate_in_words(fate)
        yield Step("KT-8", Text("killteam.injury_rolled", count=dice, faces=faces, best=max(faces), means=means))

    return table.roll(_injury_dice(roll, dice, model.out_on(flesh_wounds), model.reanimation), telling)


@shared
def _injury_dice(roll: Roll, dice: int, need: int, reanimation: bool) -> Highest[Fate]:
    fates: list[Fate] = ["out_of_action" if face >= need else "flesh_wound" for face in FACES]
    if reanimation:
        fates[-1] = "reanimated"
    return Highest(roll, dice, fates, need if 1 < need <= 6 else None).worded(_fate_in_words)


def _fate_in_words(fate: Fate) -> Text:
    return Text(f"killteam.means.{fate}")


def _is_shielded(table: Table, skirmish: Skirmish, shot: Shot) -> bool:
    """KT-17: a drone may take the attack in the target's place."""
    if not skirmish.targets[shot.target].drones:
        return False
    shielded = table.choose(_SHIELD)
    table.say("KT-17", Text("killteam.shielded" if shielded else "killteam.shield_declined"))
    return shielded


def _drone_takes_it(table: Table, skirmish: Skirmish, shot: Shot) -> Skirmish:
    """Its one wound is lost to a mortal wound, so the injury roll has one die."""
    target = skirmish.targets[shot.target]
    assert target.drones
    down = Health(wounds_left=0, flesh_wounds=target.drones.flesh_wounds, last_damage=1)
    drone = table.call(injury_roll, down, table.work_out(_drone, shot.victim.rerolls))
    if drone.out_of_action:
        drones = target.drones.without_first()
    else:
        drones = target.drones._replace(flesh_wounds=drone.flesh_wounds)
    return skirmish.with_target(shot.target, target._replace(drones=drones))


def _drone(rerolls: frozenset[str]) -> Victim:
    return victim(Text("killteam.the_drone"), Body(), rerolls, rolled_by=DEFENDER, lists="drone_")


def is_down(shot: Shot, skirmish: Skirmish) -> bool:
    return not skirmish.targets[shot.target].wounds_left


def _rest_lost(said: str, done: int, of: int) -> Iterator[Step]:
    """KT-11: once the target is at 0 wounds, the rest are lost."""
    if done < of:
        yield Step("KT-11", Text(said, count=of - done))
