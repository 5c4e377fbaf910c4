"""Corrections by hand: anything about a battle can be changed, and the log says what was."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, changes, correction, given, patched
from arbitro.games.warpath.state.battle import Activation, Activations, Battle, Readings, TurnNumber
from arbitro.games.warpath.state.battlefield import MOST_PIECES, MOST_UNITS, Battlefield, Names, Size
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.troops import STAND_INS, MeleeWeapon, Tables, Weapon
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.shapes import spot
from arbitro.inputs import Form, Name, fold, read

_Fields = Annotated[dict[str, Any], Field(max_length=100)]


class TerrainChange(Form):
    """The piece that is taken away, as it stands, and the one that is put down. Either may be left out."""

    old: Piece | None = None
    new: Piece | None = None


class CorrectAction(Action):
    """`units` has the fields that change, by unit; `unit` and `set` are the same for one. `ready` units may act again.

    `table` replaces the whole table. The other fields leave alone whatever they do not name.
    """

    table: Battlefield | None = None
    size: Size | None = None
    sides: Names | None = None
    terrain: Annotated[tuple[TerrainChange, ...], Field(max_length=MOST_PIECES)] = ()
    unit: Name | None = None
    set: _Fields | None = None
    units: Annotated[dict[Name, _Fields], Field(max_length=MOST_UNITS)] = Field({})
    add: Annotated[tuple[Unit, ...], Field(max_length=MOST_UNITS)] = ()
    remove: Names = ()
    ready: Names = ()
    activated: Activations | None = None
    turn: TurnNumber | None = None
    readings: Readings | None = None
    tables: Tables | None = None


def _corrected(battle: Battle, action: CorrectAction) -> Battle:
    before = action.table or battle.table
    edited = _edited_units(before, action)
    battlefield = _rebuilt(before, edited, action)
    if action.sides is None and not (action.table and action.table.sides):
        battlefield = battlefield.coloured_as(battle.table)
    activated = _renamed(battle.activated, {name: unit.name for name, unit in edited.items()})
    if action.activated is not None:
        activated = {battlefield.unit(name, "activated").name: done for name, done in action.activated.items()}
    ready = {battlefield.unit(name, "ready").name for name in action.ready}
    activated = {name: done for name, done in activated.items() if name not in ready}
    return battle.changed(table=battlefield, activated=activated, **given(action, "turn", "readings", "tables"))


def _edited_units(battlefield: Battlefield, action: CorrectAction) -> dict[str, Unit]:
    """The units that change, by the names that they had."""
    if (action.unit is None) != (action.set is None):
        raise ArbitroError("unit" if action.unit is None else "set", Text("rulings.missing"))
    patches = [(battlefield.unit(name, "units"), fields, f"units.{name}") for name, fields in action.units.items()]
    if action.unit is not None and action.set is not None:
        patches.append((battlefield.unit(action.unit), action.set, "set"))
    edited: dict[str, Unit] = {}
    for unit, fields, within in patches:
        edited[unit.name] = patched(Unit, edited.get(unit.name, unit).model_dump(), fields, within)
    return edited


def _rebuilt(before: Battlefield, edited: Mapping[str, Unit], action: CorrectAction) -> Battlefield:
    """The table is checked once, with every change made, since one change may make room for another."""
    gone = {before.unit(name, "remove").name for name in action.remove}
    units = [*(edited.get(unit.name, unit) for unit in before.units if unit.name not in gone), *action.add]
    # Passengers follow their transport's name.
    names = {fold(name): unit.name for name, unit in edited.items()}
    units = [each.changed(inside=names.get(fold(each.inside), each.inside)) if each.inside else each for each in units]
    fields = {"units": units, "terrain": _relaid(before, action.terrain)} | given(action, "size", "sides")
    try:
        return read(Battlefield, dict(before) | fields)
    except ArbitroError as error:
        # Its field would count places in a table that the players never sent.
        sent = (
            field for field in ("set", "add", "units", "terrain", "size", "sides", "remove") if getattr(action, field)
        )
        raise ArbitroError(next(sent, "table"), error.text) from None


def _relaid(battlefield: Battlefield, changed: Sequence[TerrainChange]) -> list[Piece]:
    pieces: list[Piece | None] = list(battlefield.terrain)
    for at, change in enumerate(changed):
        if change.old is None:
            pieces.append(change.new)
        elif change.old in pieces:
            pieces[pieces.index(change.old)] = change.new
        else:
            raise ArbitroError(f"terrain.{at}.old", Text("warpath-game.piece_not_there", piece=change.old.label))
    return [piece for piece in pieces if piece]


def _renamed(activated: Mapping[str, Activation], names: Mapping[str, str]) -> dict[str, Activation]:
    """A unit with a new name has still had its order, and is still the one that was charged."""
    return {
        names.get(name, name): done.model_copy(update={"target": done.target and names.get(done.target, done.target)})
        for name, done in activated.items()
    }


def _changes(before: Battle, after: Battle, action: CorrectAction) -> Iterator[Step]:
    def step(rule: str, what: str, **values: object) -> Step:
        return Step(rule, Text(f"warpath-game.corrected.{what}", **values))

    if before.table.size != after.table.size:
        yield step("WP-13", "size", width=after.table.size[0], depth=after.table.size[1])
    was, now = set(before.table.terrain), set(after.table.terrain)
    yield from (step("WP-13", "piece_gone", piece=each.label) for each in before.table.terrain if each not in now)
    yield from (step("WP-13", "piece_new", piece=each.label) for each in after.table.terrain if each not in was)
    old = {unit.name: unit for unit in before.table.units}
    names = {unit.name: name for name, unit in _edited_units(action.table or before.table, action).items()}
    activated = _renamed(before.activated, {was: now for now, was in names.items()})
    for unit in after.table.units:
        name = names.get(unit.name, unit.name)
        previous = old.pop(name, None)
        if previous is None:
            yield step("WP-4", "unit_new", unit=unit.name, count=unit.size)
        elif previous != unit:
            yield step("WP-4", "unit", unit=name, changes=list(_differences(previous, unit)))
        if after.activated.get(unit.name) != activated.get(unit.name):
            yield step("WP-1", "order", unit=unit.name, status=after.status(unit))
    yield from (step("WP-4", "unit_gone", unit=name) for name in old)
    if before.turn != after.turn:
        yield step("WP-1", "turn", turn=after.turn)
    for name, _old, chosen in changes(before.readings, after.readings):
        yield step("WP-9", "reading", text=Text(f"warpath-rules.WP-9.{name}.{chosen}"))
    for name, _old, value in changes(before.tables, after.tables):
        what = Text(f"warpath.field.{name}")
        yield step("WP-24", "stand_in", name=what, value=STAND_INS[name] if value is None else value)


def _differences(old: Unit, new: Unit) -> Iterator[Text]:
    def shown(unit: Unit, field: str) -> object:
        if field == "models" and unit.centres:
            return Text("warpath-game.models_at", count=unit.size, place=spot(unit.centres[0]))
        value: Any = unit.size if field == "models" else getattr(unit, field)
        if field == "rules":
            return [Text(f"warpath.value.{each}") for each in value] or "-"
        if field in ("weapons", "melee"):
            return [_weapon(each) for each in value if each not in getattr(new if unit is old else old, field)] or "-"
        if field == "attacks":
            return str(value)
        return Text(f"warpath.value.{value}") if field == "kind" else "-" if value in (None, ()) else value

    for field, _, _ in changes(old, new):
        name = Text(f"warpath.field.{field}")
        yield Text("warpath-game.corrected.change", field=name, was=shown(old, field), now=shown(new, field))


def _weapon(weapon: Weapon | MeleeWeapon) -> str:
    return weapon.name if weapon.models is None else f"{weapon.name} ×{weapon.models}"


CORRECT = correction(
    CorrectAction,
    _corrected,
    _changes,
    nothing=Step("WP-1", Text("warpath-game.corrected.nothing")),
    and_more="warpath-game.row.and_more",
)
