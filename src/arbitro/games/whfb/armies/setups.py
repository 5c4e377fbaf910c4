"""Armies that a setup names by their files."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.state.forms import MOST_UNITS
from arbitro.games.whfb.state.troops import MOST_HEROES
from arbitro.inputs import Form, Name, fold
from arbitro.inputs.fields import line

if TYPE_CHECKING:
    from arbitro.games.whfb.armies.army import Army

MOST_ARMIES = 20


class NamedArmy(Form):
    """A `roster`, and the `side` that it fights for: by default, one of its own name.

    `units` keeps only those named. `join` gives, for a character, the unit that it starts in.
    """

    roster: Annotated[str, line(4096)]
    side: Name | None = None
    units: Annotated[tuple[Name, ...], Field(max_length=MOST_UNITS)] = ()
    join: Annotated[Mapping[Name, Name], Field(max_length=MOST_HEROES, default_factory=dict)]


NamedArmies = Annotated[tuple[NamedArmy, ...], Field(max_length=MOST_ARMIES)]


def muster(
    armies: Sequence[NamedArmy], lengths: str | None, folder: Path | None
) -> tuple[list[dict[str, Any]], str | None]:
    """Their units as a setup lists them, and the `lengths` that those move in: by default, the first army's.

    Files are looked for in `folder`; with none, only the bundled armies open.
    """
    units: list[dict[str, Any]] = []
    for at, named in enumerate(armies):
        taken = {fold(each["name"]) for each in units}
        try:
            army = _load(named, folder)
            lengths = lengths or army.lengths
            for unit in _units(named, army, lengths, {fold(each["side"]) for each in units}):
                twice = fold(unit["name"]) in taken
                units.append(unit | {"name": f"{unit['name']} ({at + 1})"} if twice else unit)
        except ArbitroError as error:
            raise ArbitroError(f"armies.{at}.{error.field}", error.text) from None
    return units, lengths


def _load(named: NamedArmy, folder: Path | None) -> "Army":
    from arbitro.games.whfb.armies.files import load_army
    from arbitro.games.whfb.armies.system import EXAMPLES

    file = named.roster
    if file not in EXAMPLES and folder is None:
        raise ArbitroError("roster", Text("whfb-armies.no_files"))
    try:
        return load_army(file if file in EXAMPLES or not folder or file.startswith("~") else folder / file)
    except ArbitroError as error:
        raise ArbitroError("roster", Text("whfb-armies.in_file", file=error.field, fault=error.text)) from None


def _units(named: NamedArmy, army: "Army", lengths: str, sides: set[str]) -> Iterator[dict[str, Any]]:
    if army.catalogue and not named.units:
        raise ArbitroError("units", Text("whfb-armies.name_the_units"))
    if named.side is None and fold(army.name) in sides:
        raise ArbitroError("side", Text("whfb-armies.name_the_side", name=army.name))
    hosts = {army.listed(hero, "join").name: army.listed(host, "join").name for hero, host in named.join.items()}
    chosen = [army.listed(name, "units") for name in named.units] or army.units
    if lost := next(
        (hero for hero, host in hosts.items() if host in hosts or all(host != each.name for each in chosen)), None
    ):
        raise ArbitroError("join", Text("whfb-armies.no_host", name=lost, unit=hosts[lost]))
    for listed in {each.name: each for each in chosen if each.name not in hosts}.values():
        troop = army.unit(listed.name, [hero for hero, host in hosts.items() if host == listed.name], lengths)
        yield troop.model_dump(mode="json", exclude_defaults=True) | listed.on_table | {"side": named.side or army.name}
