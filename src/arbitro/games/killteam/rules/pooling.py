"""KT-6 under the reading `mortals_together`: after every hit and wound roll, the mortal wounds, and then the damage."""

from arbitro.chance.table import Stage, Table
from arbitro.core.language import Text
from arbitro.games.killteam.rules.attacks import Attacks
from arbitro.games.killteam.rules.queues import length, served
from arbitro.games.killteam.rules.scene import Scene


def _next_mortal_wounds(table: Table, scene: Scene) -> Scene:
    attacks, rest = served(scene.underway.mortals_due)
    return _unless_down(table, attacks, attacks.mortal_wounds(table, scene.noting(mortals_due=rest)))


def _next_damage(table: Table, scene: Scene) -> Scene:
    (attacks, blow), rest = served(scene.underway.damage_due)
    return _unless_down(table, attacks, attacks.damage(table, scene.noting(damage_due=rest), blow))


def _unless_down(table: Table, attacks: Attacks, scene: Scene) -> Scene:
    if not attacks.is_down(scene):
        return scene
    if left := length(scene.underway.mortals_due + scene.underway.damage_due):
        table.say("KT-11", Text("killteam.attacks_lost", count=left))
    return scene.noting(mortals_due=(), damage_due=())


POOLED = (
    Stage[Scene](
        _next_mortal_wounds,
        times=lambda _, scene: length(scene.underway.mortals_due),
        until=lambda scene: not scene.underway.mortals_due,
    ),
    Stage[Scene](
        _next_damage,
        times=lambda _, scene: length(scene.underway.damage_due),
        until=lambda scene: not scene.underway.damage_due,
    ),
)
