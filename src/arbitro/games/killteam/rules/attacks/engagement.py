"""Models attack in turn, each with its weapons, and the targets carry their wounds from one to the next."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial

from arbitro.chance import Aim, Sequenced, Stage
from arbitro.chance.table import aside
from arbitro.core import ArbitroError, Step, Text, refuse
from arbitro.games.killteam.rules.abilities import Matchup, meet
from arbitro.games.killteam.rules.attacks.declaring import (
    Wielded,
    aims_of,
    attacks_of,
    check_together,
    check_usable,
    fired_together,
    melee_shares,
)
from arbitro.games.killteam.rules.attacks.sequence import AttackSequence, Bearer, Quarry, shields_of
from arbitro.games.killteam.rules.attacks.shots import Shot
from arbitro.games.killteam.rules.choosing import check_using
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, Rerolls
from arbitro.games.killteam.rules.explanations import explain_abilities, explain_rerolls, explain_unapplied
from arbitro.games.killteam.rules.skirmish import Health, Skirmish
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.profiles import Body, Readings, Target, Weapon

# Weapons times targets, and attacks in all.
MOST_MATCHUPS = 2000
MOST_ROLLS = 2000

_THE = {"attacker": Text("killteam.the_attacker"), "target": Text("killteam.the_target")}


def named(model: Body, role: str, at: int, among: int) -> str | Text:
    return model.name or (_THE[role] if among == 1 else Text(f"killteam.{role}_n", number=at + 1))


class Engagement:
    """Raises Illegal if an attack is not allowed. An error's field is within `place` and the attack's number."""

    def __init__(
        self, attacks: Sequence[Attack], targets: Sequence[Target], readings: Readings, place: str | None = None
    ) -> None:
        self.attacks, self.targets, self.readings = attacks, targets, readings
        attackers, weapons = [each.attacker for each in attacks], [one for each in attacks for one in each.weapons]
        if len(weapons) * len(targets) > MOST_MATCHUPS:
            raise ArbitroError(place or "weapons", Text("killteam.too_many_matchups", most=MOST_MATCHUPS))
        self.unapplied, self.rerolls = unapplied(*attackers, *weapons, *targets), rerolls(attackers, targets)
        self.marking = [each for each in weapons if each.marks]
        at_risk = [Health.of(each.attacker) if any(one.overheats for one in each.weapons) else None for each in attacks]
        self.start = Skirmish(tuple(map(Health.of, targets)), tuple(at_risk))
        # The working that holds whatever the dice.
        self.steps = explain_unapplied(self.unapplied)
        self.quarries = [
            Quarry(named(each, "target", at, len(targets)), each, shields_of(each, self.rerolls))
            for at, each in enumerate(targets)
        ]
        self.sequences: list[AttackSequence] = []
        # Each weapon against the targets that it is aimed at.
        self.matchups: list[Matchup] = []
        for at, attack in enumerate(attacks):
            try:
                self.sequences += self._declare(at, attack)
            except ArbitroError as error:
                raise (error.within(place, at) if place else error) from None
        if sum(each.share.most for sequence in self.sequences for each in sequence.weapons) > MOST_ROLLS:
            raise ArbitroError(place or "weapons", Text("killteam.too_many_attacks", most=MOST_ROLLS))
        self.applied = {one.name: one for each in self.matchups for one in each.effects.applied}
        self.unsure = {one.name: one for each in self.matchups for one in each.effects.unsure}
        self.steps += explain_abilities(self.applied.values(), self.unsure.values())

    @property
    def shots(self) -> list[Shot]:
        """As things stand at the start."""
        return [shot for sequence in self.sequences for shot in sequence.shots.values()]

    @property
    def is_fixed(self) -> bool:
        return all(sequence.is_fixed for sequence in self.sequences)

    @property
    def spares(self) -> set[str]:
        """The tokens of the single re-rolls that abilities give. Once used, they go in a model's `spent`."""
        holders = [each for shot in self.shots for each in (shot.to_hit, shot.to_wound, shot.victim) if each]
        return {spare.token for each in holders for spare in each.spares}

    @cached_property
    def play(self) -> Sequenced[Skirmish]:
        return Sequenced(self.start, tuple(self._stages()))

    def essence(self) -> Hashable:
        """Engagements with the same essence play alike, whatever their profiles."""
        return (self.start, *self.shots, self.frame()) if self.is_fixed else object()

    def frame(self) -> Hashable:
        return tuple(sequence.frame() for sequence in self.sequences)

    def _declare(self, at: int, attack: Attack) -> list[AttackSequence]:
        attacker, weapons, among = attack.attacker, list(fired_together(attack.weapons)), len(self.targets)
        situations = attack.situations_among(among)
        check_together(weapons)
        check_using(attacker, weapons, self.targets, situations)
        aims = [aims_of(weapon, among, number) for number, weapon in enumerate(weapons)]
        matchups = [list(map(partial(meet, attacker, weapon), self.targets, situations)) for weapon in weapons]
        aimed = [each[target] for each, targets in zip(matchups, aims, strict=True) for target in targets]
        for matchup in aimed:
            check_usable(matchup)
        self.matchups += aimed

        melee, effects = weapons[0].melee, aimed[0].effects
        if not melee and "one_shot" in effects and len(weapons) > 1:
            refuse("KT-29", Text("killteam.illegal.one_shot"))
        shares = melee_shares(aimed[0], weapons) if melee else [weapon.type.shots for weapon in weapons]
        declared = list(zip(matchups, shares, aims, strict=True))
        if not melee:
            declared += [each for each in declared if "shoots_twice" in each[0][0].effects]
        wielded = [Wielded(*each, number) for number, each in enumerate(declared)]
        guided = any(weapon.markerlight for each in self.attacks[:at] for weapon in each.weapons)
        name = named(attacker, "attacker", at, len(self.attacks))
        bearer, has = Bearer(at, name, attacker, bool(self.start.attackers[at]), guided), attacker.attacks
        if melee and not has.dice and (spare := attacks_of(aimed[0], has.plus) - sum(each.plus for each in shares)):
            said = Text("killteam.attacks_unused", model=name, count=spare, has=attacks_of(aimed[0], has.plus))
            self.steps.append(Step("KT-13", said))
        # KT-13: blows are one sequence. KT-12: each ranged weapon is its own.
        groups = [wielded] if melee else [[each] for each in wielded]
        return [AttackSequence(bearer, group, self.quarries, self.readings, self.rerolls) for group in groups]

    def _stages(self) -> Iterator[Stage[Skirmish]]:
        for sequence in self.sequences:
            yield aside(partial(self._heading, sequence))
            yield from sequence.stages()

    def _heading(self, sequence: AttackSequence, _: Skirmish) -> Iterator[Step]:
        """Where one attacker follows another."""
        first = sequence.weapons[0]
        if len(self.attacks) > 1 and not first.number:
            yield Step("KT-13" if first.weapon.melee else "KT-12", Text("killteam.turn_of", model=sequence.bearer.name))

    def outline(self) -> Iterator[Step]:
        """The attacks as they are declared. With dice, the same is told as it happens."""
        for sequence in self.sequences:
            yield from self._heading(sequence, self.start)
            yield from sequence.outline()
        yield from explain_rerolls(self.rerolls)


def unapplied(*profiles: Body | Weapon) -> list[str]:
    return list({name: None for profile in profiles for name in profile.unapplied})


def rerolls(attackers: Sequence[Body], targets: Sequence[Body]) -> Rerolls:
    """KT-15: a Tactical Re-roll is the player's, whichever of its models names it."""
    sides = (ATTACKER, attackers), (DEFENDER, targets)
    return frozenset(player for player, models in sides for model in models if model.reroll)


def best_play(start: Skirmish) -> Aim[Skirmish]:
    """The attacker wants targets out of action, then flesh wounds, then wounds lost, and then to stay standing."""

    def scores(skirmish: Skirmish) -> tuple[int, ...]:
        targets = skirmish.targets
        return (
            sum(target.out_of_action for target in targets),
            sum(target.flesh_wounds for target in targets),
            sum(was.wounds_left - target.wounds_left for was, target in zip(start.targets, targets, strict=True)),
            sum(not attacker.out_of_action for attacker in skirmish.attackers if attacker),
        )

    return Aim(ATTACKER, scores)
