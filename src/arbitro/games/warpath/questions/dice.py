"""A volley or a melee between two units that stand on no table."""

from typing import Annotated

from pydantic import Field

from arbitro.chance.questions import DiceQuestion
from arbitro.chance.rulings import settle
from arbitro.core import Answer, ArbitroError, Text
from arbitro.engine import asks
from arbitro.games.warpath.rules.dice.attacks import Blows, Shots, procedure
from arbitro.games.warpath.rules.dice.handfuls import Party, Shot, melee, volley
from arbitro.games.warpath.state.troops import Inches, Tables, Troop
from arbitro.inputs import Flag, whole


class _Between(Blows, DiceQuestion):
    attacker: Troop
    target: Troop

    def parties(self) -> tuple[Party, Party]:
        if self.attacker.hit is None:
            raise ArbitroError("attacker.hit", Text("rulings.missing"))
        return (
            Party(self.attacker.name or Text("warpath-dice.attacker"), self.attacker, self.attacker.models),
            Party(self.target.name or Text("warpath-dice.target"), self.target, self.target.models),
        )


class ShootQuestion(Shots, _Between):
    """A volley at a `distance`, after a Halt unless the unit has `moved`."""

    distance: Inches
    moved: Flag = False
    tables: Tables = Field(default_factory=Tables)


class FightQuestion(_Between):
    """One unit's blows in a melee, with the `penalty` of its charge."""

    penalty: Annotated[int, whole(-1, 0)] = 0


@asks(ShootQuestion)
def shoot(asked: ShootQuestion) -> Answer:
    """One unit's volley: its dice, or their odds."""
    attacker, target = asked.parties()
    distances = [asked.distance] * asked.among(attacker.models)
    shot = Shot(distances, not asked.moved, asked.cover, asked.modifier, asked.weapons, asked.tables)
    return settle(procedure(volley(attacker, target, shot)), asked)


@asks(FightQuestion)
def fight(asked: FightQuestion) -> Answer:
    """One unit's blows in a melee: their dice, or their odds."""
    attacker, target = asked.parties()
    fighters = attacker._replace(models=asked.among(attacker.models))
    return settle(procedure(melee(fighters, target, asked.penalty, asked.modifier)), asked)
