"""An army, and its models and weapons by any of their names. It round-trips through JSON."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Annotated, Any

from pydantic import Field, field_validator

from arbitro.armies.tree import MOST_IN_ARMY
from arbitro.core import ArbitroError, Text, is_message
from arbitro.games.killteam.state.datasheets import Model, find_weapon, label, matching
from arbitro.games.killteam.state.profiles import AnyWeapon, Weapon
from arbitro.inputs import Flag, Form, Name, fold, listed, shown, unknown, whole, word

MOST_NOTES = 200


class Note(Form):
    """Something in the files that could not be read: its `name`, and the `place` and `file` where it is."""

    problem: Annotated[str, word("dangling_link", "no_game_system", "unreadable_model")]
    file: Name
    name: Name | None = None
    place: Name | None = None
    # A model's `number` in its place, and the `field` at fault.
    number: Annotated[int, whole(1, MOST_IN_ARMY)] | None = None
    field: Name | None = None

    @property
    def lost_a_model(self) -> bool:
        return self.problem == "unreadable_model"

    @property
    def text(self) -> Text:
        where = {"file": self.file, "name": self.name, "place": self.place}
        if self.field and self.number:
            return Text(
                "killteam-armies.note.unreadable_field", **where, number=self.number, field=characteristic(self.field)
            )
        return Text(f"killteam-armies.note.{self.problem}", **where)


def characteristic(field: str) -> Text | str:
    """A field that a profile spells with letters of its own, by its usual name. Any other is typed as it is."""
    return Text(f"killteam-armies.field.{field}") if is_message(f"killteam-armies.field.{field}") else field


class Army(Form):
    """A roster has one entry per model. A catalogue has one per datasheet, with every weapon that it may take."""

    name: Name
    catalogue: Flag = False
    models: Annotated[tuple[Model, ...], Field(min_length=1, max_length=MOST_IN_ARMY)]
    # A catalogue's weapons that none of its models may take.
    spare_weapons: Annotated[tuple[AnyWeapon, ...], Field(max_length=MOST_IN_ARMY)] = ()
    notes: Annotated[tuple[Note, ...], Field(max_length=MOST_NOTES)] = ()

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
        labelled = list(zip(self.labels(), self.models, strict=True))
        found = matching(name, labelled, lambda each: (each[0], *_names_of(each[1])))
        if not found:
            raise ArbitroError(field, unknown(name, (re.sub(r" #\d+$", "", each) for each, _ in labelled)))
        found = [each for each in found if all(_has(each[1], weapon) for weapon in weapons)] or found
        different: dict[Hashable, tuple[str, Model]] = {}
        for each in found:
            different.setdefault(_likeness(each[1], weapons, as_target), each)
        if len(different) > 1:
            known = listed(_told_apart(list(different.values())))
            raise ArbitroError(field, Text("killteam-armies.which_model", word=shown(name), known=known))
        return found[0][1]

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


def _names_of(model: Model) -> list[str]:
    others = [each for each in (model.datasheet, model.faction) if each]
    return [model.name, *others[: bool(model.datasheet)], *(f"{model.name} {each}" for each in others)]


def _has(model: Model, weapon: str) -> bool:
    names = [(each.name, f"{each.part_of or ''} {each.name}") for each in model.carried]
    return bool(matching(weapon, [*names, *((label(each),) for each in model.weapons)], lambda each: each))


def _likeness(model: Model, weapons: Sequence[str], as_target: bool) -> Hashable:
    """All that tells a model apart in an attack."""
    blank: dict[str, Any] = {"name": model.datasheet or model.name, "faction": None, "no_bearing": (), "applied": ()}
    blank |= {"unapplied": frozenset(model.unapplied), "auras": (), "points": None}
    blank["keywords"] = frozenset(model.keywords)
    if as_target:
        return tuple(model.model_copy(update=blank).target(melee) for melee in (False, True))
    blank["carried"] = frozenset(() if weapons else model.carried)
    blank["weapons"] = frozenset(
        each for each in model.weapons if not weapons or any(_named(model, each, name) for name in weapons)
    )
    return model.model_copy(update=blank)


def _named(model: Model, weapon: Weapon, name: str) -> bool:
    return bool(matching(name, [weapon], lambda each: (f"{model.carrying(each).part_of or ''} {label(each)}",)))


def _told_apart(found: Sequence[tuple[str, Model]]) -> list[str]:
    """Each label, and after a namesake's the gear and abilities that not all of them have."""
    traits = [
        dict.fromkeys((*(each.part_of or each.name for each in model.carried), *model.applied, *model.all_unapplied()))
        for _, model in found
    ]
    names = []
    for (name, model), own in zip(found, traits, strict=True):
        special = [trait for trait in own if not all(trait in other for other in traits)][:3]
        names.append(f"{name} ({' + '.join(special)})" if special and name != model.name else name)
    return names
