"""The ways in which a model can attack with the weapons that it has."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from arbitro.chance.odds.cases import assembled
from arbitro.core import Illegal
from arbitro.games.killteam.rules.abilities import meet
from arbitro.games.killteam.rules.attacks.declaring import check_together, check_usable
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.declarations import MOST_WEAPONS
from arbitro.games.killteam.state.profiles import Situation, Target, Weapon

# Past this many ways of combining weapons, the rest are left out and the answer says so.
MOST_COMBINATIONS = 200
# And past this many weapons, the rest are tried only alone.
MOST_COMBINED = 12

Loadout = tuple[Weapon, ...]


def go_together(weapons: Sequence[Weapon]) -> bool:
    try:
        check_together(weapons)
    except Illegal:
        return False
    return True


def is_usable(model: Model, weapon: Weapon, situations: Sequence[Situation]) -> bool:
    try:
        for situation in situations:
            check_usable(meet(model.attacker(weapon.melee), weapon, Target.model_construct(wounds=1), situation))
    except Illegal:
        return False
    return True


def used_at_once(model: Model, weapon: Weapon) -> Loadout:
    """Every copy of a gun that can be fired together. Blows come from the model's Attacks, not from its copies."""
    every = (weapon,) * (1 if weapon.melee else model.carrying(weapon).copies)
    return every if go_together(every) else (weapon,)


def usual_weapons(model: "Model", situations: Sequence[Situation], *, melee: bool) -> Loadout:
    """What a model attacks with when its player names nothing: every copy of its standard gun, or its melee weapon."""

    def drawbacks(weapon: Weapon) -> tuple[bool, ...]:
        kind, optional = weapon.type.kind, model.carrying(weapon).optional
        usable = is_usable(model, weapon, situations)
        return not usable, weapon.marks, kind == "grenade", optional, kind == "pistol", weapon.overheats is not None

    weapons = model.melee_weapons() if melee else [weapon for weapon in model.weapons if not weapon.melee]
    return used_at_once(model, min(weapons, key=drawbacks)) if weapons else ()


def main_weapons(model: Model, *, melee: bool) -> list[Weapon]:
    """Those that a player who names none could mean: pistols and grenades only for want of another gun."""
    guns = [] if melee else [weapon for weapon in model.weapons if not (weapon.melee or weapon.marks)]
    return [weapon for weapon in guns if weapon.type.kind not in ("pistol", "grenade")] or guns or model.melee_weapons()


def standard_weapons(model: Model, weapons: Sequence[Weapon]) -> list[Weapon]:
    return [weapon for weapon in weapons if not (model.carrying(weapon).optional or weapon.marks)]


def single_shots(model: Model, weapons: Sequence[Weapon]) -> list[Loadout]:
    """Each ranged profile on its own, with every copy that can be fired at once."""
    return [used_at_once(model, weapon) for weapon in weapons]


def combined_shots(model: Model, weapons: Sequence[Weapon]) -> Iterator[Loadout]:
    """The standard weapons that can be fired together, with each choice of their profiles."""
    standard = standard_weapons(model, weapons)[:MOST_COMBINED]
    groups: dict[object, list[Weapon]] = {}
    for at, weapon in enumerate(standard):
        groups.setdefault(model.carrying(weapon).part_of or at, []).append(weapon)
    modes = [list(_modes(model, profiles)) for profiles in groups.values()]
    for chosen in assembled(product(*modes)):
        loadout = [weapon for mode in chosen for weapon in mode]
        if len(set(loadout)) > 1 and len(loadout) <= MOST_WEAPONS and go_together(loadout):
            # A weapon that can take its bearer out of action goes last, so that the others are not lost.
            yield tuple(sorted(loadout, key=lambda weapon: weapon.overheats is not None))


def _modes(model: Model, profiles: Sequence[Weapon]) -> Iterator[Loadout]:
    yield from single_shots(model, profiles)
    for first, second in combinations(profiles, 2):
        # A combi-weapon's halves fire together, but not two settings of the same half.
        if first.combi and second.combi and not _settings_of_one(first, second):
            yield (*used_at_once(model, first), *used_at_once(model, second))
    yield ()


def _settings_of_one(first: Weapon, second: Weapon) -> bool:
    """Such as a plasma gun's standard and supercharged profiles: alike in type and AP, and only one overheats."""
    return (first.type, first.ap) == (second.type, second.ap) and first.overheats != second.overheats


def combined_blows(model: Model, weapons: Sequence[Weapon]) -> Iterator[Loadout]:
    """Every way to share the model's Attacks between its standard weapons, each adding its extra attacks."""
    standard = standard_weapons(model, weapons)[:MOST_COMBINED]
    # Each copy of a weapon gives its extra attacks, unless it takes a pair to give them.
    spares = [each for weapon in standard if weapon.extra_attacks for each in _spare_copies(model, weapon)]
    if model.attacks.dice or not 1 < len(standard) + len(spares) <= MOST_WEAPONS:
        return
    attacks = model.attacks.plus
    limits = [attacks if each.most_attacks is None else min(attacks, each.most_attacks) for each in standard]
    for shares in _shares(min(attacks, sum(limits)), limits):
        loadout = [
            weapon.model_copy(update={"attacks": share})
            for weapon, share in zip([*standard, *spares], [*shares, *[0] * len(spares)], strict=True)
            if share or weapon.extra_attacks
        ]
        if len(loadout) > 1:
            # The order matters, because the blow that takes the last wound sets the injury dice.
            yield from dict.fromkeys(permutations(loadout)) if len(loadout) <= 3 else (tuple(loadout),)


def _spare_copies(model: Model, weapon: Weapon) -> Loadout:
    carried = model.carrying(weapon)
    return () if carried.paired else (weapon,) * (carried.copies - 1)


def _shares(total: int, limits: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if not limits:
        yield ()
        return
    for first in range(min(total, limits[0]), max(0, total - sum(limits[1:])) - 1, -1):
        yield from ((first, *rest) for rest in _shares(total - first, limits[1:]))
