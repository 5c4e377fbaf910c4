"""The answers about moves, plans and comparisons, which a question and a saved game share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from arbitro.core.answers import Answer, Step
from arbitro.core.language import Text
from arbitro.games.whfb.advice.alternatives import alternatives
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.conditions import Scene
from arbitro.games.whfb.rules.moves import Move
from arbitro.games.whfb.rules.orders import to_data
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.views import wording
from arbitro.geometry.shapes import tidy

if TYPE_CHECKING:
    from arbitro.games.whfb.advice.planner import Plan


def rule_on(move: Move, lance: bool) -> Answer:
    """The result of a legal move; or why it is not, and what to do instead."""
    steps = wording.steps(move, lance)
    if move.legal:
        return Answer(steps, wording.result(move, lance))
    reasons, others = wording.reasons(move), alternatives(move)
    steps += reasons
    for at, other in enumerate(others):
        words = {"orders": wording.summary(other), "stance": wording.stance(other.end)}
        steps.append(Step(wording.main_rule(other), Text("whfb.step.or_else" if at else "whfb.step.instead", **words)))
    if not others:
        steps.append(Step(reasons[0].rule, Text("whfb.step.no_alternative")))
    refusal = {"order": wording.first_fault(move), "needs": tidy(move.spent), "has": move.allowance}
    extra = {"refusal": refusal | {"reasons": [reason._asdict() for reason in reasons]}}
    offers = [wording.proposal(other, lance) for other in others]
    return Answer(steps, broken=[rule for rule, _ in reasons], extra={**extra, "alternatives": offers})


def plan_for(start: Block, wanted: forms.Goal, scene: Scene, march: bool, lance: bool) -> tuple["Plan", Answer]:
    from arbitro.games.whfb.advice.planner import plan

    forms.check_frontage(wanted.frontage, start.troops.models, "goal.frontage")
    goal = wanted.goal()
    found = plan(start, goal, scene, march)
    if not found.closest:
        return found, _in_reach(found, lance)
    steps = _without_marching(found, lance) if len(found.turns) == 1 else _out_of_reach(found, goal.at)
    cannot_begin = wording.reasons(Move.begin(start, scene, march))
    return found, Answer([*cannot_begin, *steps], _other_moves(found, goal.at, lance))


def _in_reach(found: "Plan", lance: bool) -> Answer:
    [move] = found.turns
    words = {"orders": wording.summary(move), "spent": move.scene.length(move.spent)}
    cheapest = Text("whfb.plan.cheapest_march" if move.march else "whfb.plan.cheapest", **words)
    verdict = cheapest if found.proven else Text("whfb.plan.best_found", **words)
    result = {"reachable": True, "proven": found.proven, **wording.proposal(move, lance)}
    return Answer([*wording.steps(move, lance), Step("WH-1", verdict)], result)


def _without_marching(found: "Plan", lance: bool) -> list[Step]:
    [move] = found.turns
    words = {"orders": wording.summary(move), "spent": move.scene.length(move.spent)}
    verdict = Text("whfb.plan.no_march" if found.proven else "whfb.plan.no_march_found", **words)
    return [*wording.steps(move, lance), Step("WH-8", verdict)]


def _out_of_reach(found: "Plan", target: complex | None) -> list[Step]:
    closest = found.closest
    assert closest
    length = closest.scene.length
    if found.taken_by:
        steps = [Step("WH-11", Text("whfb.plan.taken", piece=found.taken_by.name))]
    else:
        steps = [Step("WH-1", Text("whfb.plan.out_of_reach" if found.proven else "whfb.plan.not_found"))]
    distance = None if target is None else abs(closest.end.at - target)
    now = Text("whfb.plan.closest", orders=wording.summary(closest), stance=wording.stance(closest.end))
    steps.append(Step("WH-1", now if distance is None else Text("whfb.plan.short_by", now=now, gap=length(distance))))
    for turn, move in enumerate(found.turns, 1):
        text = Text("whfb.plan.turn", turn=turn, orders=wording.summary(move), spent=length(move.spent))
        steps.append(Step(wording.main_rule(move), text))
    if not found.taken_by:
        count = len(found.turns)
        steps.append(Step("WH-1", Text("whfb.plan.turns", count=count) if count else Text("whfb.plan.no_way")))
    return steps


def _other_moves(found: "Plan", target: complex | None, lance: bool) -> dict[str, Any]:
    """The result for a goal out of reach."""
    assert found.closest
    distance = None if target is None else tidy(abs(found.closest.end.at - target))
    closest, turns = wording.proposal(found.closest, lance) | {"distance": distance}, []
    for move in found.turns:
        turns.append(wording.proposal(move, lance))
        lance = wording.keeps_lance(move, lance)
    return {"reachable": False, "proven": found.proven, "turns": turns, "closest": closest}


def compare(moves: Mapping[str, Move], lance: bool) -> Answer:
    steps, ways = [], []
    for way, move in moves.items():
        name, reasons = Text(f"whfb.value.{way}"), wording.reasons(move)
        row = {"way": way, "legal": move.legal, "broken": [rule for rule, _ in reasons]}
        if move.legal:
            shoots = Text("whfb.compare.shoots" if move.may_shoot else "whfb.compare.does_not_shoot")
            left, formation = move.scene.length(max(move.left, 0)), wording.formation(move.end)
            text = Text("whfb.compare.legal", way=name, left=left, formation=formation, shoots=shoots)
            steps.append(Step(wording.main_rule(move), text))
            ways.append(row | wording.proposal(move, lance))
        else:
            steps.append(Step(reasons[0].rule, Text("whfb.compare.illegal", way=name, why=reasons[0].text)))
            orders = [to_data(order) for order in move.orders]
            ways.append(
                row | {"orders": orders, "march": move.march, "text": wording.summary(move), "why": reasons[0].text}
            )
    return Answer(steps, {"ways": ways})
