"""Each model of a force with all that bears on it: its gear, its fire team's, the force's rules and friends' auras."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from arbitro.armies.tree import Force, Gear, Profile, Selection
from arbitro.games.killteam.armies.auras import spread
from arbitro.games.killteam.armies.reading.holders import Holder
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import COMMANDING, MOST_POINTS, SPECIALISMS
from arbitro.inputs import fold

_PAIR = re.compile(r"(a )?(pair of|two|2x?) ")
# The categories by which a file keeps its own books.
_NO_KEYWORD = re.compile(r"model|leader|(non-)?specialist|configuration|level \d+|(specialist|style|list):.*|<.*|")
_LEVEL = re.compile(r"\blevel (\d)\b")
_NO_SUB_FACTION = re.compile(r"\* ?no .*\*")


@dataclass
class WrittenModel:
    """A model still in the file's words. `doubtful` are rules that may or may not hold for the model.

    Two lists have only names: `lost` those of links that lead nowhere, and `auras` those of its friends' abilities.
    """

    name: str
    stats: Profile
    kind: str = ""
    faction: str = ""
    gear: list[Gear] = field(default_factory=list)
    doubtful: list[Profile] = field(default_factory=list)
    lost: Sequence[str] = ()
    auras: list[str] = field(default_factory=list)
    keywords: Sequence[str] = ()
    specialism: str | None = None
    level: int = 1
    points: int | None = None
    sub_faction: str | None = None
    # Its sub-faction's rules, which are not among its gear until it is in a team.
    traits: Sequence[Profile] = ()
    # What its friends' abilities do for it.
    given: Sequence[Ability] = ()

    def holder(self) -> Holder:
        keywords = [*self.keywords, *filter(None, [self.specialism, self.sub_faction])]
        return Holder([self.kind, self.stats.name], keywords, self.gear, self.stats.get("ld"))


def in_catalogue(force: Force) -> list[WrittenModel]:
    """Each datasheet on its own, and from no sub-faction."""
    return enlisted(force._replace(rules=[each for each in force.rules if not sub_faction_of(each)]))


def enlisted(force: Force) -> list[WrittenModel]:
    """Each model with the rules of its force, and those of its sub-faction as `traits`."""
    loose = [each for each in force.loose if each.kind != "weapon"]
    team = list(_models(force.selections, force.faction, [], loose))
    for rule in dict.fromkeys(force.rules):
        _share(rule, team)
    return team


def together(models: Sequence[WrittenModel], *, as_team: bool) -> list[WrittenModel]:
    """With their traits and each other's auras. KT-31: in a team, only the traits of a sub-faction that all share."""
    shared = shared_sub_faction(models)
    team = []
    for sheet in models:
        traits = sheet.traits if sheet.sub_faction == shared or not as_team else ()
        team.append(replace(sheet, gear=[*sheet.gear, *(Gear(each.name, (each,)) for each in traits)], traits=()))
    for sheet, (given, auras) in zip(team, spread([(each.name, each.holder()) for each in team]), strict=True):
        sheet.given, sheet.auras = given, auras
    return team


def shared_sub_faction(team: Sequence[WrittenModel]) -> str | None:
    """A model that has no say in its sub-faction, such as a Cultist, keeps nobody from sharing theirs."""
    gear = [each for sheet in team for each in sheet.gear if each.taken]
    if any(_NO_SUB_FACTION.fullmatch(fold(each.name)) and not each.categories for each in gear):
        return None
    drawn = {sheet.sub_faction for sheet in team if sheet.sub_faction}
    drawn = (drawn & {each.name for each in gear}) or drawn
    return drawn.pop() if len(drawn) == 1 else None


def sub_faction_of(rule: Profile) -> str | None:
    """Files call a sub-faction's rule "Trait (Clan)"."""
    clan = re.search(r"\(([^()]+)\)$", rule.name)
    return clan[1] if clan else None


def names_sub_faction(name: str, clan: str) -> bool:
    """An option may say more than the rule does: "Ice Clan" for "Frost (Ice)"."""
    return f" {fold(clan).removeprefix('the ')}" in f" {fold(name)}"


def specialism_named(name: str) -> str | None:
    specialism = fold(name).partition(" - level")[0].replace(" ", "_")
    return specialism if specialism in (*SPECIALISMS, *COMMANDING) else None


def _models(
    selections: Sequence[Selection], faction: str, shared: list[Gear], doubtful: list[Profile]
) -> Iterator[WrittenModel]:
    for each in selections:
        gear = [*shared, *map(_in_pairs, each.gear)]
        if each.stats:
            name = each.custom_name or each.name or each.stats.name
            sheet = WrittenModel(name, each.stats, each.name, faction, gear, doubtful, each.lost)
            _describe(sheet, [one for one in each.gear if one.taken])
            yield from (replace(sheet, gear=[*gear], doubtful=[*doubtful]) for _ in range(each.number))
        # A fire team's upgrades hold for its members, but a model's do not pass to its companions.
        passed = shared if each.stats else list(map(_without_weapons, gear))
        yield from _models(each.members, faction, passed, doubtful)


def _describe(sheet: WrittenModel, gear: Sequence[Gear]) -> None:
    """Its keywords, specialism and points. The first of the gear is the model itself."""
    categories = [name for each in gear for name in each.categories]
    keywords = (re.sub(r"(?i)^faction: ?", "", name) for name in categories)
    sheet.keywords = list(dict.fromkeys(name for name in keywords if not _NO_KEYWORD.fullmatch(fold(name))))[:100]
    chosen = [each.name for each in gear[1:] if all(one.kind != "weapon" for one in each.profiles)]
    sheet.specialism = next(filter(None, map(specialism_named, chosen)), None)
    sheet.level = max([1, *(int(level) for name in (*categories, *chosen) for level in _LEVEL.findall(fold(name)))])
    points = points_in([(name, cost * each.copies) for each in gear for name, cost in each.costs])
    sheet.points = points if points > 0 else None


def points_in(costs: Iterable[tuple[str, float]]) -> int:
    points = sum(cost for name, cost in costs if name in ("pts", "points"))
    return round(points) if abs(points) <= MOST_POINTS else 0


def _in_pairs(gear: Gear) -> Gear:
    """Gear such as "Pair of claws" whose profile is that of one claw counts twice."""
    weapons = [fold(each.name) for each in gear.profiles if each.kind == "weapon"]
    pair = len(weapons) == 1 and _PAIR.match(fold(gear.name)) and not _PAIR.match(weapons[0])
    return gear._replace(copies=2 * gear.copies) if pair else gear


def _without_weapons(gear: Gear) -> Gear:
    return gear._replace(profiles=tuple(each for each in gear.profiles if each.kind != "weapon"))


def _share(rule: Profile, team: list[WrittenModel]) -> None:
    """Gives a rule of the force to its models, or that of a sub-faction to those that are drawn from it."""
    if (clan := sub_faction_of(rule)) is None:
        for sheet in team:
            sheet.gear.append(Gear(rule.name, (rule,)))
        return
    drawn = [(sheet, name) for sheet in team if (name := _drawn_from(sheet, clan))]
    for sheet, name in drawn:
        sheet.sub_faction, sheet.traits = name, (*sheet.traits, rule)
    for sheet in () if drawn else team:
        sheet.doubtful.append(rule)


def _drawn_from(sheet: WrittenModel, clan: str) -> str | None:
    """The option by which it chose the clan, or else its keyword."""
    options = (each.name for each in sheet.gear if not each.profiles and each.name != sheet.kind)
    chosen = [name for name in options if names_sub_faction(name, clan)]
    return next(iter(chosen or [name for name in sheet.keywords if fold(name) == fold(clan)]), None)
