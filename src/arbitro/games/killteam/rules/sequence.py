"""KT-11 to KT-13: a sequence is one ranged weapon's shots, or all of a model's blows, with one injury roll a target."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from arbitro.chance.table import Stage, Table
from arbitro.chance.throws import Roll
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.killteam.rules.attacks import Attacks
from arbitro.games.killteam.rules.declaring import Declared, weapon_name
from arbitro.games.killteam.rules.harm import Victim, attacked, measure
from arbitro.games.killteam.rules.injury import Injury
from arbitro.games.killteam.rules.needs import Matchup
from arbitro.games.killteam.rules.pooling import POOLED
from arbitro.games.killteam.rules.scene import ATTACKER, Scene, replaced
from arbitro.games.killteam.state.profiles import Attacker, Readings, Situation, Target

_STRENGTH = Roll("strength", ATTACKER, "KT-19", Text("killteam.roll.strength"))
_AP = Roll("ap", ATTACKER, "KT-19", Text("killteam.roll.ap"))


class Bearer(NamedTuple):
    """The attacker, and its place in the scene."""

    at: int
    name: str | Text
    profile: Attacker


class Mark(NamedTuple):
    """A target, and how it stands to this attacker."""

    name: str | Text
    profile: Target
    situation: Situation


def injury_stage(victim: Victim, at: int) -> Stage[Scene]:
    """The injury roll of a target, if it is down."""

    def injure(table: Table, scene: Scene) -> Scene:
        table.mark("injury_roll")
        health, rerolls = victim.injury.suffer(table, scene.targets[at], scene.rerolls)
        if not health.wounds_left:
            table.mark("out_of_action")
        return scene.with_target(at, health, rerolls)

    return Stage(injure, until=lambda scene: not scene.targets[at].last_damage)


class Terms(NamedTuple):
    """What a whole engagement shares. With `narrating`, each weapon is explained when its turn comes."""

    start: Scene
    readings: Readings
    narrating: bool


class AttackSequence:
    def __init__(self, bearer: Bearer, weapons: Sequence[Declared], marks: Sequence[Mark], terms: Terms) -> None:
        self.bearer, self.weapons, self.marks = bearer, weapons, marks
        self.start, self.readings, self.narrating = terms
        self.victims = list(map(self._victim, marks))
        # With a lone target and nothing to roll first, the scene need not remember what was declared.
        self.remembers, self.overheats = len(marks) > 1, False
        for each in weapons:
            if each.weapon.strength.plus.dice or each.weapon.ap.dice:
                self.remembers = True
            if each.weapon.overheats:
                self.overheats = True
        self._known: dict[tuple[int, int, tuple[int, int, int]], Attacks] = {}
        # Each weapon's attacks on each target, as things stand at the start.
        self._opening: dict[tuple[int, int], Attacks] = {}
        self.stages = self._stages()

    def _victim(self, mark: Mark) -> tuple[Victim, tuple[Step, ...]]:
        name, target, situation = mark
        first = self.weapons[0].weapon
        return attacked(
            name,
            target.ignore_wounds,
            target.reanimation,
            target.flesh_wounds,
            cover=situation.cover and not first.melee and not first.ignores_cover,
            modifier=target.injury_modifier + situation.injury_modifier,
        )

    def _stages(self) -> list[Stage[Scene]]:
        stages = [Stage(self._announce)] if self.narrating else []
        if self.remembers:
            stages.append(Stage(self._declare, until=self._cannot_start))
        for target, (victim, _) in enumerate(self.victims):
            for weapon in range(len(self.weapons)):
                if self.narrating:
                    stages.append(Stage(partial(self._introduce, weapon=weapon, target=target)))
                stages.append(self._attack_stage(weapon, target))
            if self.readings.order == "mortals_together":
                stages += POOLED
            stages.append(injury_stage(victim, target))
        if self.overheats:
            stages.append(Stage(self._overheat, until=lambda scene: not scene.underway.overheated))
        if self.remembers or self.overheats:
            stages.append(Stage(lambda _, scene: scene.between_sequences()))
        return stages

    def _attack_stage(self, weapon: int, target: int) -> Stage[Scene]:
        declared = self.weapons[weapon]
        attacks = self._opening[weapon, target] = self._attacks(self.start, weapon, target)
        if self.remembers or self.start.attackers[self.bearer.at]:
            return Stage(partial(self._attack, weapon, target), partial(self._count, weapon, target), attacks.is_over)
        fewest, most = declared.bounds((target,))
        fixed = fewest == most and not declared.weapon.hit_rolls
        return Stage(attacks.shot(), most if fixed else partial(self._count, weapon, target), attacks.is_over)

    def _attack(self, weapon: int, target: int, table: Table, scene: Scene) -> Scene:
        return self._attacks(scene, weapon, target).attack(table, scene)

    def _count(self, weapon: int, target: int, table: Table, scene: Scene) -> int:
        declared = self.weapons[weapon]
        if self.remembers:
            assigned = scene.underway.assigned
            return declared.hit_rolls(table, assigned[weapon][target]) if assigned else 0
        return 0 if self._cannot_start(scene) else declared.hit_rolls(table, declared.how_many(table, [target]))

    def _attacks(self, scene: Scene, weapon: int, target: int) -> Attacks:
        profile, mark, health = self.weapons[weapon].weapon, self.marks[target], scene.attackers[self.bearer.at]
        rolled = (
            scene.noted.rolled[weapon]
            if scene.noted and scene.noted.rolled
            else (profile.strength.plus.least, profile.ap.least)
        )
        numbers = ((health or self.bearer.profile).flesh_wounds, *rolled)
        attacks = self._known.get((weapon, target, numbers))
        if attacks is None:
            matchup = Matchup(self.bearer.profile, profile, mark.profile, mark.situation)
            handful = self.bearer.at, self.weapons[weapon].number, target
            attacks = Attacks(matchup, self.victims[target][0], target, self.readings, numbers, handful)
            self._known[weapon, target, numbers] = attacks
        return attacks

    def _cannot_start(self, scene: Scene) -> bool:
        health = scene.attackers[self.bearer.at]
        return bool(health and health.out_of_action) or all(target.out_of_action for target in scene.targets)

    def _declare(self, table: Table, scene: Scene) -> Scene:
        """Every attack is assigned before any is rolled."""
        assigned = tuple(each.assign(table, scene.targets) for each in self.weapons)
        rolled = tuple(
            (measure(table, _STRENGTH, each.weapon.strength.plus), measure(table, _AP, each.weapon.ap))
            for each in self.weapons
        )
        return scene.noting(assigned=assigned, rolled=rolled)

    def _overheat(self, table: Table, scene: Scene) -> Scene:
        """KT-19: what a natural 1 does to the bearer, once the weapon's shots are resolved."""
        at, name, profile = self.bearer
        health = scene.attackers[at]
        if health is None or any(each.weapon.overheats == "out_of_action" for each in self.weapons):
            table.say("KT-19", Text("killteam.overheated.out_of_action", model=name))
            health = health and health._replace(wounds_left=0)
        else:
            table.say("KT-19", Text("killteam.overheated.mortal_wound"))
            injury = Injury(
                name,
                ATTACKER,
                own=True,
                modifier=profile.injury_modifier,
                reanimation=profile.reanimation,
                roll="attacker_injury",
            )
            victim = Victim(injury, profile.ignore_wounds, ATTACKER, "attacker_ignore")
            health = victim.mortal_wounds(table, health, 1)
            if health.last_damage:
                health, rerolls = injury.suffer(table, health, scene.rerolls)
                scene = scene._replace(rerolls=rerolls)
        return scene._replace(attackers=replaced(scene.attackers, at, health))

    def _announce(self, table: Table, scene: Scene) -> Scene:
        if table.telling:
            for each in self.weapons:
                unused = Step("KT-12", Text("killteam.not_used", weapon=weapon_name(each.weapon)))
                table.say(*(unused if self._cannot_start(scene) else each.explain()))
        return scene

    def _introduce(self, table: Table, scene: Scene, *, weapon: int, target: int) -> Scene:
        if not table.telling or self._cannot_start(scene):
            return scene
        if self.remembers and not scene.underway.assigned[weapon][target]:
            return scene
        if not scene.targets[target].wounds_left:
            table.say("KT-11", Text("killteam.weapon_lost", weapon=weapon_name(self.weapons[weapon].weapon)))
            return scene
        for rule, text in [*self._heading(weapon, target), *self._attacks(scene, weapon, target).explain()]:
            table.say(rule, text)
        return scene

    def _heading(self, weapon: int, target: int) -> list[Step]:
        if len(self.marks) == 1 and len(self.weapons) == 1:
            return []
        profile = self.weapons[weapon].weapon
        said = Text("killteam.against", weapon=weapon_name(profile), target=self.marks[target].name)
        return [Step("KT-13" if profile.melee else "KT-12", said)]

    def explain(self) -> list[Step]:
        """The sequence as it is declared, whatever the dice."""
        steps, aimed_at = [], {}
        for weapon, declared in enumerate(self.weapons):
            steps.append(declared.explain())
            aimed_at.update(declared.aims)
            for target in declared.aims:
                steps += self._heading(weapon, target)
                steps += self._opening[weapon, target].explain(rolled=False)
        for target in aimed_at:
            steps += self.victims[target][1]
        return steps
