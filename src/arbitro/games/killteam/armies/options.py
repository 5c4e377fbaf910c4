"""What a catalogue lets a team choose: each model's specialism and loadout, and the sub-faction of them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from arbitro.armies.documents import Document, children, name_of
from arbitro.armies.links import Links
from arbitro.armies.loadouts import Loadout, Option, offers_of
from arbitro.armies.tree import Force, Gear, weigh
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.teams import (
    WrittenModel,
    enlisted,
    names_sub_faction,
    points_in,
    specialism_named,
    sub_faction_of,
)
from arbitro.games.killteam.rules.teams import specialism_name
from arbitro.inputs import fold, unknown

# The files ask what kind of list a model is in.
_KIND_OF_LIST = ("list: kill team", "list: battle-forged kill team")


class Faction:
    """One catalogue, with its libraries and its game system."""

    def __init__(self, document: Document, documents: Sequence[Document]) -> None:
        self.document, self.links = document, Links(document, documents)
        categories = (each for each in self.links.targets.values() if each.tag == "categoryEntry")
        self.setting = {each.get("id"): 1 for each in categories if fold(name_of(each)) in _KIND_OF_LIST}
        rules = [each for holder in (document, *self.links.libraries) for each in children(holder.root, "rules")]
        self.rules = [document.profile(each) for each in rules if not self.links.is_hidden([each])]
        self.clans = [clan for rule in self.rules if (clan := sub_faction_of(rule))]
        # A team has many like models, and changes one at a time.
        self.offered, self.outfit = lru_cache(100)(self._offered), lru_cache(100)(partial(Outfit, self))

    def is_sub_faction(self, option: Option) -> bool:
        return any(names_sub_faction(option.name, clan) for clan in self.clans) and not option.parts

    def _offered(self, datasheet: str) -> list[Option]:
        """In any of its roles, before anything is picked."""
        plain = [Loadout(offer, self.setting, ()) for offer in offers_of(self.links, datasheet)]
        return [each for loadout in plain for each in loadout.options() if loadout.standings[each].offered]

    def sub_factions(self, datasheet: str) -> list[str]:
        offered = self.offered(datasheet) if self.clans else ()
        return [each.name for each in offered if self.is_sub_faction(each) and each.groups]


class Outfit:
    """A datasheet as a player fits it out. A file offers it once for each role: Leader, specialist or neither."""

    def __init__(
        self, faction: Faction, datasheet: str, specialism: str | None, loadout: Sequence[str], clan: str | None
    ) -> None:
        self.faction, offers = faction, offers_of(faction.links, datasheet)
        roles = dict.fromkeys(filter(None, map(_specialism, faction.offered(datasheet))))
        self.specialisms = list(roles)
        specialism = specialism or next((each for each in map(specialism_named, loadout) if each in roles), None)
        if specialism and specialism not in self.specialisms:
            allowed = list(map(specialism_name, self.specialisms))
            why = "killteam-teams.other_specialisms" if allowed else "killteam-teams.no_specialisms"
            raise ArbitroError("specialism", Text(why, model=datasheet, specialisms=allowed))
        wanted = (
            [specialism.replace("_", " "), *(name for name in loadout if fold(name) != specialism)]
            if specialism
            else loadout
        )
        tried = [Loadout(offer, faction.setting, wanted, [clan] if clan else ()) for offer in offers]
        self.loadout = min(tried, key=lambda each: _misfit(each, specialism), default=None)
        if lacking := self.loadout.unknown if self.loadout else loadout:
            known = [option["name"] for group in self.groups() for option in group["options"]]
            raise ArbitroError("loadout", unknown(lacking[0], known))

    @cached_property
    def sheet(self) -> WrittenModel | None:
        """None for a profile that is no entry, such as what another model turns into."""
        selection = self.loadout and self.loadout.selection()
        if not selection or not selection.stats:
            return None
        faction = self.faction
        # The rules of other sub-factions are no concern of its.
        names = [
            *(each.name for each in selection.gear),
            *(name for each in selection.gear for name in each.categories),
        ]
        clans = {None, *(clan for clan in faction.clans if any(names_sub_faction(name, clan) for name in names))}
        rules = [each for each in faction.rules if sub_faction_of(each) in clans]
        weigh([selection], [Gear("", tuple(rules))])
        [sheet] = enlisted(Force(faction.document.file, faction.document.name, [selection], rules))
        sheet.doubtful = []
        return sheet

    def faults(self) -> list[Text]:
        return list(self.loadout.faults()) if self.loadout else []

    def groups(self) -> Iterator[dict[str, Any]]:
        """The choices that are left to the player, besides the specialism and the sub-faction."""
        if (loadout := self.loadout) is None:
            return
        by_holder: dict[Option | None, list[Option]] = {}
        for option in filter(self._is_gear, loadout.options()):
            standing, held = loadout.standings[option], loadout.held(option)
            if (standing.offered or held) and not standing.least == standing.most == held:
                by_holder.setdefault(option.holder, []).append(option)
        for holder, options in by_holder.items():
            limits = [loadout.standings[each] for each in options[0].groups]
            yield {
                "name": holder.key if holder and holder.key else Text("killteam-teams.other_gear"),
                "least": limits[0].least if limits else 0,
                "most": min((each.most for each in limits if each.most is not None), default=None),
                "options": [self._described(loadout, each) for each in options],
            }

    def gear(self) -> list[str]:
        """The part of its loadout that does not come with its specialism."""
        picks = self.loadout.picks if self.loadout else ()
        return [each.key for each in picks if not any(map(_specialism, (each, *each.above)))]

    def _described(self, loadout: Loadout, option: Option) -> dict[str, Any]:
        standing, held = loadout.standings[option], loadout.held(option)
        limits = [loadout.standings[each].most for each in (option, *option.groups)]
        most = min((each for each in limits if each is not None), default=None)
        changes = {"more": 1} if standing.offered and (most is None or held < most) else {}
        changes |= {"fewer": -1} if held > standing.least else {}
        described = {"name": standing.name, "points": points_in(loadout.costs(option)), "taken": held, "most": most}
        return described | {
            name: [each.key for each in loadout.after(option, change) if self._is_gear(each)]
            for name, change in changes.items()
        }

    def _is_gear(self, option: Option) -> bool:
        beside = option.holder.parts if option.holder and option.groups else ()
        return not _specialism(option) and not any(map(self.faction.is_sub_faction, beside))


def beyond_the_teams_limits(outfits: Sequence[Outfit]) -> Iterator[Text]:
    """Some gear is limited across the whole team. KT-32 itself limits datasheets and specialisms."""
    held, limits = Counter[str | None](), dict[str | None, tuple[str, int]]()
    for loadout in filter(None, (outfit.loadout for outfit in outfits)):
        for option, standing in loadout.standings.items():
            if option is not loadout.model and not _specialism(option) and (count := loadout.held(option)):
                held.update(dict.fromkeys(standing.in_force, count))
                limits |= {id: (standing.name, most) for id, most in standing.in_force.items()}
    for id, (name, most) in limits.items():
        if held[id] > most:
            yield Text("killteam-teams.max", datasheet=name, count=held[id], most=most)


def _specialism(option: Option) -> str | None:
    """A weapon may be called Heavy too, but it holds no options, and is not the model's own choice of role."""
    of_the_model = len(option.above) == len(option.groups) + 1
    armed = any(each.tag == "profiles" and len(each) for each in option.choice.entry)
    return specialism_named(option.name) if of_the_model and not option.choice.is_group and not armed else None


def _misfit(loadout: Loadout, specialism: str | None) -> tuple[int, ...]:
    has = next(filter(None, map(_specialism, +loadout.counts)), None)
    return has != specialism, len(loadout.unknown), len(list(loadout.faults()))
