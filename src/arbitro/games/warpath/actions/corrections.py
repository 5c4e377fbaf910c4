"""Corrections by hand: anything about a battle can be changed, and the log says what was."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, changes, correction, given, patched
from arbitro.games.warpath.state.battle import Activations, Battle, Readings, TurnNumber
from arbitro.games.warpath.state.battlefield import MOST_UNITS, Battlefield
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.shapes import spot
from arbitro.inputs import Name, read

_Names = Annotated[tuple[Name, ...], Field(max_length=MOST_UNITS)]


class CorrectAction(Action):
    """`table` replaces the whole table, `set` changes fields of one `unit`, and `ready` units may act again."""

    table: Battlefield | None = None
    unit: Name | None = None
    set: Annotated[dict[str, Any], Field(max_length=100)] | None = None
    remove: _Names = ()
    ready: _Names = ()
    activated: Activations | None = None
    turn: TurnNumber | None = None
    readings: Readings | None = None


def _corrected(battle: Battle, action: CorrectAction) -> Battle:
    battlefield = _edited(action.table or battle.table, action)
    battlefield = battlefield.with_units(gone=[battlefield.unit(name, "remove") for name in action.remove])
    activated = battle.activated
    if action.activated is not None:
        activated = {battlefield.unit(name, "activated").name: done for name, done in action.activated.items()}
    ready = {battlefield.unit(name, "ready").name for name in action.ready}
    activated = {name: done for name, done in activated.items() if name not in ready}
    return battle.changed(table=battlefield, activated=activated, **given(action, "turn", "readings"))


def _edited(battlefield: Battlefield, action: CorrectAction) -> Battlefield:
    if (action.unit is None) != (action.set is None):
        raise ArbitroError("unit" if action.unit is None else "set", Text("rulings.missing"))
    if action.unit is None or action.set is None:
        return battlefield
    old = battlefield.unit(action.unit)
    new = patched(Unit, old.model_dump(), action.set)
    units = [new if unit is old else unit for unit in battlefield.units]
    try:
        return read(Battlefield, dict(battlefield) | {"units": units})
    except ArbitroError as error:
        raise ArbitroError("set", error.text) from None


def _changes(before: Battle, after: Battle, _: CorrectAction) -> Iterator[Step]:
    def step(rule: str, what: str, **values: object) -> Step:
        return Step(rule, Text(f"warpath-game.corrected.{what}", **values))

    if before.table.size != after.table.size:
        yield step("WP-13", "size", width=after.table.size[0], depth=after.table.size[1])
    was, now = set(before.table.terrain), set(after.table.terrain)
    yield from (step("WP-13", "piece_gone", piece=each.label) for each in before.table.terrain if each not in now)
    yield from (step("WP-13", "piece_new", piece=each.label) for each in after.table.terrain if each not in was)
    old = {unit.name: unit for unit in before.table.units}
    for unit in after.table.units:
        previous, done = old.pop(unit.name, None), after.activated.get(unit.name)
        if previous is None:
            yield step("WP-4", "unit_new", unit=unit.name, count=unit.size)
        elif previous != unit:
            yield step("WP-4", "unit", unit=unit.name, changes=list(_differences(previous, unit)))
        if done != before.activated.get(unit.name):
            yield step("WP-1", "order", unit=unit.name, status=after.status(unit))
    yield from (step("WP-4", "unit_gone", unit=name) for name in old)
    if before.turn != after.turn:
        yield step("WP-1", "turn", turn=after.turn)
    for name, _old, chosen in changes(before.readings, after.readings):
        yield step("WP-9", "reading", text=Text(f"warpath-rules.WP-9.{name}.{chosen}"))


def _differences(old: Unit, new: Unit) -> Iterator[Text]:
    def shown(unit: Unit, field: str) -> object:
        if field == "models" and unit.centres:
            return Text("warpath-game.models_at", count=unit.size, place=spot(unit.centres[0]))
        value = unit.size if field == "models" else getattr(unit, field)
        return Text(f"warpath.value.{value}") if field == "kind" else "-" if value is None else value

    for field, _, _ in changes(old, new):
        name = Text(f"warpath.field.{field}")
        yield Text("warpath-game.corrected.change", field=name, was=shown(old, field), now=shown(new, field))


CORRECT = correction(CorrectAction, _corrected, _changes, nothing=Step("WP-1", Text("warpath-game.corrected.nothing")))
