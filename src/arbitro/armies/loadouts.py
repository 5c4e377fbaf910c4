"""One model of a catalogue with the options that a player picks, within the limits that the catalogue sets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from math import prod
from typing import NamedTuple
from xml.etree.ElementTree import Element

from arbitro.armies.catalogues import ENTRIES, Choice
from arbitro.armies.documents import children, marked_hidden, name_of, number, tidy_name
from arbitro.armies.links import Links, Taken
from arbitro.armies.tree import Costs, Gear, Profile, Selection, own_stats
from arbitro.core import Text
from arbitro.inputs import fold

_MOST_COPIES = 100
# What is taken decides what is offered and required, and so what is taken. Real files settle in three rounds.
_MOST_ROUNDS = 6


@dataclass(eq=False)
class Option:
    """An entry or a group, at one place under a model. Its `key` is the names that lead there."""

    links: Links
    choice: Choice
    holder: "Option | None" = None
    key: str = ""

    @property
    def name(self) -> str:
        return name_of(self.choice.entry) or "?"

    @cached_property
    def above(self) -> tuple["Option", ...]:
        return (self.holder, *self.holder.above) if self.holder else ()

    @property
    def groups(self) -> list["Option"]:
        """Those towards whose limits it counts."""
        return list(takewhile(lambda each: each.choice.is_group, self.above))

    @cached_property
    def parts(self) -> list["Option"]:
        items = [each for owner in self.choice.owners for each in children(owner, *ENTRIES, depth=len(self.above))]
        # Links may go round in a loop.
        around, seen = {each.choice.entry for each in (self, *self.above)}, Counter[str]()
        parts = []
        for item in items:
            entry = self.links.follow(item)
            if entry is not None and entry not in around and entry.get("type") != "model":
                seen[fold(name := name_of(entry) or "?")] += 1
                name += f" #{seen[fold(name)]}" * (seen[fold(name)] > 1)
                parts.append(Option(self.links, Choice(item, entry), self, f"{self.key} / {name}".removeprefix(" / ")))
        return parts


class Standing(NamedTuple):
    """An option as things stand. `in_force` is how many the whole force may have, by what the limit is on."""

    name: str
    offered: bool
    least: int
    most: int | None
    in_force: dict[str | None, int]


def offers_of(links: Links, model: str) -> list[Option]:
    """The ways in which a model is offered, such as leader or not; or else its own entry, wherever that is."""
    items = [item for each in (links.catalogue, *links.libraries) for item in children(each.root, *ENTRIES)]
    for places in (items, links.targets.values()):
        found = [Choice(item, entry) for item in places if (entry := links.follow(item)) is not None]
        if named := [each for each in found if each.entry.tag == "selectionEntry" and name_of(each.entry) == model]:
            shown = [each for each in named if not links.is_hidden(each.owners)] or named
            return [Option(links, each) for each in (shown if places is items else shown[-1:])]
    return []


class Loadout:
    """What is `wanted` by name, and then whatever the minimums require. `setting` is what the rest of the force has.

    What is wanted `if_offered` is taken only in a group from which nothing else is picked.
    """

    def __init__(self, model: Option, setting: Taken, wanted: Sequence[str], if_offered: Sequence[str] = ()) -> None:
        self.model, self.links, self.setting = model, model.links, setting
        self.picks, self.said = Counter[Option](), Counter[tuple[Option, str]]()
        self.counts = Counter({model: 1})
        self.standings: dict[Option, Standing] = {}
        self.taken = self._tally()
        self._settle()
        self.unknown = list(wanted)
        # An option may be within another, or be offered only once another is taken.
        while self._pick_some(offered=True) or self._pick_some(offered=False):
            self._settle()
        for option in (each for each in self.options() if each.name in if_offered):
            if self.standings[option].offered and not any(each.holder is option.holder for each in self.picks):
                self.picks[option] = 1
                self._settle()

    def options(self) -> list[Option]:
        """The entries that could be picked next, whether offered or not."""
        return [each for each in self.standings if not each.choice.is_group and each is not self.model]

    def _pick_some(self, *, offered: bool) -> bool:
        options = [each for each in self.options() if self.standings[each].offered or not offered]
        unknown = []
        for name in self.unknown:
            if found := self._named(name, options):
                # A name twice is two copies, but "Sword" and "Shield" may both mean one "Sword and shield".
                option = min(found, key=lambda each: bool(self._full(each, self.picks)))
                self.said[option, fold(name)] += 1
                self.picks[option] = max(self.picks[option], self.said[option, fold(name)])
            else:
                unknown.append(name)
        picked, self.unknown = len(unknown) < len(self.unknown), unknown
        return picked

    def _named(self, name: str, options: Sequence[Option]) -> list[Option]:
        """By its key or the end of it, or else by words that no other name has."""
        wanted = fold(name)
        exact = [each for each in options if wanted == fold(each.key)]
        ends = [each for each in options if f" / {fold(each.key)}".endswith(f" / {wanted}")]
        shown = [each for each in options if wanted in (fold(each.name), fold(self.standings[each].name))]
        near = [each for each in options if all(word in fold(each.name) for word in re.split("[- ]", wanted))]
        return exact or ends or shown or (near if len({fold(each.name) for each in near}) == 1 else [])

    def _full(self, option: Option, counts: Counter[Option]) -> list[Option]:
        """The option itself, and each of its groups, if it has room for no more."""
        limits = ((each, self.standings[each].most) for each in (option, *option.groups))
        return [each for each, most in limits if most is not None and _within(each, counts) >= most]

    def _settle(self) -> None:
        for _ in range(_MOST_ROUNDS):
            self.counts, self.standings = Counter({self.model: 1}), {}
            self.standings[self.model] = self._standing(self.model)._replace(offered=True)
            self._fill(self.model)
            before, self.taken = self.taken, self._tally()
            if before == self.taken:
                return

    def _fill(self, holder: Option) -> None:
        """A group's default, or its only entry, makes up the group's minimum."""
        entries = [each for each in holder.parts if not each.choice.is_group]
        for part in holder.parts:
            standing = self.standings[part] = self._standing(part)
            if part.choice.is_group:
                self._fill(part)
            elif count := max(self.picks[part], standing.least):
                self.counts[part] = count
        if holder.choice.is_group and (lacking := self.standings[holder].least - _within(holder, self.counts)) > 0:
            offered = [each for each in holder.parts if self.standings[each].offered]
            default = holder.choice.entry.get("defaultSelectionEntryId") or "?"
            usual = [each for each in offered if any(owner.get("id") == default for owner in each.choice.owners)]
            for part in (each for each in usual or offered * (len(offered) == 1) if each in entries):
                self.counts[part] = min(self.counts[part] + lacking, self.standings[part].most or _MOST_COPIES)
        for part in (each for each in entries if self.counts[each]):
            self._fill(part)

    def _standing(self, option: Option) -> Standing:
        owners = option.choice.owners
        limits = [(owner, each) for owner in owners for each in children(owner, "constraints")]
        limits = [(owner, each) for owner, each in limits if each.get("field", "selections") == "selections"]
        fields = {each.get("id", str(at)): each.get("value", "") for at, (_, each) in enumerate(limits)}
        fields = {id: f"{number(value):g}" for id, value in fields.items()}
        fields |= {"name": option.name, "hidden": str(marked_hidden(*owners)).lower()}
        fields = self.links.modified(owners, fields, self.taken)
        offered = fields["hidden"] != "true" and (not option.holder or self.standings[option.holder].offered)
        least, most, in_force = [0], list[int](), {}
        for at, (owner, limit) in enumerate(limits):
            value, kind = number(fields[limit.get("id", str(at))]), (limit.get("type"), limit.get("scope"))
            if not 0 <= value <= _MOST_COPIES:
                continue
            if kind in (("max", "force"), ("max", "roster")):
                in_force[owner.get("id")] = int(value)
            elif kind in (("min", "parent"), ("max", "parent")):
                (least if kind[0] == "min" else most).append(int(value))
        return Standing(tidy_name(fields["name"]), offered, max(least) * offered, min(most, default=None), in_force)

    def _tally(self) -> Counter[str | None]:
        taken = Counter(self.setting)
        for option, count in self.counts.items():
            taken.update({owner.get("id"): count for each in (option, *option.groups) for owner in each.choice.owners})
        for option, count in self.counts.items():
            taken.update(dict.fromkeys(self.links.categories(_with_groups(option), taken), count))
        return taken

    def held(self, option: Option) -> int:
        return _within(option, self.counts)

    def costs(self, option: Option) -> Costs:
        """Those of one more copy, with what comes with it."""
        costs = Counter[str]()
        for part in (option, *_fixed(option)):
            costs.update({name: cost * part.choice.standard for name, cost in self._costs(part)})
        return tuple(costs.items())

    def _costs(self, option: Option) -> Costs:
        return self.links.costs(option.choice.owners, self.taken)

    def after(self, option: Option, change: int) -> list[Option]:
        """The picks with one more or one fewer of an option. In a full group it takes the place of another."""
        counts = Counter(self.counts)
        for group in self._full(option, counts) if change > 0 else ():
            rivals = [each for each in +counts if group in each.groups and each is not option]
            if group in self._full(option, counts):
                counts.subtract([each for each in rivals if counts[each] > self.standings[each].least][:1])
        counts[option] += change
        # Elsewhere a default stays a default, which gives way if a limit changes.
        kept = [each for each in self.options() if self.picks[each] or each.holder is option.holder]
        kept = [each for each in kept if all(one.choice.is_group or counts[one] for one in each.above)]
        return [each for each in kept if counts[each] > self.standings[each].least for _ in range(counts[each])]

    def faults(self) -> Iterator[Text]:
        for option, standing in self.standings.items():
            held, kind = self.held(option), "group" if option.choice.is_group else "entry"
            if option is self.model:
                continue
            if held and not standing.offered and kind == "entry":
                yield Text("armies.loadout.not_offered", name=standing.name)
            elif standing.most is not None and held > standing.most:
                yield Text("armies.loadout.too_many", name=standing.name, count=held, most=standing.most)
            elif held < standing.least:
                offered = [self.standings[each].name for each in option.parts if self.standings[each].offered]
                yield Text("armies.loadout.too_few", name=standing.name, count=standing.least, options=offered)

    def selection(self) -> Selection:
        """As a roster would hold it."""
        gear, lost = [], []
        for option in +self.counts:
            found = [each for owner in option.choice.owners for each in self.links.profiles(owner, self.taken)]
            lost += [each for each in found if isinstance(each, str)]
            profiles = tuple(each for each in found if isinstance(each, Profile))
            copies = min(_MOST_COPIES, prod(self.counts[each] or 1 for each in (option, *option.above)))
            categories = self.links.category_names(_with_groups(option), self.taken)
            gear.append(Gear(self.standings[option].name, profiles, copies, True, self._costs(option), categories))
        stats = own_stats(self.model.name, (profile for each in gear for profile in each.profiles))
        return Selection(self.model.name, stats, gear, lost=lost)


def _within(option: Option, counts: Counter[Option]) -> int:
    return sum(_within(each, counts) for each in option.parts) if option.choice.is_group else counts[option]


def _with_groups(option: Option) -> list[Element]:
    """A group's categories are those of its entries too."""
    return [owner for each in (option, *option.groups) for owner in each.choice.owners]


def _fixed(option: Option) -> Iterator[Option]:
    """The entries that always come with it."""
    for part in option.parts:
        if not part.choice.is_group and (least := max(part.choice.limits("min"), default=0)):
            yield replace(part, choice=part.choice._replace(standard=least))
            yield from _fixed(part)
