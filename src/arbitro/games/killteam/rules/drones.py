"""KT-17: Saviour Protocols."""

from arbitro.chance.table import Choice, Table
from arbitro.core.language import Text
from arbitro.games.killteam.rules.injury import Injury
from arbitro.games.killteam.rules.scene import DEFENDER, Health, Scene

_OFFER = Choice(
    "shield",
    DEFENDER,
    "KT-17",
    Text("killteam.offer_shield"),
    {False: Text("killteam.no_shield"), True: Text("killteam.shield")},
)
_INJURY = Injury(Text("killteam.the_drone"), DEFENDER, own=True, roll="drone_injury")


def shield(table: Table, scene: Scene, at: int) -> Scene | None:
    """The scene after a drone takes an attack in the target's place, or None if none does."""
    target = scene.targets[at]
    drones = target.drones
    if not drones:
        return None
    if not table.choose(_OFFER):
        if table.telling:
            table.say("KT-17", Text("killteam.shield_declined"))
        return None
    if table.telling:
        table.say("KT-17", Text("killteam.shielded"))
    # Its one wound is lost to a mortal wound, so the injury roll has one die.
    drone = Health(wounds_left=0, flesh_wounds=drones.flesh_wounds, last_damage=1)
    drone, rerolls = table.call(_INJURY.suffer, drone, scene.rerolls)
    drones = drones.without_first() if drone.out_of_action else drones._replace(flesh_wounds=drone.flesh_wounds)
    return scene.with_target(at, target._replace(drones=drones), rerolls)
