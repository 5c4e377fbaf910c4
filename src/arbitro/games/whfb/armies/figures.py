"""Who is who in a roster's entry: the rank and file, how many they are, what they ride and who leads them.

Files put a profile on the unit, on the entry that counts its models or on an upgrade, so place alone settles nothing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from arbitro.armies.tree import Entry
from arbitro.games.whfb.armies import words
from arbitro.games.whfb.armies.stats import CHARACTERISTICS, Stats
from arbitro.inputs import fold


@dataclass(frozen=True, eq=False)
class Figure:
    """A profile, the entry that has it, and how many models it stands for."""

    stats: Stats
    entry: Entry
    count: int

    @property
    def name(self) -> str:
        return self.stats.name

    def is_called(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(fold(self.name)))


@dataclass
class Cast:
    """`troops` are those who fight: of a chariot or a war machine, whose body is the `hull`, the crew."""

    entry: Entry
    troops: Figure
    models: int
    character: bool
    # The entries that only say how many models there are.
    counters: Sequence[Entry]
    mount: Figure | None = None
    hull: Figure | None = None
    champion: Figure | None = None
    heroes: list[Figure] = field(default_factory=list)
    # More of the rank and file under another name, such as a named musician.
    alike: list[Figure] = field(default_factory=list)
    # Those that the rules cannot keep apart, such as a beast's handlers.
    others: list[Figure] = field(default_factory=list)

    @property
    def rides_a_monster(self) -> bool:
        return bool(self.mount and self.character and (self.mount.stats["wounds"] or 1) > 1)

    @property
    def is_chariot(self) -> bool:
        if not self.hull:
            return False
        stats = self.hull.stats
        named = "carro" in stats.kind or self.hull.is_called(words.CHARIOT)
        return "maquina" not in stats.kind and (named or bool(stats["strength"] and not stats["move"]))


def units_in(entry: Entry) -> Iterator[Entry]:
    """The entry, and then the detachments and bodyguards that were bought with it."""
    apart = [part for part in entry.parts if words.DETACHMENT.search(fold(part.name)) and any(_figures(part))]
    rest = entry._replace(parts=[part for part in entry.parts if part not in apart])
    if any(_figures(rest)) or not apart:
        yield rest
    for part in apart:
        yield from units_in(part)


def _figures(entry: Entry) -> Iterator[Figure]:
    for each in entry.within():
        for stats in dict.fromkeys(Stats.of(profile) for profile in each.profiles if profile.kind == "model"):
            if any(stats[name] for name in CHARACTERISTICS):
                yield Figure(stats, each, each.number)


def cast_of(entry: Entry) -> Cast | None:
    """None if it has no profile that can fight."""
    figures = list(_figures(entry))
    # A unit may repeat the profile of its models.
    inner = {
        each.name for each in figures if each.entry is not entry and (each.entry.type == "model" or each.count > 1)
    }
    figures = [each for each in figures if each.entry is not entry or each.name not in inner]
    if not figures:
        return None
    character = _is_character(entry, figures)
    counters = [] if character else _counters(entry, figures)
    if counters:
        count = sum(each.number for each in counters)
        figures = [replace(each, count=count) if each.entry is entry else each for each in figures]
    hull = next((each for each in figures if each.stats.is_hull), None)
    fighters = [each for each in figures if not each.stats.is_hull]
    # A monster that is bought for itself is the unit, whoever is on its back.
    monster = [each for each in fighters if not character and _is_monster(each)][:1]
    riders = [each for each in fighters if not any(_carries(each, other, entry) for other in fighters)]
    riders = [each for each in riders if not (hull and each.is_called(words.STEED))]
    if monster and not any((each.stats["wounds"] or 1) > 1 and not each.stats.is_beast for each in riders):
        riders = monster
    troops = max(riders or ([hull] if hull else figures), key=lambda each: _claim(each, entry, character))
    cast = Cast(entry, troops, 1 if character else troops.count, character, counters, hull=hull)
    steeds = [each for each in fighters if each is not troops and _carries(each, troops, entry)]
    cast.mount = steeds[0] if steeds and (cast.is_chariot or not cast.hull) else None
    if cast.hull and not character:
        _man_the_hull(cast, cast.hull)
    for each in figures:
        if each not in (troops, cast.hull, cast.mount) and not (cast.mount and each.stats == cast.mount.stats):
            _place(cast, each)
    cast.models = max(cast.models, len(cast.heroes) + 1)
    return cast


def _is_monster(figure: Figure) -> bool:
    return figure.stats.is_beast and (figure.stats["wounds"] or 1) > 3


def _is_character(entry: Entry, figures: Sequence[Figure]) -> bool:
    """A regiment of renown may use up a hero's choice, and a pair of heroes is a unit."""
    own = [each for each in figures if each.entry is entry]
    many = [each.entry for each in figures if each.count > entry.number and each.stats["toughness"]]
    many += [part for part in entry.parts if part.type == "model" and part.number > entry.number]
    if any(each in entry.parts or not own for each in many):
        return False
    if all("monstruo" in each.stats.kind and "personaje" not in each.stats.kind for each in figures):
        return False
    people = own or [each for each in figures if each.entry in entry.parts and not each.stats.is_beast]
    kinds = [*map(fold, entry.categories), *(each.stats.kind for each in own)]
    if any(map(words.CHARACTER.search, kinds)):
        return bool(own) or len(people) < 2
    # A mercenary hero may be listed as a rare unit.
    heroic = len(people) == 1 and (people[0].stats["ballistic_skill"] or 0) > 3 and (people[0].stats["wounds"] or 1) > 1
    return heroic and people[0].count == 1 and all(each.type != "model" for each in entry.parts)


def _counters(entry: Entry, figures: Sequence[Figure]) -> list[Entry]:
    """The entries that count the models whose profile is on the unit."""
    own = [each for each in figures if each.entry is entry]
    if not own:
        return []
    bare = [part for part in entry.parts if all(each.entry is not part for each in figures)]
    bare = [part for part in bare if not words.meaning(part.name) and not words.roles(part.name) - {"with"}]
    if models := [part for part in bare if part.type in ("model", "unit")]:
        return models
    # The Spanish files type them as upgrades.
    stems = _stems(entry.name).union(*(_stems(each.name) for each in own))
    named = [part for part in bare if stems & _stems(part.name) or words.CREW.search(fold(part.name))]
    found = max(named or [part for part in bare if part.number > 2], key=_how_many, default=None)
    return [found._replace(number=_how_many(found))] if found else []


def _how_many(entry: Entry) -> int:
    return (words.number_in(entry.name) or 1) * entry.number


def _stems(name: str) -> set[str]:
    return {each[:4] for each in re.findall(r"[a-z]{4,}", fold(name))}


def _carries(beast: Figure, rider: Figure, unit: Entry) -> bool:
    """Whether the first is what the second rides or drives."""
    if (
        beast is rider
        or not beast.stats["move"]
        or (beast.stats["ballistic_skill"] and not beast.is_called(words.STEED))
    ):
        return False
    if beast.is_called(words.GUN):
        return False
    if rider.stats.is_beast and (rider.is_called(words.STEED) or not rider.stats["toughness"]):
        return False
    if words.MOUNTS.search(fold(beast.entry.group)) or not beast.stats["toughness"]:
        return True
    if not beast.stats.is_plain("move") or (beast.entry.type == "model" and beast.entry is not rider.entry):
        return beast.is_called(words.STEED) and beast.count == rider.count
    faster = (beast.stats["move"] or 0) > (rider.stats["move"] or 0)
    lone_rider = rider.count == unit.number and bool(rider.stats["ballistic_skill"])
    large = (beast.stats["wounds"] or 0) >= 3 and lone_rider and beast.entry is not unit
    return faster or large or beast.is_called(words.STEED)


def _claim(figure: Figure, unit: Entry, character: bool) -> tuple[object, ...]:
    """How likely a profile is to be the unit's own. Of equals, the first is."""
    stats = figure.stats
    if character:
        return bool(stats["toughness"]), bool(_stems(stats.name) & _stems(unit.name)), stats["leadership"] or 0
    led = words.roles(figure.entry.name) & {"standard", "musician", "champion", "leader"}
    extra = "with" not in words.roles(figure.entry.name) and bool(led)
    # Fanatics hide in a unit, and handlers follow their beast.
    steady = stats.is_plain("move") and not figure.is_called(words.HANDLERS)
    return steady, not extra, figure.count, -(stats["wounds"] or 1)


def _man_the_hull(cast: Cast, hull: Figure) -> None:
    """A chariot counts as one model with its crew. A war machine's models are its crew."""
    troops = cast.troops
    said = words.number_in(troops.name)
    if (
        cast.is_chariot
        and hull.entry is cast.entry
        and cast.counters
        and words.CREW.search(fold(cast.counters[0].name))
    ):
        hull = cast.hull = replace(hull, count=cast.entry.number)
    if said and troops.count <= hull.count:
        troops = cast.troops = replace(troops, count=said * troops.count)
    cast.models = hull.count if cast.is_chariot else troops.count


def _place(cast: Cast, figure: Figure) -> None:
    stats, troops, entry = figure.stats, cast.troops.stats, figure.entry
    on_the_unit = entry is cast.entry
    roles = set() if on_the_unit else words.roles(entry.name)
    # An upgrade makes one of the models a champion. A named one is bought apart.
    adds = not on_the_unit and (entry.type == "model" or ("(" in entry.name and bool(roles)))
    more = adds or figure.count > 1 or bool(words.EXTRA.search(fold(entry.name)))
    like = all(stats[name] == troops[name] for name in ("toughness", "wounds"))
    if cast.character or cast.is_chariot or stats.is_hull or not stats["toughness"] or not stats.is_plain("move"):
        cast.others.append(figure)
    elif all(stats[name] == troops[name] for name in CHARACTERISTICS) and (more or roles) and "champion" not in roles:
        cast.alike.append(figure)
        cast.models += figure.count * (more and not on_the_unit)
    elif (on_the_unit or figure.count == 1) and _is_hero(figure, cast):
        cast.heroes.append(figure)
        cast.models += adds or on_the_unit or fold(cast.troops.entry.name).endswith(" base")
    elif on_the_unit and like:
        taken = (each for each in cast.entry.within() if fold(each.name) == fold(stats.name))
        cast.champion = next((replace(figure, entry=each) for each in taken), cast.champion)
    elif like and figure.count == 1 and not cast.champion and not cast.hull and not roles & {"standard", "musician"}:
        cast.champion = figure
        cast.models += adds
    else:
        cast.others.append(figure)
        crew = bool(cast.hull) and not stats.is_beast
        counted = any(each.entry is entry for each in (cast.troops, *cast.heroes))
        cast.models += figure.count * (not counted and (crew or (like and more)))


def _is_hero(figure: Figure, cast: Cast) -> bool:
    wounds, usual = figure.stats["wounds"] or 1, cast.troops.stats["wounds"] or 1
    companion = cast.troops.count == 1 and wounds > 1
    # A second profile on one entry is another form of the same model.
    again = figure.entry is not cast.entry and any(each.entry is figure.entry for each in (cast.troops, *cast.heroes))
    human = not figure.stats.is_beast or "leader" in words.roles(figure.entry.name)
    return (wounds > usual or companion) and human and not again
