"""A battle as sheets for people, and as data for its screen."""

from typing import Any

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.warpath.rules.formation import FROM_OPENING, broken_links
from arbitro.games.warpath.rules.pace import Gait
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import Battlefield
from arbitro.games.warpath.state.troops import STAND_INS
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.shapes import spot

_UNIT_COLUMNS = ("unit", "side", "left", "where", "suppression", "this_turn")


def building_figures(battlefield: Battlefield) -> list[dict[str, Any]]:
    return [
        {
            "building": name,
            "defence": building.toughness,
            "capacity": building.room,
            "occupants": sum(unit.size for unit in battlefield.occupants(building)),
        }
        for name, building in battlefield.buildings.items()
        if building.openings
    ]


def sheets(battle: Battle) -> list[Sheet]:
    rows = [
        [u.name, u.side, u.size, _where(u), u.suppression, [*battle.status(u), *_state(u)]] for u in battle.table.units
    ]
    found = [Sheet(Text("warpath-game.turn", turn=battle.turn), columns("warpath.field", *_UNIT_COLUMNS), rows)]
    if buildings := building_figures(battle.table):
        rows = [list(each.values()) for each in buildings]
        found.append(Sheet(Text("warpath-game.buildings"), columns("warpath.field", *buildings[0]), rows))
    return found


def _where(unit: Unit) -> list[object]:
    if unit.inside:
        return [Text("warpath-game.inside", building=unit.inside)]
    if not unit.centres:
        return ["-"]
    floor = [Text("warpath.picture.floor", floor=unit.floor)] if unit.floor else []
    scattered = [Text("warpath-game.out_of_formation")] if broken_links(unit) else []
    return [spot(unit.centres[0]), *floor, *scattered]


def _state(unit: Unit) -> list[Text]:
    wounded = [Text("warpath-orders.damaged", damage=unit.damage, tough=unit.tough)] if unit.damage else []
    return wounded + ([Text("warpath-orders.nerve_due")] if unit.nerve_due else [])


def _bands(battle: Battle, unit: Unit) -> list[float]:
    """The distances past which a unit's volley changes, so that players need only say which they are within."""
    share = (battle.tables.long_beyond or STAND_INS["long_beyond"]) / 100
    near = {round(weapon.range * share, 5) for weapon in unit.carried if "saturation" not in weapon.rules}
    return sorted(near | {weapon.range for weapon in unit.carried})


def _allowances(unit: Unit, *, jump: bool) -> dict[str, float | None]:
    gaits = [Gait(unit, order, jump) for order in ("move", "double", "charge")]
    return {gait.order: None if gait.barred_by else gait.allowance for gait in gaits}


def view(battle: Battle) -> dict[str, Any]:
    units = [
        {
            "unit": unit.name,
            "may_move": unit.name not in battle.activated,
            "may_shoot": not battle.cannot_shoot(unit),
            "status": battle.status(unit),
            "foe": battle.foe_of(unit),
            "bands": _bands(battle, unit),
            "allowances": _allowances(unit, jump=False),
            "jumping": _allowances(unit, jump=True),
            "boarding": {order: Gait(unit, order).allowance + FROM_OPENING for order in ("move", "double")},
        }
        for unit in battle.table.units
    ]
    return {"units": units, "over": battle.is_over}
