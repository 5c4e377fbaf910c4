"""Shooting, Overwatch and fighting."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field

from arbitro.chance import Table
from arbitro.core import ArbitroError, Illegal, Step, Text, refuse
from arbitro.games.killteam.actions.acting import (
    Names,
    OneOrMore,
    PhaseAction,
    Rolling,
    begin_turn,
    end_turn,
    for_a_roll,
    heed,
    hurt,
    pay_for_rerolls,
    play,
    spend_spares,
    take_up,
)
from arbitro.games.killteam.actions.charges import reacted
from arbitro.games.killteam.advice.loadouts import usual_weapons
from arbitro.games.killteam.rules.attacks.engagement import Engagement
from arbitro.games.killteam.rules.attacks.procedures import attack_procedure, volley_procedure
from arbitro.games.killteam.rules.conditions import Standpoint, bears, is_its_tactic
from arbitro.games.killteam.rules.dice import ATTACK_DECISIONS, ATTACK_ROLLS, ATTACKER, DEFENDER
from arbitro.games.killteam.rules.phases import bars, choices, standing
from arbitro.games.killteam.rules.phases.charges import ENGAGED
from arbitro.games.killteam.rules.phases.choices import Pick
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.rules.tactics import TACTICS, find_tactic, spelling, title, unknown_ability
from arbitro.games.killteam.state.characteristics import MOST_ATTACKS, ONE
from arbitro.games.killteam.state.datasheets import label
from arbitro.games.killteam.state.declarations import MOST_WEAPONS, SituatedAttack
from arbitro.games.killteam.state.effects import FACING, MAKING
from arbitro.games.killteam.state.match import MOST_COUNTERS, Chosen, Fighter, Match, Seat
from arbitro.games.killteam.state.profiles import (
    MOST_DRONES,
    MOST_TARGETS,
    Attacker,
    Situation,
    Target,
    Weapon,
    weapon_name,
)
from arbitro.inputs import Form, Name, read, whole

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


class AttackAction(PhaseAction, Rolling):
    rolls: ClassVar = ATTACK_ROLLS
    decisions: ClassVar = ATTACK_DECISIONS

    situation: Situation = Field(default_factory=Situation)
    attacker: Name
    target: Name | None = None
    drones: Names = ()
    targets: Annotated[tuple[Annotated[Aiming, _ByName], ...], Field(max_length=MOST_TARGETS), OneOrMore] = ()
    weapons: Annotated[tuple[Annotated[Use, _ByName], ...], Field(max_length=MOST_WEAPONS), OneOrMore] = ()


class _Aimed(NamedTuple):
    seat: Seat
    situation: Situation
    drones: Sequence[Seat] = ()


def attack(table: Table, match: Match, action: AttackAction) -> Match:
    before, melee = match, action.do == "fight"
    rule, seat = "KT-13" if melee else "KT-12", match.seat(action.attacker, "attacker")
    model, aims, martyr = match.model(seat), _aims(match, action), match.martyr == match.model(seat).name
    aims = [aim._replace(situation=_situation(match, seat, aim.seat, action.do, aim.situation)) for aim in aims]
    weapons = _weapons(match, model, action, aims, melee=melee)
    dying = melee and standing.makes_a_last_stand(match, seat)
    if not (martyr or dying):
        model.require_able()
    _require_enemies(match, seat, aims, rule)
    if model.datasheet.attacker(melee).skill is None:
        refuse("KT-2", Text("killteam-match.illegal.no_skill", model=model.name))
    names = standing.names(match, [aim.seat for aim in aims])
    table.say(rule, Text(f"killteam-match.{action.do}", model=model.name, targets=names))
    table.summarise(Text(f"killteam-match.summary.{action.do}", model=model.name, targets=names))
    if not (martyr or dying):
        _keep_to_the_round(table, match, seat, action, aims, weapons)
    match, if_injured = _switch_on(table, match, seat, action, aims)

    attacker = standing.attacker(match, seat, melee=melee, rerolls=action.rerolls)
    if martyr:
        attacker, weapons = _last_attack(model, attacker, weapons)
    situations = [aim.situation for aim in aims]
    declared = read(SituatedAttack, {"attacker": attacker, "weapons": weapons, "situations": situations})
    targets = [_target(match, aim, seat, melee, action.rerolls) for aim in aims]
    engagement = Engagement([declared], targets, match.readings)
    after = play(table, (attack_procedure if len(aims) == 1 else volley_procedure)(engagement, funnel=True))

    match = spend_spares(table, match, [seat, *(aim.seat for aim in aims)], engagement.spares)
    match = pay_for_rerolls(table, match, {ATTACKER: seat.team, DEFENDER: aims[0].seat.team})
    if after.attackers[0] and model.wounds_left:
        match = hurt(table, match, seat, after.attackers[0])
    for aim, health in zip(aims, after.targets, strict=True):
        match = _hurt_drones(table, hurt(table, match, aim.seat, health), aim.drones, health)
        match = _leave_marks(match, aim.seat, health, weapons)
        if not health.injuries:
            match = _give_back(table, match, [pick for pick in if_injured if pick.on == aim.seat])
    if any(health.out_of_action for health in after.targets):
        match = match.with_model(seat, killed=True)
    if dying:
        return match.with_model(seat, tries=1)
    return match.with_fields(martyr=None) if martyr else _end_turn(before, match, seat, action, aims, weapons)


def _situation(match: Match, seat: Seat, target: Seat, kind: str, told: Situation) -> Situation:
    """What the players have `told`, and all that the match knows."""
    fields = standing.attacker_marks(match, seat) | standing.target_marks(match, target)
    if kind == "overwatch":
        fields["overwatch"] = True
    if kind != "fight" and told.distance is None and not told.long_range:
        charge, pair = match.charge, standing.names(match, [target, seat])
        if charge and [charge.model, *charge.targets[:1]] == pair:
            fields["distance"] = charge.distance
        elif target in standing.in_combat(match, seat):
            fields["distance"] = ENGAGED
    always = standing.in_force(match, seat)
    against = [name for name in standing.in_force(match, seat, target) if name not in always]
    return told.model_copy(update=fields | {"using": tuple(dict.fromkeys((*told.using, *against)))})


def _keep_to_the_round(
    table: Table, match: Match, seat: Seat, action: AttackAction, aims: Sequence[_Aimed], weapons: Sequence[Weapon]
) -> None:
    targets, team = [aim.seat for aim in aims], match.teams[seat.team]
    found = (
        [bars.warning("KT-12", "grenade", team=team.name)]
        if team.grenade_thrown and _is_the_teams_grenade(match, seat, weapons)
        else []
    )
    gone = [each for each in _used_up(match.model(seat), weapons) if each in team.spent]
    found += [bars.warning("KT-31", "once_a_battle", ability=each.name) for each in gone]
    if action.do == "overwatch":
        heed(table, [*found, *bars.to_overwatch(match, seat, targets[0])], allowed=action.out_of_phase)
    elif action.do == "fight":
        begin_turn(table, match, seat, action, bars.to_striking(match, seat, targets))
    else:
        found += bars.to_shooting(match, seat, aims[0].situation.using)
        begin_turn(table, match, seat, action, [*found, *bars.to_shooting_at(match, seat, targets, weapons)])


def _used_up(model: Fighter, weapons: Sequence[Weapon]) -> list[Chosen]:
    """KT-31: those that are fired once in a battle."""
    lone = (each for each in weapons if any(bears(ability, ["one_use"]) for ability in each.abilities))
    return [Chosen(name=label(each), model=model.name, until="battle") for each in lone]


def _is_the_teams_grenade(match: Match, seat: Seat, weapons: Sequence[Weapon]) -> bool:
    return weapons[0].type.kind == "grenade" and not standing.has(match, seat, "own_grenade")


def _switch_on(
    table: Table, match: Match, seat: Seat, action: AttackAction, aims: Sequence[_Aimed]
) -> tuple[Match, list[Pick]]:
    """Each side pays for what it is using. Also those picks that are needed only if there is an injury roll."""
    taken: dict[Pick, None] = {}
    for aim in aims:
        for name in aim.situation.using:
            pick = for_a_roll(_whose(match, seat, aim, name), "situation.using")
            enemy = aim.seat if pick.on == seat else seat
            if pick not in taken and pick.ability.chosen and not choices.is_on(match, pick, enemy):
                taken[pick], match = None, take_up(table, match, pick, enemy, allowed=action.out_of_phase)
    return match, [pick for pick in taken if pick.ability is TACTICS["Roll with the Hits"]]


def _whose(match: Match, seat: Seat, aim: _Aimed, name: str) -> Pick:
    """Of the two models, the one that has what is named and whose side of the attack it bears on."""
    if tactic := find_tactic(name):
        attacker, target = (standing.body(match, each, "shooting") for each in (seat, aim.seat))
        attacks = is_its_tactic(tactic, Standpoint(attacker, True, aim.situation, enemy=target))
        return Pick(tactic, seat if attacks else aim.seat)
    mine, theirs = (choices.find_ability(match, each, name) for each in (seat, aim.seat))
    if theirs and not (mine and bears(mine, MAKING if mine.reaches == "itself" else FACING)):
        return Pick(theirs, aim.seat)
    if mine:
        return Pick(mine, seat)
    # One that is always on may be named too, to vouch for a condition that the game cannot tell.
    known = [*standing.abilities_of(match, seat), *standing.abilities_of(match, aim.seat)]
    if found := next((each for each in known if spelling(each.name) == spelling(name)), None):
        return Pick(found, seat)
    raise ArbitroError("situation.using", unknown_ability(name, known))


def _give_back(table: Table, match: Match, picks: Sequence[Pick]) -> Match:
    for ability, seat in picks:
        team = match.teams[seat.team]
        table.say("KT-29", Text("killteam-round.not_needed", ability=title(ability), team=team.name))
        spent = tuple(each for each in team.spent if each.name != ability.name)
        match = match.with_team(seat.team, command_points=team.command_points + (ability.cost or 0), spent=spent)
    return match


def _last_attack(model: Fighter, attacker: Attacker, weapons: Sequence[Weapon]) -> tuple[Attacker, list[Weapon]]:
    """KT-29: a Martyr fires one weapon or makes one attack, as it was before its injury roll."""
    flesh_wounds = max(0, model.flesh_wounds - (not model.out_of_action))
    one = weapons[0].model_copy(update={"attacks": None, "extra_attacks": None} if weapons[0].melee else {})
    return attacker.model_copy(update={"flesh_wounds": flesh_wounds, "attacks": ONE}), [one]


def _end_turn(
    before: Match, match: Match, seat: Seat, action: AttackAction, aims: Sequence[_Aimed], weapons: Sequence[Weapon]
) -> Match:
    match = match.with_spent(seat.team, *_used_up(match.model(seat), weapons))
    if _is_the_teams_grenade(match, seat, weapons):
        match = match.with_team(seat.team, grenade_thrown=True)
    if action.do == "overwatch":
        return reacted(match, seat, before.charge)
    if action.do == "fight":
        match = match.with_engaged(
            seat, [*match.model(seat).engaged, *standing.names(match, [aim.seat for aim in aims])]
        )
    match = end_turn(before, match, seat, action)
    again = action.do == "fight" and match.model(seat).tries == 1 and standing.has(match, seat, "fights_twice")
    return match.with_model(seat, acted=False) if again else match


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


def _weapons(
    match: Match, model: Fighter, action: AttackAction, aims: Sequence[_Aimed], *, melee: bool
) -> list[Weapon]:
    sheet, rule = model.datasheet, "KT-13" if melee else "KT-12"
    if not action.weapons:
        pistols = tuple(each for each in sheet.weapons if each.type.kind == "pistol")
        if pistols and not melee and match.model(aims[0].seat).name in model.engaged:
            sheet = sheet.model_copy(update={"weapons": pistols})
        usual = usual_weapons(sheet, [aim.situation for aim in aims], melee=melee)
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


def _target(match: Match, aim: _Aimed, attacker: Seat, melee: bool, rerolls: bool) -> Target:
    target = standing.target(
        match, aim.seat, melee, rerolls=rerolls, using=standing.in_force(match, aim.seat, attacker)
    )
    shields = tuple(standing.body(match, drone, "suffering") for drone in aim.drones)
    return target.model_copy(update={"shields": shields})


def _hurt_drones(table: Table, match: Match, drones: Sequence[Seat], shielded: Health) -> Match:
    """KT-17: they shield in order, each until it is out of action."""
    lost = len(drones) - shielded.drones_left
    for seat in drones[:lost]:
        match = hurt(table, match, seat, Health(0, match.model(seat).flesh_wounds, injuries=1))
        table.say("KT-17", Text("killteam-match.drone_lost", model=match.model(seat).name))
    if first := shielded.drones:
        model = match.model(drones[lost])
        match = hurt(table, match, drones[lost], Health(first.wounds_left, first.flesh_wounds))
        if first.flesh_wounds != model.flesh_wounds:
            table.say("KT-17", Text("killteam-match.drone_hurt", model=model.name, count=first.flesh_wounds))
    return match


def _leave_marks(match: Match, seat: Seat, health: Health, weapons: Sequence[Weapon]) -> Match:
    """KT-30 and KT-31: what hits that do no damage leave on their target."""
    model = match.model(seat)
    laid = [each.afflicts for each in weapons if each.afflicts and health.afflicted]
    lasting = [
        each.model_copy(update={"chosen": False, "lasts": "phase" if each.lasts == "attack" else each.lasts})
        for each in laid
    ]
    counters = min(model.markerlights + health.markerlights, MOST_COUNTERS)
    return match.with_model(seat, markerlights=counters, under=tuple(dict.fromkeys((*model.under, *lasting))))
