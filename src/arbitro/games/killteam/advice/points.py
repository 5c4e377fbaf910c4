"""Loadouts and specialists against a whole enemy team: what each takes out, what it risks, and its value per point."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from arbitro.chance import within_budget
from arbitro.core import Answer, Step, Text
from arbitro.engine import asks
from arbitro.games.killteam.advice.exchanges import Exchange
from arbitro.games.killteam.advice.fighters import Fighter
from arbitro.games.killteam.advice.matrix import AnyArmy
from arbitro.games.killteam.advice.outlook import Analysis
from arbitro.games.killteam.armies.army import Army
from arbitro.games.killteam.rules.attacks.procedures import SECONDS
from arbitro.games.killteam.rules.explanations import explain_unapplied
from arbitro.games.killteam.state.profiles import PLAIN, Situation
from arbitro.inputs import listed

_KINDS = {"shooting": False, "fighting": True}


class ValueQuestion(Analysis):
    """The `situation` is that of the models' own attacks. Either army may be a plain list of models."""

    models: AnyArmy
    enemy: AnyArmy
    situation: Situation = PLAIN


def _kinds(army: Army) -> list[tuple[str, Fighter, int]]:
    """Each different model, with its label and how many there are."""
    labels = dict(zip(reversed(army.models), reversed(army.labels()), strict=True))
    return [
        (labels[model], Fighter.model_construct(**vars(model)), count) for model, count in Counter(army.models).items()
    ]


def _mean(values: Sequence[Fraction], enemies: Sequence[tuple[str, Fighter, int]]) -> Fraction:
    counts = [count for _, _, count in enemies]
    return sum((value * count for value, count in zip(values, counts, strict=True)), Fraction()) / sum(counts)


@asks(ValueQuestion, SECONDS)
def value_per_point(question: ValueQuestion) -> Answer:
    """Each figure is for one attack on, or by, an enemy picked at random. The best value per point comes first."""
    enemies, readings, unapplied = _kinds(question.enemy), question.readings, dict[str, None]()
    priced = all(enemy.points for _, enemy, _ in enemies)

    def row(label: str, model: Fighter) -> dict[str, Any]:
        fields: dict[str, Any] = {"model": label, "points": model.points, "specialism": model.specialism}
        for kind, melee in _KINDS.items():
            made = [Exchange(model, enemy, question.situation, readings, melee) for _, enemy, _ in enemies]
            faced = [Exchange(enemy, model, PLAIN, readings, melee) for _, enemy, _ in enemies]
            unapplied.update((name, None) for each in (*made, *faced) if each.option for name in each.option.unapplied)
            taken = _mean([each.chance * (each.target.points or 0) for each in made], enemies)
            fields[kind] = {
                "out_of_action": _mean([each.chance for each in made], enemies),
                "falls": _mean([each.chance for each in faced], enemies),
                "per_point": taken / model.points if priced and model.points else None,
            }
        return fields

    rows = [row(label, model) for label, model, _ in within_budget(_kinds(question.models))]
    by = "per_point" if priced and all(each["points"] for each in rows) else "out_of_action"
    rows.sort(key=lambda each: max(each[kind][by] for kind in _KINDS), reverse=True)
    steps = [
        Step("KT-8", Text("killteam-analysis.value.each", count=len(question.enemy.models))),
        Step("KT-32", Text(f"killteam-analysis.value.{by}")),
        *explain_unapplied(listed(unapplied)),
    ]
    return Answer(steps, result={"models": rows}, extra={"unapplied": list(unapplied)})
