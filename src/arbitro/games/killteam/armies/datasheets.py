"""What a file says about a model, still in the file's words. Rosters and catalogues are both read into this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from arbitro.games.killteam.armies.documents import name_of
from arbitro.inputs.names import fold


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


class Gear(NamedTuple):
    """One thing that a model carries, such as a weapon with its profiles and the rules that come with it.

    Gear that a catalogue only offers is not `taken`.
    """

    name: str
    profiles: tuple[Profile, ...]
    copies: int = 1
    taken: bool = True


@dataclass
class Datasheet:
    """`doubtful` are rules that may or may not hold for the model.

    Two lists have only names: `lost` those of links that lead nowhere, and `auras` those of its friends' abilities.
    """

    name: str
    stats: Profile
    kind: str = ""
    faction: str = ""
    gear: list[Gear] = field(default_factory=list)
    doubtful: list[Profile] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    auras: list[str] = field(default_factory=list)

    @property
    def work(self) -> int:
        """Roughly what it takes to make sense of it, in the steps of an Allowance."""
        profiles = [*self.doubtful, *(each for gear in self.gear for each in gear.profiles)]
        letters = sum([len(value) for profile in profiles for _, value in profile.values])
        return 20 + len(self.gear) + 8 * len(profiles) + len(profiles) ** 2 // 20 + letters // 10


def read_profile(element: Element, changes: Mapping[str, str] | None = None) -> Profile:
    """A `profile` or `rule` element, in either format. `changes` are new values by field: `name` or a type's id."""
    changes = changes or {}
    name = changes.get("name") or name_of(element) or "?"
    if element.tag == "rule":
        text = changes.get("description") or element.findtext("description") or ""
        return Profile(name, "rule", (("description", " ".join(text.split())),))
    values = tuple(
        (fold(each.get("name", "")), " ".join(changes.get(type_id(each), value_of(each)).split()))
        for each in element.iterfind("characteristics/characteristic")
    )
    return Profile(name, _kind(element, {name for name, _ in values}), values)


def type_id(characteristic: Element) -> str:
    return characteristic.get("typeId") or characteristic.get("characteristicTypeId") or "?"


def value_of(characteristic: Element) -> str:
    return characteristic.get("value") or characteristic.text or ""


def _kind(profile: Element, characteristics: set[str]) -> str:
    # Older catalogues may leave the type's name out, so the characteristics count as well.
    if characteristics >= {"ws", "t", "w", "sv"}:
        return "model"
    if characteristics >= {"type", "s", "ap", "d"}:
        return "weapon"
    return fold(profile.get("typeName") or profile.get("profileTypeName") or "")


def own_stats(name: str, profiles: Iterable[Profile]) -> Profile | None:
    """The Model profile with the model's name, or else the nearest: a model may list what it turns into."""
    words = set(fold(name).split())
    models = [profile for profile in profiles if profile.kind == "model"]
    return min(models, key=lambda profile: len(words ^ set(fold(profile.name).split())), default=None)
