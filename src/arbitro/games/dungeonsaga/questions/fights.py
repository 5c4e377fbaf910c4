"""`dungeonsaga.fight` and `dungeonsaga.shot`: an attack without a map."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from arbitro.chance import DiceQuestion, Procedure, settle
from arbitro.core import Answer, ArbitroError, Step, Text
from arbitro.engine import asks
from arbitro.games.dungeonsaga.rules.damage import ARMOURS, Kinds, find_kind
from arbitro.games.dungeonsaga.rules.fight import (
    ATTACKER,
    DEFENDER,
    ROLLS,
    SECONDS,
    SPANISH,
    Armour,
    Blow,
    CombatValue,
    Fight,
    Fighter,
    Readings,
)
from arbitro.games.dungeonsaga.rules.tables import Looked, Tables, stand_in_step
from arbitro.inputs import Flag, Form, Name


class Attacker(Form):
    dice: CombatValue
    injured: Flag = False
    outnumbered: Flag = False


class Target(Form):
    """A kind whose armour the rules give need not be given it."""

    dice: CombatValue
    armour: Armour | None = None
    kind: Name = "plain"


class Defender(Target, Attacker):
    __doc__ = Target.__doc__


class _Attack(DiceQuestion):
    rolls: ClassVar[Mapping[str, int]] = ROLLS
    spanish: ClassVar[Mapping[str, str]] = SPANISH

    kinds: Kinds | None = None
    readings: Readings = Readings()


class FightQuestion(_Attack):
    attacker: Attacker
    defender: Defender
    from_rear: Flag = False


class Shooter(Form):
    """`dice` are those for its shots, or with `magic`, for its magical attack."""

    dice: CombatValue
    magic: Flag = False


class ShotQuestion(_Attack):
    attacker: Shooter
    defender: Target
    cover: Flag = False
    tables: Tables = Tables()


@asks(FightQuestion, SECONDS)
def fight(question: FightQuestion) -> Answer:
    """A fight's ruling, the dice that it needs, or its odds."""
    attacker, defender = question.attacker, question.defender
    striking = Fighter(ATTACKER, attacker.dice, attacker.injured, attacker.outnumbered)
    struck = Fighter(DEFENDER, defender.dice, defender.injured, defender.outnumbered, question.from_rear)
    return _settled(question, striking, struck, defender)


@asks(ShotQuestion, SECONDS)
def shoot(question: ShotQuestion) -> Answer:
    """The same for a shot or a magical attack, at a target that is in sight and in range."""
    attacker, defender = question.attacker, question.defender
    cover, assumed = question.tables.look_up("cover") if question.cover else Looked(0)
    shooting = Fighter(ATTACKER, attacker.dice, deed="cast" if attacker.magic else "shoot", cover=cover)
    opening = [stand_in_step(name) for name in assumed]
    answer = _settled(question, shooting, Fighter(DEFENDER, defender.dice, deed="dodge"), defender, opening)
    answer.assumed = [step.rule for step in opening]
    return answer


def _settled(
    question: _Attack, attacker: Fighter, defender: Fighter, target: Target, opening: Sequence[Step] = ()
) -> Answer:
    kind = find_kind(target.kind, question.kinds, "defender.kind")
    armour, steps = target.armour or ARMOURS.get(kind.name), list(opening)
    if not armour:
        raise ArbitroError("defender.armour", Text("rulings.missing"))
    if not target.armour:
        steps.append(Step("DS-5", Text("dungeonsaga.armour_of_kind", kind=kind.text, armour=armour)))
    bout = Fight(attacker, defender, armour, kind, question.readings)

    def result(blow: Blow) -> dict[str, Any]:
        return {
            "attack_dice": bout.attack_dice,
            "defence_dice": bout.defence_dice,
            "armour": bout.armour,
            "hits": blow.hits,
            "wounds": blow.damage.wounds,
            "effect": blow.damage.effect,
        }

    return settle(Procedure(bout.resolve, result, "DS-6", [*steps, *bout.working()]), question)
