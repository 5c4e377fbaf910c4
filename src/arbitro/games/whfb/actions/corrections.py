"""Whatever the players set by hand. The steps say what each value was, and what it is now."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, changes, correction, given, patched, switched
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.battle import Battle, BattleTable, Regiment, TurnNumber
from arbitro.geometry.shapes import spot
from arbitro.inputs import Flag, Form, Name, read

# The rule to which each value matters, where it is not WH-1.
_RULES = {
    **dict.fromkeys(("models", "frontage", "casualties", "base", "long_bases"), "WH-3"),
    **dict.fromkeys(("command", "characters"), "WH-4"),
    **dict.fromkeys(("at", "facing", "size", "fast_cavalry"), "WH-11"),
    **dict.fromkeys(("may_shoot", "shot"), "WH-10"),
    **dict.fromkeys(("marched", "held_back", "chariot", "marches_near_enemies"), "WH-8"),
    "wheel": "WH-7",
    "lance": "WH-9",
}
_OF_BATTLE = ("turn", "side", "sides", "last_turn", "over")


class Correct(Action):
    """`set` holds the fields of `unit` to replace. `table` replaces the whole table, units and all."""

    unit: Name | None = None
    set: Annotated[Mapping[str, Any], Field(max_length=100)] | None = None
    remove: Flag = False
    add: Regiment | None = None
    table: BattleTable | None = None
    terrain: Annotated[tuple[forms.Terrain, ...], Field(max_length=forms.MOST_PIECES)] | None = None
    readings: forms.Readings | None = None
    turn: TurnNumber | None = None
    side: Name | None = None
    sides: Annotated[tuple[Name, ...], Field(max_length=forms.MOST_UNITS)] | None = None
    last_turn: TurnNumber | None = None
    over: Flag | None = None
    note: Name | None = None


def _corrected(battle: Battle, action: Correct) -> Battle:
    fields = given(action, *_OF_BATTLE, "table") | {"readings": switched(battle.readings, action.readings)}
    after = battle.model_copy(update=fields)
    units = _units(after, action)
    table = dict(after.table) | {"units": units} | given(action, "terrain")
    # When the side to play loses its last unit, the first side plays.
    side = after.side if action.side or any(map(after.is_playing, units)) else None
    return read(Battle, dict(after) | {"table": table, "side": side}).checked()


def _units(battle: Battle, action: Correct) -> list[Regiment]:
    units = list(battle.table.units)
    if action.unit:
        at = units.index(battle.unit(action.unit))
        units[at : at + 1] = [] if action.remove else [patched(Regiment, dict(units[at]), action.set or {})]
    elif action.set or action.remove:
        raise ArbitroError("unit", Text("whfb-battle.which_unit"))
    return [*units, *filter(None, [action.add])]


def _differences(before: Battle, after: Battle, _: Correct) -> Iterator[Step]:
    game = Text("whfb-battle.the_game")
    yield from _changes(game, before, after, _OF_BATTLE)
    yield from _changes(game, before.readings, after.readings)
    yield from _changes(game, before.table, after.table, ("size",))
    for one, other, message in ((before, after, "whfb-battle.removed"), (after, before, "whfb-battle.added")):
        for number, piece in enumerate(one.table.terrain, 1):
            if piece not in other.table.terrain:
                yield Step("WH-11", Text(message, what=piece.piece(number).name, at=spot(piece.corners[0])))
    old, new = ({unit.name: unit for unit in each.table.units} for each in (before, after))
    # A unit with a new name in an old one's place in the list has been renamed.
    renamed = {
        now.name: was
        for was, now in zip(before.table.units, after.table.units, strict=False)
        if was.name not in new and now.name not in old
    }
    for name, unit in old.items():
        if name not in new and unit not in renamed.values():
            yield Step("WH-11", Text("whfb-battle.removed", what=_called(unit), at=spot(unit.at)))
    for name, unit in new.items():
        if was := old.get(name) or renamed.get(name):
            yield from _changes(name, was, unit)
        else:
            yield Step("WH-11", Text("whfb-battle.added", what=_called(unit), at=spot(unit.at)))


def _called(unit: Regiment) -> Text:
    return Text("whfb.piece.unit_named", name=unit.name)


def _changes(subject: str | Text, before: Form, after: Form, fields: Iterable[str] | None = None) -> Iterator[Step]:
    for field, old, new in changes(before, after, fields):
        what = Text("whfb.field.game_turn" if field == "turn" else f"whfb.field.{field}")
        text = Text(
            "whfb-battle.corrected", subject=subject, what=what, old=_worded(field, old), new=_worded(field, new)
        )
        yield Step(_RULES.get(field, "WH-1"), text)


def _worded(field: str, value: object) -> object:
    if isinstance(value, tuple) and field != "sides":
        return spot(value)
    return Text(f"whfb.value.{value}") if field in ("wheel", "long_bases") else "-" if value is None else value


_NOTHING, _NOTE = (Step("WH-1", Text(message)) for message in ("whfb-battle.no_change", "whfb-battle.note"))
CORRECT = correction(Correct, _corrected, _differences, nothing=_NOTHING, note=_NOTE)
