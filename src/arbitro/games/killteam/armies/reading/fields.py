"""Fits what always holds to the plain fields of a weapon or of a model (KT-19).

Each function returns False, and changes nothing, if the fields cannot say exactly what the clause does.
"""

from arbitro.chance import Amount, parse_amount
from arbitro.games.killteam.armies.reading.abilities import Fields, trigger
from arbitro.games.killteam.armies.reading.clauses import Clause
from arbitro.games.killteam.state.characteristics import MOST_DAMAGE, WeaponType

# Conditions that only say which of the bearer's weapons are meant.
_SELECTORS = {"fighting", "ranged", "shooting", "grenade", "hits_automatically"}
_OF_SHOTS = ("ignores_long_range", "ignores_obscured", "ignores_cover", "ignores_moved", "ignores_advanced")
_FLAGS = (
    *_OF_SHOTS,
    "auto_hit",
    "ignores_intervening_terrain",
    "ignores_invulnerable",
    "stationary_only",
    "against_weaker",
    "markerlight",
)
_REROLLS = ("ones", "failed", "any")
_SUMS = ("strength", "toughness", "wounds", "move", "leadership")
_MODIFIERS = {"to_be_injured": "injury_modifier", "armour_modifier": "armour_modifier"}
_GUARDED = {"to_be_hit": "hit_modifier", "to_be_wounded": "wound_modifier"}
_TRAITS = {name: name for name in ("reanimation", "drone", "ignores_flesh_wounds", "ignores_light_ap")}
_TRAITS["ignores_a_flesh_wound"] = "transhuman"


def concerns(clause: Clause, weapon: Fields) -> bool:
    kind = weapon["type"].kind
    fits = {
        "fighting": kind == "melee",
        "ranged": kind != "melee",
        "shooting": kind != "melee",
        "grenade": kind == "grenade",
        "hits_automatically": bool(weapon.get("auto_hit")),
    }
    if kind == "melee" and clause.kind in _OF_SHOTS:
        return False
    return all(fits[each] for each in clause.when.keys() & _SELECTORS)


def fit_weapon(weapon: Fields, clause: Clause) -> bool:
    kind, when = clause.kind, clause.when
    conditions = [each for each in when if each not in (*_SELECTORS, "instead", "in_all")]
    if "shooting" in when and conditions != ["not_moved"]:
        # Overwatch is fired outside the Shooting phase.
        fits = not conditions and kind == "reroll_hits" and "reroll_hits" not in weapon
        return fits and _put(weapon, "overwatch_rerolls", False) and _always(weapon, kind, clause.value)
    if kind == "reroll_hits" and "overwatch_rerolls" in weapon:
        return False
    if not conditions:
        return _always(weapon, kind, clause.value)
    if len(conditions) > 1 or conditions[0] not in _ON_CONDITION:
        return False
    return _ON_CONDITION[conditions[0]](weapon, clause)


def _amount(value: str) -> Amount:
    return parse_amount(value, 0, MOST_DAMAGE)


def plus(amount: Amount, more: int | str) -> Amount:
    return amount._replace(plus=amount.plus + int(more))


def _always(weapon: Fields, kind: str, value: str) -> bool:
    kind_of_weapon: WeaponType = weapon["type"]
    if kind in _FLAGS:
        weapon[kind] = True
    elif kind in ("reroll_hits", "reroll_wounds"):
        weapon[kind] = max(value, weapon.get(kind, value), key=_REROLLS.index)
    elif kind in ("hit_modifier", "wound_modifier"):
        weapon[kind] = weapon.get(kind, 0) + int(value)
    elif kind in ("extra_ap", "extra_damage"):
        field = kind.removeprefix("extra_")
        # It must also improve a value that another ability puts in the characteristic's place.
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


def _on_hit(weapon: Fields, clause: Clause) -> bool:
    on = trigger(clause.when["hit_6"])
    if clause.kind == "extra_hits":
        return _add(weapon, "extra_hits", on | {"count": int(clause.value) - ("in_all" in clause.when)})
    return clause.kind == "auto_wound" and _put(weapon, clause.kind, on)


def _on_wound(weapon: Fields, clause: Clause) -> bool:
    kind, value, on = clause.kind, clause.value, trigger(clause.when["wound_6"])
    if kind == "mortals":
        return _add(weapon, "mortals", on | {"count": value, "instead": "instead" in clause.when})
    field, critical = kind.removeprefix("extra_"), weapon.get("critical", on)
    if field not in ("ap", "damage") or field in critical or critical | on != critical or _replaced(weapon, field):
        return False
    weapon["critical"] = critical | {field: _amount(value) if kind == field else plus(weapon[field], value)}
    return True


def _at_half_range(weapon: Fields, clause: Clause) -> bool:
    kind, value, strength = clause.kind, clause.value, weapon["strength"]
    if kind == "ap" and not weapon["ap"].dice and int(value) >= weapon["ap"].plus:
        kind, value = "extra_ap", str(int(value) - weapon["ap"].plus)
    if kind in ("extra_ap", "damage") and _replaced(weapon, kind.removeprefix("extra_")):
        return False
    if kind == "strength_is" and not strength.times and not strength.plus.dice:
        kind, value = "extra_strength", str(int(value) - strength.plus.plus)
    if kind not in ("extra_strength", "extra_ap", "best_of_two", "damage") or kind in weapon.get("half_range", ()):
        return False
    weapon["half_range"] = weapon.get("half_range", {}) | {kind: value}
    return True


def _when_obscured(weapon: Fields, clause: Clause) -> bool:
    field = {"hit_modifier": "obscured_modifier", "wound_modifier": "obscured_wound_modifier"}.get(clause.kind)
    if field and weapon["type"].kind != "melee":
        weapon[field] = weapon.get(field, 0) + int(clause.value)
    return field is not None


def _when_stationary(weapon: Fields, clause: Clause) -> bool:
    fits = clause.kind == "damage" and not _replaced(weapon, "damage")
    return fits and _put(weapon, "stationary_damage", clause.value)


def _against_armour(weapon: Fields, clause: Clause) -> bool:
    against = {"save": clause.when["armour"], "damage": clause.value}
    return clause.kind == "damage" and _put(weapon, "against_armour", against)


_ON_CONDITION = {
    "hit_6": _on_hit,
    "wound_6": _on_wound,
    "half_range": _at_half_range,
    "obscured": _when_obscured,
    "armour": _against_armour,
    "not_moved": _when_stationary,
}


def fit_model(model: Fields, clause: Clause) -> bool:
    kind, value, when = clause.kind.removeprefix("otherwise_"), clause.value, set(clause.when) - {"instead", "gains"}
    if kind in ("invulnerable", "ignore_wounds", "save") and not 2 <= int(value) <= 6:
        return False
    if (kind, value, when) == ("armour_modifier", "1", {"damage_1"}):
        return _put(model, "all_is_dust", True)
    if kind == "to_be_hit" and when == {"obscured", "ranged"}:
        model["obscured_modifier"] = model.get("obscured_modifier", 0) + int(value)
        return True
    if when not in (set(), {"fighting"}, {"ranged"}):
        return False
    guard = "when_fought" if "fighting" in when else "when_shot" if when else None
    if kind == "ignore_wounds" and "ignore_wounds" in model:
        # A second way to ignore wounds stays apart, as some abilities ask whether there are two.
        return False
    if kind in ("invulnerable", "ignore_wounds"):
        holder = model.setdefault(guard, {}) if guard else model
        holder[kind] = int(value) if "instead" in clause.when else min(int(value), holder.get(kind, 7))
    elif kind in _GUARDED:
        holder = model.setdefault(guard, {}) if guard else model
        holder[_GUARDED[kind]] = holder.get(_GUARDED[kind], 0) + int(value)
    elif kind in ("invulnerable_modifier", "or_better_invulnerable"):
        return (not guard or kind == "or_better_invulnerable") and _improve_invulnerable(model, guard)
    else:
        return not when and _always_of_model(model, clause)
    return True


def _improve_invulnerable(model: Fields, guard: str | None) -> bool:
    """By 1, up to 3+."""
    if guard and "invulnerable" in model:
        model.setdefault(guard, {})["invulnerable"] = model["invulnerable"] - 1
    for holder in () if guard else (model, model.get("when_shot", {}), model.get("when_fought", {})):
        if holder.get("invulnerable", 0) > 3:
            holder["invulnerable"] -= 1
    return True


def settle_guards(model: Fields) -> None:
    """A guard stands in place of the model's own value, so it must take that value in."""
    for guard in (model.get("when_shot", {}), model.get("when_fought", {})):
        for name, value in guard.items():
            guard[name] = value + model.get(name, 0) if name.endswith("_modifier") else min(value, model.get(name, 7))


def _always_of_model(model: Fields, clause: Clause) -> bool:
    kind, value = clause.kind, clause.value
    if kind in _TRAITS:
        model[_TRAITS[kind]] = True
    elif kind in _MODIFIERS or (kind in _SUMS and kind in model):
        field = _MODIFIERS.get(kind, kind)
        model[field] = model.get(field, 0) + int(value)
    elif kind == "attacks" and "attacks" in model:
        model["attacks"] = plus(model["attacks"], value)
    elif kind == "attacks_are":
        model["attacks"] = _amount(value)
    elif kind in ("save", "move_is"):
        model[kind.removesuffix("_is")] = int(value)
    else:
        return False
    return True
