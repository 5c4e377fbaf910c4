"""The ways to face another direction, side by side."""

from arbitro.games.whfb.rules.blocks import Block, bearing, swerve
from arbitro.games.whfb.rules.manoeuvres import carry_out
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Ranks, Reform, SpotTurn, Wheel


def ways_to_face(begun: UnitMove, angle: float) -> dict[str, UnitMove]:
    """Each way to face `angle` degrees further clockwise, legal or not."""
    start, world = begun.start, begun.world
    turn, wheel = SpotTurn(swerve(0, angle)), Wheel(swerve(0, angle))
    turned = carry_out(start, turn, world.cleared()).after
    return {
        "turn": begun.then(turn),
        "turn_and_ranks": begun.then(turn, _towards(turned, start.frontage)),
        "wheel": begun.then(wheel),
        "marching_wheel": UnitMove.begin(start, world, march=True).then(wheel),
        "reform": begun.then(Reform(start.frontage, bearing(start.facing + angle))),
    }


def _towards(block: Block, frontage: int) -> Ranks:
    """The change of one rank that comes nearest to a frontage."""
    options = [
        (abs(each - frontage), change, None if each == frontages[0] else each)
        for change in (-1, 1)
        if (frontages := block.troops.frontages(block.ranks + change))
        for each in [min(max(frontage, frontages[0]), frontages[-1])]
    ]
    return Ranks(*min(options)[1:]) if options else Ranks(-1)
