"""Shooting and melee in a game: who may attack what, and what the dice leave of it."""

from dataclasses import replace
from typing import Annotated

from arbitro.chance import Table
from arbitro.chance.rulings import played
from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.engine import Action
from arbitro.games.warpath.actions.losses import lose, suffer
from arbitro.games.warpath.actions.orders import AtTarget, OfUnit, check_fields, check_nerve, check_outdoors, measured
from arbitro.games.warpath.rules.dice.attacks import Blows, Shots, is_halved, must_test, procedure
from arbitro.games.warpath.rules.dice.handfuls import Attack, Party, Shot, firing, melee, volley
from arbitro.games.warpath.rules.faults import Fault, Foul, warn
from arbitro.games.warpath.rules.layout import Layout, Targeted
from arbitro.games.warpath.rules.sight import look, may_fire, target_faults
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.troops import MOST_MODELS, Inches, Profile
from arbitro.games.warpath.state.units import Markers, Unit
from arbitro.geometry.bodies import gaps
from arbitro.geometry.shapes import TOLERANCE
from arbitro.inputs import Name, whole


class ShootAction(AtTarget, Shots, Action):
    """A unit with no order yet halts. With no map, the `distance` is between the nearest models.

    Players who give the `casualties` or the `suppression` have rolled the dice themselves.
    """

    distance: Inches | None = None
    casualties: Annotated[int, whole(0, MOST_MODELS)] = 0
    suppression: Markers = 0


class FightAction(OfUnit, Blows, Action):
    """The `target` is by default what the unit charged, or else who charged it."""

    target: Name | None = None


def shoot(table: Table, battle: Battle, action: ShootAction) -> Battle:
    check_fields(battle, action, on_a_map=(), without=("distance",))
    layout, hurts = Layout(battle), action.casualties or action.suppression
    unit, target = battle.table.unit(action.unit), layout.target(action.target)
    if hurts and isinstance(target.thing, Piece):
        raise ArbitroError("casualties", Text("warpath-game.use_collapse", building=target.name))
    if reason := battle.cannot_shoot(unit):
        raise Foul(table, Fault(*reason))
    if unit.name not in battle.activated:
        check_nerve(table, battle, unit)
    distances, faults = list[float](), target_faults(table, layout, unit, target)
    if not faults:
        distances, faults = _in_sight(table, layout, unit, target, action)
    order = battle.order_of(unit)
    table.say("WP-1" if order == "halt" else "WP-2", Text(f"warpath-game.shoots.{order}", unit=unit.name))
    if faults:
        raise Foul(table, *faults)
    table.summarise(Text("warpath-game.row.shoot", unit=unit.name, target=target.name))
    halted, driven = order == "halt", battle.is_driven(unit)
    shot = Shot(distances, halted, action.cover, action.modifier, action.weapons, battle.tables, driven)
    shooters, battle = Party(unit.name, unit, unit.size), battle.ordered(unit, order, shot=True)
    if unit.hit and not action.model_fields_set & {"casualties", "suppression"}:
        return _roll(table, battle, volley(shooters, _party(target), shot), target)
    if unit.weapons:
        firing(shooters, shot)
    else:
        table.say("WP-24", Text("warpath-orders.range_unknown", unit=unit.name))
    if hurts and isinstance(target.thing, Unit):
        battle = lose(table, battle, target.thing, action.casualties, action.suppression)
        return _halved(table, battle, target.thing, action.casualties)
    return battle


def _in_sight(
    table: Table, layout: Layout, unit: Unit, target: Targeted, action: ShootAction
) -> tuple[list[float], list[Fault]]:
    if layout.battlefield.map:
        distances, faults = look(table, layout, unit, target)
        return sorted(distances)[: action.models], faults
    if unit.inside:
        table.say("WP-23", Text("warpath-orders.from_the_hull", unit=unit.name, count=may_fire(unit)))
    if not unit.weapons:
        return [], []
    distance = measured(action.distance, Text("warpath-orders.shot_distance", unit=unit.name, target=target.name))
    return [distance] * action.among(may_fire(unit)), []


def _halved(table: Table, battle: Battle, unit: Unit, casualties: int) -> Battle:
    """WP-26, for casualties that the players entered."""
    if not is_halved(casualties, unit.size):
        return battle
    table.say("WP-26", must_test(unit.name, unit))
    table.headline(must_test(unit.name, unit))
    return battle.with_units(battle.table.unit(unit.name).changed(nerve_due=True))


def fight(table: Table, battle: Battle, action: FightAction) -> Battle:
    layout, unit = Layout(battle), battle.table.unit(action.unit)
    if not (name := action.target or battle.foe_of(unit)):
        raise ArbitroError("target", Text("warpath-orders.name_the_foe", unit=unit.name))
    target, done = layout.target(name), battle.activated.get(unit.name)
    check_outdoors(table, unit)
    if faults := target_faults(table, layout, unit, target):
        raise Foul(table, *faults)
    penalty, charged = 0, done is not None and done.target == target.name
    if done and charged:
        if done.fought:
            warn(table, [Step("WP-1", Text("warpath-orders.has_fought", unit=unit.name))])
        penalty = done.penalty
        battle = battle.ordered(unit, "charge", target=target.name, penalty=penalty, fought=True)
    elif not ((theirs := battle.activated.get(target.name)) and theirs.target == unit.name):
        _check_contact(table, layout, unit, target)
    table.summarise(Text("warpath-orders.row.fight", unit=unit.name, target=target.name))
    attack = melee(Party(unit.name, unit, action.among(unit.size)), _party(target), penalty, action.modifier)
    return _roll(table, battle, attack, target, unit if charged else None)


def _check_contact(table: Table, layout: Layout, unit: Unit, target: Targeted) -> None:
    """WP-8, when neither has charged the other this turn. With no map, only the players can tell."""
    step = Step("WP-8", Text("warpath-orders.no_charge", unit=unit.name, target=target.name))
    if not layout.battlefield.map:
        warn(table, [step])
    elif min(gaps(base.core, base.radius, target.bodies).min() for base in layout.bases(unit)) > 2 * TOLERANCE:
        raise Illegal(step)


def _party(target: Targeted) -> Party:
    """WP-21: a building is one model of armour."""
    if isinstance(target.thing, Unit):
        return Party(target.name, target.thing, target.thing.size)
    return Party(target.name, Profile(kind="armour", defence=target.defence), 1)


def _roll(table: Table, battle: Battle, attack: Attack, target: Targeted, charger: Unit | None = None) -> Battle:
    dice = procedure(attack)
    if isinstance(target.thing, Unit):
        return suffer(table, battle, target.thing, played(table, dice), charger)
    fallen = played(table, replace(dice, headlines=lambda _: ())).destroyed
    text = Text("warpath-orders.bring_it_down" if fallen else "warpath-orders.still_stands", building=target.name)
    table.say("WP-21", text)
    table.headline(text)
    return battle
