"""Whatever the players set by hand. The steps say what each value was, and what it is now."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.chance import Table
from arbitro.core import ArbitroError, Step, Text, is_message
from arbitro.engine import Action, changes, correction, given, patched, switched
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.affairs import MOST_AFFAIRS, Affair, Declared, DueTest, Engagement, PhaseField, phase_name
from arbitro.games.whfb.state.battle import Battle, BattleTable, TurnNumber
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.state.troops import Profile
from arbitro.games.whfb.views.sheets import heading
from arbitro.geometry.shapes import spot
from arbitro.inputs import Flag, Form, Name, listed, pick, read

# The rule to which each value matters, where it is not WH-1.
_RULES = {
    **dict.fromkeys(Profile.model_fields, "WH-23"),
    **dict.fromkeys(("models", "frontage", "casualties", "base", "long_bases"), "WH-3"),
    **dict.fromkeys(("command", "characters"), "WH-4"),
    **dict.fromkeys(("at", "facing", "size", "fast_cavalry"), "WH-11"),
    **dict.fromkeys(("may_shoot", "shot"), "WH-10"),
    **dict.fromkeys(("marched", "held_back", "free_to_march", "chariot", "marches_near_enemies"), "WH-8"),
    "wheel": "WH-7",
    "lance": "WH-9",
    **dict.fromkeys(("phase", "stupid", "fought"), "WH-12"),
    **dict.fromkeys(("measure_first", "charges"), "WH-13"),
    **dict.fromkeys(("charge_spent", "charged", "charge_wheel"), "WH-15"),
    **dict.fromkeys(("fleeing", "fled", "pursued"), "WH-17"),
    **dict.fromkeys(("feigning", "rally_tested"), "WH-18"),
    **dict.fromkeys(("engagements", "has_fought", "won_last"), "WH-23"),
    **dict.fromkeys(("high_ground", "defends_obstacle"), "WH-26"),
    **dict.fromkeys(("due", "panic_tested", "phase_losses"), "WH-28"),
    **dict.fromkeys(("terror_tested", "afraid"), "WH-29"),
    "frenzy_lost": "WH-30",
    "challenger": "WH-31",
}
_OF_BATTLE = ("turn", "side", "sides", "last_turn", "over", "phase", "measure_first")
_AFFAIRS = ("charges", "engagements", "due")


class UnitChange(Form):
    """`set` holds the fields of `unit` to replace."""

    unit: Name | None = None
    set: Annotated[Mapping[str, Any], Field(max_length=100)] | None = None
    remove: Flag = False
    add: Regiment | None = None


class PieceChange(Form):
    """A piece of terrain as it `was` and as it is `now`. A new one has no `was`, and one taken away no `now`."""

    was: forms.Terrain | None = None
    now: forms.Terrain | None = None


class Correct(UnitChange, Action):
    """`regiments` and `pieces` change several things at once. `table` replaces the whole table, units and all.

    `charges`, `engagements` and `due` each replace that whole list.
    """

    regiments: Annotated[tuple[UnitChange, ...], Field(max_length=2 * forms.MOST_UNITS)] = ()
    pieces: Annotated[tuple[PieceChange, ...], Field(max_length=2 * forms.MOST_PIECES)] = ()
    size: forms.Size | None = None
    table: BattleTable | None = None
    terrain: Annotated[tuple[forms.Terrain, ...], Field(max_length=forms.MOST_PIECES)] | None = None
    readings: forms.Readings | None = None
    turn: TurnNumber | None = None
    side: Name | None = None
    sides: Annotated[tuple[Name, ...], Field(max_length=forms.MOST_UNITS)] | None = None
    last_turn: TurnNumber | None = None
    over: Flag | None = None
    phase: PhaseField | None = None
    measure_first: Flag | None = None
    charges: Annotated[tuple[Declared, ...], Field(max_length=forms.MOST_UNITS)] | None = None
    engagements: Annotated[tuple[Engagement, ...], Field(max_length=MOST_AFFAIRS)] | None = None
    due: Annotated[tuple[DueTest, ...], Field(max_length=MOST_AFFAIRS)] | None = None
    note: Name | None = None


def correct(table: Table, battle: Battle, action: Correct) -> Battle:
    after: Battle = _BY_HAND.rule(table, battle, action)
    table.summarise(Text("whfb-battle.did.correct", what=_subjects(battle, after)))
    if any(changes(battle, after, ("turn", "side", "over"))):
        table.headline(heading(after))
    return after


def _corrected(battle: Battle, action: Correct) -> Battle:
    fields = given(action, *_OF_BATTLE, "table") | {"readings": switched(battle.readings, action.readings)}
    after = battle.model_copy(update=fields)
    kept, added = _units(after, action)
    units = [*kept.values(), *added]
    terrain = _terrain(after.table.terrain if action.terrain is None else action.terrain, action.pieces)
    table = dict(after.table) | {"units": units, "terrain": terrain} | given(action, "size")
    # When the side to play loses its last unit, the first side plays.
    side = after.side if action.side or any(map(after.is_playing, units)) else None
    affairs = {field: _still_on(getattr(battle, field), kept) for field in _AFFAIRS} | given(action, *_AFFAIRS)
    after = read(Battle, dict(after) | {"table": table, "side": side} | affairs).checked()
    # On a map, a unit that is put somewhere else is engaged only with what it touches there.
    places = {unit.name: (unit.at, unit.facing) for unit in battle.table.units}
    moved = {unit.name for name, unit in kept.items() if places.get(name) != (unit.at, unit.facing)}
    after = _with_no_turn_lost(battle, after.as_mapped(lambda each: moved.isdisjoint(each.pair)), action)
    return after.with_affairs(
        charges=(each for each in after.charges if after.is_playing(after.unit(each.unit)))
    ).tidied()


def _still_on(affairs: Iterable[Affair], units: Mapping[str, Regiment]) -> list[Affair]:
    return [kept for affair in affairs if (kept := affair.carried_over(units))]


def _with_no_turn_lost(before: Battle, after: Battle, action: Correct) -> Battle:
    """Changing who goes first skips nobody."""
    if after.turn != before.turn or after.over:
        return after
    played = before.sides[: before.sides.index(before.playing)]
    if action.sides and not action.side:
        waiting = (side for side in after.sides if side not in played)
        return after.model_copy(update={"side": next(waiting, after.playing)})
    under_way = before.turn > 1 or played or any(unit.moved or unit.shot for unit in before.table.units)
    if action.side and not (action.sides or action.turn or under_way):
        return after.model_copy(update={"sides": tuple(dict.fromkeys((after.playing, *after.sides)))})
    return after


def _units(battle: Battle, action: Correct) -> tuple[dict[str, Regiment], list[Regiment]]:
    """Those that stay, each by the name that it had, which is how every change names it; and those that are added."""
    units, added = {unit.name: unit for unit in battle.table.units}, []
    for place, change in (((), action), *((("regiments", at), each) for at, each in enumerate(action.regiments))):
        try:
            if change.unit:
                name = pick(change.unit, {name: name for name in units}, "unit", partial=True)
                if change.remove:
                    del units[name]
                else:
                    units[name] = patched(Regiment, dict(units[name]), change.set or {})
            elif change.set or change.remove:
                raise ArbitroError("unit", Text("whfb-battle.which_unit"))
        except ArbitroError as error:
            raise error.within(*place) from None
        added += [change.add] if change.add else []
    return units, added


def _terrain(terrain: Iterable[forms.Terrain], changed: Iterable[PieceChange]) -> list[forms.Terrain]:
    pieces, places = dict(enumerate(terrain)), dict[int, forms.Terrain | None]()
    added = []
    for number, change in enumerate(changed):
        if not change.was:
            added.append(change.now)
            continue
        at = next((at for at, piece in pieces.items() if at not in places and piece == change.was), None)
        if at is None:
            raise ArbitroError(f"pieces.{number}.was", Text("whfb-battle.no_such_piece"))
        places[at] = change.now
    return [piece for piece in (*(pieces | places).values(), *added) if piece]


def _subjects(before: Battle, after: Battle) -> list[str | Text]:
    """The units that a correction touched, and what else."""
    old, new = ({unit.name: unit for unit in each.table.units} for each in (before, after))
    subjects: list[str | Text] = [*listed(name for name in old | new if old.get(name) != new.get(name))]
    if any(changes(before.table, after.table, ("size", "terrain"))):
        subjects.append(Text("whfb-battle.did.table"))
    if not subjects or any(changes(before, after, (*_OF_BATTLE, *_AFFAIRS, "readings"))):
        subjects.append(Text("whfb-battle.did.game"))
    return subjects


def _differences(before: Battle, after: Battle, _: Correct) -> Iterator[Step]:
    game = Text("whfb-battle.the_game")
    yield from _changes(game, before, after, _OF_BATTLE)
    yield from _changes(game, before.readings, after.readings)
    yield from _changes(game, before.table, after.table, ("size",))
    for field in _AFFAIRS:
        for one, other, words in ((before, after, "whfb-turn.removed"), (after, before, "whfb-turn.added")):
            gone = [each for each in getattr(one, field) if each not in getattr(other, field)]
            yield from (Step(_RULES[field], Text(words, what=each.name)) for each in gone)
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
            yield _set_down(unit, "removed")
    for name, unit in new.items():
        if was := old.get(name) or renamed.get(name):
            yield from _changes(name, was, unit)
        else:
            yield _set_down(unit, "added")


def _set_down(unit: Regiment, how: str) -> Step:
    what = Text("whfb.piece.unit_named", name=unit.name)
    return Step(
        "WH-11",
        Text(f"whfb-battle.{how}", what=what, at=spot(unit.at)) if unit.at else Text(f"whfb-turn.{how}", what=what),
    )


def _changes(subject: str | Text, before: Form, after: Form, fields: Iterable[str] | None = None) -> Iterator[Step]:
    for field, old, new in changes(before, after, fields):
        rule, values = _RULES.get(field, "WH-1"), {"subject": subject, "what": _label(before, field)}
        if isinstance(old, Form) and isinstance(new, Form):
            yield from _changes(Text("whfb-turn.part", **values), old, new)
        elif field == "heroes" and [each.name for each in old] == [each.name for each in new]:
            for was, now in zip(old, new, strict=True):
                yield from _changes(now.name or subject, was, now)
        else:
            yield Step(rule, Text("whfb-battle.corrected", old=_worded(field, old), new=_worded(field, new), **values))


def _label(form: Form, field: str) -> Text:
    name = "game_turn" if field == "turn" else field
    own = ("whfb.troop", "whfb.troop.bonus") if not isinstance(form, BattleTable) else ()
    ids = (f"{prefix}.{name}" for prefix in (*own, "whfb.field"))
    return Text(next(filter(is_message, ids)))


def _worded(field: str, value: Any) -> object:
    if not value and not isinstance(value, int | float):
        return "-"
    if field in ("at", "base", "size") and isinstance(value, tuple):
        return spot(value)
    if isinstance(value, tuple | Mapping):
        return [_worded(field, each) for each in value]
    if isinstance(value, Form):
        return getattr(value, "name", None) or True
    if field in ("weapon", "weapons", "missile", "armour", "size"):
        return Text(f"whfb.gear.{value}")
    return (
        phase_name(value) if field == "phase" else Text(f"whfb.value.{value}") if field in _WORDED_READINGS else value
    )


_WORDED_READINGS = ("wheel", "long_bases", "charge_wheel")
_NOTHING, _NOTE = (Step("WH-1", Text(message)) for message in ("whfb-battle.no_change", "whfb-battle.note"))
_BY_HAND = correction(Correct, _corrected, _differences, nothing=_NOTHING, note=_NOTE)
