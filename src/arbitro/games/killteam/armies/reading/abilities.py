"""From clauses to the abilities of KT-31. A clause gives one only if the data can say all of it, and exactly."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, get_args

from arbitro.core import ArbitroError
from arbitro.games.killteam.armies.reading.clauses import Clause
from arbitro.games.killteam.state.abilities import MOST_EFFECTS, Ability, Effect, Fact, Occasion, Role
from arbitro.games.killteam.state.effects import FACING
from arbitro.inputs import read

Fields = dict[str, Any]
Said = dict[str, str]

# An ability that grows with a count has one option for each count up to this.
_MOST_COUNTED = 4
_PROVISOS = ("near_terrain", "not_nearest", "unseen", "target_engaged", "other")
_PHASES = {"fight": "fighting", "shooting": "shooting"}
_NOT_HEAVY = ("Rapid Fire", "Assault", "Pistol", "Grenade")
_ON_A_SIX = {
    "hit_6": {
        "extra_hits": "extra_hits",
        "another_attack": "another_attack",
        "auto_wound": "auto_wound",
        "mortals": "hit_mortals",
    },
    "wound_6": {"mortals": "mortals"} | dict.fromkeys(("ap", "damage", "extra_ap", "extra_damage"), "critical"),
}


@lru_cache(maxsize=4096)
def abilities_of(name: str, clause: Clause) -> tuple[Ability, ...]:
    """One, or one for each option that the clause holds. None, if it cannot be said."""
    said = dict(clause.when)
    try:
        if said.pop("counted", None) is None:
            return (_ability(name, clause, said),)
        scope = said | {"other": ""}
        return tuple(
            _ability(
                name, clause._replace(value=str(count * int(clause.value))), scope | {"option": f"{name} ×{count}"}
            )
            for count in range(1, _MOST_COUNTED + 1)
        )
    except (ArbitroError, ValueError):
        return ()


def _ability(name: str, clause: Clause, said: Said) -> Ability:
    """Each part takes from `said` what it has put into data. Raises ValueError if anything is left."""
    fields = _switch(name, clause, said)
    if clause.kind in ("warp_charge", "order"):
        return read(Ability, fields)
    changes, when = _changes(clause, said), _when(clause, said)
    effects = [{"when": when or None} | changes]
    if "by_kind" in said:
        sign = -1 if clause.value == "subtract" else 1
        pistols, others = (sign * int(said.pop(each)) for each in ("pistols", "others_by"))
        effects = [{"extra_range": others}, {"when": {"weapon": ["Pistol"]}, "extra_range": pistols - others}]
        del said["by_kind"]
    if bonus := said.pop("perils_bonus", None):
        effects.append({"when": {"during": ["perils"]}, clause.kind: int(clause.value) - int(bonus)})
    if said:
        raise ValueError(said)
    return read(Ability, fields | {"effects": effects})


def _switch(name: str, clause: Clause, said: Said) -> Fields:
    """Whom the ability reaches, and whether and how often a player switches it on."""
    fields = _proviso(clause, said)
    for each in ("pick", "datasheet", "option", "once", "power"):
        fields |= {"chosen": True} if each in said else {}
    picked = said.pop("pick", None) is not None
    if option := said.pop("option", None):
        fields |= {"name": _titled(option), "choice": said.pop("choice", name) or None}
    if said.pop("datasheet", None) is not None:
        fields |= {"against_datasheet": True, "whole_team": True, "lasts": "battle"}
    if said.pop("whole_team", None) is not None:
        fields["whole_team"] = True
    if fields.get("chosen") and said.get("at") in (*_PHASES, "movement", "battle round"):
        # It is chosen as the phase or round begins, and is for that one.
        at = said.pop("at")
        span = "round" if at == "battle round" else "phase"
        fields |= {"lasts": span} | ({"once_a": span} if picked else {})
        said |= {_PHASES[at]: ""} if at in _PHASES else {}
    if said.pop("shooting_time", None) is not None:
        said["shooting"] = ""
    if once := said.pop("once", None):
        fields["once_a"] = once
    if (lasts := said.pop("lasts", None)) and fields.get("chosen"):
        fields["lasts"] = lasts
    if charge := said.pop("power", None):
        fields |= {"warp_charge": charge, "lasts": "round"}
    if said.pop("on_enemies", None) is not None:
        fields["reaches"] = "enemies"
    return {"name": name} | fields


def _titled(name: str) -> str:
    return keywords(name)[0] if name.startswith("@") else name


def keywords(names: str) -> list[str]:
    return [each[1:].replace("_", " ").title() for each in names.split() if each.startswith("@")]


def _proviso(clause: Clause, said: Said) -> Fields:
    """What only the players can see."""
    fields: Fields = {}
    near, enemy_near = said.pop("near", None), said.pop("enemy_near", None)
    beside, allied = said.pop("beside", ""), [said.pop(each) for each in ("allied", "ours") if each in said]
    if clause.kind != "strike" and (reach := said.pop("reach", None)):
        # A text may leave it unsaid that whoever unnerves a model is its enemy.
        harmful = said.pop("opposed", None) is not None or (clause.kind == "nerve_modifier" and int(clause.value) > 0)
        near, enemy_near = (None, reach) if harmful and not allied else (reach, None)
    if near or enemy_near:
        at_enemy = enemy_near or "on_enemies" in said
        fields = {"provided": "near_enemy" if at_enemy else "near_friend", "within": near or enemy_near}
    for proviso in _PROVISOS:
        if proviso in said:
            within = said.pop(proviso) or said.pop("away", "") or fields.get("within")
            fields = {"provided": proviso, "within": within}
    names = keywords(beside or said.pop("named", "") if fields else "")
    return fields and fields | {"chosen": True, "keywords": names}


def _changes(clause: Clause, said: Said) -> Fields:
    kind, value = clause.kind, clause.value
    if (
        kind in ("recovers", "command_points")
        and said.pop("each_round", None) is not None
        and said.pop("at", "") != "battle round"
    ):
        raise ValueError(kind)
    for six, fields in _ON_A_SIX.items():
        if six in said and kind in fields:
            return {fields[kind]: trigger(said.pop(six)) | _on_a_six(kind, value, said)}
    if kind in _ON_A_SIX["hit_6"]:
        raise ValueError(kind)
    if kind == "strike":
        how = {"on": said.pop("on"), "count": said.pop("count").replace("a", "1"), "within": said.pop("reach", 1)}
        return {kind: how | {"at": value, "each": bool(said.pop("each", None))}}
    if "by_kind" in said:
        return {}
    if kind == "extra_ap" and "best_ap" in said:
        return {kind: value, "best_ap": -int(said.pop("best_ap"))}
    if kind not in Effect.model_fields or (kind in ("reroll_one", "injury_rerolled") and "once" not in clause.when):
        raise ValueError(kind)
    if kind == "invulnerable":
        said.pop("instead", None)
    if Effect.model_fields[kind].annotation is bool:
        return {kind: True}
    return {kind: value.split(",") if kind == "reroll_one" else f"-{value}" if kind == "ap" else value}


def trigger(written: str) -> Fields:
    unmodified, _, on = written.rpartition("|")
    return {"on": int(on), "unmodified": bool(unmodified)}


def _on_a_six(kind: str, value: str, said: Said) -> Fields:
    if kind == "mortals":
        return {"count": value, "instead": said.pop("instead", None) is not None}
    if kind == "extra_hits":
        return {"count": int(value) - (said.pop("in_all", None) is not None)}
    return {kind: f"-{value}" if kind == "ap" else value} if kind in _ON_A_SIX["wound_6"] else {}


def _when(clause: Clause, said: Said) -> Fields:
    # A shaken model does not act, so only what protects it needs the condition.
    if said.pop("unshaken", None) is not None and clause.kind in (*FACING, "strike"):
        said["not_shaken"] = ""
    if said.pop("half_range", None) is not None:
        said["not_long_range"] = ""
    when: Fields = {
        "during": _occasions(said),
        "given": [fact for fact in get_args(Fact) if said.pop(fact, None) is not None],
        "unless": [fact for fact in get_args(Fact) if said.pop(f"not_{fact}", None) is not None],
        "weapon": _weapons(said),
        "enemy": keywords(said.pop("enemy", "")),
    }
    numbers = {"closer": "within", "farther": "beyond", "timid": "enemy_leadership_up_to", "from_round": "from_round"}
    when |= {field: said.pop(name) for name, field in numbers.items() if name in said}
    return {name: value for name, value in when.items() if value and (name, value) != ("from_round", "1")}


def _occasions(said: Said) -> list[str]:
    ranged = said.pop("ranged", None) is not None
    named = [each for each in get_args(Occasion) if said.pop(each, None) is not None]
    if len(named) > 1 or (ranged and named not in ([], ["shooting"], ["overwatch"])):
        raise ValueError(named)
    # Perils of the Warp are suffered in the Psychic phase.
    return ["psychic", "perils"] if named == ["psychic"] else named or ["shooting", "overwatch"] * ranged


def _weapons(said: Said) -> list[str]:
    """Types, or words of names."""
    listed = re.findall(
        r"rapid fire|(?!or |and |heavy )\b\w+ (?:rifle|pistol|carbine|claw)|\w+", said.pop("weapon", "")
    )
    wanted = [each.title() for each in listed if each not in ("or", "and")]
    wanted += ["Grenade"] * (said.pop("grenade", None) is not None)
    if said.pop("not_heavy", None) is not None:
        wanted = [each for each in wanted or _NOT_HEAVY if each != "Heavy"]
    return [each for each in wanted if each != "Assault"] if said.pop("unless_assault", None) is not None else wanted


def merged(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    """Those that differ only in their effects are one. So are all the parts of a psychic power."""
    return _merged(tuple(abilities))


@lru_cache(maxsize=1024)
def _merged(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    found: dict[object, Ability] = {}
    for each in abilities:
        key = (each.name, each.given_by) if each.warp_charge else each.model_copy(update={"effects": ()})
        first = found.get(key)
        if first and len(first.effects) + len(each.effects) > MOST_EFFECTS:
            found[key, len(found)] = each
        elif first and first.effects:
            more = tuple(effect for effect in each.effects if effect not in first.effects)
            found[key] = first.model_copy(update={"effects": (*first.effects, *more)})
        elif each.effects or not first:
            found[key] = each
    return tuple(found.values())


@lru_cache(maxsize=1024)
def unapplied(name: str, roles: tuple[Role, ...]) -> Ability:
    return read(Ability, {"name": name, "may_change": roles})
