"""A round of close combat in a saved game: what the players say first, and what the round leaves behind."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arbitro.chance import Table
from arbitro.core import Illegal, Text, refuse
from arbitro.games.whfb.actions import alarms, nerves
from arbitro.games.whfb.actions.charges import run_into
from arbitro.games.whfb.actions.facts import facts_of
from arbitro.games.whfb.actions.facts.tape import NOBODY, choose
from arbitro.games.whfb.actions.nerves import UnitAction
from arbitro.games.whfb.actions.turn import in_phase
from arbitro.games.whfb.rules.dice import flight, rounds
from arbitro.games.whfb.rules.dice.combat import Combat, Contact
from arbitro.games.whfb.rules.dice.parties import Party
from arbitro.games.whfb.rules.dice.rolls import COMBAT_DECISIONS, COMBAT_ROLLS
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.combats import MOST_ASSIGNMENTS, Assignment, Combatant, WoundsSuffered
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.state.troops import Weapon
from arbitro.inputs import Flag, Form, Name, fold, pick


class Stance(Form):
    """What a unit's player says before the dice. With no map, whatever a rule needs and is left out is asked for."""

    unit: Name
    weapon: Weapon | None = None
    near_general: Flag | None = None
    near_battle_standard: Flag | None = None
    challenger: Name | None = None
    assign: Annotated[tuple[Assignment, ...], Field(max_length=MOST_ASSIGNMENTS)] = ()
    suffered: WoundsSuffered = None


class Fight(UnitAction):
    """The combat that `unit` is in. Without `stances`, the players are also asked about a challenge.

    In a `brief` round they roll each handful through, and tell only its unsaved wounds.
    """

    rolls: ClassVar[Mapping[str, int]] = COMBAT_ROLLS
    decisions: ClassVar[Mapping[str, Callable[[object], Any]]] = {**UnitAction.decisions, **COMBAT_DECISIONS}

    stances: Annotated[tuple[Stance, ...], Field(max_length=forms.MOST_UNITS)] | None = None
    brief: Flag = False


def fight(table: Table, battle: Battle, action: Fight) -> Battle:
    unit = battle.unit(action.unit)
    if why := battle.is_out(unit, "WH-23") or (None if battle.opponents(unit) else unit.objection("WH-23", "free")):
        raise Illegal(why)
    battle = in_phase(table, battle, "combat")
    combats = [*battle.combats(), *battle.combats(again=True)]
    units = next(each for each in combats if any(other.name == unit.name for other in each))
    if len({fold(each.side) for each in units}) > 2:
        refuse("WH-26", Text("whfb-turn.three_sides"))
    if any(each.fought for each in units):
        table.say("WH-12", Text("whfb-turn.again.fight"))
    table.summarise(Text("whfb-turn.did.fight", units=[each.name for each in units]))
    stances = _stances(action, units)
    units = [_armed(table, each, stances[each.name]) for each in units]
    if action.stances is None and not any(each.challenger for each in units):
        units = _with_a_challenge(table, units)
    if len({fold(each.side) for each in units if each.won_last}) > 1:
        # WH-23: two combats have merged, and each side won one of them.
        units = [each.model_copy(update={"won_last": False}) for each in units]
    parties = [_party(table, battle, each, stances[each.name]) for each in units]
    combat = Combat(parties, list(_contacts(table, battle, units)), battle.units, brief=action.brief)
    fought, chase = rounds.play_round(table, combat, measured=battle.has_map)
    table.report({("units", at, "name"): each.name for at, each in enumerate(units)})
    for at, each in enumerate(units):
        battle = battle.replacing(_after_the_round(each, at, combat, fought))
    lost = [Text("whfb-turn.lost", unit=each.name, count=each.models - battle.unit(each.name).models) for each in units]
    table.headline(Text("whfb-turn.news.casualties", losses=lost))
    battle = _after_the_chase(table, battle, units, fought, chase)
    return facts_of(table, battle.tidied()).close_up()


def _stances(action: Fight, units: Sequence[Regiment]) -> dict[str, Stance]:
    names = {unit.name: unit.name for unit in units}
    given = {
        pick(each.unit, names, f"stances.{at}.unit", partial=True): each for at, each in enumerate(action.stances or ())
    }
    return {name: given.get(name) or Stance(unit=name) for name in names}


def _armed(table: Table, unit: Regiment, stance: Stance) -> Regiment:
    """WH-25: a weapon is chosen for the whole combat."""
    weapon, options = stance.weapon or unit.weapon, unit.weapon_options
    if weapon not in options:
        raise Illegal(unit.objection("WH-25", "weapon_chosen" if unit.has_fought else "no_such_weapon"))
    if not stance.weapon and len(options) > 1:
        weapon = choose(table, "weapon", unit, "WH-25", {each: Text(f"whfb.gear.{each}") for each in options})
    challenger = stance.challenger and pick(stance.challenger, {who: who for who, _ in unit.duellists}, "challenger")
    return unit.model_copy(update={"weapon": weapon, "challenger": challenger or unit.challenger})


def _with_a_challenge(table: Table, units: list[Regiment]) -> list[Regiment]:
    """WH-31: each side that has a champion or a character names one, or declines."""
    sides = [[unit for unit in units if unit.is_enemy_of(units[0]) == theirs] for theirs in (False, True)]
    able = [
        {f"{unit.name}: {who}": (unit, who, name) for unit in side for who, name in unit.duellists} for side in sides
    ]
    chosen: dict[str, str] = {}
    for side, duellists in zip(sides, able, strict=True) if all(able) else ():
        options = {key: Text("whfb-turn.name", name=name) for key, (_, _, name) in duellists.items()}
        key = choose(table, "challenger", side[0], "WH-31", {NOBODY: Text("whfb-turn.ask.challenger.no"), **options})
        if key == NOBODY:
            return units
        chosen[duellists[key][0].name] = duellists[key][1]
    return [unit.model_copy(update={"challenger": chosen.get(unit.name)}) for unit in units]


def _party(table: Table, battle: Battle, unit: Regiment, stance: Stance) -> Party[Combatant]:
    facts, more = facts_of(table, battle), dict[str, Any](assign=stance.assign, suffered=stance.suffered)

    def is_near(office: str, other: Regiment, said: bool | None) -> bool:
        return facts.is_near(office, unit, other) if said is None else said

    if not (unit.undead or unit.unbreakable):
        if (general := battle.better_general(unit)) and is_near("general", general, stance.near_general):
            more["general_leadership"] = general.leads_with
        if (bearer := battle.standard_bearer(unit)) and is_near("battle_standard", bearer, stance.near_battle_standard):
            more["battle_standard"] = True
    # High ground counts only against an enemy that is lower.
    above = unit.high_ground and not all(battle.unit(name).high_ground for name in battle.opponents(unit))
    side = next(each for each in battle.sides if fold(each) == fold(unit.side))
    return Party(unit.troop(high_ground=above, **more), side, unit.name)


def _contacts(table: Table, battle: Battle, units: Sequence[Regiment]) -> Iterator[Contact]:
    places, facts = {unit.name: at for at, unit in enumerate(units)}, facts_of(table, battle)
    for each in battle.engagements:
        if each.unit in places and each.enemy in places:
            yield Contact(places[each.unit], places[each.enemy], each.side, *facts.fighting(each))


def _after_the_round(unit: Regiment, at: int, combat: Combat, fought: rounds.Round) -> Regiment:
    left, beaten = fought.after.left, at in fought.after.beaten
    frenzied = any(model.frenzy for model in (unit, *unit.heroes))
    after = unit.with_wounds(left[combat.spans[at]])
    duelling = all(left[each] for each in combat.challenge)
    marks = {
        "fought": True,
        "has_fought": True,
        "charged": False,
        "afraid": False,
        "won_last": fought.fates[at] == "wins",
    }
    marks |= {
        "frenzy_lost": unit.frenzy_lost or (beaten and frenzied),
        "defends_obstacle": unit.defends_obstacle and not beaten,
    }
    return after.model_copy(update=marks | {"challenger": unit.challenger if duelling else None})


def _after_the_chase(
    table: Table, battle: Battle, units: Sequence[Regiment], fought: rounds.Round, chase: rounds.Chase
) -> Battle:
    """Friends take fright from where the beaten stood. Those then flee, and the winners follow."""
    for each in chase.flights:
        unit = battle.unit(units[each.unit].name)
        if unit.standard and any(pursuit.quarry == each.unit for pursuit in chase.pursuits):
            battle = battle.with_unit(unit, standard=False, command=max(unit.command - 1, 0))
        battle = battle.without(unit) if each.caught else battle.with_unit(unit, fleeing=True)
    for unit, fate in zip(units, fought.fates, strict=True):
        if fate in ("breaks", "wiped_out"):
            battle = alarms.alarm_friends(table, battle, unit, "broken_friend")
    for at, enemy, distance, _ in (each for each in chase.flights if not each.caught):
        unit = battle.unit(units[at].name)
        if distance is None and not any(pursuit.quarry == at for pursuit in chase.pursuits):
            battle = nerves.run(table, battle, unit, units[enemy])[0]
        else:
            battle = facts_of(table, battle).run(unit, units[enemy], distance)
    for at, quarry, distance in chase.pursuits:
        unit = battle.unit(units[at].name)
        if distance is None and quarry is None:
            distance = flight.distance(table, flight.runner(unit.party(), battle.units), "pursue")
        battle, met = facts_of(table, battle.tidied()).pursue(unit, None if quarry is None else units[quarry], distance)
        battle = run_into(table, battle, met) if met else battle
    return battle
