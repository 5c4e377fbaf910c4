"""A Warpath army from BattleScribe or New Recruit files: a roster's units, or those that catalogues offer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from arbitro.armies.documents import Document, children, name_of
from arbitro.armies.files import ArmyFiles, open_path
from arbitro.armies.links import Links
from arbitro.armies.loadouts import Option, offers_of
from arbitro.armies.tree import READING, Entry, Profile
from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.armies.system import KINDS, WARPATH
from arbitro.games.warpath.armies.units import Faction, ListedUnit, UnitReader
from arbitro.games.warpath.armies.words import singular
from arbitro.games.warpath.state.troops import Troop
from arbitro.inputs import fold, pick, printable

MOST_UNITS = 1000
_MOST_NOTES = 50


@dataclass(frozen=True)
class Army:
    """A `catalogue` has each unit once, with its standard options."""

    name: str
    units: tuple[ListedUnit, ...]
    catalogue: bool
    notes: tuple[Text, ...]

    def listed(self, name: str, field: str = "unit") -> ListedUnit:
        return pick(name, {each.name: each for each in self.units}, field, partial=True)

    def unit(self, name: str) -> Troop:
        """A unit by its name or a part of it."""
        return self.listed(name).troop

    def to_data(self, units: Sequence[ListedUnit] | None = None) -> dict[str, Any]:
        """Each of `units` is a troop as it stands, and at the same place in `details` is the rest."""
        units = self.units if units is None else units
        return {
            "name": self.name,
            "game": "warpath",
            "catalogue": self.catalogue,
            "units": [each.troop.model_dump(mode="json", exclude_none=True) for each in units],
            "details": [{"points": each.points, "notes": each.notes} for each in units],
            "notes": self.notes,
        }


def load_army(path: str | Path) -> Army:
    """A roster, a catalogue or a folder of them. A catalogue finds its game system in its own folder."""
    return read_army(open_path(path, printable(str(path)), WARPATH))


def read_army(files: ArmyFiles) -> Army:
    forces, catalogue = files.entries(), files.roster is None
    if sum(entry.number for force in forces for entry in force.parts) > MOST_UNITS:
        raise ArbitroError(files.name, Text("warpath-armies.too_many_units", most=MOST_UNITS))
    units: list[ListedUnit] = []
    notes = []
    with files.reading():
        for force in forces:
            document = files.roster or next(each for each in files.own if each.name == force.name)
            links = Links(document, [*files.linked, *files.own]) if catalogue else None
            faction = _faction(document, force)
            for entry in force.parts:
                READING.spend(200 + 20 * sum(1 + len(each.profiles) for each in entry.within()))
                options = list(_options(offers_of(links, entry.name)[:1])) if links else []
                try:
                    unit = UnitReader(_one_of(entry), options, faction).unit()
                except ArbitroError as error:
                    why = Text("warpath-armies.in_file", file=error.field, fault=error.text)
                    notes.append(
                        Text("warpath-armies.unreadable", name=entry.name, why=why if error.field else error.text)
                    )
                else:
                    units += [unit] * entry.number
    if not units:
        raise ArbitroError(files.name, notes[0] if notes else Text("warpath-armies.no_units"))
    return Army(files.title, tuple(_told_apart(units)), catalogue, tuple(notes[:_MOST_NOTES]))


def _faction(document: Document, force: Entry) -> Faction:
    own = children(document.root, "rules") if document.root.tag == "catalogue" else ()
    types = {
        name_of(each): each.get("typeId") or each.get("profileTypeId", "") for each in document.root.iter("profile")
    }
    return Faction(
        [*map(name_of, own), *(each.name for each in force.profiles)],
        {singular(each.name): each for each in document.profiles if each.kind == "weapon"},
        {name: KINDS[id] for name, id in types.items() if id in KINDS},
    )


def _one_of(entry: Entry, copies: int = 0) -> Entry:
    """An entry that was taken several times counts the gear and the points of them all."""
    copies = copies or entry.number
    costs = tuple((name, cost / copies) for name, cost in entry.costs)
    parts = [_one_of(part, copies) for part in entry.parts]
    return entry._replace(number=max(entry.number // copies, 1), costs=costs, parts=parts)


def _options(holders: Sequence[Option]) -> Iterator[Entry]:
    """All that a catalogue lets a unit take but does not require, each with a number of 0."""
    for option in (part for holder in holders for part in holder.parts):
        if not option.choice.is_group and not any(option.choice.limits("min")):
            found = [each for owner in option.choice.owners for each in option.links.profiles(owner, None)]
            profiles = [each for each in found if isinstance(each, Profile)]
            yield Entry(option.name, "upgrade", 0, profiles, group=" ".join(each.name for each in option.groups))
        yield from _options([option])


def _told_apart(units: Sequence[ListedUnit]) -> Iterator[ListedUnit]:
    taken = Counter[str]()
    for unit in units:
        name = free_name(unit.name, taken)
        yield replace(unit, name=name, troop=unit.troop.model_copy(update={"name": name}))


def free_name(wanted: str, taken: Counter[str]) -> str:
    """The second unit of a name is `Name 2`. It counts the name as taken."""
    name = wanted
    while taken[fold(name)]:
        taken[fold(wanted)] += 1
        name = f"{wanted} {taken[fold(wanted)]}"
    taken[fold(name)] = 1
    return name
