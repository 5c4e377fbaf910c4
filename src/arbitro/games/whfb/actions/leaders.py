"""Characters who join a unit, or leave one. The players move the model."""

from arbitro.chance import Table
from arbitro.core import ArbitroError, Illegal, Text
from arbitro.engine import Action
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.state.troops import Fighter, Hero
from arbitro.geometry.shapes import PointField
from arbitro.inputs import Name, read


class Join(Action):
    """`unit` is a character alone."""

    unit: Name
    host: Name


class Leave(Action):
    """The hero keeps the unit's Movement and base, unless given its own. On a map it needs a place to stand."""

    unit: Name
    hero: Name
    at: PointField | None = None
    move: forms.Movement | None = None
    base: forms.Base | None = None


def _require_free(battle: Battle, unit: Regiment) -> None:
    if why := battle.is_out(unit, "WH-31") or battle.is_taken_up(unit):
        raise Illegal(why)


def _with_units(table: Table, battle: Battle, units: list[Regiment], told: Text) -> Battle:
    """Read again, since the names must still differ and every unit must still have room."""
    table.say("WH-31", told)
    table.summarise(told)
    names = {unit.name: unit for unit in units}
    due = [test for test in battle.due if test.unit in names]
    charges = [charge for charge in battle.charges if charge.target in names]
    fields = {"table": dict(battle.table) | {"units": units}, "due": due, "charges": charges}
    return read(Battle, dict(battle) | fields).checked().as_mapped()


def join(table: Table, battle: Battle, action: Join) -> Battle:
    unit, host = battle.unit(action.unit), battle.unit(action.host, "host")
    _require_free(battle, unit)
    _require_free(battle, host)
    if not (unit.character and unit.models == 1 and not unit.heroes):
        raise Illegal(unit.objection("WH-31", "not_a_character"))
    if why := battle.is_engaged(unit, "WH-12"):
        raise Illegal(why)
    if host.name == unit.name or host.is_enemy_of(unit):
        raise Illegal(unit.objection("WH-31", "no_host"))
    fields = {field: getattr(unit.troop(), field) for field in Fighter.model_fields}
    hero = Hero(**fields, name=unit.name, general=unit.general, battle_standard=unit.bears_battle_standard)
    grown = {"models": host.models + 1, "characters": host.characters + 1, "heroes": (*host.heroes, hero)}
    units = [each for each in battle.with_unit(host, **grown).table.units if each.name != unit.name]
    return _with_units(table, battle, units, Text("whfb-turn.joins", unit=unit.name, host=host.name))


def leave(table: Table, battle: Battle, action: Leave) -> Battle:
    host = battle.unit(action.unit)
    _require_free(battle, host)
    if why := battle.is_engaged(host, "WH-12"):
        raise Illegal(why)
    if battle.has_map != bool(action.at):
        raise ArbitroError("at", Text("whfb-turn.needs_a_place" if battle.has_map else "whfb-turn.takes_no_place"))
    at = host.find_hero(action.hero)
    hero = host.heroes[at]
    name = hero.name or f"{host.name} {at + 1}"
    own = {"name": name, "general": hero.general, "bears_battle_standard": hero.battle_standard, "character": True}
    shared = {
        "side": host.side,
        "facing": host.facing,
        "move": action.move or host.move,
        "base": action.base or host.base,
    }
    fields = {field: getattr(hero, field) for field in Fighter.model_fields}
    alone = read(Regiment, fields | own | shared | {"models": 1, "frontage": 1, "at": action.at})
    left = host.less(1, fallen=[at]).model_copy(update={"casualties": host.casualties})
    told = Text("whfb-turn.leaves", unit=name, host=host.name, move=battle.length(alone.move))
    return _with_units(table, battle, [*battle.replacing(left).table.units, alone], told)
