"""Shooting, fighting and mortal wounds."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field

from arbitro.chance import Table, played
from arbitro.core import ArbitroError, Illegal, Step, Text, refuse
from arbitro.games.killteam.actions.tactics import Names, OneOrMore, PhaseAction, pay
from arbitro.games.killteam.advice.loadouts import usual_weapons
from arbitro.games.killteam.rules.dice import ATTACK_DECISIONS, ATTACK_ROLLS, ATTACKER, DEFENDER, SPANISH
from arbitro.games.killteam.rules.engagement import Engagement
from arbitro.games.killteam.rules.procedures import attack_procedure, mortals_procedure, volley_procedure
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.state.characteristics import MOST_ATTACKS, Damage
from arbitro.games.killteam.state.datasheets import label
from arbitro.games.killteam.state.declarations import MOST_WEAPONS, SituatedAttack
from arbitro.games.killteam.state.match import Fighter, Match, Seat
from arbitro.games.killteam.state.profiles import (
    MOST_DRONES,
    MOST_TARGETS,
    Attacker,
    Situation,
    Source,
    Target,
    Weapon,
    weapon_name,
)
from arbitro.inputs import Flag, Form, Name, read, whole

_Attacks = Annotated[int, whole(0, 2 * MOST_ATTACKS)]
_ByName = BeforeValidator(lambda value: value if isinstance(value, dict) else {"name": value})


class Use(Form):
    """A weapon, by its name or its place on the datasheet. `split` is its attacks on each of the targets."""

    name: Name
    attacks: _Attacks | None = None
    target: Name | None = None
    split: Annotated[tuple[_Attacks, ...], Field(max_length=MOST_TARGETS)] = ()


class Aiming(Form):
    """One of several targets, with its own situation and the drones within 3" of it."""

    name: Name
    situation: Situation | None = None
    drones: Names = ()


class _Wounding(PhaseAction):
    """With `rerolls` false, no Tactical Re-roll is offered."""

    rolls: ClassVar = ATTACK_ROLLS
    decisions: ClassVar = ATTACK_DECISIONS
    spanish: ClassVar = SPANISH

    situation: Situation = Field(default_factory=Situation)
    rerolls: Flag = True


class AttackAction(_Wounding):
    attacker: Name
    target: Name | None = None
    drones: Names = ()
    targets: Annotated[tuple[Annotated[Aiming, _ByName], ...], Field(max_length=MOST_TARGETS), OneOrMore] = ()
    weapons: Annotated[tuple[Annotated[Use, _ByName], ...], Field(max_length=MOST_WEAPONS), OneOrMore] = ()


class MortalsAction(_Wounding):
    target: Name
    count: Damage
    source: Source
    attacker: Name | None = None

    @property
    def keeps_to_its_phase(self) -> bool:
        return self.source == "psychic" and not self.out_of_phase


class _Aimed(NamedTuple):
    seat: Seat
    situation: Situation
    drones: Sequence[Seat] = ()


def attack(table: Table, match: Match, action: AttackAction) -> Match:
    melee = action.do == "fight"
    rule, seat = "KT-13" if melee else "KT-12", match.seat(action.attacker, "attacker")
    model, aims = match.model(seat), _aims(match, action)
    weapons = _weapons(match, model, action, aims, melee=melee)
    model.require_able()
    _require_enemies(match, seat, aims, rule)
    attacker = _attacker(match, seat, melee, action.rerolls)
    if attacker.skill is None:
        refuse("KT-2", Text("killteam-match.illegal.no_skill", model=model.name))
    names = [match.model(aim.seat).name for aim in aims]
    table.say(rule, Text(f"killteam-match.{action.do}", model=model.name, targets=names))
    table.summarise(Text(f"killteam-match.summary.{action.do}", model=model.name, targets=names))

    situations = _situations(model, action, aims)
    declared = read(SituatedAttack, {"attacker": attacker, "weapons": weapons, "situations": situations})
    engagement = Engagement([declared], [_target(match, aim, melee, action.rerolls) for aim in aims], match.readings)
    after = played(table, (attack_procedure if len(aims) == 1 else volley_procedure)(engagement, funnel=True))

    if action.do != "overwatch":
        match = match.with_model(seat, acted=True)
    if after.attackers[0]:
        match = _hurt(match, seat, after.attackers[0])
    for aim, health in zip(aims, after.targets, strict=True):
        match = _hurt_drones(table, _hurt(match, aim.seat, health), aim.drones, health)
    return _pay_for_rerolls(table, match, seat, aims[0].seat)


def mortals(table: Table, match: Match, action: MortalsAction) -> Match:
    aim = _Aimed(match.seat(action.target, "target"), action.situation)
    name, seat, psyker = match.model(aim.seat).name, aim.seat, None
    match.model(aim.seat).require_standing()
    if action.source != "psychic":
        if action.attacker:
            raise ArbitroError("attacker", Text("killteam-match.no_attacker"))
        table.say("KT-14", Text(f"killteam-match.{action.source}", model=name))
        table.summarise(Text(f"killteam-match.summary.{action.source}", model=name))
    else:
        if not action.attacker:
            raise ArbitroError("attacker", Text("killteam-match.psyker_missing"))
        seat = match.seat(action.attacker, "attacker")
        match.model(seat).require_able()
        table.say("KT-14", Text("killteam-match.psychic", model=match.model(seat).name, target=name))
        table.summarise(Text("killteam-match.summary.psychic", model=match.model(seat).name, target=name))
        match, psyker = match.with_model(seat, acted=True), _attacker(match, seat, False, action.rerolls)
    target = _target(match, aim, None, action.rerolls)
    after = played(table, mortals_procedure(action.count, action.source, target, psyker, action.situation))
    return _pay_for_rerolls(table, _hurt(match, aim.seat, after.targets[0]), seat, aim.seat)


def _aims(match: Match, action: AttackAction) -> list[_Aimed]:
    if bool(action.target) == bool(action.targets) or (action.drones and not action.target):
        raise ArbitroError("target", Text("killteam-match.target_or_targets"))
    given = [Aiming(name=action.target, drones=action.drones)] if action.target else action.targets
    if sum(len(aim.drones) for aim in given) > MOST_DRONES:
        raise ArbitroError("drones", Text("rulings.too_long", most=MOST_DRONES))
    aims = []
    for at, aim in enumerate(given):
        seat = match.seat(aim.name, "target" if action.target else f"targets.{at}")
        field = "drones" if action.target else f"targets.{at}.drones"
        drones = [match.seat(name, field, seat.team) for name in aim.drones]
        aims.append(_Aimed(seat, aim.situation or action.situation, drones))
    for seat, times in Counter(seat for aim in aims for seat in (aim.seat, *aim.drones)).items():
        if times > 1:
            raise ArbitroError("targets", Text("killteam-match.named_twice", model=match.model(seat).name))
    return aims


def _situations(model: Fighter, action: AttackAction, aims: Sequence[_Aimed]) -> list[Situation]:
    marks = {"moved": model.moved, "advanced": model.advanced, "overwatch": action.do == "overwatch"}
    return [aim.situation.model_copy(update={name: True for name in marks if marks[name]}) for aim in aims]


def _require_enemies(match: Match, attacker: Seat, aims: Sequence[_Aimed], rule: str) -> None:
    for aim in aims:
        target = match.model(aim.seat)
        if aim.seat.team == attacker.team:
            refuse(rule, Text("killteam-match.illegal.friend", model=target.name))
        if aim.seat.team != aims[0].seat.team:
            raise ArbitroError("targets", Text("killteam-match.one_defender"))
        target.require_standing()
        for drone in map(match.model, aim.drones):
            drone.require_standing()
            if not drone.datasheet.drone:
                refuse("KT-17", Text("killteam-match.illegal.not_a_drone", model=drone.name))
            if drone.wounds_left > 1:
                raise ArbitroError("drones", Text("killteam-match.sturdy_drone", model=drone.name))


def _weapons(
    match: Match, model: Fighter, action: AttackAction, aims: Sequence[_Aimed], *, melee: bool
) -> list[Weapon]:
    sheet, rule = model.datasheet, "KT-13" if melee else "KT-12"
    if not action.weapons:
        usual = usual_weapons(sheet, _situations(model, action, aims), melee=melee)
        if not usual:
            refuse(rule, Text("killteam-match.illegal.no_ranged_weapon", model=model.name))
        return list(usual)
    weapons = [_weapon(match, model, use, aims, f"weapons.{at}") for at, use in enumerate(action.weapons)]
    # Profiles of one weapon are alternatives, so they count as the same weapon. A combi-weapon's halves do not.
    used = Counter(label(each) if each.combi else sheet.carrying(each).part_of or label(each) for each in weapons)
    for weapon in weapons:
        if weapon.melee != melee:
            said = "killteam-match.illegal.not_melee" if melee else "killteam-match.illegal.not_ranged"
            refuse(rule, Text(said, weapon=weapon_name(weapon)))
        carried = sheet.carrying(weapon)
        copies = max(carried.copies, sum(label(each) == label(weapon) for each in sheet.weapons))
        if not melee and used[label(weapon) if weapon.combi else carried.part_of or label(weapon)] > copies:
            name = carried.part_of or weapon_name(weapon)
            raise Illegal(
                Step(rule, Text("killteam-match.illegal.copies", model=model.name, weapon=name, count=copies))
            )
    return weapons


def _weapon(match: Match, model: Fighter, use: Use, aims: Sequence[_Aimed], field: str) -> Weapon:
    sheet = model.datasheet
    by_place = {str(at): weapon for at, weapon in enumerate(sheet.weapons)}
    weapon = by_place.get(use.name) or sheet.weapon(use.name, field)
    seats = [aim.seat for aim in aims]
    seat = match.seat(use.target, f"{field}.target") if use.target else seats[0]
    if seat not in seats:
        raise ArbitroError(f"{field}.target", Text("killteam-match.not_a_target", model=match.model(seat).name))
    return weapon.model_copy(update={"attacks": use.attacks, "split": use.split, "target": seats.index(seat)})


def _condition(match: Match, seat: Seat, rerolls: bool) -> dict[str, Any]:
    model, reroll = match.model(seat), rerolls and match.teams[seat.team].may_reroll
    return {"name": model.name, "wounds_left": model.wounds_left, "flesh_wounds": model.flesh_wounds, "reroll": reroll}


def _attacker(match: Match, seat: Seat, melee: bool, rerolls: bool) -> Attacker:
    fields = _condition(match, seat, rerolls) | {"broken": match.teams[seat.team].broken}
    return match.model(seat).datasheet.attacker(melee).model_copy(update=fields)


def _target(match: Match, aim: _Aimed, melee: bool | None, rerolls: bool) -> Target:
    fields = _condition(match, aim.seat, rerolls)
    if aim.drones:
        first, *later = (match.model(drone).flesh_wounds for drone in aim.drones)
        fields |= {"drones": len(aim.drones), "drone_flesh_wounds": first, "later_drones": tuple(later)}
    return match.model(aim.seat).datasheet.target(melee).model_copy(update=fields)


def _hurt(match: Match, seat: Seat, health: Health) -> Match:
    shaken = match.model(seat).shaken and not health.out_of_action
    return match.with_model(seat, wounds_left=health.wounds_left, flesh_wounds=health.flesh_wounds, shaken=shaken)


def _hurt_drones(table: Table, match: Match, drones: Sequence[Seat], shielded: Health) -> Match:
    """KT-17: they shield in order, each until it is out of action."""
    lost = len(drones) - shielded.drones_left
    for seat in drones[:lost]:
        match = _hurt(match, seat, Health(0, match.model(seat).flesh_wounds))
        table.say("KT-17", Text("killteam-match.drone_lost", model=match.model(seat).name))
    if shielded.drones and (count := shielded.drones.flesh_wounds) != match.model(drones[lost]).flesh_wounds:
        match = _hurt(match, drones[lost], Health(1, count))
        table.say("KT-17", Text("killteam-match.drone_hurt", model=match.model(drones[lost]).name, count=count))
    return match


def _pay_for_rerolls(table: Table, match: Match, attacker: Seat, defender: Seat) -> Match:
    for player, seat in (ATTACKER, attacker), (DEFENDER, defender):
        if table.has_used(player):
            match = pay(table, match, seat.team)
    return match
