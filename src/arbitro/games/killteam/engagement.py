"""Models attack in turn, each with its weapons, and the targets carry their wounds from one to the next."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from arbitro.chance.odds import Aim
from arbitro.chance.table import Sequenced, Stage, Table
from arbitro.games.killteam.declaring import Attack, Declared, check_together, fired_together, melee_shares
from arbitro.games.killteam.profiles import MOST_TARGETS, Body, Readings, Situation, Target, Weapon
from arbitro.games.killteam.scene import ATTACKER, DEFENDER, Health, Scene
from arbitro.games.killteam.sequence import AttackSequence, Bearer, Mark
from arbitro.rulings.answers import Step
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.language import Text

# Weapons times targets, and attacks in all.
MOST_MATCHUPS = 2000
MOST_ROLLS = 2000

FUNNEL = ("hit", "wound", "unsaved", "injury_roll", "out_of_action")


_overheats, _unapplied, _has_reroll = attrgetter("overheats"), attrgetter("unapplied"), attrgetter("reroll")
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
        self.attacks, self.targets, self.readings, self.narrating = attacks, targets, readings, narrating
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
        self.sequences: list[AttackSequence] = []
        self._stages: list[Stage[Scene]] = []
        # The working that holds whatever the dice. When narrating, the rest is told as it happens.
        self.steps = unapplied_steps(self.unapplied)
        self._rolls = 0
        for at, attack in enumerate(attacks):
            try:
                self._declare(at, attack)
            except ArbitroError as error:
                raise (error.within(place, at) if place else error) from None
        if self._rolls > MOST_ROLLS:
            raise ArbitroError(place or "weapons", Text("killteam.too_many_attacks", most=MOST_ROLLS))
        if self.start.rerolls and not narrating:
            self.steps += explain_rerolls(self.start)
        self.stages = tuple(self._stages)
        self.play = Sequenced(self.start, self.stages)

    def _declare(self, at: int, attack: Attack) -> None:
        attacker, weapons, among = attack.attacker, fired_together(attack.weapons), len(self.targets)
        situations = attack.situations_among(among)
        check_together(weapons, situations)
        melee = weapons[0].melee
        shares = melee_shares(attacker, weapons) if melee else None
        declared = []
        for number, weapon in enumerate(weapons):
            share = shares[number] if shares else weapon.type.shots
            declared.append(Declared(weapon, share, situations, number))
            self._rolls += share.most
        bearer = Bearer(at, named(attacker, "attacker", at, len(self.attacks)), attacker)
        marks = []
        for number, target in enumerate(self.targets):
            marks.append(Mark(named(target, "target", number, among), target, situations[number]))
        if len(self.attacks) > 1:
            heading = Step("KT-13" if melee else "KT-12", Text("killteam.turn_of", model=bearer.name))
            if self.narrating:
                self._stages.append(_saying(heading))
            else:
                self.steps.append(heading)
        # KT-13: blows are one sequence. KT-12: each ranged weapon is its own.
        for group in [declared] if melee else zip(declared):
            sequence = AttackSequence(bearer, group, marks, self.readings, self.narrating)
            self.sequences.append(sequence)
            self._stages += sequence.stages(self.start)
            if not self.narrating:
                self.steps += sequence.explain()

    def explain(self) -> list[Step]:
        return self.steps


def _saying(step: Step) -> Stage[Scene]:
    def say(table: Table, scene: Scene) -> Scene:
        table.say(*step)
        return scene

    return Stage(say)


def unapplied(*profiles: Body | Weapon) -> list[str]:
    names = list(chain.from_iterable(map(_unapplied, profiles)))
    return list(dict.fromkeys(names)) if names else names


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
