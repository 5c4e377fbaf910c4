"""A game's setup, whose units may come from army files."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Step, Text
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import MOST_UNITS
from arbitro.games.warpath.state.troops import MOST_WEAPONS, Count
from arbitro.inputs import Form, Name, field_name, fold, pick, read
from arbitro.inputs.fields import line

MOST_ARMIES = 20
_Fields = Annotated[dict[str, Any], Field(max_length=100)]


class NamedArmy(Form):
    """A `roster` or a catalogue, and the `side` that it fights for: by default, one of its own name.

    `units` keeps only those named. Each is a name, or has it as `unit` beside the fields that change, such as `at`.
    """

    roster: Annotated[str, line(4096)]
    side: Name | None = None
    units: Annotated[tuple[Name | _Fields, ...], Field(max_length=MOST_UNITS)] = ()


class _Armies(Form):
    armies: Annotated[tuple[NamedArmy, ...], Field(max_length=MOST_ARMIES)] = ()


class _Carried(Form):
    carry: Annotated[dict[Name, Count], Field(max_length=MOST_WEAPONS)] = Field({})


class Setup(Battle, _Armies):
    """The units of the `armies` join those of the `table`. With armies and no table, there is no map."""


def begin(setup: Mapping[str, Any], folder: Path | None) -> tuple[Battle, Sequence[Step]]:
    """The battle, and what was guessed about the units that came from files."""
    if not any(field_name(key) == "armies" for key in setup):
        return read(Battle, dict(setup)), ()
    fields = {field_name(key): value for key, value in setup.items()}
    armies, table = read(_Armies, {"armies": fields.pop("armies")}).armies, fields.get("table") or {"map": False}
    notices: list[Step] = []
    if isinstance(table, dict) and isinstance(units := table.get("units") or [], list):
        units, taken = list(units), Counter(fold(str(each.get("name"))) for each in units if isinstance(each, dict))
        for at, named in enumerate(armies):
            try:
                for unit, notes in _units(named, folder, taken):
                    units.append(unit)
                    notices += [Step("WP-24", Text("warpath.of_unit", unit=unit["name"], text=each)) for each in notes]
            except ArbitroError as error:
                raise error.within("armies", at) from None
        table = table | {"units": units}
    return read(Battle, fields | {"table": table}), notices


def _units(
    named: NamedArmy, folder: Path | None, taken: Counter[str]
) -> Iterator[tuple[dict[str, Any], Sequence[Text]]]:
    from arbitro.games.warpath.armies.files import free_name, load_army

    if folder is None:
        raise ArbitroError("roster", Text("warpath-armies.no_files"))
    try:
        army = load_army(named.roster if named.roster.startswith("~") else folder / named.roster)
    except ArbitroError as error:
        raise ArbitroError("roster", Text("warpath-armies.in_file", file=error.field, fault=error.text)) from None
    if army.catalogue and not named.units:
        raise ArbitroError("units", Text("warpath-armies.name_the_units"))
    for at, wanted in enumerate(named.units or [each.name for each in army.units]):
        changes = {"unit": wanted} if isinstance(wanted, str) else {field_name(k): v for k, v in wanted.items()}
        listed = army.listed(str(changes.pop("unit", "")), f"units.{at}.unit")
        unit = listed.troop.model_dump(mode="json", exclude_none=True) | {"side": named.side or army.name}
        try:
            unit = with_changes(unit, changes)
        except ArbitroError as error:
            raise error.within("units", at) from None
        notes = [each for each in listed.notes if not (each.id.endswith(".size") and "models" in changes)]
        yield unit | {"name": free_name(str(unit["name"]), taken)}, notes


def with_changes(troop: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A troop with some fields replaced. `carry` says how many models have each of the weapons that it names."""
    troop = {**troop, **changes}
    for name, count in read(_Carried, {"carry": troop.pop("carry", None)}).carry.items():
        arms = {field: troop[field] for field in ("weapons", "melee") if field not in changes}
        found = pick(
            name, {each["name"]: each["name"] for some in arms.values() for each in some}, "carry", partial=True
        )
        for field, some in arms.items():
            troop[field] = [each | {"models": count} if each["name"] == found else each for each in some]
    return troop
