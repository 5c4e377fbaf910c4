"""Charge, or stay and shoot? Overwatch, the charge roll and the fight together, beside a Readied shot."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from arbitro.chance.odds.sums import chances
from arbitro.core import Answer, Step, Text, percent
from arbitro.engine import asks
from arbitro.games.killteam.advice.exchanges import Chances, Exchange, Pair, standing
from arbitro.games.killteam.advice.fighters import AnyFighter, Fighter
from arbitro.games.killteam.advice.outlook import Analysis
from arbitro.games.killteam.rules.abilities import bearing_on_model
from arbitro.games.killteam.rules.attacks.procedures import SECONDS
from arbitro.games.killteam.rules.dice import ATTACKER
from arbitro.games.killteam.rules.explanations import explain_unapplied
from arbitro.games.killteam.rules.phases.charges import CHARGE_RANGE, charge_of, charge_procedure, declare_charge
from arbitro.games.killteam.state.characteristics import Inches
from arbitro.games.killteam.state.profiles import PLAIN, Situation
from arbitro.inputs import Flag


class ChargeOrShootQuestion(Analysis):
    """The attacker's Tactical Re-roll goes on the charge roll or on its shots. The target may fire `overwatch`."""

    attacker: AnyFighter
    target: AnyFighter
    distance: Inches
    route: Inches = 0
    overwatch: Flag = True
    situation: Situation = PLAIN


def _turned(chances: Chances) -> Chances:
    return Chances(Fraction, {pair.turned(): chance for pair, chance in chances.items()})


def _mixed(*parts: tuple[Fraction, Chances]) -> Chances:
    mixed = Chances(Fraction)
    for share, part in parts:
        for pair, chance in part.items():
            mixed[pair] += share * chance
    return mixed


def _out(chances: Chances, whose: str) -> Fraction:
    return sum((chance for pair, chance in chances.items() if not getattr(pair, whose)[0]), Fraction())


class _Plans:
    def __init__(self, question: ChargeOrShootQuestion) -> None:
        self.question, self.exchanges = question, list[Exchange]()
        self.model = question.attacker.model_copy(update={"reroll": False})
        self.enemy = question.target.model_copy(update={"reroll": False})
        self.start = Chances(Fraction, {Pair(standing(self.model), standing(self.enemy)): Fraction(1)})
        # The enemy's attacks know nothing of how the attacker's target stands.
        self.theirs = PLAIN.model_copy(update={"round": question.situation.round})

    def _exchange(self, attacker: Fighter, target: Fighter, base: Situation, melee: bool, **changes: Any) -> Exchange:
        situation = base.model_copy(update={"distance": self.question.distance, **changes})
        self.exchanges.append(Exchange(attacker, target, situation, self.question.readings, melee))
        return self.exchanges[-1]

    def _reply(self, before: Chances, melee: bool = False, **changes: Any) -> Chances:
        return _turned(self._exchange(self.enemy, self.model, self.theirs, melee, **changes).after(_turned(before)))

    def charging(self) -> dict[str, Any]:
        question, body = self.question, self.model.body("moving")
        effects = bearing_on_model(body, question.situation.model_copy(update={"distance": question.distance}))
        rerolls = frozenset([ATTACKER] if question.attacker.reroll else [])
        declare_charge(question.distance, effects.value("charge_range") or CHARGE_RANGE)
        roll = charge_procedure(charge_of(effects, max(question.distance, question.route), rerolls))
        reaches = chances(roll.rule, roll.aim).get(True, Fraction())

        fired_at = question.overwatch and "no_overwatch" not in effects
        shot = self._reply(self.start, overwatch=True) if fired_at else self.start
        fight = self._exchange(self.model, self.enemy, question.situation, True, charged=True, readied=False)
        fought = fight.after(shot)
        struck_back = self._reply(fought, True, was_charged=True, target_charged=True)
        ends = _mixed((reaches, struck_back), (1 - reaches, self._reply(shot)))
        return {
            "weapons": fight.option and fight.option.text,
            "falls_to_overwatch": _out(shot, "attacker"),
            "reaches": reaches,
            "out_of_action": _out(_mixed((reaches, fought), (1 - reaches, shot)), "target"),
            "attacker_out_of_action": _out(ends, "attacker"),
        }

    def shooting(self) -> dict[str, Any]:
        still = {"readied": True, "moved": False, "advanced": False, "charged": False}
        volley = self._exchange(self.question.attacker, self.enemy, self.question.situation, False, **still)
        shot = volley.after(self.start)
        return {
            "weapons": volley.option and volley.option.text,
            "out_of_action": _out(shot, "target"),
            "attacker_out_of_action": _out(self._reply(shot, target_readied=True), "attacker"),
        }


def _explained(result: dict[str, Any]) -> Iterator[Step]:
    for plan, rule in ("charge", "KT-22"), ("shoot", "KT-26"):
        figures = {name: percent(value) for name, value in result[plan].items() if isinstance(value, Fraction)}
        yield Step(rule, Text(f"killteam-analysis.if_it.{plan}", **figures))
    yield Step("KT-27", Text("killteam-analysis.replies"))
    yield Step("KT-22", Text(f"killteam-analysis.better.{result['best']}"))


@asks(ChargeOrShootQuestion, SECONDS)
def charge_or_shoot(question: ChargeOrShootQuestion) -> Answer:
    plans = _Plans(question)
    result = {"charge": plans.charging(), "shoot": plans.shooting()}
    gain = {plan: each["out_of_action"] - each["attacker_out_of_action"] for plan, each in result.items()}
    whole = result | {"best": "charge" if gain["charge"] > gain["shoot"] else "shoot"}
    names = [name for each in plans.exchanges if each.option for name in each.option.unapplied]
    unapplied = list(dict.fromkeys([*names, *question.attacker.unapplied_in("moving")]))
    return Answer([*explain_unapplied(unapplied), *_explained(whole)], result=whole, extra={"unapplied": unapplied})
