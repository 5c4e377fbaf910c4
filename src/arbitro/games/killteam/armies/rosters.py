"""The models in a roster."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.killteam.armies.abilities import is_aura
from arbitro.games.killteam.armies.datasheets import Datasheet, Gear, Profile, own_stats, read_profile
from arbitro.games.killteam.armies.documents import Allowance, Document, name_of
from arbitro.inputs.names import fold

MOST_MODELS = 500
_MOST_AURAS = 100
_PAIR = re.compile(r"(a )?(pair of|two|2x?) ")


def read_roster(document: Document, allowance: Allowance) -> list[Datasheet]:
    """One datasheet for each model, in the roster's order."""
    sheets: list[Datasheet] = []
    for force in document.root.iter("force"):
        allowance.spend(5)
        reader = _Force(force, allowance)
        team = [found for selection in _selections(force) for found in reader.models(selection, [])]
        if len(sheets) + sum(count for _, count in team) > MOST_MODELS:
            raise ArbitroError(document.file, Text("killteam-armies.too_many_models", most=MOST_MODELS))
        loose, rules = reader.loose_rules(), list(dict.fromkeys(_profiles(force)))
        allowance.spend((len(loose) + len(rules)) * sum(len(sheet.gear) + len(rules) for sheet, _ in team) // 10)
        for sheet, _ in team:
            sheet.faction = name_of(force, "catalogueName")
            sheet.doubtful += loose
        _spread_auras([sheet for sheet, _ in team], allowance)
        for rule in rules:
            _share(rule, [sheet for sheet, _ in team])
        sheets += [sheet for sheet, count in team for _ in range(count)]
    return sheets


class _Force:
    def __init__(self, force: Element, allowance: Allowance) -> None:
        self.force, self.allowance = force, allowance
        self.profiles: dict[Element, list[Profile]] = {}
        # The selections that are a model or have one inside.
        self.manned: set[Element] = set()
        for selection in _selections(force):
            self._survey(selection, 0)

    def _survey(self, selection: Element, depth: int) -> None:
        self.allowance.spend(2 + sum(map(len, selection)), depth)
        self.profiles[selection] = _profiles(selection)
        for part in _selections(selection):
            self._survey(part, depth + 1)
        is_model = selection.get("type") == "model" or any(each.kind == "model" for each in self.profiles[selection])
        if is_model or not self.manned.isdisjoint(_selections(selection)):
            self.manned.add(selection)

    def _within(self, selection: Element) -> list[Element]:
        return [selection, *(each for part in _selections(selection) for each in self._within(part))]

    def loose_rules(self) -> list[Profile]:
        """Those of whatever belongs to no model, such as a team's option."""
        parts = [part for each in _selections(self.force) if each not in self.manned for part in self._within(each)]
        return [each for part in parts for each in self.profiles[part] if each.kind != "weapon"]

    def models(self, selection: Element, shared: list[Gear]) -> Iterator[tuple[Datasheet, int]]:
        """The models in a selection, with how many there are of each. `shared` is what their fire team gives them."""
        kind, parts, count = name_of(selection), _selections(selection), _number(selection)
        members = [part for part in parts if part in self.manned]
        inside = [each for part in parts if part not in self.manned for each in self._within(part)]
        stats = own_stats(kind, self.profiles[selection])
        if stats is None and selection.get("type") == "model":
            # A model may get its profile from one of its options.
            option = next((part for part in members if part.get("type") != "model"), None)
            if option is not None and (stats := own_stats(kind, self.profiles[option])):
                members.remove(option)
                inside += self._within(option)
            elif not members:
                stats = Profile(kind, "model", ())
        gear = [*shared, *(self._gear(each, count if stats else 1) for each in (selection, *inside))]
        self.allowance.spend(len(gear) // 10)
        if stats:
            yield Datasheet(name_of(selection, "customName") or kind or stats.name, stats, kind, gear=gear), count
        # A fire team's upgrades hold for its members, but a model's do not pass to its companions.
        passed = shared if stats else [_without_weapons(each) for each in gear]
        for member in members:
            yield from self.models(member, passed)

    def _gear(self, selection: Element, models: int) -> Gear:
        name = name_of(selection)
        profiles = tuple(each for each in self.profiles[selection] if each.kind != "model")
        # A selection of several models counts the gear of them all.
        copies = max(1, _number(selection) // max(1, models))
        return Gear(name, profiles, copies * copies_in(name, profiles))


def _selections(parent: Element) -> list[Element]:
    return parent.findall("selections/selection")


def _profiles(parent: Element) -> list[Profile]:
    elements = [*parent.iterfind("profiles/profile"), *parent.iterfind("rules/rule")]
    profiles = [(read_profile(each), each.get("hidden") == "true") for each in elements]
    # A hidden ability may not be in force, so it gets a kind of its own that is never applied.
    return [
        each._replace(kind="hidden") if hidden and each.kind not in ("model", "weapon") else each
        for each, hidden in profiles
    ]


def _number(selection: Element) -> int:
    digits = selection.get("number", "1").strip()
    return int(digits) if re.fullmatch(r"[0-9]{1,9}", digits) else 1


def copies_in(name: str, profiles: tuple[Profile, ...]) -> int:
    """Two, for gear such as "Pair of claws" whose profile is that of one claw."""
    weapons = [fold(each.name) for each in profiles if each.kind == "weapon"]
    pair = _PAIR.match(fold(name))
    return 2 if pair and len(weapons) == 1 and not _PAIR.match(weapons[0]) else 1


def _without_weapons(gear: Gear) -> Gear:
    return gear._replace(profiles=tuple(each for each in gear.profiles if each.kind != "weapon"))


def _spread_auras(team: list[Datasheet], allowance: Allowance) -> None:
    """Names each aura, as "Aura (Giver)", on the models that do not have it."""
    givers: dict[str, list[Datasheet]] = {}
    for sheet in team:
        allowance.spend(sheet.work // 20)
        abilities = (each for gear in sheet.gear for each in gear.profiles if each.kind not in ("weapon", "model"))
        for name in dict.fromkeys(each.name for each in abilities if is_aura(each.prose)):
            givers.setdefault(name, []).append(sheet)
    for name, sheets in list(givers.items())[:_MOST_AURAS]:
        first, *others = dict.fromkeys(each.name for each in sheets)
        label, own = f"{name} ({first}{'…' if others else ''})"[:200], set(map(id, sheets))
        for sheet in team:
            sheet.auras += [] if id(sheet) in own else [label]


def _share(rule: Profile, team: list[Datasheet]) -> None:
    """Gives a rule of the force to its models: "Trait (Clan)" only to those that chose the clan."""
    clan = re.search(r"\(([^()]+)\)$", rule.name)
    drawn = [sheet for sheet in team if _chose(sheet, clan[1])] if clan else team
    for sheet in drawn:
        sheet.gear.append(Gear(rule.name, (rule,)))
    if not drawn:
        for sheet in team:
            sheet.doubtful.append(rule)


def _chose(sheet: Datasheet, clan: str) -> bool:
    wanted = fold(clan).removeprefix("the ")
    return any(not gear.profiles and wanted in fold(gear.name) for gear in sheet.gear)
