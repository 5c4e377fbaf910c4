"""Fits an ability's effects to the fields of a weapon or of a model.

Each function returns False, and changes nothing, if the fields cannot say exactly what the effect does.
"""

from typing import Any

from arbitro.chance import Amount, parse_amount
from arbitro.games.killteam.armies.abilities import Effect
from arbitro.games.killteam.state.characteristics import MOST_DAMAGE, WeaponType

Fields = dict[str, Any]

# Conditions that only say which of the bearer's weapons are meant.
_SELECTORS = {"melee", "ranged", "shooting", "grenade", "auto_hit"}
_FLAGS = {
    "auto_hit": ("auto_hit",),
    "ignores_long_range": ("ignores_long_range",),
    "ignores_obscured": ("ignores_obscured",),
    "ignores_cover": ("ignores_cover",),
    "ignores_both": ("ignores_obscured", "ignores_cover"),
    "ignores_terrain": ("ignores_obscured", "ignores_intervening_terrain"),
    "ignores_invulnerable": ("ignores_invulnerable",),
    "ignores_moved": ("ignores_moved",),
    "ignores_advanced": ("ignores_advanced",),
    "ignores_movement": ("ignores_moved", "ignores_advanced"),
    "stationary_only": ("stationary_only",),
    "web": ("against_weaker",),
}
_OF_SHOTS = {kind for kind in _FLAGS if kind.startswith("ignores_")} - {"ignores_terrain", "ignores_invulnerable"}
_REROLLS = {
    "reroll_hits": ("reroll_hits",),
    "reroll_wounds": ("reroll_wounds",),
    "rerolls_of_1": ("reroll_hits", "reroll_wounds"),
}
_SUMS = {"more_strength": "strength", "more_toughness": "toughness", "more_wounds": "wounds"}
_TRAITS = ("all_is_dust", "reanimation", "drone", "transhuman", "ignores_flesh_wounds", "ignores_light_ap")
_OF_THE_BODY = {
    *_SUMS,
    *_TRAITS,
    *("injury_modifier", "armour_modifier", "attacks", "more_attacks", "save"),
    *("invulnerable", "better_invulnerable", "or_better_invulnerable", "ignore_wounds", "stacks"),
}


def is_of_the_body(effect: Effect) -> bool:
    """Whether it changes the model itself, rather than its attacks."""
    if effect.kind == "more_strength":
        return effect.subject == "BEARER"
    return effect.kind in _OF_THE_BODY or bool({"defence", "enemy"} & effect.when.keys())


def concerns(effect: Effect, weapon: Fields) -> bool:
    kind = weapon["type"].kind
    fits = {
        "melee": kind == "melee",
        "ranged": kind != "melee",
        "shooting": kind != "melee",
        "grenade": kind == "grenade",
        "auto_hit": bool(weapon.get("auto_hit")),
    }
    if kind == "melee" and effect.kind in _OF_SHOTS:
        return False
    return all(fits[each] for each in effect.when.keys() & _SELECTORS)


def fit_weapon(weapon: Fields, effect: Effect) -> bool:
    conditions = [each for each in effect.when if each not in _SELECTORS]
    if "shooting" in effect.when and conditions != ["stationary"]:
        # Overwatch is fired outside the Shooting phase.
        fits = not conditions and effect.kind == "reroll_hits" and "reroll_hits" not in weapon
        return fits and _put(weapon, "overwatch_rerolls", False) and _always(weapon, effect.kind, effect.value)
    if effect.kind in ("reroll_hits", "rerolls_of_1") and "overwatch_rerolls" in weapon:
        return False
    if not conditions:
        return _always(weapon, effect.kind, effect.value)
    if len(conditions) > 1 or conditions[0] not in _ON_CONDITION:
        return False
    return _ON_CONDITION[conditions[0]](weapon, effect.kind, effect.value, effect.when[conditions[0]])


def _amount(value: str) -> Amount:
    return parse_amount(value, 0, MOST_DAMAGE)


def plus(amount: Amount, more: int | str) -> Amount:
    return amount._replace(plus=amount.plus + int(more))


def _always(weapon: Fields, kind: str, value: str) -> bool:
    kind_of_weapon: WeaponType = weapon["type"]
    if kind in _FLAGS:
        weapon |= dict.fromkeys(_FLAGS[kind], True)
    elif kind in _REROLLS:
        for field in _REROLLS[kind]:
            weapon[field] = "failed" if "failed" in (value, weapon.get(field)) else "ones"
    elif kind in ("hit_modifier", "wound_modifier"):
        weapon[kind] = weapon.get(kind, 0) + int(value)
    elif kind in ("more_ap", "more_damage"):
        field = kind.removeprefix("more_")
        # Nothing says whether it also improves a value that another ability puts in the characteristic's place.
        if _replaced(weapon, field):
            return False
        weapon[field] = plus(weapon[field], value)
    elif kind == "overheats_each" and kind_of_weapon.shots == Amount(1) and kind_of_weapon.kind != "rapid_fire":
        return _put(weapon, "overheats", "mortal_wound")
    elif kind in ("extra_attacks", "most_attacks"):
        return kind_of_weapon.kind == "melee" and _put(weapon, kind, value)
    elif kind == "mount":
        return _put(weapon, "most_attacks", 0)
    else:
        return kind in ("wounds_on", "overheats", "hit_rolls", "combi") and _put(weapon, kind, value)
    return True


def _replaced(weapon: Fields, field: str) -> bool:
    """Whether an ability already changes the weapon's AP or Damage on some condition."""
    changed = {name for each in ("critical", "half_range", "against_armour") for name in weapon.get(each, ())}
    return f"stationary_{field}" in weapon or not changed.isdisjoint((field, f"extra_{field}"))


def _put(fields: Fields, name: str, value: object) -> bool:
    return bool(fields.setdefault(name, value) == value)


def _add(fields: Fields, name: str, value: object) -> bool:
    """For what would count twice if two abilities gave it."""
    return name not in fields and _put(fields, name, value)


def _trigger(values: tuple[str, ...]) -> Fields:
    return {"on": int(values[1]), "unmodified": bool(values[0])}


def _on_hit(weapon: Fields, kind: str, value: str, values: tuple[str, ...]) -> bool:
    if kind in ("hits", "extra_hits"):
        return _add(weapon, "extra_hits", _trigger(values) | {"count": int(value) - (kind == "hits")})
    return kind == "auto_wound" and _put(weapon, kind, _trigger(values))


def _on_wound(weapon: Fields, kind: str, value: str, values: tuple[str, ...]) -> bool:
    trigger = _trigger(values)
    if kind in ("mortals", "mortals_instead"):
        return _add(weapon, "mortals", trigger | {"count": value, "instead": kind == "mortals_instead"})
    field, critical = kind.removeprefix("more_"), weapon.get("critical", trigger)
    if field not in ("ap", "damage") or field in critical or critical | trigger != critical:
        return False
    if _replaced(weapon, field):
        return False
    weapon["critical"] = critical | {field: _amount(value) if kind == field else plus(weapon[field], value)}
    return True


def _at_half_range(weapon: Fields, kind: str, value: str, values: tuple[str, ...]) -> bool:
    strength = weapon["strength"]
    changes = {
        "more_strength": "extra_strength",
        "more_ap": "extra_ap",
        "best_of_two": "best_of_two",
        "damage": "damage",
    }
    if kind == "ap" and not weapon["ap"].dice and int(value) >= weapon["ap"].plus:
        kind, value = "more_ap", str(int(value) - weapon["ap"].plus)
    if kind in ("more_ap", "damage") and _replaced(weapon, kind.removeprefix("more_")):
        return False
    if kind == "strength" and not strength.times and not strength.plus.dice:
        kind, value = "more_strength", str(int(value) - strength.plus.plus)
    if kind not in changes or changes[kind] in weapon.get("half_range", ()):
        return False
    weapon["half_range"] = weapon.get("half_range", {}) | {changes[kind]: value}
    return True


def _when_obscured(weapon: Fields, kind: str, value: str, values: tuple[str, ...]) -> bool:
    field = {"hit_modifier": "obscured_modifier", "wound_modifier": "obscured_wound_modifier"}.get(kind)
    if field and weapon["type"].kind != "melee":
        weapon[field] = weapon.get(field, 0) + int(value)
    return field is not None


def _when_stationary(weapon: Fields, kind: str, value: str, values: tuple[str, ...]) -> bool:
    return kind == "damage" and not _replaced(weapon, kind) and _put(weapon, "stationary_damage", value)


def _against_armour(weapon: Fields, kind: str, value: str, values: tuple[str, ...]) -> bool:
    return kind == "damage" and _put(weapon, "against_armour", {"save": values[0], "damage": value})


_ON_CONDITION = {
    "hit_6": _on_hit,
    "wound_6": _on_wound,
    "half_range": _at_half_range,
    "obscured": _when_obscured,
    "armour": _against_armour,
    "stationary": _when_stationary,
}


def fit_model(model: Fields, effect: Effect) -> bool:
    kind, value, when = effect.kind, effect.value, set(effect.when)
    if kind in ("invulnerable", "ignore_wounds", "save", "better_invulnerable") and not 2 <= int(value) <= 6:
        return False
    if kind in ("invulnerable", "ignore_wounds") and when in (set(), {"melee"}, {"ranged"}):
        holder = model.setdefault("when_fought" if "melee" in when else "when_shot", {}) if when else model
        holder[kind] = min(int(value), holder.get(kind, 7))
        return True
    if kind == "hit_modifier" and when - {"enemy"} == {"defence", "obscured", "ranged"}:
        model["obscured_modifier"] = model.get("obscured_modifier", 0) + int(value)
        return True
    if (
        kind in ("hit_modifier", "wound_modifier")
        and "defence" in when
        and when <= {"defence", "enemy", "melee", "ranged"}
    ):
        guard = "when_fought" if "melee" in when else "when_shot" if "ranged" in when else None
        holder = model.setdefault(guard, {}) if guard else model
        holder[kind] = holder.get(kind, 0) + int(value)
        return True
    return not when and _always_of_model(model, kind, value)


def settle_guards(model: Fields) -> None:
    """A guard stands in place of the model's own value, so it must take that value in."""
    for guard in (model.get("when_shot", {}), model.get("when_fought", {})):
        for name, value in guard.items():
            guard[name] = value + model.get(name, 0) if name.endswith("_modifier") else min(value, model.get(name, 7))


def _always_of_model(model: Fields, kind: str, value: str) -> bool:
    if kind in _TRAITS:
        model[kind] = True
    elif kind in _SUMS or kind in ("injury_modifier", "armour_modifier"):
        field = _SUMS.get(kind, kind)
        model[field] = model.get(field, 0) + int(value)
    elif kind == "more_attacks" and "attacks" in model:
        model["attacks"] = plus(model["attacks"], value)
    elif kind == "attacks":
        model["attacks"] = _amount(value)
    elif kind == "save":
        model["save"] = int(value)
    elif kind == "better_invulnerable":
        for holder in (model, model.get("when_shot", {}), model.get("when_fought", {})):
            if holder.get("invulnerable", 0) > int(value):
                holder["invulnerable"] -= 1
    elif kind == "or_better_invulnerable":
        if "invulnerable" in model:
            model.setdefault("when_fought", {})["invulnerable"] = model["invulnerable"] - 1
    else:
        return False
    return True
