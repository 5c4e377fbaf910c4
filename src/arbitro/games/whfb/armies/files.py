"""A Warhammer army from BattleScribe or New Recruit files: a roster's units, or those that catalogues offer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from arbitro.armies.documents import tidy_name
from arbitro.armies.files import ArmyFiles, open_contents, open_path
from arbitro.armies.tree import Entry
from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.armies.army import Army, ListedUnit
from arbitro.games.whfb.armies.figures import cast_of, units_in
from arbitro.games.whfb.armies.system import EXAMPLES, LENGTHS, WARHAMMER
from arbitro.games.whfb.armies.units import read_unit
from arbitro.games.whfb.state.forms import MOST_UNITS
from arbitro.inputs import fold, printable
from arbitro.inputs.files import example

MOST_IN_CATALOGUES = 2000
# A unit's entries are compared with one another.
MOST_ENTRIES_IN_UNIT = 300
_MOST_NOTES = 50


def load_army(path: str | Path) -> Army:
    """A catalogue finds its libraries and its game system in its own folder."""
    place = example("whfb", EXAMPLES[str(path)]) if str(path) in EXAMPLES else path
    return read_army(open_path(place, printable(str(path)), WARHAMMER))


def parse_army(data: bytes, name: str, beside: Mapping[str, bytes] | None = None) -> Army:
    """From a file's content. A catalogue's libraries and game system come in the same zip, or by name in `beside`."""
    files = [(tidy_name(file) or "?", each) for file, each in ((name, data), *(beside or {}).items())]
    return read_army(open_contents(files, WARHAMMER, in_order=True))


def read_army(files: ArmyFiles) -> Army:
    catalogue = files.roster is None
    entries = [unit for force in files.entries() for entry in force.parts for unit in units_in(entry)]
    most = MOST_IN_CATALOGUES if catalogue else MOST_UNITS
    if sum(each.number for each in entries) > most:
        raise ArbitroError(files.name, Text("whfb-armies.too_many_units", most=most))
    lengths, *other_lengths = {LENGTHS[each.system_id] for each in files.own}
    if other_lengths:
        raise ArbitroError(files.name, Text("whfb-armies.two_editions"))
    units: list[ListedUnit] = []
    notes = []
    if catalogue and not any(each.root.tag == "gameSystem" for each in (*files.own, *files.linked)):
        notes.append(Text("whfb-armies.no_game_system"))
    for entry in entries:
        try:
            units += _units(entry, lengths)
        except ArbitroError as error:
            notes.append(Text("whfb-armies.unreadable", name=entry.name or "?", why=_placed(error)))
    if not units:
        raise ArbitroError(files.name, notes[0] if notes else Text("whfb-armies.no_units"))
    if catalogue:
        units = list({each.troop.model_dump_json(): each for each in units}.values())
    return Army(files.title, lengths, tuple(_told_apart(units)), catalogue, tuple(notes[:_MOST_NOTES]))


def _placed(error: ArbitroError) -> Text:
    return Text("whfb-armies.in_file", file=error.field, fault=error.text) if error.field else error.text


def _units(entry: Entry, lengths: str) -> list[ListedUnit]:
    """None for an army's option, and several for a character who was taken more than once."""
    if sum(1 + len(each.profiles) for each in entry.within()) > MOST_ENTRIES_IN_UNIT:
        raise ArbitroError("", Text("armies.too_tangled"))
    if cast := cast_of(entry):
        copies = entry.number if cast.character else 1
        unit = read_unit(cast, lengths)
        return [replace(unit, points=unit.points / copies)] * copies
    if any(each.type in ("unit", "model") for each in entry.within()):
        raise ArbitroError("", Text("whfb-armies.no_profile"))
    return []


def _told_apart(units: Sequence[ListedUnit]) -> Iterator[ListedUnit]:
    """The second unit of a name is `Name 2`."""
    names, seen = {fold(each.name) for each in units}, Counter[str]()
    for unit in units:
        name, key = unit.name, fold(unit.name)
        seen[key] += 1
        while seen[key] > 1 and fold(name := f"{unit.name} {seen[key]}") in names:
            seen[key] += 1
        named = {"name": name}
        hero = unit.hero and unit.hero.model_copy(update=named)
        yield replace(unit, name=name, troop=unit.troop.model_copy(update=named), hero=hero)
