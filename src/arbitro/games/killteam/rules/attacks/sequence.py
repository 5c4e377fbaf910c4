"""KT-11 to KT-13: a sequence is one ranged weapon's shots, or all of a model's blows, with one injury roll a target."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple, Self

from arbitro.chance import Roll, Stage, Table, shared
from arbitro.chance.table import aside
from arbitro.core import Step, Text, refuse
from arbitro.games.killteam.rules.abilities import Matchup, meet
from arbitro.games.killteam.rules.attacks.attack import attack, save_and_damage, weapon_mortals
from arbitro.games.killteam.rules.attacks.declaring import Wielded
from arbitro.games.killteam.rules.attacks.shots import Aimed, Shield, Shot
from arbitro.games.killteam.rules.conditions import has_keyword
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, Rerolls, measure
from arbitro.games.killteam.rules.explanations import explain_shot, explain_victim
from arbitro.games.killteam.rules.injuries import injury_roll, mortal_wounds
from arbitro.games.killteam.rules.skirmish import Declared, Drones, Pending, Skirmish, drones_of, replaced
from arbitro.games.killteam.rules.victims import Victim, victim
from arbitro.games.killteam.state.profiles import Attacker, Readings, Target, weapon_name

STRENGTH = Roll("strength", ATTACKER, "KT-19", Text("killteam.roll.strength"))
AP = Roll("ap", ATTACKER, "KT-19", Text("killteam.roll.ap"))


class Bearer(NamedTuple):
    """The attacker, and its place in the skirmish."""

    at: int
    name: str | Text
    profile: Attacker
    # Whether its own weapons can hurt it.
    at_risk: bool
    # Whether Markerlights are fired before it shoots.
    guided: bool = False


class Quarry(NamedTuple):
    name: str | Text
    profile: Target
    shields: tuple[Shield, ...]


class _Shields(tuple[Shield, ...]):
    def __hash__(self) -> int:
        # A shot is looked up at every roll, which must not take longer for each drone.
        return len(self)


def shields_of(target: Target, rerolls: Rerolls) -> tuple[Shield, ...]:
    """KT-17 and KT-14: its drones, whose own player rolls for them."""
    if target.is_shielded and target.keywords and not has_keyword(target, ("Infantry", "Battlesuit")):
        refuse("KT-17", Text("killteam.illegal.not_shielded"))
    if not target.is_shielded:
        return ()
    drones = drones_of(target)
    return _Shields(
        Shield(
            victim(each.name or Text("killteam.the_drone"), each, rerolls, rolled_by=DEFENDER, lists="drone_"),
            Drones.of(drones[at + 1 :]),
        )
        for at, each in enumerate(drones)
    )


def victim_of(matchup: Matchup, name: str | Text, rerolls: Rerolls) -> Victim:
    situation = matchup.situation
    return victim(
        name,
        matchup.target,
        rerolls,
        rolled_by=ATTACKER,
        cover=situation.cover and not matchup.weapon.melee,
        modifier=situation.injury_modifier,
        effects=matchup.effects,
    )


@shared
def _attack_with(shot: Shot) -> Callable[[Table, Skirmish], Skirmish]:
    return lambda table, skirmish: attack(table, skirmish, shot)


@shared
def injury_stage(model: Victim, at: int) -> Stage[Skirmish]:
    """The injury roll of a target, if it is down."""

    def injure(table: Table, skirmish: Skirmish) -> Skirmish:
        table.mark("injury_roll")
        health = injury_roll(table, skirmish.targets[at], model)
        if health.out_of_action:
            table.mark("out_of_action")
        return skirmish.with_target(at, health)

    return Stage(injure, until=lambda skirmish: not skirmish.targets[at].last_damage)


class AttackSequence:
    """`weapon` and `target` are always places in `weapons` and `targets`."""

    def __init__(
        self,
        bearer: Bearer,
        weapons: Sequence[Wielded],
        targets: Sequence[Quarry],
        readings: Readings,
        rerolls: Rerolls,
    ) -> None:
        self.bearer, self.weapons, self.targets = bearer, weapons, targets
        self.readings, self.rerolls = readings, rerolls
        self.victims = {
            (weapon, target): victim_of(wielded.matchups[target], quarry.name, rerolls)
            for weapon, wielded in enumerate(weapons)
            for target, quarry in enumerate(targets)
        }
        # Whether attacks must be assigned, or a Strength or AP rolled, before the first is made.
        self.declares = len(targets) > 1 or any(
            each.weapon.strength.plus.dice or each.weapon.ap.dice for each in weapons
        )
        # Each weapon against each target, as things stand at the start.
        self.opening = {
            (weapon, target): self._aim(weapon, target, bearer.profile.flesh_wounds, None, 0)
            for weapon in range(len(weapons))
            for target in range(len(targets))
        }
        self.shots = {places: aimed.shot for places, aimed in self.opening.items()}

    @property
    def is_fixed(self) -> bool:
        """Whether nothing that happens can change its opening shots."""
        may_be_hurt = self.bearer.at_risk and self.weapons[0].number > 0
        return not (self.declares or may_be_hurt or self.bearer.guided)

    def frame(self) -> Hashable:
        """All that a fixed sequence depends on besides its shots."""
        weapons = tuple((each.essence(), each.weapon.overheats) for each in self.weapons)
        return weapons, self.bearer.at_risk and (self.bearer, self.rerolls)

    def varied(self, fields: Mapping[str, Any]) -> Self:
        """A fixed sequence with these fields in each of its shots."""
        varied = copy(self)
        varied.shots = {places: shot._replace(**fields) for places, shot in self.shots.items()}
        return varied

    def stages(self) -> Iterator[Stage[Skirmish]]:
        overheats = any(each.weapon.overheats for each in self.weapons)
        yield aside(self._announce)
        if self.declares:
            yield Stage(self._declare, until=self._cannot_start)
        for target in range(len(self.targets)):
            for weapon in range(len(self.weapons)):
                yield self._attacks(weapon, target)
            if self.readings.order == "mortals_together":
                yield from self._pooled(target)
            yield injury_stage(self.shots[0, target].victim, target)
        if overheats:
            yield Stage(self._overheat, until=lambda skirmish: not skirmish.pending.overheated)
        if self.declares or overheats:
            yield Stage(lambda _, skirmish: skirmish._replace(pending=Pending()))

    def among(self, targets: Sequence[int]) -> "AttackSequence":
        """The same sequence with nobody else there but these targets. Nameless, those alike are equal."""
        weapons = [each.among(targets) for each in self.weapons]
        quarries = [self.targets[at]._replace(name="") for at in targets]
        return AttackSequence(self.bearer._replace(at=0), weapons, quarries, self.readings, self.rerolls)

    def _cannot_start(self, skirmish: Skirmish) -> bool:
        health = skirmish.attackers[self.bearer.at]
        return bool(health and health.out_of_action) or all(target.out_of_action for target in skirmish.targets)

    def _declare(self, table: Table, skirmish: Skirmish) -> Skirmish:
        """Every attack is assigned, and a random Strength or AP is rolled, before any attack is."""
        assigned = [each.assign(table, skirmish.targets) for each in self.weapons]
        declared = [
            Declared(attacks, measure(table, STRENGTH, each.weapon.strength.plus), measure(table, AP, each.weapon.ap))
            for attacks, each in zip(assigned, self.weapons, strict=True)
        ]
        return skirmish.noting(declared=tuple(declared))

    def _attacks(self, weapon: int, target: int) -> Stage[Skirmish]:
        """One weapon's attacks on one target, until it is down."""
        wielded, opening = self.weapons[weapon], self.shots[weapon, target]

        def how_many(table: Table, skirmish: Skirmish) -> int:
            if declared := skirmish.pending.declared:
                return wielded.hit_rolls(table, declared[weapon].attacks[target])
            return 0 if self._cannot_start(skirmish) else wielded.hit_rolls(table, wielded.how_many(table, [target]))

        def is_over(skirmish: Skirmish) -> bool:
            health = skirmish.targets[target]
            may_overheat = opening.rolls_lost_shots and health.last_damage and not skirmish.pending.overheated
            return not (health.wounds_left or may_overheat)

        def shoot(table: Table, skirmish: Skirmish) -> Skirmish:
            return attack(table, skirmish, self._shot(table, skirmish, weapon, target))

        fixed, (fewest, most) = self.is_fixed, wielded.bounds([target])
        certain = fixed and fewest == most and not wielded.weapon.hit_rolls
        rule = _attack_with(opening) if fixed else shoot
        return Stage(rule, most if certain else how_many, is_over, partial(self._introduce, weapon, target))

    def _pooled(self, target: int) -> Iterator[Stage[Skirmish]]:
        """KT-6 under the reading `mortals_together`: after every hit and wound roll, mortal wounds and then damage."""

        def next_mortals(table: Table, skirmish: Skirmish) -> Skirmish:
            counts, *rest = skirmish.pending.mortals_due
            shot = self._shot(table, skirmish, 0, target)
            return unless_down(table, weapon_mortals(table, skirmish.noting(mortals_due=tuple(rest)), shot, counts))

        def next_damage(table: Table, skirmish: Skirmish) -> Skirmish:
            (weapon, criticals), *rest = skirmish.pending.damage_due
            shot = self._shot(table, skirmish, weapon, target)
            return unless_down(
                table, table.call(save_and_damage, skirmish.noting(damage_due=tuple(rest)), shot, criticals)
            )

        def unless_down(table: Table, skirmish: Skirmish) -> Skirmish:
            if skirmish.targets[target].wounds_left:
                return skirmish
            if left := len(skirmish.pending.mortals_due + skirmish.pending.damage_due):
                table.say("KT-11", Text("killteam.attacks_lost", count=left))
            return skirmish.noting(mortals_due=(), damage_due=())

        yield Stage(next_mortals, lambda _, now: len(now.pending.mortals_due), lambda now: not now.pending.mortals_due)
        yield Stage(next_damage, lambda _, now: len(now.pending.damage_due), lambda now: not now.pending.damage_due)

    def _overheat(self, table: Table, skirmish: Skirmish) -> Skirmish:
        """KT-19: what a natural 1 does to the bearer, once the weapon's shots are resolved."""
        bearer, health = self.bearer, skirmish.attackers[self.bearer.at]
        assert health
        if any(each.weapon.overheats == "out_of_action" for each in self.weapons):
            table.say("KT-19", Text("killteam.overheated.out_of_action", model=bearer.name))
            health = health._replace(wounds_left=0)
        else:
            table.say("KT-19", Text("killteam.overheated.mortal_wound"))
            model = victim(
                bearer.name, bearer.profile, self.rerolls, rolled_by=ATTACKER, owner=ATTACKER, lists="attacker_"
            )
            health = mortal_wounds(table, health, model, 1)
            if health.last_damage:
                health = injury_roll(table, health, model)
        return skirmish._replace(attackers=replaced(skirmish.attackers, bearer.at, health))

    def _shot(self, table: Table, skirmish: Skirmish, weapon: int, target: int) -> Shot:
        if self.is_fixed:
            return self.shots[weapon, target]
        return table.work_out(self._aim, weapon, target, *self._as_things_stand(skirmish, weapon, target)).shot

    def _as_things_stand(self, skirmish: Skirmish, weapon: int, target: int) -> tuple[int, Declared | None, int]:
        """An earlier weapon may have given the bearer a flesh wound, or left Markerlights on the target."""
        bearer, declared = skirmish.attackers[self.bearer.at] or self.bearer.profile, skirmish.pending.declared
        markerlights = skirmish.targets[target].markerlights if self.bearer.guided else 0
        return bearer.flesh_wounds, declared[weapon] if declared else None, markerlights

    def _aim(self, weapon: int, target: int, flesh_wounds: int, declared: Declared | None, markerlights: int) -> Aimed:
        wielded, quarry = self.weapons[weapon], self.targets[target]
        matchup = wielded.matchups[target]
        if markerlights:
            marked = matchup.situation.model_copy(
                update={"markerlights": matchup.situation.markerlights + markerlights}
            )
            matchup = meet(matchup.attacker, matchup.weapon, matchup.target, marked)
        return Aimed(
            matchup,
            self.victims[weapon, target],
            quarry.shields,
            self.readings,
            weapon=weapon,
            target=target,
            flesh_wounds=flesh_wounds,
            strength=declared.strength if declared else wielded.weapon.strength.plus.least,
            ap=declared.ap if declared else wielded.weapon.ap.least,
            handful=(self.bearer.at, wielded.number, target),
        )

    def _announce(self, skirmish: Skirmish) -> Iterator[Step]:
        for each in self.weapons:
            unused = Step("KT-12", Text("killteam.not_used", weapon=weapon_name(each.weapon)))
            yield unused if self._cannot_start(skirmish) else each.explain()

    def _introduce(self, weapon: int, target: int, skirmish: Skirmish) -> Iterator[Step]:
        declared = skirmish.pending.declared
        if self._cannot_start(skirmish) or (declared and not declared[weapon].attacks[target]):
            return
        if skirmish.targets[target].wounds_left:
            yield from self._heading(weapon, target)
            yield from explain_shot(self._aim(weapon, target, *self._as_things_stand(skirmish, weapon, target)))
        else:
            yield Step("KT-11", Text("killteam.weapon_lost", weapon=weapon_name(self.weapons[weapon].weapon)))

    def _heading(self, weapon: int, target: int) -> Iterator[Step]:
        if len(self.targets) > 1 or len(self.weapons) > 1:
            profile = self.weapons[weapon].weapon
            said = Text("killteam.against", weapon=weapon_name(profile), target=self.targets[target].name)
            yield Step("KT-13" if profile.melee else "KT-12", said)

    def outline(self) -> Iterator[Step]:
        """The sequence as it is declared, whatever the dice."""
        for weapon, wielded in enumerate(self.weapons):
            yield wielded.explain()
            for target in wielded.aims:
                yield from self._heading(weapon, target)
                yield from explain_shot(self.opening[weapon, target], rolled=False)
        for target in dict.fromkeys(at for each in self.weapons if not each.weapon.marks for at in each.aims):
            flesh_wounds = self.targets[target].profile.flesh_wounds
            yield from explain_victim(self.victims[0, target], flesh_wounds, Text("killteam.one_per_point"))
