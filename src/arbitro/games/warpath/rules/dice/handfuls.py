"""Who rolls how many dice in a volley or a melee, and what each die needs (WP-24, WP-25)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arbitro.chance.notation import Amount
from arbitro.core import ArbitroError, Illegal, Step, Text
from arbitro.games.warpath.state.troops import STAND_INS, MeleeWeapon, Profile, Tables, Weapon
from arbitro.inputs import pick

_ALWAYS_HITS_ON = 4
# Lengths that differ by less are equal, as on the table.
_TOLERANCE = 1e-5


class Party(NamedTuple):
    """One end of an attack."""

    name: str | Text
    profile: Profile
    models: int


class Handful(NamedTuple):
    """Like dice, rolled together. `hit` and `damage` are the faces needed: over 6, none will do."""

    name: str | Text
    models: int
    dice: Amount
    hit: int
    damage: int
    vicious: bool
    blast: Amount | None = None


@dataclass
class Attack:
    """An attack before any die is rolled."""

    attacker: Party
    target: Party
    shooting: bool
    handfuls: list[Handful] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    unapplied: list[str] = field(default_factory=list)
    rests_on_stand_ins: bool = False

    def look_up(self, tables: Tables, name: str) -> int:
        replaced: int | None = getattr(tables, name)
        self.rests_on_stand_ins |= replaced is None
        return STAND_INS[name] if replaced is None else replaced

    def to_hit(self, name: str | Text, modifiers: Mapping[str, int]) -> int:
        """WP-24: a natural 1 misses."""
        if (hit := self.attacker.profile.hit) is None:
            raise ArbitroError("hit", Text("warpath-dice.no_hit", unit=self.attacker.name))
        terms = [Text(f"warpath-dice.term.{why}", value=f"{value:+}") for why, value in modifiers.items() if value]
        need = max(hit - sum(modifiers.values()), 2)
        message = "warpath-dice.cannot_hit" if need > 6 else "warpath-dice.hits_on"
        values = {"weapon": name, "need": need, "terms": [Text("warpath-dice.term.hit", value=hit), *terms]}
        self.steps.append(Step("WP-24", Text(message, **values)))
        return need

    def to_damage(self, name: str | Text, bonus: int) -> int:
        """WP-25: a natural 1 fails."""
        defence = self.target.profile.defence
        need, kind = max(defence - bonus, 2), "piercing" if self.shooting else "crushing"
        terms = [Text("warpath-dice.term.defence", value=defence)]
        terms += [Text(f"warpath-dice.term.{kind}", value=bonus)] if bonus else []
        message = "warpath-dice.cannot_damage" if need > 6 else "warpath-dice.damages_on"
        self.steps.append(Step("WP-25", Text(message, weapon=name, need=need, terms=terms)))
        return need


class Shot(NamedTuple):
    """`distances` are those of the models that may fire. `chosen` is how many fire each weapon, if the players say.

    A unit that has halted is not stationary if it is `driven`, in a transport that has moved.
    """

    distances: Sequence[float]
    halted: bool = True
    cover: bool = False
    modifier: int = 0
    chosen: Mapping[str, int] | None = None
    tables: Tables = Tables()
    driven: bool = False


def firing(attacker: Party, shot: Shot) -> dict[Weapon, int]:
    """How many fire each weapon, or a refusal if nobody can. Armour fires them all, and any other model one.

    A lone model, such as a monster, fires all that the players choose.
    """
    profile, free, found = attacker.profile, sorted(shot.distances), {}
    if not profile.carried and not shot.chosen:
        raise Illegal(Step("WP-24", Text("warpath-dice.unarmed", unit=attacker.name)))
    wanted = _wanted(attacker, shot.chosen)
    others = attacker.models - sum(count or 0 for count in wanted.values())
    for weapon, count in wanted.items():
        able = [] if _why_not(weapon, shot) else [each for each in free if each <= weapon.range + _TOLERANCE]
        if profile.kind == "armour" or (shot.chosen and attacker.models == 1):
            found[weapon] = (count or len(able)) if able else 0
            continue
        found[weapon] = min(max(others, 0) if count is None else count, len(able))
        others -= found[weapon] if count is None else 0
        # The nearest models are left for weapons of shorter range.
        del free[len(able) - found[weapon] : len(able)]
    if not any(found.values()):
        raise Illegal(*(list(silent(attacker, shot)) or [Step("WP-24", Text("warpath-dice.nobody_fires"))]))
    return {weapon: count for weapon, count in found.items() if count}


def _wanted(attacker: Party, chosen: Mapping[str, int] | None) -> dict[Weapon, int | None]:
    """Those that only some models carry come first."""
    profile = attacker.profile
    if chosen is None:
        return {each: each.models for each in sorted(profile.carried, key=lambda each: each.models is None)}
    weapons = {weapon.name: weapon for weapon in profile.weapons}
    return {pick(name, weapons, "weapons", partial=True): count for name, count in chosen.items() if count}


def _why_not(weapon: Weapon, shot: Shot) -> Text | None:
    if (distance := min(shot.distances)) > weapon.range + _TOLERANCE:
        return Text("warpath-dice.out_of_range", weapon=weapon.name, range=weapon.range, distance=distance)
    return Text("warpath-dice.reloading", weapon=weapon.name) if "reload" in weapon.rules and not shot.halted else None


def silent(attacker: Party, shot: Shot) -> Iterator[Step]:
    """The weapons that cannot fire, and why."""
    return (Step("WP-24", why) for weapon in _wanted(attacker, shot.chosen) if (why := _why_not(weapon, shot)))


def volley(attacker: Party, target: Party, shot: Shot) -> Attack:
    attack = Attack(attacker, target, shooting=True, steps=list(silent(attacker, shot)))
    vicious = "vicious" in attacker.profile.rules
    for weapon, count in firing(attacker, shot).items():
        name, dice = weapon.name, Amount(count * weapon.fire)
        attack.steps.append(Step("WP-24", Text("warpath-dice.fires", weapon=name, models=count, count=dice.plus)))
        if "saturation" in weapon.rules:
            hit = _ALWAYS_HITS_ON
            attack.steps.append(Step("WP-24", Text("warpath-dice.saturation", weapon=name)))
        else:
            hit = attack.to_hit(name, _modifiers(attack, weapon, shot))
        damage = attack.to_damage(name, weapon.piercing)
        attack.handfuls.append(Handful(name, count, dice, hit, damage, vicious, weapon.blast))
        attack.unapplied += weapon.unapplied
    return attack


def _modifiers(attack: Attack, weapon: Weapon, shot: Shot) -> dict[str, int]:
    found = {"other": shot.modifier}
    if min(shot.distances) > weapon.range * attack.look_up(shot.tables, "long_beyond") / 100 + _TOLERANCE:
        found["long_range"] = attack.look_up(shot.tables, "long_range")
    if "sniper" in weapon.rules and shot.halted and not shot.driven:
        attack.steps.append(Step("WP-24", Text("warpath-dice.sniper", weapon=weapon.name)))
        return found
    if shot.cover:
        found["cover"] = attack.look_up(shot.tables, "cover")
    return found | {"stealthy": -1 if "stealthy" in attack.target.profile.rules else 0}


def melee(attacker: Party, target: Party, penalty: int, modifier: int) -> Attack:
    """Each model fights with one weapon. Those whose dice are alike roll together."""
    profile, attack = attacker.profile, Attack(attacker, target, shooting=False)
    alike: dict[tuple[int, bool], list[tuple[MeleeWeapon | None, int]]] = {}
    for weapon, count in _fighting(attacker):
        crushing = max(profile.crushing, weapon.crushing if weapon else 0)
        vicious = "vicious" in profile.rules or bool(weapon and weapon.vicious)
        alike.setdefault((crushing, vicious), []).append((weapon, count))
    if not alike:
        raise Illegal(Step("WP-24", Text("warpath-dice.no_attacks", unit=attacker.name)))
    hit = attack.to_hit(attacker.name, {"charge": penalty, "other": modifier})
    for (crushing, vicious), armed in alike.items():
        name = armed[0][0].name if len(armed) == 1 and armed[0][0] else attacker.name
        models, extra = sum(count for _, count in armed), sum(each.extra * count for each, count in armed if each)
        dice = Amount(profile.attacks.plus * models + extra, profile.attacks.dice * models, profile.attacks.sides)
        attack.steps.append(Step("WP-24", Text("warpath-dice.strikes", weapon=name, count=models, dice=str(dice))))
        attack.handfuls.append(Handful(name, models, dice, hit, attack.to_damage(name, crushing), vicious))
    return attack


def _fighting(attacker: Party) -> Iterator[tuple[MeleeWeapon | None, int]]:
    left, has_attacks = attacker.models, attacker.profile.attacks.most > 0
    for weapon in sorted(attacker.profile.melee, key=lambda each: (each.models is None, -each.crushing)):
        count = left if weapon.models is None else min(weapon.models, left)
        left -= count
        if count and (has_attacks or weapon.extra):
            yield weapon, count
    if left and has_attacks:
        yield None, left
