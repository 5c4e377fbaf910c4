"""KT-12 and KT-13: which weapons go together, and how many attacks each makes on each target."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from copy import copy
from typing import Self

from arbitro.chance import Amount, Roll, Table
from arbitro.core import ArbitroError, Step, Text, refuse
from arbitro.games.killteam.rules.abilities import Matchup
from arbitro.games.killteam.rules.conditions import has_keyword
from arbitro.games.killteam.rules.dice import ATTACKER, measure
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.state.characteristics import ONE
from arbitro.games.killteam.state.profiles import Weapon, weapon_name

_NONE = Amount(0)
_SHOTS = Roll("shots", ATTACKER, "KT-12", Text("killteam.roll.shots"))
_ATTACKS = Roll("attacks", ATTACKER, "KT-13", Text("killteam.roll.attacks"))


def check_together(weapons: Sequence[Weapon]) -> None:
    """Raises Illegal unless the weapons can be used in one attack."""
    if len(weapons) > 1:
        kinds = {weapon.type.kind for weapon in weapons}
        if "melee" in kinds and len(kinds) > 1:
            refuse("KT-12", Text("killteam.illegal.melee_and_ranged"))
        if "grenade" in kinds:
            refuse("KT-12", Text("killteam.illegal.grenade"))
        if "pistol" in kinds and len(kinds) > 1:
            refuse("KT-12", Text("killteam.illegal.pistol"))
        if len({weapon.markerlight for weapon in weapons}) > 1:
            refuse("KT-30", Text("killteam.illegal.markerlight"))


def check_usable(matchup: Matchup) -> None:
    """Raises Illegal unless the weapon can be used on this target."""
    attacker, weapon, _, situation, effects, reach = matchup
    if weapon.melee:
        if situation.overwatch:
            refuse("KT-2", Text("killteam.illegal.overwatch"))
    elif situation.advanced and weapon.type.kind != "assault" and "fires_after_advancing" not in effects:
        refuse("KT-2", Text("killteam.illegal.advanced"))
    elif situation.fell_back and not ("shoots_after_falling_back" in effects or has_keyword(attacker, ["Fly"])):
        refuse("KT-21", Text("killteam.illegal.fell_back"))
    if weapon.stationary_only and (situation.moved or situation.advanced or situation.fell_back):
        refuse("KT-19", Text("killteam.illegal.moved", weapon=weapon_name(weapon)))
    if not _in_range(matchup):
        refuse("KT-2", Text("killteam.illegal.out_of_range", weapon=weapon_name(weapon), range=reach))


def _in_range(matchup: Matchup) -> bool:
    return matchup.reach is None or (matchup.situation.distance or 0) <= matchup.reach


def fired_together(weapons: Sequence[Weapon]) -> Sequence[Weapon]:
    """KT-19: the weapons, with -1 to hit for each half of a combi-weapon whose other half fires too."""
    if len(weapons) < 2:
        return weapons
    halves = {(weapon.combi, weapon.name, weapon.type, weapon.strength) for weapon in weapons if weapon.combi}
    combis: list[str | None] = [combi for combi, *_ in halves]
    return [
        each.model_copy(update={"hit_modifier": each.hit_modifier - 1}) if combis.count(each.combi) > 1 else each
        for each in weapons
    ]


def attacks_of(matchup: Matchup, attacks: int) -> int:
    """KT-31: a model's Attacks with its abilities and the target's. It always has one."""
    return max(1, attacks + matchup.effects.total("attacks") + matchup.effects.total("enemy_attacks"))


def melee_shares(matchup: Matchup, weapons: Sequence[Weapon]) -> list[Amount]:
    """KT-13: each weapon's share of the model's Attacks. A weapon that names none takes what is left."""
    attacker, named = matchup.attacker, [_named_share(weapon) for weapon in weapons]
    if attacker.attacks.dice:
        if named != [None] or weapons[0].most_attacks is not None:
            raise ArbitroError("attacker.attacks", Text("killteam.roll_attacks_first"))
        return [attacker.attacks]
    has, used = attacks_of(matchup, attacker.attacks.plus), sum(share or 0 for share in named)
    if used > has:
        refuse("KT-13", Text("killteam.illegal.too_many_attacks", used=used, count=has))
    left, shares = has - used, []
    for at, (weapon, share) in enumerate(zip(weapons, named, strict=True)):
        most = has if weapon.most_attacks is None else weapon.most_attacks
        if share is None:
            share = min(left, most)
            left -= share
            if not share and not weapon.extra_attacks:
                if used < has:
                    raise ArbitroError(f"weapons.{at}.attacks", Text("killteam.share_missing", count=has))
                refuse("KT-13", Text("killteam.illegal.none_left", weapon=weapon_name(weapon), count=has))
        elif share > most:
            refuse("KT-19", Text("killteam.illegal.most_attacks", weapon=weapon_name(weapon), count=most))
        shares.append(Amount(share))
    return shares


def _named_share(weapon: Weapon) -> int | None:
    if weapon.attacks is not None or not weapon.split or (weapon.extra_attacks and weapon.extra_attacks.dice):
        return weapon.attacks
    return max(0, sum(weapon.split) - (weapon.extra_attacks.plus if weapon.extra_attacks else 0))


def aims_of(weapon: Weapon, targets: int, number: int) -> dict[int, int]:
    """The targets that the player chose, each with its number of attacks, or 0 for all of them."""
    if weapon.target >= targets or len(weapon.split) > targets:
        field = f"weapons.{number}.{'split' if weapon.split else 'target'}"
        raise ArbitroError(field, Text("killteam.no_such_target", count=targets))
    return {at: count for at, count in enumerate(weapon.split) if count} or {weapon.target: 0}


def _is_close(matchup: Matchup) -> bool:
    """KT-12: near enough for Rapid Fire."""
    distance, within = matchup.situation.distance, max(matchup.effects.each("rapid_fire_within"), default=-1)
    return not matchup.situation.long_range or (distance is not None and distance <= within)


class Wielded:
    """A weapon in a sequence, with its `matchups` by target.

    `share` is its shots or its share of the Attacks; `number` is its place in the attack.
    """

    def __init__(self, matchups: Sequence[Matchup], share: Amount, aims: dict[int, int], number: int) -> None:
        self.matchups, self.aims, self.number = matchups, aims, number
        self.first = first = matchups[next(iter(aims))]
        self.weapon, self.effects = first.weapon, first.effects
        self.share = ONE if self._has("one_shot") else share
        if self.weapon.split:
            self._check_split()

    def _has(self, change: str) -> bool:
        return change in self.effects and not self.weapon.melee

    def _doubles(self, targets: Iterable[int]) -> bool:
        rapid = self.weapon.type.kind == "rapid_fire" and not self._has("one_shot")
        return rapid and all(_is_close(self.matchups[at]) for at in targets)

    def _count(self, share: int, targets: Iterable[int]) -> int:
        """How many attacks its share comes to, once rolled."""
        if self.weapon.melee:
            return attacks_of(self.first, share) if self.share.dice else share
        shots = share * (2 if self._doubles(targets) else 1) * (2 if self._has("double_shots") else 1)
        return max(1, shots + self.effects.total("more_shots")) if shots > 1 else shots

    def bounds(self, targets: Collection[int]) -> tuple[int, int]:
        """The fewest and the most attacks that the weapon can make on these targets."""
        extra = self.weapon.extra_attacks or _NONE
        return self._count(self.share.least, targets) + extra.least, self._count(self.share.most, targets) + extra.most

    def essence(self) -> Hashable:
        """All that the number of its attacks on a lone target depends on."""
        counts = (self._count(share, [0]) for share in range(self.share.least, self.share.most + 1))
        luck = self._has("reroll_shots"), self._has("best_of_two_shots")
        return self.share, luck, *counts, self.weapon.extra_attacks, self.weapon.hit_rolls

    def how_many(self, table: Table, targets: Sequence[int]) -> int:
        """How many attacks it makes on these targets together. A random number is rolled once."""
        roll = _ATTACKS if self.weapon.melee else _SHOTS
        share = measure(table, roll, self.share, again=self._has("reroll_shots"))
        if self.share.dice and self._has("best_of_two_shots"):
            share = max(share, measure(table, roll, self.share))
            table.say("KT-31", Text("killteam.best_of_two_shots", shots=share))
        return self._count(share, targets) + measure(table, roll, self.weapon.extra_attacks or _NONE)

    def hit_rolls(self, table: Table, attacks: int) -> int:
        """KT-19: how many hit rolls these attacks make. Each is then resolved as an attack."""
        each = self.weapon.hit_rolls
        if each is None:
            return attacks
        roll = _ATTACKS if self.weapon.melee else _SHOTS
        return measure(table, roll, Amount(each.plus * attacks, each.dice * attacks, each.sides))

    def _check_split(self) -> None:
        weapon, (fewest, most) = self.weapon, self.bounds(self.aims)
        # A random number is not known yet: its last target takes whatever the others leave.
        if sum(weapon.split) > most or sum(weapon.split) < fewest == most:
            said = Text("killteam.illegal.split", weapon=weapon_name(weapon), given=sum(weapon.split), count=most)
            refuse("KT-13" if weapon.melee else "KT-12", said)

    def aims_past(self, fallen: Collection[int]) -> list[tuple[int, int]]:
        """Attacks meant for a target that is out of action go to the first still standing within range, if any."""
        standing = [at for at, each in enumerate(self.matchups) if at not in fallen and _in_range(each)]
        return [(at if at in standing else standing[0], count) for at, count in self.aims.items() if standing]

    def among(self, targets: Sequence[int]) -> Self:
        """With only these targets. A lone one takes every attack."""
        narrowed = copy(self)
        narrowed.matchups = [self.matchups[at] for at in targets]
        narrowed.aims = {targets.index(at): count for at, count in self.aims.items()} if len(targets) > 1 else {0: 0}
        return narrowed

    def assign(self, table: Table, targets: Sequence[Health]) -> tuple[int, ...]:
        """The attacks on each target."""
        aims = self.aims_past([at for at, target in enumerate(targets) if not target.wounds_left])
        if not aims:
            return (0,) * len(targets)
        if aims != list(self.aims.items()):
            table.say("KT-12", Text("killteam.new_target", weapon=weapon_name(self.weapon)))
        left = self.how_many(table, [at for at, _ in aims])
        assigned = [0] * len(targets)
        for at, count in aims[:-1]:
            assigned[at] += min(count, left)
            left -= min(count, left)
        assigned[aims[-1][0]] += left
        return tuple(assigned)

    def explain(self) -> Step:
        weapon, share = self.weapon, self.share
        made = Text("killteam.blows" if weapon.melee else "killteam.shots", count=share.to_data())
        if self._doubles(self.aims):
            made = Text("killteam.shots_doubled", count=f"2 × {share}" if share.dice else 2 * share.plus)
        elif weapon.type.kind == "rapid_fire" and not self._has("one_shot"):
            made = Text("killteam.shots_not_doubled", shots=made)
        fewest, most = (self._count(each, self.aims) for each in (share.least, share.most))
        if most != share.most * (2 if self._doubles(self.aims) else 1):
            made = Text("killteam.with_abilities", attacks=made, count=most if most == fewest else f"{fewest}-{most}")
        if weapon.extra_attacks:
            made = Text("killteam.plus_extra", attacks=made, count=weapon.extra_attacks.to_data())
        if weapon.hit_rolls:
            made = Text("killteam.with_hit_rolls", attacks=made, rolls=str(weapon.hit_rolls))
        named = Text("killteam.named", name=weapon.name, type=weapon.type.text) if weapon.name else weapon.type.text
        return Step("KT-13" if weapon.melee else "KT-12", Text("killteam.declared", weapon=named, attacks=made))
