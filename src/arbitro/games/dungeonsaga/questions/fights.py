"""`dungeonsaga.fight`: a fight without a map."""

from collections.abc import Mapping
from typing import Any, ClassVar

from arbitro.chance import DiceQuestion, Procedure, settle
from arbitro.core import Answer
from arbitro.engine import asks
from arbitro.games.dungeonsaga.rules.damage import Kinds, find_kind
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
from arbitro.inputs import Flag, Form, Name


class Attacker(Form):
    dice: CombatValue
    injured: Flag = False
    outnumbered: Flag = False


class Defender(Attacker):
    armour: Armour
    kind: Name = "plain"


class FightQuestion(DiceQuestion):
    rolls: ClassVar[Mapping[str, int]] = ROLLS
    spanish: ClassVar[Mapping[str, str]] = SPANISH

    attacker: Attacker
    defender: Defender
    from_rear: Flag = False
    kinds: Kinds | None = None
    readings: Readings = Readings()


@asks(FightQuestion, SECONDS)
def fight(question: FightQuestion) -> Answer:
    """A fight's ruling, the dice that it needs, or its odds."""
    attacker, defender = question.attacker, question.defender
    bout = Fight(
        Fighter(ATTACKER, attacker.dice, attacker.injured, attacker.outnumbered),
        Fighter(DEFENDER, defender.dice, defender.injured, defender.outnumbered, question.from_rear),
        defender.armour,
        find_kind(defender.kind, question.kinds, "defender.kind"),
        question.readings,
    )

    def result(blow: Blow) -> dict[str, Any]:
        return {
            "attack_dice": bout.attack_dice,
            "defence_dice": bout.defence_dice,
            "armour": bout.armour,
            "hits": blow.hits,
            "wounds": blow.damage.wounds,
            "effect": blow.damage.effect,
        }

    return settle(Procedure(bout.resolve, result, "DS-6", list(bout.working())), question)
