"""The trees that rosters and catalogues are both read into, still in the file's words.

A game of units takes the entries as they are written. A game of single models takes forces, selections and gear.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from arbitro.core import Text
from arbitro.core.budget import Meter
from arbitro.inputs import fold

MOST_IN_ARMY = 10_000
# Links and shared rules let a small file stand for a huge army.
READING = Meter("", Text("armies.too_tangled"))

# Each kind of cost that is not nothing, by its name in lower case, such as "pts".
Costs = tuple[tuple[str, float], ...]


class Profile(NamedTuple):
    """A profile or a rule. `kind` is its type in lower case, and `values` its characteristics by lower-case name."""

    name: str
    kind: str
    values: tuple[tuple[str, str], ...]

    def get(self, characteristic: str) -> str:
        return next((value for name, value in self.values if name == characteristic), "")

    @property
    def prose(self) -> str:
        return " ".join(value for _, value in self.values)


class Entry(NamedTuple):
    """A force, unit, model or upgrade, as its `type` says. Its `number` and `costs` count those of every copy of the
    entry that holds it, and its costs leave out those of its `parts`."""

    name: str
    type: str
    number: int = 1
    profiles: Sequence[Profile] = ()
    parts: Sequence["Entry"] = ()
    costs: Costs = ()
    categories: tuple[str, ...] = ()
    custom_name: str = ""
    # The group of options that it was chosen from, where the file says.
    group: str = ""
    # The names of its links that lead nowhere.
    lost: Sequence[str] = ()

    def within(self) -> Iterator["Entry"]:
        yield self
        for part in self.parts:
            yield from part.within()


class Gear(NamedTuple):
    """One thing that a model has, with the `costs` of one copy. Gear that a catalogue only offers is not `taken`."""

    name: str
    profiles: tuple[Profile, ...]
    copies: int = 1
    taken: bool = True
    costs: Costs = ()
    categories: tuple[str, ...] = ()


class Selection(NamedTuple):
    """A `number` of like models or, with no `stats`, a unit of `members`.

    Its own rules, costs and categories are the first of its `gear`.
    """

    name: str
    stats: Profile | None
    gear: Sequence[Gear] = ()
    members: Sequence["Selection"] = ()
    number: int = 1
    custom_name: str = ""
    # The names of its links that lead nowhere.
    lost: Sequence[str] = ()


class Force(NamedTuple):
    """One force of a roster, or all that one catalogue offers."""

    file: str
    faction: str
    selections: Sequence[Selection]
    rules: Sequence[Profile]
    # The profiles of whatever belongs to no model, such as a team's option.
    loose: Sequence[Profile] = ()
    # Each link that leads nowhere, with the entry that holds it. None if the game system's file is missing.
    dangling: Sequence[tuple[str, str]] | None = ()


def own_stats(name: str, profiles: Iterable[Profile]) -> Profile | None:
    """The model profile with the model's name, or else the nearest: a model may list what it turns into."""
    words = set(fold(name).split())
    models = [profile for profile in profiles if profile.kind == "model"]
    return min(models, key=lambda profile: len(words ^ set(fold(profile.name).split())), default=None)


def count_models(selections: Iterable[Selection]) -> int:
    return sum((each.number if each.stats else 0) + count_models(each.members) for each in selections)


def weigh(selections: Iterable[Selection], shared: Sequence[Gear]) -> None:
    """Charges beforehand for what a game will do with each model: make sense of all that it has or shares."""
    for selection in selections:
        gear = [*shared, *selection.gear]
        profiles = [profile for each in gear for profile in each.profiles]
        letters = sum([len(value) for profile in profiles for _, value in profile.values])
        work = 100 + 5 * len(gear) + 40 * len(profiles) + len(profiles) ** 2 / 4 + letters / 2
        READING.spend(work * (selection.number if selection.stats else 1))
        weigh(selection.members, shared if selection.stats else gear)
