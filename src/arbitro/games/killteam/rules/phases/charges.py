"""KT-22: a charge, from its declaration to its roll."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from arbitro.chance import Aim, Amount, Procedure, Roll, Table
from arbitro.core import Step, Text, refuse
from arbitro.games.killteam.rules.abilities import Effects
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER, Rerolls, measure
from arbitro.games.killteam.rules.explanations import explain_rerolls, modified
from arbitro.games.killteam.rules.phases.rolls import Attempt
from arbitro.games.killteam.rules.victims import Modifiers

CHARGE_RANGE = 12
# Models this near each other are in combat.
ENGAGED = 1
_SHORTENED = Roll("ability", DEFENDER, "KT-31", Text("killteam-round.roll.shortened"))


class Charge(NamedTuple):
    """`route` is the length of the way to the nearest target's base. Of its `dice`, the highest are `counted`."""

    route: float
    modifiers: Modifiers = ()
    reroll_failed: bool = False
    rerolls: Rerolls = frozenset()
    dice: int = 2
    counted: int = 2
    # KT-31: the inches that an enemy takes off it.
    shortened: Amount | None = None

    @property
    def need(self) -> int:
        """What the dice must add up to."""
        return math.ceil(self.route - ENGAGED) - sum(value for value, _ in self.modifiers)


def declare_charge(distance: float, reach: float = CHARGE_RANGE) -> None:
    """Raises Illegal if the nearest target is too far to be named."""
    if distance > reach:
        refuse("KT-22", Text("killteam-round.illegal.charge_too_far", distance=distance, most=reach))


def charge_of(effects: Effects, route: float, rerolls: Rerolls, modifier: int = 0) -> Charge:
    """With the charger's abilities."""
    modifiers = (modifier, "other"), *effects.get("charge_modifier", ())
    dice, more = effects.value("charge_dice") or 2, effects.total("extra_charge_dice")
    shortened = effects.value("charge_shortened")
    return Charge(route, modifiers, "reroll_charge" in effects, rerolls, dice + more, 2 + more, shortened)


def roll_charge(table: Table, charge: Charge) -> bool:
    need = charge.need + (measure(table, _SHORTENED, charge.shortened) if charge.shortened else 0)
    about = Text("killteam-round.roll.charge", need=max(2, need))
    return Attempt(
        Roll("charge", ATTACKER, "KT-22", about),
        charge.dice,
        lambda faces: sum(sorted(faces)[-charge.counted :]) >= need,
        _in_words,
        lambda success: not success,
        charge.rerolls,
        charge.reroll_failed,
    ).make(table)


def _in_words(success: bool) -> Text:
    return Text("killteam-round.charge.succeeds" if success else "killteam-round.charge.fails")


def explain_charge(charge: Charge) -> Iterator[Step]:
    if charge.route <= ENGAGED:
        yield Step("KT-21", Text("killteam-round.charge.already_there"))
    inches = max(0.0, charge.route - ENGAGED)
    said = Text(
        "killteam-round.charge.needs", inches=inches, modified=modified(charge.modifiers), need=max(2, charge.need)
    )
    yield Step("KT-22", said)
    if charge.counted > 2:
        yield Step("KT-31", Text("killteam-round.charge.more_dice", count=charge.dice, counted=charge.counted))
    elif charge.dice > 2:
        yield Step("KT-31", Text("killteam-round.charge.best_two", count=charge.dice))
    if charge.shortened:
        yield Step("KT-31", Text("killteam-round.charge.shortened", inches=str(charge.shortened)))
    if charge.reroll_failed:
        yield Step("KT-31", Text("killteam-round.charge.rerolls_failed"))


def charge_procedure(charge: Charge) -> Procedure[bool]:
    return Procedure(
        lambda table: roll_charge(table, charge),
        lambda success: {"success": success},
        "KT-22",
        steps=list(explain_charge(charge)),
        headlines=lambda success: [Text(f"killteam-round.headline.charge.{'succeeds' if success else 'fails'}")],
        aim=Aim(ATTACKER, lambda success: (int(success),)),
        outline=lambda: explain_rerolls(frozenset() if charge.reroll_failed else charge.rerolls),
    )
