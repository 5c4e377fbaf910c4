"""Makes a troop of a roster's entry, and notes what it guesses and where the file disagrees with the rules."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import Any

from arbitro.armies.tree import Entry
from arbitro.core import Text
from arbitro.games.whfb.armies import sizes, words
from arbitro.games.whfb.armies.army import CHARIOT_STRENGTH, ListedUnit, save_of, strength_of
from arbitro.games.whfb.armies.figures import Cast, Figure
from arbitro.games.whfb.armies.outfits import Outfit, outfit_of
from arbitro.games.whfb.armies.stats import CHARACTERISTICS, Stats
from arbitro.games.whfb.state.troops import MOST_UNAPPLIED, NO_SAVE, TOPICS, Champion, Fighter, Hero, Mount, Troop
from arbitro.inputs import fold, read

# A model with a choice takes up the first of these that it has.
_WEAPONS = ("lance", "great", "halberd", "flail", "morning_star", "spear", "two_hands", "pistol", "hand")
_BLOWS = ("weapon_skill", "strength", "initiative", "attacks")
_HIT = ("shot_at", "combat")
# What a mount gives its rider. Its other rules are its own.
_FROM_A_MOUNT = {"barding", "thick_skinned", "fear", "terror", "stupidity", "large_target", "fast_cavalry", "undead"}
_FROM_A_MOUNT |= {"scythes", "impact", "cold_blooded", "unit_strength"}
_OF_A_UNIT = ("fear", "terror", "stubborn", "unbreakable", "immune_to_psychology", "stupidity")
_USUAL_MOVE = {"in": 4, "cm": 10}
_BOLT_THROWER = re.compile(r"bolt.thrower|spear chukka|lanzavirotes|lanzapinchoz")


def read_unit(cast: Cast, lengths: str) -> ListedUnit:
    return _Reading(cast, lengths).unit()


class _Reading:
    def __init__(self, cast: Cast, lengths: str) -> None:
        self.cast, self.lengths, self.stats = cast, lengths, cast.troops.stats
        self.notes: list[Text] = []
        counters = {each.name for each in cast.counters}
        self.bodies = [each for each in cast.entry.within() if each.name in counters or _has_a_model(each)]
        apart = [cast.mount, cast.champion, *cast.heroes, *cast.alike, *cast.others]
        shared = list(cast.troops.entry.within()) if cast.troops.entry is not cast.entry else []
        # An entry that holds the rank and file is theirs, whoever else's profile it has.
        self.apart = [each.entry for each in apart if each and not _holds(each.entry, cast.troops.entry)]
        self.apart += [each.entry for each in apart if each and any(each.entry is one for one in shared[1:])]
        self.outfit = self._outfit(cast.entry)

    def _outfit(self, entry: Entry) -> Outfit:
        return outfit_of(self._own(entry), self.bodies)

    def _own(self, entry: Entry) -> Iterator[Entry]:
        yield entry
        for part in entry.parts:
            if not self._is_apart(part):
                yield from self._own(part)

    def _is_apart(self, entry: Entry) -> bool:
        return any(entry is each for each in self.apart)

    def note(self, id: str, **values: object) -> None:
        self.notes.append(Text(f"whfb-armies.note.{id}", **values))

    def unit(self) -> ListedUnit:
        cast, outfit = self.cast, self.outfit
        name = cast.entry.custom_name or re.sub(r"^0-\d ", "", cast.entry.name) or self.stats.name
        fields: dict[str, Any] = {"name": name, "models": 1 if cast.character else cast.models}
        mounted = self._mount()
        fields |= self._characteristics(self.stats, outfit) | mounted | self._hull() | self._command(mounted)
        size = sizes.size_of(
            cast, towering="large_target" in outfit.fields or ("terror" in outfit.fields and not cast.character)
        )
        fields |= {"size": size, "unit_strength": self._unit_strength(size), "character": cast.character}
        fields |= {"move": self._move(), "base": self._base(size)}
        self._unlisted_armour(size)
        if ward := (cast.hull if cast.hull and cast.is_chariot and not cast.character else cast.troops).stats.roll(
            "ward"
        ):
            outfit.fields.setdefault("ward", ward)
        for each in cast.alike:
            self._name_extras(each)
        if others := [each.name for each in cast.others]:
            self.note("others", names=list(dict.fromkeys(others)))
        for each in cast.others:
            outfit.leave_out(each.name if each.entry is cast.entry or words.roles(each.entry.name) else each.entry.name)
        if outfit.fields.pop("impact", False) and not fields.get("chariot"):
            outfit.fields.pop("scythes", None)
            outfit.leave_out(outfit.sources["impact"], ["combat"])
        hero = self._as_hero(outfit, fields) if cast.character else None
        fields = self._equipped(outfit, Troop, fields)
        fields["frontage"] = min(fields["models"], 3 if fields.get("lance") or fields["size"] == "ogre" else 5)
        if fields.get("missile") and cast.models >= 10 and not cast.mount:
            fields["frontage"] = 10
        troop = read(Troop, fields)
        self._compare(troop)
        points = sum(cost for each in cast.entry.within() for kind, cost in each.costs if kind in ("pts", "puntos"))
        on_table = {key: True for key in ("marches_near_enemies",) if key in outfit.fields}
        return ListedUnit(name, troop, points, tuple(self.notes), hero, on_table)

    def _as_hero(self, outfit: Outfit, body: dict[str, Any], unit: Container[str] = ()) -> Hero:
        """A character's rules for a whole unit, such as fear, are named unless its `unit` has them too."""
        own = replace(outfit, unapplied=dict(outfit.unapplied))
        for key in _OF_A_UNIT:
            if own.fields.get(key) and key not in unit:
                own.leave_out(own.sources[key], ["combat", "leadership"])
        body = {key: value for key, value in body.items() if key in Hero.model_fields}
        return read(Hero, self._equipped(own, Hero, body | {"battle_standard": "bears_battle_standard" in own.fields}))

    def _characteristics(self, stats: Stats, outfit: Outfit, names: Sequence[str] = CHARACTERISTICS) -> dict[str, Any]:
        for name in names:
            if not stats.is_plain(name):
                self._in_doubt(stats, name, outfit)
        return {name: stats[name] for name in names if stats[name] is not None and (stats[name] or name != "wounds")}

    def _in_doubt(self, stats: Stats, name: str, outfit: Outfit) -> None:
        written, what = stats.text(name), Text(f"whfb.troop.{name}")
        if stats[name] is None:
            self.note("not_a_number", name=stats.name, what=what, written=written)
        else:
            self.note("taken_as", name=stats.name, what=what, written=written, value=stats[name])
        topics = {"move": ["movement"], "attacks": ["combat"]}.get(name, TOPICS)
        outfit.leave_out(f"{stats.name} ({written})", topics)

    def _mount(self) -> dict[str, Any]:
        cast, outfit, mount = self.cast, self.outfit, self.cast.mount
        if not mount:
            return {}
        fields = {"name": mount.name, **self._characteristics(mount.stats, outfit, _BLOWS)}
        own = self._outfit(mount.entry) if self._is_apart(mount.entry) else Outfit()
        # A file lists the spiders' poison among their riders' rules.
        spiders = mount.is_called(words.SPIDER) and not cast.character and outfit.fields.pop("poison", False)
        fields["poison"] = any(
            [spiders, outfit.fields.get("mount_poison"), *map(own.fields.get, ("poison", "mount_poison"))]
        )
        for key, value in own.fields.items():
            if key in _FROM_A_MOUNT:
                outfit.fields[key] = value
                outfit.sources.setdefault(key, own.sources.get(key, mount.name))
            elif "poison" not in key:
                outfit.leave_out(f"{own.sources[key]} ({mount.name})")
        for name, topics in own.unapplied.items():
            outfit.leave_out(name, topics)
        if cast.hull:
            fields["attacks"] = fields.get("attacks", 1) * self._team(mount, cast.hull)
        elif self._rides_a_monster:
            self.note("monster", name=mount.name)
            outfit.leave_out(mount.name, _HIT)
        return {"mount": read(Mount, fields)}

    def _team(self, beasts: Figure, chariot: Figure) -> int:
        """How many draw each chariot."""
        if said := re.search(r"^([2-9]) | \(?x([2-9])\)?$", fold(beasts.name)):
            return int(said[1] or said[2])
        if beasts.count > chariot.count:
            return beasts.count // chariot.count
        if beasts.entry is chariot.entry or beasts.entry is self.cast.entry:
            self.note("team", name=beasts.name)
            return 2
        return 1

    @property
    def _rides_a_monster(self) -> bool:
        return bool(self.cast.mount and self.cast.character and (self.cast.mount.stats["wounds"] or 1) > 1)

    def _hull(self) -> dict[str, Any]:
        cast, hull = self.cast, self.cast.hull
        if not hull:
            return {}
        if not cast.is_chariot:
            self.note("machine", name=hull.name)
            self.outfit.leave_out(hull.name, ["shooting", "shot_at", "movement"])
            if hull.is_called(_BOLT_THROWER):
                self.outfit.missiles = {"bolt_thrower": hull.name}
            return {}
        fields: dict[str, Any] = {"chariot": True, "impact_strength": hull.stats["strength"]}
        if cast.character:
            self.note("monster", name=hull.name)
            self.outfit.leave_out(hull.name, _HIT)
            self.outfit.fields.pop("save", None)
            return fields
        if cast.troops is hull:
            self.note("no_crew", name=hull.name)
        if not cast.mount:
            self.note("no_team", name=hull.name)
            self.outfit.leave_out(hull.name, ["combat"])
        crew = max(1, cast.troops.count // hull.count)
        if save := hull.stats.roll("save"):
            self.note("save_taken", need=self.outfit.fields.setdefault("save", save))
        elif "save" not in self.outfit.fields:
            self.note("no_save", name=hull.name)
            self.outfit.leave_out(hull.name, _HIT)
        self.outfit.fields.setdefault("save", NO_SAVE)
        body = self._characteristics(hull.stats, self.outfit, ("toughness", "wounds"))
        return fields | body | {"attacks": (self.stats["attacks"] or 0) * crew}

    def _command(self, mounted: dict[str, Any]) -> dict[str, Any]:
        cast = self.cast
        entries = [] if cast.character else list(cast.entry.within())[1:]
        roles = {role for each in entries for role in words.roles(each.name)}
        fields: dict[str, Any] = {role: role in roles for role in ("standard", "musician")}
        if cast.champion:
            fields["champion"] = self._champion(cast.champion)
        elif any("champion" in words.roles(each.name) and not self._is_apart(each) for each in entries):
            fields["champion"] = {}
        return fields | {"heroes": [self._hero(each, mounted) for each in cast.heroes]}

    def _name_extras(self, figure: Figure) -> None:
        """What one of the unit's models has and the rest do not."""
        own = self._outfit(figure.entry) if self._is_apart(figure.entry) else Outfit()
        extras = [name for key, name in own.sources.items() if not _has(self.outfit, own, key)]
        for name in extras:
            self.outfit.leave_out(f"{name} ({figure.name})")
        for name, topics in own.unapplied.items():
            self.outfit.leave_out(name, topics)

    def _champion(self, figure: Figure) -> Champion:
        self._name_extras(figure)
        name = figure.entry.name if figure.name == self.stats.name else figure.name
        names = [each for each in CHARACTERISTICS if each in Champion.model_fields]
        return read(Champion, {"name": name, **self._characteristics(figure.stats, self.outfit, names)})

    def _hero(self, figure: Figure, mounted: dict[str, Any]) -> Hero:
        """One with no equipment of its own has its unit's. It rides what they ride."""
        own = self._outfit(figure.entry) if self._is_apart(figure.entry) else Outfit()
        unit = self.outfit
        if figure.entry is self.cast.entry:
            self.note("shared_gear", name=figure.name)
        if not own.weapons and not own.fields.keys() & {"armour", "shield"}:
            own.weapons, own.missiles = unit.weapons, own.missiles or unit.missiles
            own.fields = unit.fields | own.fields
        own.fields = {key: unit.fields[key] for key in unit.fields.keys() & {*_FROM_A_MOUNT, "frenzy"}} | own.fields
        fields = {"name": figure.name, **self._characteristics(figure.stats, own)}
        fields |= mounted
        if ward := figure.stats.roll("ward"):
            own.fields.setdefault("ward", ward)
        return self._as_hero(own, fields, unit.fields)

    def _equipped(self, outfit: Outfit, form: type[Fighter], body: dict[str, Any]) -> dict[str, Any]:
        found = outfit.fields
        fields = {key: value for key, value in found.items() if key in form.model_fields} | body
        weapons = [
            each for each in _WEAPONS if each in ("hand", *outfit.weapons) and (each != "lance" or "mount" in body)
        ]
        fields |= {
            "weapon": weapons[0],
            "weapons": weapons if len(weapons) > 1 else (),
            "armour": found.get("armour", "none"),
        }
        missiles = sorted(outfit.missiles, key=lambda each: each == "pistol")
        for spare in missiles[1:]:
            outfit.leave_out(outfit.missiles[spare], ["shooting"])
        natural = NO_SAVE - found.get("skin", NO_SAVE) + found.get("plate", 0)
        natural += bool(found.get("thick_skinned") and "mount" in body)
        if natural and "save" not in fields:
            fields["modifiers"] = {"save": natural}
        if "mount" not in body:
            fields.pop("barding", None)
        named = dict(list(outfit.unapplied.items())[:MOST_UNAPPLIED])
        narrowed = {name: topics for name, topics in named.items() if topics != TOPICS}
        return fields | {"missile": next(iter(missiles), None), "unapplied": list(named), "bears_on": narrowed}

    def _move(self) -> float:
        cast = self.cast
        movers = [each.stats for each in (cast.mount, cast.hull if cast.is_chariot else None, cast.troops) if each]
        if cast.is_chariot and cast.hull and cast.hull.stats["move"]:
            movers.insert(0, cast.hull.stats)
        stats = next((each for each in movers if each["move"]), None)
        if stats is None:
            self.note("no_move", value=_USUAL_MOVE[self.lengths])
            self.outfit.leave_out(f"{self.stats.name} (M)", ["movement"])
            return _USUAL_MOVE[self.lengths]
        move: int = self._characteristics(stats, self.outfit, ["move"])["move"]
        return move

    def _base(self, size: str) -> tuple[int, int]:
        given = sizes.bases_given(self.cast)
        width, depth = given[0] if given else sizes.likely_base(self.cast, size)
        if len(given) != 1:
            self.note("base", width=width, depth=depth)
        return width, depth

    def _unlisted_armour(self, size: str) -> None:
        """A large creature's hide is seldom among its equipment."""
        found, save = self.outfit.fields, self.stats.roll("save")
        if save and size != "man" and not found.keys() & {"save", "armour", "shield", "skin"} and not self.cast.mount:
            found["save"] = save
            self.note("save_taken", need=save)

    def _unit_strength(self, size: str) -> int | None:
        """Where it does not follow from the model's own size and mount."""
        cast = self.cast
        if "unit_strength" in self.outfit.fields:
            return int(self.outfit.fields["unit_strength"])
        if cast.character and cast.is_chariot:
            return CHARIOT_STRENGTH + 1
        if cast.mount and self._rides_a_monster:
            return (cast.mount.stats["wounds"] or 1) + 1
        riders = sum(each.count for each in cast.others if each.stats["ballistic_skill"])
        return (self.stats["wounds"] or 1) + riders if size == "monster" and riders and cast.models == 1 else None

    def _compare(self, troop: Troop) -> None:
        """Notes where the file's sums differ from ours. It may give a rider's and a mount's apart."""
        cast, save, strength = self.cast, save_of(troop), strength_of(troop)
        written = self.stats.roll("save")
        on_foot = save + troop.barding + bool(troop.mount)
        if written and troop.save is None and written not in (save, on_foot):
            self.note("save" if save < NO_SAVE else "save_none", written=f"{written}+", need=save)
        parts = [
            each.stats["unit_strength"] for each in (cast.hull if troop.chariot else cast.troops, cast.mount) if each
        ]
        given = [each for each in parts if each]
        if given and strength not in (*given, sum(given), sum(given) + (len(given) < len(parts))):
            self.note("unit_strength", written=max(given), value=strength)
        if sizes.is_swarm(cast):
            self.note("swarm")
        mount = fold(cast.mount.name) if cast.mount else ""
        if troop.barding and self.lengths == "in" and not re.search("bard|bretonnian", mount):
            self.note("barding")


def _has_a_model(entry: Entry) -> bool:
    return any(profile.kind == "model" for each in entry.within() for profile in each.profiles)


def _holds(entry: Entry, other: Entry) -> bool:
    return any(each is other for each in entry.within())


def _has(outfit: Outfit, other: Outfit, key: str) -> bool:
    """Whether one outfit already has what another has of this kind."""
    if key == "weapon":
        return set(other.weapons) <= {"hand", *outfit.weapons}
    if key == "missile":
        return other.missiles.keys() <= outfit.missiles.keys()
    return outfit.fields.get(key) == other.fields.get(key)
