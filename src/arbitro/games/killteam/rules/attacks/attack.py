"""One attack, in the order of the rulebook: hit, wound, save and damage."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from arbitro.chance import Amount, Choice, Roll, Stage, Table
from arbitro.core import Text
from arbitro.games.killteam.rules.attacks.shots import Harm, Hit, MortalWounds, Shield, Shot, Wound
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, FACES, DieTest, measure, works
from arbitro.games.killteam.rules.injuries import injury_roll, mortal_wounds, rest_lost, suffer
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.rules.victims import Victim

DAMAGE = Roll("damage", ATTACKER, "KT-5", Text("killteam.roll.damage"))
MORTALS = Roll("mortals", ATTACKER, "KT-6", Text("killteam.roll.mortals"))
_SLAY = Roll("ability", ATTACKER, "KT-31", Text("killteam.roll.slay"))
_DRILL = Roll("ability", ATTACKER, "KT-31", Text("killteam.roll.drill"))
_DIVERT = Roll("intercept", DEFENDER, "KT-31", Text("killteam.roll.intercept"), quiet=6)
_SHIELD_OR_NOT = {False: Text("killteam.no_shield"), True: Text("killteam.shield")}


def attack(table: Table, skirmish: Skirmish, shot: Shot, further: bool = False) -> Skirmish:
    """A `further` attack is one that a hit roll gave."""
    test = shot.to_hit_again if further else shot.to_hit
    if is_down(shot, skirmish):
        # KT-19: the shot is lost, but a 1 on it can still hurt the bearer.
        table.say("KT-19", Text("killteam.lost_shot_rolled"))
        return skirmish.noting(overheated=_roll_to_hit(table, test).overheats)
    hit = _roll_to_hit(table, test)
    if not hit.success:
        return skirmish.noting(overheated=True) if hit.overheats else skirmish
    table.mark("hit")
    skirmish = table.go_on(_strike, skirmish, shot, hit)
    if is_down(shot, skirmish):
        table.tell(rest_lost("killteam.attacks_lost", *table.lap))
    return skirmish


def _strike(table: Table, skirmish: Skirmish, shot: Shot, hit: Hit) -> Skirmish:
    """A hit, and the further hits and attacks that its roll gives."""
    if not (hit.extra_hits or hit.more_attacks):
        return _land(table, skirmish, shot, hit)
    skirmish = table.call(_land, skirmish, shot, hit)
    if hit.extra_hits and not is_down(shot, skirmish):
        table.say("KT-19", Text("killteam.extra_hits", count=hit.extra_hits))
        skirmish = table.sequence(skirmish, table.work_out(_repeated, _land, shot, Hit(True), hit.extra_hits))
    if hit.more_attacks and not is_down(shot, skirmish):
        table.say("KT-31", Text("killteam.more_attacks", count=hit.more_attacks))
        skirmish = table.sequence(skirmish, table.work_out(_repeated, attack, shot, True, hit.more_attacks))
    return skirmish


def _land(table: Table, skirmish: Skirmish, shot: Shot, hit: Hit) -> Skirmish:
    """KT-31: a bodyguard may be hit in the target's place."""
    if shot.victim.diverted_on and works(table, _DIVERT, shot.victim.diverted_on):
        table.say("KT-31", Text("killteam.diverted"))
        return skirmish
    return _with_mortals(table, skirmish, shot, hit.mortals, _wound, hit.wounds)


def _roll_to_hit(table: Table, test: DieTest[Hit] | None) -> Hit:
    """KT-2."""
    if test:
        return test.take(table)
    table.say("KT-19", Text("killteam.auto_hit", number=table.lap[0], of=table.lap[1]))
    return Hit(True)


# The rest of an attack from some roll on, given one thing that the roll settled.
_Rest = Callable[[Table, Skirmish, Shot, Any], Skirmish]


def _repeated(rule: _Rest, shot: Shot, given: Hashable, count: int) -> tuple[Stage[Skirmish]]:
    return (Stage(lambda table, skirmish: rule(table, skirmish, shot, given), count, until=partial(is_down, shot)),)


def _wound(table: Table, skirmish: Skirmish, shot: Shot, automatic: bool) -> Skirmish:
    """KT-3, and all that follows a hit."""
    if shot.leaves:
        return _leave_a_mark(table, skirmish, shot)
    if automatic:
        table.say("KT-19", Text("killteam.auto_wound"))
    wound = Wound(True) if automatic else shot.to_wound.take(table)
    if not wound.success:
        return skirmish
    table.mark("wound")
    return table.go_on(_wounded, skirmish, shot, wound)


def _wounded(table: Table, skirmish: Skirmish, shot: Shot, wound: Wound) -> Skirmish:
    if shot.shield == "before_save" and _is_shielded(table, skirmish, shot):
        return table.go_on(_drone_takes_it, skirmish, shot)
    rest = _owe_damage if shot.order == "mortals_together" else save_and_damage
    return _with_mortals(table, skirmish, shot, wound.mortals, rest, wound.criticals)


def _leave_a_mark(table: Table, skirmish: Skirmish, shot: Shot) -> Skirmish:
    """KT-30 and KT-31: a hit that does no damage."""
    target = skirmish.targets[shot.target]
    if shot.leaves == "markerlight":
        table.say("KT-30", Text("killteam.marked", model=shot.victim.name))
        return skirmish.with_target(shot.target, target._replace(markerlights=target.markerlights + 1))
    if shot.leaves == "nothing":
        return skirmish
    table.say("KT-31", Text("killteam.afflicted", model=shot.victim.name))
    return skirmish.with_target(shot.target, target._replace(afflicted=True))


def _with_mortals(
    table: Table, skirmish: Skirmish, shot: Shot, mortals: MortalWounds | None, rest: _Rest, given: Hashable
) -> Skirmish:
    """KT-6: a roll's mortal wounds and the `rest` of the attack come in the order of the reading."""
    if not mortals:
        return rest(table, skirmish, shot, given)
    if shot.order == "mortals_together":
        skirmish = skirmish.noting(mortals_due=(*skirmish.pending.mortals_due, mortals.counts))
        return skirmish if mortals.instead else rest(table, skirmish, shot, given)
    if mortals.instead:
        return weapon_mortals(table, skirmish, shot, mortals.counts)
    if shot.order == "damage_first":
        skirmish = table.call(rest, skirmish, shot, given)
        if not is_down(shot, skirmish):
            return table.go_on(weapon_mortals, skirmish, shot, mortals.counts)
        table.say("KT-11", Text("killteam.added_mortals_lost"))
    else:
        skirmish = table.call(weapon_mortals, skirmish, shot, mortals.counts)
        if not is_down(shot, skirmish):
            return table.go_on(rest, skirmish, shot, given)
        table.say("KT-11", Text("killteam.damage_lost"))
    return skirmish


def _owe_damage(table: Table, skirmish: Skirmish, shot: Shot, criticals: int) -> Skirmish:
    return skirmish.noting(damage_due=(*skirmish.pending.damage_due, (shot.weapon, criticals)))


def save_and_damage(table: Table, skirmish: Skirmish, shot: Shot, criticals: int) -> Skirmish:
    """KT-4 and KT-5."""
    harm = shot.harms[criticals]
    if not harm.save:
        table.say("KT-4", Text("killteam.save.none"))
    elif harm.save.take(table).success:
        return skirmish
    if shot.shield == "after_save" and _is_shielded(table, skirmish, shot):
        return table.go_on(_drone_takes_it, skirmish, shot)
    table.mark("unsaved")
    return table.go_on(_damage, skirmish, shot, harm)


def _damage(table: Table, skirmish: Skirmish, shot: Shot, harm: Harm) -> Skirmish:
    before = skirmish.targets[shot.target]
    health = suffer(table, before, shot.victim, _roll_damage(table, harm))
    if health.wounds_left < before.wounds_left:
        health = _drill(table, health, shot.victim, harm.drills_on) if harm.drills_on else health
        health = _slay(table, health, shot.victim) if harm.slays else health
    return skirmish.with_target(shot.target, health)


def _drill(table: Table, health: Health, model: Victim, first: int) -> Health:
    """KT-31: a mortal wound for each die that passes. Each needs one more than the last."""
    for need in range(first, FACES.stop):
        if not (health.wounds_left and works(table, _DRILL, need)):
            break
        health = mortal_wounds(table, health, model, 1)
    return health


def _slay(table: Table, health: Health, model: Victim) -> Health:
    """KT-31: a die above its wounds takes it out of action, with no injury roll. At 0 wounds, any die is."""
    need = health.wounds_left + 1
    if need not in FACES or (health.wounds_left and not works(table, _SLAY, need)):
        return health
    table.mark("injury_roll")
    table.mark("out_of_action")
    table.say("KT-31", Text("killteam.slain", model=model.name))
    return health._replace(wounds_left=0, last_damage=0, injuries=health.injuries + 1)


def _roll_damage(table: Table, harm: Harm) -> int:
    damage = measure(table, DAMAGE, harm.damage, again=harm.rerolled)
    if harm.best_of_two:
        damage = max(damage, measure(table, DAMAGE, harm.damage, again=harm.rerolled))
        table.say("KT-19", Text("killteam.best_of_two", damage=damage))
    taken = max(1, ((damage + 1) // 2 if harm.halved else damage) - harm.less)
    if taken != damage:
        table.say("KT-31", Text("killteam.damage_reduced", damage=taken))
    return taken


def weapon_mortals(table: Table, skirmish: Skirmish, shot: Shot, counts: tuple[Amount, ...]) -> Skirmish:
    table.mark("unsaved")
    count = sum(measure(table, MORTALS, each) for each in counts)
    return skirmish.with_target(shot.target, mortal_wounds(table, skirmish.targets[shot.target], shot.victim, count))


def _is_shielded(table: Table, skirmish: Skirmish, shot: Shot) -> bool:
    """KT-17: a drone may take the attack in the target's place."""
    drones = skirmish.targets[shot.target].drones
    if not drones:
        return False
    shielded = table.choose(table.work_out(_offer, shot.shields[-drones.left]))
    table.say("KT-17", Text("killteam.shielded" if shielded else "killteam.shield_declined"))
    return shielded


def _offer(shield: Shield) -> Choice[bool]:
    name = shield.drone.name
    about = Text("killteam.offer_named_shield", model=name) if isinstance(name, str) else Text("killteam.offer_shield")
    return Choice("shield", DEFENDER, "KT-17", about, _SHIELD_OR_NOT)


def _drone_takes_it(table: Table, skirmish: Skirmish, shot: Shot) -> Skirmish:
    """It suffers one mortal wound, and shields again until it is out of action."""
    target = skirmish.targets[shot.target]
    assert target.drones
    model, others = shot.shields[-target.drones.left]
    drone = suffer(table, Health(target.drones.wounds_left, target.drones.flesh_wounds), model, 1, mortal=True)
    if not drone.wounds_left:
        drone = table.call(injury_roll, drone, model)
    still = target.drones._replace(flesh_wounds=drone.flesh_wounds, wounds_left=drone.wounds_left)
    return skirmish.with_target(shot.target, target._replace(drones=others if drone.out_of_action else still))


def is_down(shot: Shot, skirmish: Skirmish) -> bool:
    return not skirmish.targets[shot.target].wounds_left
