"""What all orders share: their fields, and WP-1, by which a unit gets one each turn."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from arbitro.chance import Table
from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, Phase, Turn
from arbitro.games.warpath.rules.faults import Fault, Foul, Track, Waypoint, warn
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.state.battle import LAST_TURN, Battle
from arbitro.games.warpath.state.terrain import MOST_FLOORS
from arbitro.games.warpath.state.troops import MOST_MODELS
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.shapes import parse_point, points, tidy
from arbitro.inputs import Flag, Form, Name, Parsed, parse_whole, whole, word

MOST_WAYPOINTS = 2000


def _parse_waypoint(value: object) -> Waypoint:
    if isinstance(value, list | tuple) and len(value) == 3:
        return *parse_point(value[:2]), parse_whole(value[2], 0, MOST_FLOORS)
    return parse_point(value)


_Waypoint = Annotated[Waypoint, Parsed(_parse_waypoint, {**points(1).schema["items"], "maxItems": 3})]
_Path = Annotated[tuple[_Waypoint, ...], Field(max_length=MOST_WAYPOINTS)]
Paths = Annotated[tuple[_Path, ...], Field(max_length=MOST_MODELS)]
ModelNumber = Annotated[int, whole(0, MOST_MODELS - 1)]
Pace = Annotated[Literal["move", "double"], word("move", "double", moverse="move", mover="move", doblar="double")]


class OfUnit(Form):
    unit: Name


class Moving(OfUnit):
    """With `jump`, Jump Troops use their jets."""

    jump: Flag = False


class AtTarget(OfUnit):
    target: Name


def check_outdoors(table: Table, unit: Unit) -> None:
    if unit.inside:
        raise Foul(table, Fault("WP-20", Text("warpath.leave_first", unit=unit.name, building=unit.inside)))


def check_model(unit: Unit, model: int, field: str = "model") -> None:
    if model >= unit.size:
        raise ArbitroError(field, Text("warpath.no_such_model", unit=unit.name, last=unit.size - 1))


def check_one_each(unit: Unit, given: Sequence[object] | None, field: str) -> None:
    if given is not None and len(given) != unit.size:
        raise ArbitroError(field, Text("warpath.one_each", unit=unit.name, count=unit.size, given=len(given)))


def ready(table: Table, battle: Battle, name: str) -> Unit:
    """The unit that is given an order."""
    unit = unordered(table, battle, name)
    check_nerve(table, battle, unit)
    return unit


def unordered(table: Table, battle: Battle, name: str) -> Unit:
    unit = battle.table.unit(name)
    if done := battle.activated.get(unit.name):
        text = Text("warpath-game.already", unit=unit.name, order=Text(f"warpath-game.did.{done.order}"))
        raise Foul(table, Fault("WP-1", text))
    return unit


def check_nerve(table: Table, battle: Battle, unit: Unit) -> None:
    """WP-26. Players who roll a unit's dice themselves on a map also keep its tests, and are only reminded."""
    if unit.nerve_due:
        warn(table, [Step("WP-26", Text("warpath-orders.still_to_test", unit=unit.name))])
    if unit.suppression:
        text = Text("warpath-orders.recover_first", unit=unit.name)
        if unit.hit or not battle.table.map:
            raise Foul(table, Fault("WP-26", text))
        warn(table, [Step("WP-26", text)])


def measured(distance: float | None, asking: Text) -> float:
    """The distance that the players give when there is no map."""
    if distance is None:
        raise ArbitroError("distance", asking)
    return distance


def check_fields(battle: Battle, order: Form, *, on_a_map: Sequence[str], without: Sequence[str]) -> None:
    """Some of an order's fields are only for a game with a map, and some for one without."""
    for field in without if battle.table.map else on_a_map:
        if field in order.model_fields_set and getattr(order, field) != type(order).model_fields[field].default:
            raise ArbitroError(
                field, Text("warpath-orders.map_measures" if battle.table.map else "warpath-orders.no_map")
            )


def moved(table: Table, mover: Mover, tracks: Sequence[Track]) -> Battle:
    """The battle once a unit has gone along its tracks."""
    ends, floor = tuple(track.end for track in tracks), tracks[0].floor
    table.report({"costs": [tidy(track.cost) for track in tracks], "allowance": mover.allowance})
    table.report({"may_shoot": mover.order == "move", "models": ends, "floor": floor})
    table.report({"paths": [track.path for track in tracks]})
    return mover.layout.battle.with_units(mover.unit.changed(models=ends, floor=floor))


def _new_turn(table: Table, battle: Battle) -> Battle:
    turn = min(battle.turn + 1, LAST_TURN)
    table.say("WP-1", Text("warpath-game.new_turn", turn=turn))
    table.summarise(Text("warpath-game.row.end_turn", turn=battle.turn))
    table.headline(Text("warpath-game.turn", turn=turn))
    table.report({"turn": turn})
    return battle.changed(turn=turn, activated={})


# The players decide whose unit goes next.
TURN = Turn[Battle](phases=(Phase("orders"),), new_round=_new_turn, is_over=lambda battle: battle.is_over)


def end_turn(table: Table, battle: Battle, action: Action) -> Battle:
    return TURN.go_on(table, battle)
