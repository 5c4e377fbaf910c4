"""One weapon's attacks on one target, from the hit roll to the damage."""

from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from arbitro.chance.notation import Amount
from arbitro.chance.table import DiceFirst, Stage, Table
from arbitro.chance.throws import Roll
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.killteam.rules import drones, needs
from arbitro.games.killteam.rules.harm import Victim, measure
from arbitro.games.killteam.rules.needs import HIT, WOUND, Blow, Hit, Matchup, Wound
from arbitro.games.killteam.rules.queues import queued
from arbitro.games.killteam.rules.rerolls import Check
from arbitro.games.killteam.rules.scene import ATTACKER, Health, Rerolls, Scene
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.profiles import ONE, Readings

_MORTALS = Roll("mortals", ATTACKER, "KT-6", Text("killteam.roll.mortals"))
_DAMAGE = Roll("damage", ATTACKER, "KT-5", Text("killteam.roll.damage"))
_REROLLS = attrgetter("rerolls")
_AUTO_HIT: needs.Explained[Check[Hit] | None] = None, (Step("KT-19", Text("killteam.has_auto_hit")),)


class Effect(NamedTuple):
    """All that an attack's dice can settle without looking at the target's wounds or drones."""

    rerolls: Rerolls
    # The wounds that it takes, and its Damage.
    points: int = 0
    damage: int = 0
    # A wound that goes no further until the target is looked at.
    wound: Wound | None = None
    extra_hits: int = 0
    overheats: bool = False


def _best_of_two(table: Table, damage: Amount) -> int:
    best = max(measure(table, _DAMAGE, damage), measure(table, _DAMAGE, damage))
    if table.telling:
        table.say("KT-19", Text("killteam.best_of_two", damage=best))
    return best


class Attacks:
    """The attacks as they are made with a given Strength and AP, by a bearer with so many flesh wounds."""

    def __init__(
        self,
        matchup: Matchup,
        victim: Victim,
        at: int,
        readings: Readings,
        numbers: tuple[int, int, int],
        handful: Hashable,
    ) -> None:
        flesh_wounds, strength, ap = numbers
        self.matchup, self.victim, self.at = matchup, victim, at
        self.weapon = weapon = matchup.weapon
        self.order, self.shield = readings.order, readings.shield if matchup.target.drones else None
        self.rolls_lost_shots = bool(weapon.overheats) and not weapon.auto_hit and readings.lost_shots == "rolled"
        # A die that might not count must not be thrown, if a 1 on it would matter.
        hits = None if weapon.overheats and not self.rolls_lost_shots else handful
        self.hit, self._hitting = _AUTO_HIT if weapon.auto_hit else needs.hit_roll(matchup, flesh_wounds, hits)
        self.wound, self._wounding = needs.wound_roll(matchup, strength, handful)
        # Saves are thrown together only if they are alike, and no decision comes between them.
        saves = None if weapon.critical or self.shield else handful
        self.blow, self._saving = needs.blow(matchup, ap, saves)
        self.critical_blow = needs.blow(matchup, ap, saves, critical=True)[0] if weapon.critical else self.blow

    def is_down(self, scene: Scene) -> bool:
        return not scene.targets[self.at].wounds_left

    def is_over(self, scene: Scene) -> bool:
        target = scene.targets[self.at]
        return not target.wounds_left and not (
            self.rolls_lost_shots and target.last_damage and not scene.underway.overheated
        )

    def attack(self, table: Table, scene: Scene) -> Scene:
        if self.rolls_lost_shots and self.hit and self.is_down(scene):
            table.say("KT-19", Text("killteam.lost_shot_rolled"))
            hit, rerolls = self.hit.make(table, scene.rerolls)
            return scene.with_rerolls(rerolls).noting(overheated=hit.overheats)
        return self.shot()(table, scene)

    def shot(self) -> DiceFirst[Scene]:
        return DiceFirst(self._roll_to_hit, _REROLLS, self._resolve)

    def _resolve(self, table: Table, scene: Scene, effect: Effect) -> Scene:
        scene = self._apply(table, scene, effect)
        if effect.extra_hits and not self.is_down(scene):
            table.say("KT-19", Text("killteam.extra_hits", count=effect.extra_hits))
            scene = table.sequence(scene, (Stage(self._extra_hit, effect.extra_hits, self.is_down),))
        if table.telling and self.is_down(scene) and (left := table.lap[1] - table.lap[0]):
            table.say("KT-11", Text("killteam.attacks_lost", count=left))
        return scene

    def _extra_hit(self, table: Table, scene: Scene) -> Scene:
        return self._apply(table, scene, table.call(self._roll_to_wound, scene.rerolls))

    def _roll_to_hit(self, table: Table, rerolls: Rerolls) -> Effect:
        hit = HIT
        if self.hit:
            hit, rerolls = self.hit.make(table, rerolls)
        elif table.telling:
            table.say("KT-19", Text("killteam.auto_hit", number=table.lap[0], of=table.lap[1]))
        if not hit.success:
            return Effect(rerolls, overheats=hit.overheats)
        table.mark("hit")
        effect = self._roll_to_wound(table, rerolls, hit.wounds)
        return effect._replace(extra_hits=hit.extra_hits) if hit.extra_hits else effect

    def _roll_to_wound(self, table: Table, rerolls: Rerolls, automatic: bool = False) -> Effect:
        wound = WOUND
        if automatic:
            table.say("KT-19", Text("killteam.auto_wound"))
        else:
            wound, rerolls = self.wound.make(table, rerolls)
        if not wound.success:
            return Effect(rerolls)
        table.mark("wound")
        if wound.mortals or self.shield or self.order == "mortals_together":
            return Effect(rerolls, wound=wound)
        return self._save_and_damage(table, rerolls, self.critical_blow if wound.critical else self.blow)

    def _save_and_damage(self, table: Table, rerolls: Rerolls, blow: Blow) -> Effect:
        saved, rerolls = self._roll_to_save(table, rerolls, blow)
        return Effect(rerolls) if saved else self._roll_damage(table, rerolls, blow)

    def _roll_to_save(self, table: Table, rerolls: Rerolls, blow: Blow) -> tuple[bool, Rerolls]:
        if blow.save:
            save, rerolls = blow.save.make(table, rerolls)
            return save.success, rerolls
        if table.telling:
            table.say("KT-4", Text("killteam.save.none"))
        return False, rerolls

    def _roll_damage(self, table: Table, rerolls: Rerolls, blow: Blow) -> Effect:
        """KT-5."""
        table.mark("unsaved")
        damage = table.call(_best_of_two, blow.damage) if blow.best_of_two else measure(table, _DAMAGE, blow.damage)
        points = self.victim.not_ignored(table, damage)
        return Effect(rerolls, points, damage) if points else Effect(rerolls)

    def _apply(self, table: Table, scene: Scene, effect: Effect) -> Scene:
        rerolls, points, damage, wound, _, overheats = effect
        if points:
            return scene.with_target(self.at, self.victim.lose(table, scene.targets[self.at], points, damage), rerolls)
        if rerolls != scene.rerolls:
            scene = scene.with_rerolls(rerolls)
        if overheats:
            return scene.noting(overheated=True)
        return self._wounded(table, scene, wound) if wound else scene

    def _wounded(self, table: Table, scene: Scene, wound: Wound) -> Scene:
        if self.shield == "before_save" and (shielded := drones.shield(table, scene, self.at)):
            return shielded

        blow = self.critical_blow if wound.critical else self.blow
        instead = wound.mortals and self.weapon.mortals and self.weapon.mortals.instead
        # KT-6: mortal wounds and damage come in the order of the reading.
        if self.order == "mortals_together":
            mortals_due, damage_due = scene.underway.mortals_due, scene.underway.damage_due
            return scene.noting(
                mortals_due=queued(mortals_due, self) if wound.mortals else mortals_due,
                damage_due=damage_due if instead else queued(damage_due, (self, blow)),
            )
        if not wound.mortals:
            return table.call(self.damage, scene, blow)
        if instead:
            return table.call(self.mortal_wounds, scene)
        if self.order == "damage_first":
            scene = table.call(self.damage, scene, blow)
            return self._or_lost(table, scene, "killteam.added_mortals_lost") or table.call(self.mortal_wounds, scene)
        scene = table.call(self.mortal_wounds, scene)
        return self._or_lost(table, scene, "killteam.damage_lost") or table.call(self.damage, scene, blow)

    def _or_lost(self, table: Table, scene: Scene, said: str) -> Scene | None:
        """KT-11: the scene as it is, if the target is down and the rest of the attack is lost."""
        if not self.is_down(scene):
            return None
        table.say("KT-11", Text(said))
        return scene

    def mortal_wounds(self, table: Table, scene: Scene) -> Scene:
        table.mark("unsaved")
        return scene.with_target(self.at, table.call(self._suffer_mortals, scene.targets[self.at]), scene.rerolls)

    def _suffer_mortals(self, table: Table, health: Health) -> Health:
        count = self.weapon.mortals.count if self.weapon.mortals else ONE
        return self.victim.mortal_wounds(table, health, measure(table, _MORTALS, count))

    def damage(self, table: Table, scene: Scene, blow: Blow) -> Scene:
        if self.shield != "after_save":
            return self._apply(table, scene, table.call(self._save_and_damage, scene.rerolls, blow))
        saved, rerolls = table.call(self._roll_to_save, scene.rerolls, blow)
        scene = self._apply(table, scene, Effect(rerolls))
        if saved:
            return scene
        shielded = drones.shield(table, scene, self.at)
        return shielded or self._apply(table, scene, table.call(self._roll_damage, rerolls, blow))

    def explain(self, *, rolled: bool = True) -> list[Step]:
        """What each roll needs. `rolled` is false while a random Strength or AP is not known."""
        _, weapon, target, _ = self.matchup
        wounding, saving = self._wounding, self._saving
        if not rolled and weapon.strength.plus.dice and not weapon.wounds_on:
            random = Text("killteam.wound_random", strength=str(weapon.strength.plus), toughness=target.toughness)
            wounding = (Step("KT-3", random), *wounding[1:])
        if not rolled and weapon.ap.dice:
            random = Text(
                "killteam.save_random", armour=Text("killteam.armour", save=target.save, ap=ap_data(weapon.ap))
            )
            saving = tuple(Step("KT-4", random) if step.rule == "KT-4" else step for step in saving)
        steps = [*self._hitting, *wounding]
        if weapon.mortals:
            steps.append(Step("KT-6", Text(f"killteam-rules.KT-6.order.{self.order}")))
        if self.shield:
            steps.append(Step("KT-17", Text(f"killteam-rules.KT-17.shield.{self.shield}")))
        return [*steps, *saving]
