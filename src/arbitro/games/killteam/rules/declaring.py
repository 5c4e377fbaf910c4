"""KT-12 and KT-13: which weapons go together, and how many attacks each makes on each target."""

from collections.abc import Hashable, Iterable, Sequence

from arbitro.chance import Amount, Roll, Table
from arbitro.core import ArbitroError, Step, Text, refuse
from arbitro.games.killteam.rules.dice import ATTACKER, measure
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.state.profiles import Attacker, Situation, Weapon, weapon_name

_NONE = Amount(0)
_SHOTS = Roll("shots", ATTACKER, "KT-12", Text("killteam.roll.shots"))
_ATTACKS = Roll("attacks", ATTACKER, "KT-13", Text("killteam.roll.attacks"))


def check_together(weapons: Sequence[Weapon], situations: Sequence[Situation]) -> None:
    """Raises Illegal unless the weapons can be used in one attack."""
    if len(weapons) > 1:
        kinds = {weapon.type.kind for weapon in weapons}
        if "melee" in kinds and len(kinds) > 1:
            refuse("KT-12", Text("killteam.illegal.melee_and_ranged"))
        if "grenade" in kinds:
            refuse("KT-12", Text("killteam.illegal.grenade"))
        if "pistol" in kinds and len(kinds) > 1:
            refuse("KT-12", Text("killteam.illegal.pistol"))
    for situation in situations:
        if situation.overwatch and weapons[0].melee:
            refuse("KT-2", Text("killteam.illegal.overwatch"))
        if situation.advanced and any(weapon.type.kind not in ("assault", "melee") for weapon in weapons):
            refuse("KT-2", Text("killteam.illegal.advanced"))
        if (situation.moved or situation.advanced) and (still := [each for each in weapons if each.stationary_only]):
            refuse("KT-19", Text("killteam.illegal.moved", weapon=weapon_name(still[0])))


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


def melee_shares(attacker: Attacker, weapons: Sequence[Weapon]) -> list[Amount]:
    """KT-13: each weapon's share of the model's Attacks. A weapon that names none takes what is left."""
    named = [_named_share(weapon) for weapon in weapons]
    if attacker.attacks.dice:
        if named != [None] or weapons[0].most_attacks is not None:
            raise ArbitroError("attacker.attacks", Text("killteam.roll_attacks_first"))
        return [attacker.attacks]
    has, used = attacker.attacks.plus, sum(share or 0 for share in named)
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


class Wielded:
    """A weapon in a sequence. `share` is its shots or its share of the Attacks; `number` is its place in the attack."""

    def __init__(self, weapon: Weapon, share: Amount, situations: Sequence[Situation], number: int) -> None:
        self.weapon, self.share, self.situations, self.number = weapon, share, situations, number
        # The targets that the player chose, each with its number of attacks, or 0 for all of them.
        self.aims = {weapon.target: 0}
        if any(weapon.split):
            self.aims = {at: count for at, count in enumerate(weapon.split) if count}
        if weapon.target or weapon.split:
            self._check_split(len(situations))

    def _doubles(self, targets: Iterable[int]) -> bool:
        return self.weapon.type.kind == "rapid_fire" and not any(self.situations[at].long_range for at in targets)

    def bounds(self, targets: Iterable[int]) -> tuple[int, int]:
        """The fewest and the most attacks that the weapon can make on these targets."""
        times, extra = 2 if self._doubles(targets) else 1, self.weapon.extra_attacks
        fewest, most = times * self.share.least, times * self.share.most
        return (fewest + extra.least, most + extra.most) if extra else (fewest, most)

    def essence(self) -> Hashable:
        """All that the number of its attacks on a lone target depends on."""
        return self.share, self._doubles([0]), self.weapon.extra_attacks, self.weapon.hit_rolls

    def how_many(self, table: Table, targets: Sequence[int]) -> int:
        """How many attacks it makes on these targets together. A random number is rolled once."""
        roll = _ATTACKS if self.weapon.melee else _SHOTS
        share = measure(table, roll, self.share) * (2 if self._doubles(targets) else 1)
        return share + measure(table, roll, self.weapon.extra_attacks or _NONE)

    def hit_rolls(self, table: Table, attacks: int) -> int:
        """KT-19: how many hit rolls these attacks make. Each is then resolved as an attack."""
        each = self.weapon.hit_rolls
        if each is None:
            return attacks
        roll = _ATTACKS if self.weapon.melee else _SHOTS
        return measure(table, roll, Amount(each.plus * attacks, each.dice * attacks, each.sides))

    def _check_split(self, targets: int) -> None:
        weapon = self.weapon
        if weapon.target >= targets or len(weapon.split) > targets:
            field = f"weapons.{self.number}.{'split' if weapon.split else 'target'}"
            raise ArbitroError(field, Text("killteam.no_such_target", count=targets))
        if weapon.split:
            fewest, most = self.bounds(self.aims)
            # A random number is not known yet: its last target takes whatever the others leave.
            if sum(weapon.split) > most or sum(weapon.split) < fewest == most:
                said = Text("killteam.illegal.split", weapon=weapon_name(weapon), given=sum(weapon.split), count=most)
                refuse("KT-13" if weapon.melee else "KT-12", said)

    def assign(self, table: Table, targets: Sequence[Health]) -> tuple[int, ...]:
        """The attacks on each target. Those meant for one that is out of action go to the first still standing."""
        standing = [at for at, target in enumerate(targets) if target.wounds_left]
        aims = [(at if at in standing else standing[0], count) for at, count in self.aims.items()]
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
        elif weapon.type.kind == "rapid_fire":
            made = Text("killteam.shots_not_doubled", shots=made)
        if weapon.extra_attacks:
            made = Text("killteam.plus_extra", attacks=made, count=weapon.extra_attacks.to_data())
        if weapon.hit_rolls:
            made = Text("killteam.with_hit_rolls", attacks=made, rolls=str(weapon.hit_rolls))
        named = Text("killteam.named", name=weapon.name, type=weapon.type.text) if weapon.name else weapon.type.text
        return Step("KT-13" if weapon.melee else "KT-12", Text("killteam.declared", weapon=named, attacks=made))
