"""Finds a model or a weapon by any of its names, whatever the case, accents or punctuation."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs.names import fold, listed, shown, unknown

if TYPE_CHECKING:
    from arbitro.games.killteam.armies.army import Carried, Model

T = TypeVar("T")


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[^\w\s]", " ", fold(name).replace("'", "")).split())


def _matching(name: str, candidates: Sequence[T], names: Callable[[T], Sequence[str | None]]) -> list[T]:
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


def find_model(
    name: str, labelled: Sequence[tuple[str, Model]], field: str, weapons: Sequence[str], as_target: bool
) -> Model:
    found = _matching(name, labelled, lambda each: (each[0], *_names_of(each[1])))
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


def label(weapon: Weapon) -> str:
    return weapon.name or str(weapon.type)


def _names_of(model: Model) -> list[str]:
    others = [each for each in (model.datasheet, model.faction) if each]
    return [model.name, *others[: bool(model.datasheet)], *(f"{model.name} {each}" for each in others)]


def find_weapon(name: str, weapons: Sequence[Weapon], carried: Sequence[Carried], field: str) -> Weapon:
    wholes = {each.name: each.part_of or "" for each in carried}
    candidates: list[tuple[str, Weapon | Carried]] = [(label(each), each) for each in weapons]
    candidates += [(each.name, each) for each in carried if each.trouble]
    found = _matching(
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


def _has(model: Model, weapon: str) -> bool:
    names = [(each.name, f"{each.part_of or ''} {each.name}") for each in model.carried]
    return bool(_matching(weapon, [*names, *((label(each),) for each in model.weapons)], lambda each: each))


def _likeness(model: Model, weapons: Sequence[str], as_target: bool) -> Hashable:
    """All that tells a model apart in an attack."""
    blank: dict[str, Any] = {"name": model.datasheet or model.name, "faction": None, "no_bearing": (), "applied": ()}
    blank |= {"unapplied": frozenset(model.unapplied), "auras": ()}
    if as_target:
        return tuple(model.model_copy(update=blank).target(melee) for melee in (False, True))
    blank["carried"] = frozenset(() if weapons else model.carried)
    blank["weapons"] = frozenset(
        each for each in model.weapons if not weapons or any(_named(model, each, name) for name in weapons)
    )
    return model.model_copy(update=blank)


def _named(model: Model, weapon: Weapon, name: str) -> bool:
    return bool(_matching(name, [weapon], lambda each: (f"{model.carrying(each).part_of or ''} {label(each)}",)))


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
