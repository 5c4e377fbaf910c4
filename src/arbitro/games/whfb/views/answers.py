"""The answers about moves, plans and comparisons, which a question and a saved game share."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from arbitro.core import Answer, Illegal, Step, Text
from arbitro.games.whfb.advice.alternatives import alternatives
from arbitro.games.whfb.rules.ground import BERTH, TablePiece
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.views import wording
from arbitro.geometry.shapes import tidy

if TYPE_CHECKING:
    from arbitro.games.whfb.advice.planner import Itinerary

_HUNDREDTH = 0.01


def rule_on(move: UnitMove, **extra: Any) -> Answer:
    """The result of a legal move. Any other is refused, with what to do instead."""
    steps = wording.steps(move)
    if move.legal:
        return Answer(steps, wording.result(move), extra=extra)
    reasons, others, instead = wording.reasons(move), alternatives(move), []
    for at, other in enumerate(others):
        words = {"orders": wording.summary(other), "stance": wording.stance(other.end)}
        instead.append(Step(wording.main_rule(other), Text(f"whfb.step.{'or_else' if at else 'instead'}", **words)))
    instead = instead or [Step(reasons[0].rule, Text("whfb.step.no_alternative"))]
    why = [reason._asdict() for reason in reasons]
    refusal = {"order": wording.first_fault(move), "needs": tidy(move.spent), "has": move.allowance, "reasons": why}
    offers = [wording.proposal(other) for other in others]
    raise Illegal(*reasons, working=steps, instead=instead, refusal=refusal, alternatives=offers, **extra)


def onward(move: UnitMove) -> dict[str, Any]:
    """How far a legal move can go on straight ahead, in whole hundredths, and what stops it short if anything does."""
    rest = Advance(max(move.left, 0.0))
    distance = math.floor(round(rest.distance * move.share_of(rest) * 100, 4)) / 100
    beyond = move.then(Advance(distance + 2 * _HUNDREDTH))
    leg = beyond.legs[-1]
    hindrance = leg.stopped or (leg.rough if move.march else None)
    # An obstacle stops only a unit that cannot pay for it.
    if not hindrance and leg.obstacles and move.then(Advance(distance)).left > 2 * _HUNDREDTH:
        hindrance = leg.obstacles[-1]
    short = hindrance and Step("WH-11", Text("whfb.stops_short", piece=hindrance.piece.name))._asdict()
    return {"distance": distance, "stopped": short}


def plan_for(begun: UnitMove, wanted: forms.Goal) -> tuple["Itinerary", Answer]:
    from arbitro.games.whfb.advice.planner import plan

    forms.check_frontage(wanted.frontage, begun.start.troops.models, "goal.frontage")
    found = plan(begun, wanted.goal())
    result: dict[str, Any] = {"reachable": not found.closest, "proven": found.proven}
    if not found.closest:
        [move] = found.turns
        verdict = _verdict("best_found" if not found.proven else "cheapest_march" if move.march else "cheapest", move)
        return found, Answer([*wording.steps(move), Step("WH-1", verdict)], result | wording.proposal(move))
    working, reason, instead = out_of_reach(begun, found)
    distance = None if found.short_by is None else tidy(found.short_by)
    closest = wording.proposal(found.closest) | {"distance": distance}
    turns = [wording.proposal(move) for move in found.turns]
    return found, Answer([*working, reason, *instead], result | {"turns": turns, "closest": closest})


def _verdict(which: str, move: UnitMove, **words: int) -> Text:
    return Text(f"whfb.plan.{which}", orders=wording.summary(move), spent=move.world.length(move.spent), **words)


def out_of_reach(begun: UnitMove, found: "Itinerary") -> tuple[list[Step], Step, list[Step]]:
    """The working, why the goal is not reached this turn, and what can be done instead."""
    working, closest = wording.reasons(begun), found.closest
    assert closest
    if len(found.turns) == 1:
        verdict = _verdict("no_march" if found.proven else "no_march_found", closest)
        return [*working, *wording.steps(closest)], Step("WH-8", verdict), []
    if begun.world.ground and (enemy := begun.world.ground.engaged_with):
        return working, Step("WH-11", Text("whfb.plan.engaged", piece=enemy.name)), []
    now = Text("whfb.plan.closest", orders=wording.summary(closest), stance=wording.stance(closest.end))
    if found.short_by is not None:
        now = Text("whfb.plan.short_by", now=now, gap=begun.world.length(found.short_by))
    instead = [Step("WH-1", now)]
    instead += [
        Step(wording.main_rule(move), _verdict("turn", move, turn=at)) for at, move in enumerate(found.turns, 1)
    ]
    if found.taken_by:
        return working, Step("WH-11", _taken(found.taken_by, begun.world)), instead
    count = len(found.turns)
    instead.append(Step("WH-1", Text("whfb.plan.turns", count=count) if count else Text("whfb.plan.no_way")))
    return working, Step("WH-1", Text("whfb.plan.out_of_reach" if found.proven else "whfb.plan.not_found")), instead


def _taken(piece: TablePiece, world: World) -> Text:
    if piece.kind == "enemy":
        return Text("whfb.plan.taken_by_enemy", piece=piece.name, berth=world.length(BERTH[world.units]))
    return Text("whfb.plan.taken", piece=piece.name)


def compare(moves: Mapping[str, UnitMove]) -> Answer:
    steps, ways = [], []
    for way, move in moves.items():
        name, reasons = Text(f"whfb.value.{way}"), wording.reasons(move)
        row = {"way": way, "legal": move.legal, "broken": [rule for rule, _ in reasons]}
        if move.legal:
            shoots = Text("whfb.compare.shoots" if move.may_shoot else "whfb.compare.does_not_shoot")
            left, formation = move.world.length(max(move.left, 0)), wording.formation(move.end)
            text = Text("whfb.compare.legal", way=name, left=left, formation=formation, shoots=shoots)
            steps.append(Step(wording.main_rule(move), text))
            ways.append(row | wording.proposal(move))
        else:
            steps.append(Step(reasons[0].rule, Text("whfb.compare.illegal", way=name, why=reasons[0].text)))
            ways.append(row | wording.ordered(move) | {"why": reasons[0].text})
    return Answer(steps, {"ways": ways})
