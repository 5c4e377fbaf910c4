"""Each model of a force with all that bears on it: its gear, its fire team's, the force's rules and friends' auras."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from arbitro.armies.tree import Force, Gear, Profile, Selection
from arbitro.games.killteam.armies.abilities import is_aura
from arbitro.inputs import fold

_MOST_AURAS = 100
_PAIR = re.compile(r"(a )?(pair of|two|2x?) ")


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


def in_catalogue(force: Force) -> list[WrittenModel]:
    # A faction's rule depends on how the team is mustered. Those named after a clan are options.
    rules = [each for each in force.rules if not each.name.endswith(")")]
    return list(_models(force.selections, force.faction, [], rules))


def in_roster(force: Force) -> list[WrittenModel]:
    loose = [each for each in force.loose if each.kind != "weapon"]
    team = list(_models(force.selections, force.faction, [], loose))
    _spread_auras(team)
    for rule in dict.fromkeys(force.rules):
        _share(rule, team)
    return team


def _models(
    selections: Sequence[Selection], faction: str, shared: list[Gear], doubtful: list[Profile]
) -> Iterator[WrittenModel]:
    for each in selections:
        gear = [*shared, *map(_in_pairs, each.gear)]
        if each.stats:
            name = each.custom_name or each.name or each.stats.name
            for _ in range(each.number):
                yield WrittenModel(name, each.stats, each.name, faction, [*gear], [*doubtful], each.lost)
        # A fire team's upgrades hold for its members, but a model's do not pass to its companions.
        passed = shared if each.stats else list(map(_without_weapons, gear))
        yield from _models(each.members, faction, passed, doubtful)


def _in_pairs(gear: Gear) -> Gear:
    """Gear such as "Pair of claws" whose profile is that of one claw counts twice."""
    weapons = [fold(each.name) for each in gear.profiles if each.kind == "weapon"]
    pair = len(weapons) == 1 and _PAIR.match(fold(gear.name)) and not _PAIR.match(weapons[0])
    return gear._replace(copies=2 * gear.copies) if pair else gear


def _without_weapons(gear: Gear) -> Gear:
    return gear._replace(profiles=tuple(each for each in gear.profiles if each.kind != "weapon"))


def _spread_auras(team: list[WrittenModel]) -> None:
    """Names each aura, as "Aura (Giver)", on the models that do not have it."""
    givers: dict[str, list[WrittenModel]] = {}
    for sheet in team:
        abilities = (each for gear in sheet.gear for each in gear.profiles if each.kind not in ("weapon", "model"))
        for name in dict.fromkeys(each.name for each in abilities if is_aura(each.prose)):
            givers.setdefault(name, []).append(sheet)
    for name, sheets in list(givers.items())[:_MOST_AURAS]:
        first, *others = dict.fromkeys(each.name for each in sheets)
        label, own = f"{name} ({first}{'…' if others else ''})"[:200], set(map(id, sheets))
        for sheet in team:
            sheet.auras += [] if id(sheet) in own else [label]


def _share(rule: Profile, team: list[WrittenModel]) -> None:
    """Gives a rule of the force to its models: "Trait (Clan)" only to those that chose the clan."""
    clan = re.search(r"\(([^()]+)\)$", rule.name)
    drawn = [sheet for sheet in team if _chose(sheet, clan[1])] if clan else team
    for sheet in drawn:
        sheet.gear.append(Gear(rule.name, (rule,)))
    if not drawn:
        for sheet in team:
            sheet.doubtful.append(rule)


def _chose(sheet: WrittenModel, clan: str) -> bool:
    wanted = fold(clan).removeprefix("the ")
    return any(not gear.profiles and wanted in fold(gear.name) for gear in sheet.gear)
