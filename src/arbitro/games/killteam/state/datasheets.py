"""A model's datasheet, as read from a file or typed in, and its weapons by name. It round-trips through JSON."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from arbitro.chance import Amount
from arbitro.chance.notation import amount
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.state.abilities import Abilities, Ability, Role
from arbitro.games.killteam.state.characteristics import (
    MOST_ATTACKS,
    MOST_NAMES,
    MOST_POINTS,
    MOST_STRENGTH,
    ONE,
    Modifier,
    Names,
    Need,
    SpecialismField,
)
from arbitro.games.killteam.state.profiles import AnyWeapon, Attacker, Body, Target, Unapplied, Weapon, Wounds, unarmed
from arbitro.inputs import Flag, Form, Name, fold, listed, shown, unknown, whole, word

T = TypeVar("T")

MOST_WEAPONS = 500
MOST_REMNANTS = 3

Characteristic = Annotated[int, whole(1, MOST_STRENGTH)]


class Carried(Form):
    """How a weapon profile is carried. Profiles that are `part_of` the same weapon are alternatives.

    A profile with a `trouble` has no odds, so it is not among the model's `weapons`.
    """

    name: Name
    part_of: Name | None = None
    copies: Annotated[int, whole(1, 50)] = 1
    # Its extra attacks come from having two, rather than from each copy.
    paired: Flag = False
    range: Annotated[int, whole(0, 1000)] | None = None
    # In a catalogue: the model may take it, but does not have it as standard.
    optional: Flag = False
    trouble: Annotated[Literal["harmless", "unreadable"], word("harmless", "unreadable")] | None = None


class Guard(Form):
    """What protects a model against one kind of attack only. It stands in place of the model's own value."""

    invulnerable: Need | None = None
    ignore_wounds: Need | None = None
    hit_modifier: Modifier | None = None
    wound_modifier: Modifier | None = None


class Remnant(Form):
    """What a model splits into: `count` unarmed models with these characteristics."""

    name: Name
    count: Annotated[int, whole(1, 10)] = 1
    move: Annotated[int, whole(0, 200)] | None = None
    weapon_skill: Need | None = None
    strength: Characteristic | None = None
    toughness: Characteristic
    wounds: Wounds
    attacks: Annotated[Amount, amount(0, MOST_ATTACKS)] = ONE
    leadership: Annotated[int, whole(0, 100)] | None = None
    save: Need = 7
    invulnerable: Need | None = None


class Model(Form):
    """A model's datasheet. `skill` serves for whichever of `weapon_skill` and `ballistic_skill` is left out."""

    name: Name
    datasheet: Name | None = None
    faction: Name | None = None
    sub_faction: Name | None = None
    keywords: Names = ()
    points: Annotated[int, whole(0, MOST_POINTS)] | None = None
    # How many of its datasheet a team may have.
    max: Annotated[int, whole(1, 200)] | None = None
    specialism: SpecialismField | None = None
    level: Annotated[int, whole(1, 40)] = 1

    move: Annotated[int, whole(0, 200)] | None = None
    skill: Need | None = None
    weapon_skill: Need | None = None
    ballistic_skill: Need | None = None
    strength: Characteristic | None = None
    toughness: Characteristic
    wounds: Wounds
    attacks: Annotated[Amount, amount(0, MOST_ATTACKS)] = ONE
    leadership: Annotated[int, whole(0, 100)] | None = None
    save: Need = 7

    invulnerable: Need | None = None
    ignore_wounds: Need | None = None
    reanimation: Flag = False
    all_is_dust: Flag = False
    transhuman: Flag = False
    ignores_flesh_wounds: Flag = False
    ignores_light_ap: Flag = False
    armour_modifier: Modifier = 0
    # These are added to rolls made against it.
    hit_modifier: Modifier = 0
    wound_modifier: Modifier = 0
    injury_modifier: Modifier = 0
    obscured_modifier: Modifier = 0
    when_shot: Guard | None = None
    when_fought: Guard | None = None
    # Whether it can shield a friend (KT-17).
    drone: Flag = False

    weapons: Annotated[tuple[AnyWeapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    carried: Annotated[tuple[Carried, ...], Field(max_length=MOST_WEAPONS)] = ()

    # What it splits into, then what those split into, and so on.
    remnants: Annotated[tuple[Remnant, ...], Field(max_length=MOST_REMNANTS)] = ()

    # Those with a condition, a limit or a choice, and its friends' that can reach it.
    abilities: Abilities = ()
    # The names of its abilities. One that is only partly modelled is both applied and unapplied.
    applied: Names = ()
    unapplied: Unapplied = ()
    no_bearing: Names = ()
    # Its friends' unapplied abilities that may reach it.
    auras: Names = ()

    @model_validator(mode="before")
    @classmethod
    def _from_listing(cls, data: Any) -> Any:
        """`arbitro roster --json` labels each model, and puts each weapon together with how it is carried."""
        if not isinstance(data, dict) or "label" not in data or "carried" in data:
            return data
        model = {name: each for name, each in data.items() if name not in ("label", "conditional")}
        weapons, unapplied = model.get("weapons"), model.get("unapplied")
        if not isinstance(weapons, list) or not all(isinstance(each, dict) for each in weapons):
            return model
        carrying = Carried.model_fields.keys()
        model["carried"] = [
            {name: each[name] for name in carrying if name in each} for each in weapons if "name" in each
        ]
        model["weapons"] = [
            {name: value for name, value in each.items() if name == "name" or name not in carrying}
            for each in weapons
            if not each.get("trouble")
        ]
        theirs = [name for each in weapons if isinstance(each.get("unapplied"), list) for name in each["unapplied"]]
        if isinstance(unapplied, list) and len(unapplied) <= MOST_NAMES + MOST_WEAPONS:
            model["unapplied"] = [name for name in unapplied if name not in theirs]
        return model

    @model_validator(mode="after")
    def _with_ranges(self) -> Self:
        """A weapon takes with it the range at which it is carried."""
        ranges = {each.name: each.range for each in self.carried if each.range}
        if any(each.range is None and each.name in ranges for each in self.weapons):
            ranged = (each.model_copy(update={"range": each.range or ranges.get(label(each))}) for each in self.weapons)
            vars(self)["weapons"] = tuple(ranged)
        return self

    def attacker(self, melee: bool) -> Attacker:
        """Its skill is None if it cannot make that kind of attack."""
        fields = self._fields_of(Attacker, "fighting" if melee else "shooting")
        fields["skill"] = (self.weapon_skill if melee else self.ballistic_skill) or self.skill
        if self.attacks.least < 1:
            fields |= {"attacks": ONE, "skill": None if melee else fields["skill"]}
        # A choice that comes with one weapon can be named whichever it attacks with.
        named = [
            Ability.model_construct(name=one.name) for each in self.weapons for one in each.abilities if one.chosen
        ]
        fields["abilities"] = (*self.abilities, *named)
        return Attacker.model_construct(**fields)

    def target(self, melee: bool | None) -> Target:
        """As the target of blows, of shots, or with None of something that is neither."""
        fields = self._fields_of(Target, "suffering" if melee is None else "fought" if melee else "shot")
        if melee is not None and (guard := self.when_fought if melee else self.when_shot):
            fields |= {name: value for name, value in guard if value is not None}
        return Target.model_construct(**fields)

    def body(self, role: Role) -> Body:
        """Outside any attack."""
        return Body.model_construct(**self._fields_of(Body, role))

    def _fields_of(self, form: type[Form], role: Role) -> dict[str, Any]:
        own = vars(self)
        return {name: own[name] for name in form.model_fields if name in own} | {"unapplied": self.unapplied_in(role)}

    def unapplied_in(self, role: Role) -> tuple[str, ...]:
        """The unapplied abilities that could change what happens to it in this role, or that do not say."""
        # A weapon with no odds is in no attack, so its ability cannot change one.
        idle = {each.name for each in self.carried if each.trouble}
        idle |= {each.name for each in self.abilities if each.may_change}
        could = [each.name for each in self.abilities if role in each.may_change]
        unsure = [name for name in (*self.unapplied, *self.auras) if name not in idle]
        return tuple(dict.fromkeys([*unsure, *could]))[:MOST_NAMES]

    def among(self, friends: Collection[str]) -> Self:
        """With only the auras that one of these models gives."""
        there = [
            each.model_copy(update={"given_by": givers}) if givers else each
            for each in self.abilities
            if (givers := tuple(name for name in each.given_by if name in friends)) or not each.given_by
        ]
        gone = {each.name for each in self.abilities} - {each.name for each in there}
        auras = tuple(name for name in self.auras if name not in gone)
        return self.model_copy(update={"abilities": tuple(there), "auras": auras})

    def weapon(self, name: str, field: str = "weapon") -> Weapon:
        """The weapon profile with that name, or with some of its words."""
        return find_weapon(name, self.weapons, self.carried, field)

    def melee_weapons(self) -> list[Weapon]:
        """KT-19: without one, it fights with its own Strength."""
        return [weapon for weapon in self.weapons if weapon.melee] or [unarmed()]

    def all_unapplied(self) -> list[str]:
        """Its own unapplied abilities and those of its weapons."""
        return list(dict.fromkeys([*self.unapplied, *(name for weapon in self.weapons for name in weapon.unapplied)]))

    def conditional(self) -> list[str]:
        """The abilities that wait for a switch: its own, its weapons' and its friends'."""
        abilities = (*self.abilities, *(each for weapon in self.weapons for each in weapon.abilities))
        return list(dict.fromkeys(each.choice or each.name for each in abilities if each.waits))

    def carrying(self, weapon: Weapon) -> Carried:
        return next((each for each in self.carried if each.name == weapon.name), None) or Carried(name=label(weapon))


def label(weapon: Weapon) -> str:
    return weapon.name or str(weapon.type)


def find_weapon(name: str, weapons: Sequence[Weapon], carried: Sequence[Carried], field: str) -> Weapon:
    wholes = {each.name: each.part_of or "" for each in carried}
    candidates: list[tuple[str, Weapon | Carried]] = [(label(each), each) for each in weapons]
    candidates += [(each.name, each) for each in carried if each.trouble]
    found = matching(
        name,
        candidates,
        lambda each: (each[0], wholes.get(each[0]), each[0].partition(" (")[0], f"{wholes.get(each[0], '')} {each[0]}"),
    )
    if not found:
        raise ArbitroError(field, unknown(name, [each for each, _ in candidates]))
    different = {
        each.model_copy(update={"name": None}) if isinstance(each, Weapon) else known: known for known, each in found
    }
    if len(different) > 1:
        raise ArbitroError(field, Text("rulings.ambiguous", word=shown(name), known=listed(different.values())))
    known, weapon = found[0]
    if not isinstance(weapon, Weapon):
        raise ArbitroError(field, Text(f"killteam-armies.weapon_{weapon.trouble}", name=known))
    return weapon


def matching(name: str, candidates: Sequence[T], names: Callable[[T], Sequence[str | None]]) -> list[T]:
    """Those that fit best: by a whole name, then by whole words of one, then by parts of words."""
    wanted = _plain(name[:1000])
    words = wanted.split()
    known = [[_plain(each or "") for each in names(candidate)] for candidate in candidates]
    tests: tuple[Callable[[list[str]], bool], ...] = (
        lambda each: wanted == each[0],
        lambda each: wanted in each,
        lambda each: any(f" {wanted} " in f" {one} " for one in each),
        lambda each: any(all(word in one.split() for word in words) for one in each),
        lambda each: any(all(word in one for word in words) for one in each),
    )
    exact = [each for each in candidates if fold(name) == fold(names(each)[0] or "")]
    for test in tests if wanted and not exact else ():
        if found := [candidate for candidate, each in zip(candidates, known, strict=True) if test(each)]:
            return found
    return exact


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[^\w\s]", " ", fold(name).replace("'", "")).split())
