"""Models attack in turn, each with its weapons, and the targets carry their wounds from one to the next."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from arbitro.chance.table import Aim, Sequenced, Stage, Table
from arbitro.core.answers import Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.killteam.rules.declaring import Attack, Declared, check_together, fired_together, melee_shares
from arbitro.games.killteam.rules.scene import ATTACKER, DEFENDER, Health, Scene
from arbitro.games.killteam.rules.sequence import AttackSequence, Bearer, Mark, Terms
from arbitro.games.killteam.state.profiles import MOST_TARGETS, Body, Readings, Situation, Target, Weapon

# Weapons times targets, and attacks in all.
MOST_MATCHUPS = 2000
MOST_ROLLS = 2000

FUNNEL = ("hit", "wound", "unsaved", "injury_roll", "out_of_action")


_overheats, _has_reroll = attrgetter("overheats"), attrgetter("reroll")
_THE = {"attacker": Text("killteam.the_attacker"), "target": Text("killteam.the_target")}


class SituatedAttack(Attack):
    """An attack among several targets. `situations` has one per target, where they differ."""

    situations: Annotated[tuple[Situation, ...], Field(max_length=MOST_TARGETS)] = ()

    def situations_among(self, targets: int) -> Sequence[Situation]:
        if self.situations and len(self.situations) != targets:
            raise ArbitroError("situations", Text("killteam.one_per_target", count=targets))
        return self.situations or super().situations_among(targets)


def named(model: Body, role: str, at: int, among: int) -> str | Text:
    return model.name or (_THE[role] if among == 1 else Text(f"killteam.{role}_n", number=at + 1))


class Engagement:
    """Raises Illegal if an attack is not allowed. An error's field is within `place` and the attack's number."""

    def __init__(
        self,
        attacks: Sequence[Attack],
        targets: Sequence[Target],
        readings: Readings,
        *,
        narrating: bool = False,
        place: str | None = None,
    ) -> None:
        self.attacks, self.targets = attacks, targets
        weapons: list[Weapon] = []
        attackers, healths = [], []
        for attack in attacks:
            attackers.append(attack.attacker)
            weapons += attack.weapons
            healths.append(Health.of(attack.attacker) if any(map(_overheats, attack.weapons)) else None)
        if len(weapons) * len(targets) > MOST_MATCHUPS:
            raise ArbitroError(place or "weapons", Text("killteam.too_many_matchups", most=MOST_MATCHUPS))
        self.unapplied = unapplied(*attackers, *weapons, *targets)
        self.start = Scene(tuple(map(Health.of_target, targets)), tuple(healths), rerolls(attackers, targets))
        self.terms = Terms(self.start, readings, narrating)
        self.sequences: list[AttackSequence] = []
        self.unused: list[Step] = []
        for at, attack in enumerate(attacks):
            try:
                self._declare(at, attack)
            except ArbitroError as error:
                raise (error.within(place, at) if place else error) from None
        stages, rolls = [], 0
        for sequence in self.sequences:
            if narrating and (heading := self._heading(sequence)):
                stages.append(_saying(heading))
            stages += sequence.stages
            for each in sequence.weapons:
                rolls += each.share.most
        if rolls > MOST_ROLLS:
            raise ArbitroError(place or "weapons", Text("killteam.too_many_attacks", most=MOST_ROLLS))
        self.stages = tuple(stages)
        self.play = Sequenced(self.start, self.stages)

    def _declare(self, at: int, attack: Attack) -> None:
        attacker, weapons, among = attack.attacker, fired_together(attack.weapons), len(self.targets)
        situations = attack.situations_among(among)
        check_together(weapons, situations)
        shares = melee_shares(attacker, weapons) if weapons[0].melee else None
        declared, marks = [], []
        for number, weapon in enumerate(weapons):
            declared.append(Declared(weapon, shares[number] if shares else weapon.type.shots, situations, number))
        for number, target in enumerate(self.targets):
            marks.append(Mark(named(target, "target", number, among), target, situations[number]))
        bearer = Bearer(at, named(attacker, "attacker", at, len(self.attacks)), attacker)
        if shares and (spare := attacker.attacks.plus - sum(share.plus for share in shares)):
            said = Text("killteam.attacks_unused", model=bearer.name, count=spare, has=attacker.attacks.plus)
            self.unused.append(Step("KT-13", said))
        # KT-13: blows are one sequence. KT-12: each ranged weapon is its own.
        for group in [declared] if shares else zip(declared):
            self.sequences.append(AttackSequence(bearer, group, marks, self.terms))

    def _heading(self, sequence: AttackSequence) -> Step | None:
        """Where one attacker follows another."""
        first = sequence.weapons[0]
        if len(self.attacks) == 1 or first.number:
            return None
        return Step("KT-13" if first.weapon.melee else "KT-12", Text("killteam.turn_of", model=sequence.bearer.name))

    def explain(self) -> list[Step]:
        """The working that holds whatever the dice. When narrating, the rest is told as it happens."""
        steps = unapplied_steps(self.unapplied) + self.unused
        if not self.terms.narrating:
            for sequence in self.sequences:
                if heading := self._heading(sequence):
                    steps.append(heading)
                steps += sequence.explain()
            if self.start.rerolls:
                steps += explain_rerolls(self.start)
        return steps


def _saying(step: Step) -> Stage[Scene]:
    def say(table: Table, scene: Scene) -> Scene:
        table.say(*step)
        return scene

    return Stage(say)


def unapplied(*profiles: Body | Weapon) -> list[str]:
    return list({name: None for profile in profiles for name in profile.unapplied})


def unapplied_steps(names: Sequence[str]) -> list[Step]:
    return [Step("KT-19", Text("killteam.unapplied", abilities=list(names)))] if names else []


def rerolls(attackers: Sequence[Body], targets: Sequence[Body]) -> frozenset[str]:
    """KT-15: a Tactical Re-roll is the player's, whichever of its models names it."""
    return frozenset([ATTACKER] * any(map(_has_reroll, attackers)) + [DEFENDER] * any(map(_has_reroll, targets)))


def explain_rerolls(start: Scene) -> list[Step]:
    players = [Text(f"killteam.player.{player}") for player in sorted(start.rerolls)]
    return [Step("KT-15", Text("killteam.has_reroll", player=player)) for player in players]


def best_play(start: Scene) -> Aim[Scene]:
    """The attacker wants targets out of action, then flesh wounds, then wounds lost, and then to stay standing."""

    def scores(scene: Scene) -> tuple[int, ...]:
        targets = scene.targets
        return (
            sum(target.out_of_action for target in targets),
            sum(target.flesh_wounds for target in targets),
            sum(was.wounds_left - target.wounds_left for was, target in zip(start.targets, targets, strict=True)),
            sum(not attacker.out_of_action for attacker in scene.attackers if attacker),
        )

    return Aim(ATTACKER, scores)
