"""The players, and the one rule with dice."""

from typing import Annotated

from arbitro.chance import Procedure, Roll, Table
from arbitro.chance.throws import Successes
from arbitro.core import Text
from arbitro.inputs import Flag, Form, Name, whole

Balls = Annotated[int, whole(1, 3)]


class Player(Form):
    name: Name
    pins: Annotated[int, whole(0, 9)] = 9
    steady: Flag = False


def bowling(balls: int, *, steady: bool) -> Procedure[int]:
    def rule(table: Table) -> int:
        roll = Roll("ball", "bowler", "SK-1", Text("skittles.ball"))
        down = table.roll(Successes(roll, balls, 3 if steady else 4))
        table.say("SK-1", Text("skittles.down", down=down))
        return down

    return Procedure(rule, lambda down: {"down": down}, "SK-1")
