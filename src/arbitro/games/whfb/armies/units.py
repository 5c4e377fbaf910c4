"""Makes a troop of a roster's entry, and notes what it guesses and where the file disagrees with the rules."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import Any

from arbitro.armies.tree import Entry
from arbitro.core import Text
from arbitro.games.whfb.armies import sizes, sums, words
from arbitro.games.whfb.armies.army import ListedUnit
from arbitro.games.whfb.armies.figures import Cast, Figure
from arbitro.games.whfb.armies.outfits import Outfit, outfit_of
from arbitro.games.whfb.armies.stats import CHARACTERISTICS, Stats
from arbitro.games.whfb.state.troops import NO_SAVE, TOPICS, Champion, Hero, Mount, Troop
from arbitro.inputs import read

_BLOWS = ("weapon_skill", "strength", "initiative", "attacks")
_HIT = ("shot_at", "combat")
# What a mount gives its rider. Its other rules are its own.
_FROM_A_MOUNT = {"barding", "thick_skinned", "fear", "terror", "stupidity", "large_target", "fast_cavalry", "undead"}
_FROM_A_MOUNT |= {"scythes", "impact", "cold_blooded", "unit_strength", "knightly"}
_OF_A_UNIT = ("stubborn", "unbreakable", "immune_to_psychology", "stupidity")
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
        # An entry that holds the rank and file is theirs, whoever else's profile it has.
        self.apart = [each.entry for each in apart if each and not _holds(each.entry, cast.troops.entry)]
        self.outfit = self._outfit(cast.entry)

    def _outfit(self, entry: Entry) -> Outfit:
        return outfit_of(self._own(entry), self.bodies)

    def _outfit_apart(self, figure: Figure) -> Outfit:
        return self._outfit(figure.entry) if self._is_apart(figure.entry) else Outfit()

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
        body: dict[str, Any] = {"name": name, "models": cast.models, "character": cast.character}
        mounted = self._mount()
        body |= self._characteristics(self.stats, outfit) | mounted | self._hull() | self._command(mounted)
        body |= self._bulk() | {"move": self._move()}
        self._defences(body["size"])
        self._name_the_rest()
        if outfit.fields.get("knightly") and mounted and not (cast.character or outfit.fields.get("lance")):
            body["lance"] = True
            self.note("lance")
        hero = self._as_hero(outfit, body) if cast.character else None
        fields = outfit.fitted(Troop, body)
        troop = read(Troop, fields | {"frontage": _usual_frontage(fields)})
        notes = (*self.notes, *sums.disagreements(cast, troop, self.lengths))
        points = sum(cost for each in cast.entry.within() for kind, cost in each.costs if kind in ("pts", "puntos"))
        on_table = {key: True for key in ("marches_near_enemies",) if key in outfit.fields}
        return ListedUnit(name, troop, points, notes, hero, on_table)

    def _name_the_rest(self) -> None:
        cast, outfit = self.cast, self.outfit
        for each in cast.alike:
            self._name_extras(each)
        if cast.others:
            self.note("others", names=tuple(dict.fromkeys(each.name for each in cast.others)))
        for each in cast.others:
            outfit.leave_out(each.name if each.entry is cast.entry or words.roles(each.entry.name) else each.entry.name)
        # Only chariots have impact hits in these rules.
        if outfit.fields.get("impact") and not cast.is_chariot:
            outfit.fields.pop("scythes", None)
            outfit.leave_out(outfit.sources["impact"], ["combat"])

    def _as_hero(self, outfit: Outfit, body: dict[str, Any], unit: Container[str] = ()) -> Hero:
        """A character's rules for a whole unit, such as being stubborn, are named unless its `unit` has them too."""
        own = replace(outfit, unapplied=dict(outfit.unapplied))
        for key in _OF_A_UNIT:
            if own.fields.get(key) and key not in unit:
                own.leave_out(own.sources[key], ["combat", "leadership"])
        body = {key: value for key, value in body.items() if key in Hero.model_fields}
        return read(Hero, own.fitted(Hero, body | {"battle_standard": "bears_battle_standard" in own.fields}))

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
        own = self._outfit_apart(mount)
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
        elif cast.rides_a_monster:
            self.note("monster", name=mount.name)
            outfit.leave_out(mount.name, _HIT)
        return {"mount": read(Mount, fields)}

    def _team(self, beasts: Figure, chariot: Figure) -> int:
        """How many draw each chariot."""
        if said := words.number_in(beasts.name):
            return said
        if beasts.count > chariot.count:
            return beasts.count // chariot.count
        if beasts.entry is chariot.entry or beasts.entry is self.cast.entry:
            self.note("team", name=beasts.name)
            return 2
        return 1

    def _hull(self) -> dict[str, Any]:
        cast, hull = self.cast, self.cast.hull
        if not hull:
            return {}
        if cast.troops is hull:
            self.note("no_crew", name=hull.name)
        if not cast.is_chariot:
            self.note("machine", name=hull.name)
            self.outfit.leave_out(hull.name, ["shooting", "shot_at", "movement"])
            if hull.is_called(_BOLT_THROWER):
                self.outfit.missiles = {"bolt_thrower": hull.name}
            return {"machines": hull.count}
        fields: dict[str, Any] = {"chariot": True, "impact_strength": hull.stats["strength"]}
        if cast.character:
            self.note("monster", name=hull.name)
            self.outfit.leave_out(hull.name, _HIT)
            self.outfit.fields.pop("save", None)
            return fields
        if not cast.mount:
            self.note("no_team", name=hull.name)
            self.outfit.leave_out(hull.name, ["combat"])
        crew = max(1, cast.troops.count // hull.count)
        for name in self.outfit.missiles.values() if crew > 1 else ():
            # The rules give a model one shot.
            self.outfit.leave_out(f"{name} (×{crew})", ["shooting"])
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
        own = self._outfit_apart(figure)
        extras = [name for key, name in own.sources.items() if not self.outfit.has(own, key)]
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
        own = self._outfit_apart(figure)
        unit = self.outfit
        if figure.entry is self.cast.entry:
            self.note("shared_gear", name=figure.name)
        if not own.weapons and not own.fields.keys() & {"armour", "shield"}:
            own.weapons, own.missiles = unit.weapons, own.missiles or unit.missiles
            own.fields = unit.fields | own.fields
        own.fields = {key: unit.fields[key] for key in unit.fields.keys() & {*_FROM_A_MOUNT, "frenzy"}} | own.fields
        fields = {"name": figure.name, **self._characteristics(figure.stats, own), **mounted}
        if ward := figure.stats.roll("ward"):
            own.fields.setdefault("ward", ward)
        return self._as_hero(own, fields, unit.fields)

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

    def _bulk(self) -> dict[str, Any]:
        cast, found = self.cast, self.outfit.fields
        size = sizes.size_of(cast, towering="large_target" in found or ("terror" in found and not cast.character))
        given = sizes.bases_given(cast)
        width, depth = given[0] if given else sizes.likely_base(cast, size)
        if len(given) != 1:
            self.note("base", width=width, depth=depth)
        if sizes.is_swarm(cast):
            self.note("swarm")
        strength = found.get("unit_strength") or sums.with_riders(cast, size)
        return {"size": size, "base": (width, depth), "unit_strength": strength}

    def _defences(self, size: str) -> None:
        """What only the profile says: a ward save, and a large creature's hide."""
        cast, found, save = self.cast, self.outfit.fields, self.stats.roll("save")
        if save and size != "man" and not found.keys() & {"save", "armour", "shield", "skin"} and not cast.mount:
            found["save"] = save
            self.note("save_taken", need=save)
        struck = cast.hull if cast.hull and cast.is_chariot and not cast.character else cast.troops
        if ward := struck.stats.roll("ward"):
            found.setdefault("ward", ward)


def _usual_frontage(fields: dict[str, Any]) -> int:
    """No file gives one."""
    shoots = fields["missile"] and "mount" not in fields and fields["models"] >= 10
    return int(min(fields["models"], 10 if shoots else 3 if fields.get("lance") or fields["size"] == "ogre" else 5))


def _has_a_model(entry: Entry) -> bool:
    return any(profile.kind == "model" for each in entry.within() for profile in each.profiles)


def _holds(entry: Entry, other: Entry) -> bool:
    return any(each is other for each in entry.within())
