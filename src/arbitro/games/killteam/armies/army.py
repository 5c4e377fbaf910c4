"""Armies and their models, as read from a file or typed in. They round-trip through JSON."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from arbitro.chance.notation import Amount, amount
from arbitro.core.language import Text
from arbitro.games.killteam.armies.finding import find_model, find_weapon, label
from arbitro.games.killteam.state.characteristics import MOST_ATTACKS, MOST_STRENGTH
from arbitro.games.killteam.state.profiles import (
    ONE,
    AnyWeapon,
    Attacker,
    Modifier,
    Need,
    Target,
    Unapplied,
    Weapon,
    Wounds,
    unarmed,
)
from arbitro.inputs.fields import Flag, Name, whole, word
from arbitro.inputs.forms import Form
from arbitro.inputs.names import fold

MOST_WEAPONS = 500
MOST_IN_ARMY = 10_000
_MOST_NAMES = 200

Names = Annotated[tuple[Name, ...], Field(max_length=_MOST_NAMES)]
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


class Model(Form):
    """A model's datasheet. `skill` serves for whichever of `weapon_skill` and `ballistic_skill` is left out."""

    name: Name
    datasheet: Name | None = None
    faction: Name | None = None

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

    # The names of its abilities. One that is only partly modelled is both applied and unapplied.
    applied: Names = ()
    unapplied: Unapplied = ()
    no_bearing: Names = ()
    # Its friends' abilities that may reach it. They are never applied.
    auras: Names = ()

    @model_validator(mode="before")
    @classmethod
    def _from_listing(cls, data: Any) -> Any:
        """`arbitro roster --json` labels each model, and puts each weapon together with how it is carried."""
        if not isinstance(data, dict) or "label" not in data or "carried" in data:
            return data
        model = {name: each for name, each in data.items() if name != "label"}
        listed, unapplied = model.get("weapons"), model.get("unapplied")
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            return model
        carrying = Carried.model_fields.keys()
        model["carried"] = [
            {name: each[name] for name in carrying if name in each} for each in listed if "name" in each
        ]
        model["weapons"] = [
            {name: value for name, value in each.items() if name == "name" or name not in carrying}
            for each in listed
            if not each.get("trouble")
        ]
        theirs = [name for each in listed if isinstance(each.get("unapplied"), list) for name in each["unapplied"]]
        if isinstance(unapplied, list) and len(unapplied) <= _MOST_NAMES + MOST_WEAPONS:
            model["unapplied"] = [name for name in unapplied if name not in theirs]
        return model

    def attacker(self, melee: bool) -> Attacker:
        """Its skill is None if it cannot make that kind of attack."""
        fields = self._fields_of(Attacker)
        fields["skill"] = (self.weapon_skill if melee else self.ballistic_skill) or self.skill
        if self.attacks.least < 1:
            fields |= {"attacks": ONE, "skill": None if melee else fields["skill"]}
        return Attacker.model_construct(**fields)

    def target(self, melee: bool | None) -> Target:
        """As the target of blows, of shots, or with None of something that is neither."""
        fields = self._fields_of(Target)
        if melee is not None and (guard := self.when_fought if melee else self.when_shot):
            fields |= {name: value for name, value in guard if value is not None}
        return Target.model_construct(**fields)

    def _fields_of(self, form: type[Form]) -> dict[str, Any]:
        # A weapon with no odds is in no attack, so its ability cannot change one.
        unused = {each.name for each in self.carried if each.trouble}
        unapplied = tuple(name for name in (*self.unapplied, *self.auras) if name not in unused)[:_MOST_NAMES]
        own = vars(self)
        return {name: own[name] for name in form.model_fields if name in own} | {"unapplied": unapplied}

    def weapon(self, name: str, field: str = "weapon") -> Weapon:
        """The weapon profile with that name, or with some of its words."""
        return find_weapon(name, self.weapons, self.carried, field)

    def melee_weapons(self) -> list[Weapon]:
        """KT-19: without one, it fights with its own Strength."""
        return [weapon for weapon in self.weapons if weapon.melee] or [unarmed()]

    def all_unapplied(self) -> list[str]:
        """Its own unapplied abilities and those of its weapons."""
        return list(dict.fromkeys([*self.unapplied, *(name for weapon in self.weapons for name in weapon.unapplied)]))

    def carrying(self, weapon: Weapon) -> Carried:
        return next((each for each in self.carried if each.name == weapon.name), None) or Carried(name=label(weapon))


class Note(Form):
    """Something in the files that could not be read: its `name`, and the `place` and `file` where it is."""

    problem: Annotated[str, word("dangling_link", "no_game_system", "unreadable_model")]
    file: Name
    name: Name | None = None
    place: Name | None = None

    @property
    def text(self) -> Text:
        return Text(f"killteam-armies.note.{self.problem}", file=self.file, name=self.name, place=self.place)


class Army(Form):
    """A roster has one entry per model. A catalogue has one per datasheet, with every weapon that it may take."""

    name: Name
    catalogue: Flag = False
    models: Annotated[tuple[Model, ...], Field(min_length=1, max_length=MOST_IN_ARMY)]
    # A catalogue's weapons that none of its models may take.
    spare_weapons: Annotated[tuple[AnyWeapon, ...], Field(max_length=MOST_IN_ARMY)] = ()
    notes: Annotated[tuple[Note, ...], Field(max_length=200)] = ()

    @field_validator("notes", mode="before")
    @classmethod
    def _without_words(cls, notes: Any) -> Any:
        """A listing has its notes in words, for people."""
        return [each for each in notes if not isinstance(each, str)] if isinstance(notes, list) else notes

    def titles(self) -> list[str]:
        """Each model's name, with its datasheet if a player gave the same name to different kinds of model."""
        kinds = Counter(name for name, _ in {(fold(model.name), model.datasheet) for model in self.models})
        return [
            f"{model.name} ({model.datasheet})"[:200] if kinds[fold(model.name)] > 1 and model.datasheet else model.name
            for model in self.models
        ]

    def labels(self) -> list[str]:
        """A different name for each model: namesakes are `Gunner #1` and `Gunner #2`."""
        titles = self.titles()
        total, so_far = Counter(map(fold, titles)), Counter[str]()
        taken, labels = set(total), []
        for title in titles:
            name, key = title, fold(title)
            while total[key] > 1 and fold(name) in taken:
                so_far[key] += 1
                name = f"{title[:190]} #{so_far[key]}"
            taken.add(fold(name))
            labels.append(name)
        return labels

    def model(self, name: str, field: str = "model", *, weapons: Sequence[str] = (), as_target: bool = False) -> Model:
        """The model with that name, label or datasheet, or with some of their words.

        Namesakes are not ambiguous if they are alike: wholly, in the `weapons` named, or `as_target`.
        """
        return find_model(name, list(zip(self.labels(), self.models, strict=True)), field, weapons, as_target)

    def weapon(self, name: str, field: str = "weapon") -> Weapon:
        """A weapon of any model, as the bearer with the fewest abilities uses it. Namesakes take a bearer's name."""
        versions: dict[str, dict[Hashable, tuple[str, Weapon]]] = {}
        for model in sorted(self.models, key=lambda model: len(model.applied)):
            for weapon in model.weapons:
                profile = (weapon.type, weapon.strength, weapon.ap, weapon.damage)
                versions.setdefault(fold(label(weapon)), {}).setdefault(profile, (model.name, weapon))
        weapons = [
            weapon.model_copy(update={"name": f"{label(weapon)} ({bearer})"[:200]}) if len(found) > 1 else weapon
            for found in versions.values()
            for bearer, weapon in found.values()
        ]
        carried = [each for model in self.models for each in model.carried]
        return find_weapon(name, [*weapons, *self.spare_weapons], carried, field)
