"""Charges: WP-8 to WP-12, and those between floors (WP-17)."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from arbitro.core.budget import budget
from arbitro.core.language import Text
from arbitro.games.warpath import barriers
from arbitro.games.warpath.actions import moves
from arbitro.games.warpath.actions.orders import Charge, OfUnit, Readings
from arbitro.games.warpath.advice import routes as routing
from arbitro.games.warpath.advice.contact import Approach
from arbitro.games.warpath.barriers import Order
from arbitro.games.warpath.rules import sight as seeing
from arbitro.games.warpath.rules.faults import Fault, Outcome, Path, Track, inches
from arbitro.games.warpath.rules.layout import Scene, Target
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.paths import check_path, legs
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.units import Unit, model_label
from arbitro.geometry.bodies import gaps
from arbitro.geometry.points import Points, as_pairs, as_points
from arbitro.geometry.shapes import TOLERANCE, tidy

# WP-8
_HARDEST_TO_HURT = 6
_TIES_TRIED = 12
_WORK_FOR_EVERY_REASON = 500_000


class _First(NamedTuple):
    """The first model's route and its reasons for a penalty.

    `places` are all those where a shortest route could end, and `able` is how many models could get to one.
    """

    track: Track
    hindrances: list[tuple[str, Text]]
    places: Points
    able: int


def charge(scene: Scene, asked: Charge, readings: Readings) -> Outcome:
    unit, target = scene.table.unit(asked.unit), scene.target(asked.target)
    if asked.paths is not None:
        moves.one_each(unit, asked.paths, "paths")
    return _charge(scene, unit, target, readings, asked.paths, measure=True)


def targets(scene: Scene, asked: OfUnit, readings: Readings) -> Outcome:
    """Every enemy unit and enemy-held building, with whether it can be charged."""
    unit = scene.table.unit(asked.unit)
    if unit.inside:
        return moves.stuck_inside(unit)
    outcome = moves.begin(Mover(scene, unit, Order("charge")))
    enemies = [other for other in scene.table.units if are_enemies(unit, other)]
    held = [scene.table.building(other.inside).name or "" for other in enemies if other.inside]
    names = dict.fromkeys([*(other.name for other in enemies), *held])
    charges = [(name, _charge(scene, unit, scene.target(name), readings, None, measure=False)) for name in names]
    charges.sort(key=lambda each: math.inf if each[1].faults else each[1].result["distance"])
    for name, tried in charges:
        if tried.faults:
            outcome.say(tried.faults[0].rule, Text("warpath.cannot_charge", target=name, why=tried.faults[0].text))
        else:
            outcome.say("WP-9", Text("warpath.can_charge", target=name, distance=inches(tried.result["distance"])))
    outcome.tracks = [tried.tracks[tried.result["first"]] for _, tried in charges if not tried.faults]
    outcome.result = {"targets": [_listed(name, tried) for name, tried in charges]}
    return outcome


def _listed(name: str, tried: Outcome) -> dict[str, Any]:
    result = {} if tried.faults else tried.result
    return {
        "target": name,
        "legal": not tried.faults,
        **{field: result.get(field) for field in ("distance", "penalty", "in_contact", "proven")},
        "broken": list(dict.fromkeys(fault.rule for fault in tried.faults)),
        "reasons": [fault.text for fault in tried.faults],
    }


def _charge(
    scene: Scene, unit: Unit, target: Target, readings: Readings, paths: Sequence[Path] | None, *, measure: bool
) -> Outcome:
    """With `measure`, a charge that falls short is told by how much."""
    if unit.inside:
        return moves.stuck_inside(unit)
    mover = Mover(scene, unit, Order("charge", target, readings.charge_obstacles == "cross"))
    outcome = moves.begin(mover)
    seeing.check_target(outcome, scene, unit, target)
    if outcome.faults:
        return outcome
    approach = Approach(mover, target, _floor_reached(scene, unit, target))
    first = _reach(outcome, approach, measure)
    # In a very long list of enemies, one reason against each is enough.
    if first or measure or budget().used < _WORK_FOR_EVERY_REASON:
        _declare(outcome, scene, unit, target)
    if first is None or outcome.faults:
        return outcome

    found = approach.ends(first.track.model, complex(*first.track.end), first.places)
    if paths is not None:
        _as_made(outcome, approach, paths, int(approach.touching(as_points(found)).sum()) if found else 1)
    elif found is None:
        return outcome.refuse("WP-11", Text("warpath.cannot_follow")).refuse("WP-4", Text("warpath.formation_needed"))
    else:
        moves.send(outcome, mover, found, approach.floor)
    if not outcome.faults:
        _conclude(outcome, approach, first)
    return outcome


def _floor_reached(scene: Scene, unit: Unit, target: Target) -> int:
    """WP-17: chargers keep to their floor if the target is in their ruin. Otherwise they get to it by the ground."""
    ruin = scene.table.ruin_at(unit.centres[0], unit.floor)
    in_the_ruin = ruin and isinstance(target.thing, Unit) and any(map(ruin.holds, target.thing.centres))
    return unit.floor if in_the_ruin else 0


def _declare(outcome: Outcome, scene: Scene, unit: Unit, target: Target) -> None:
    seen = next(seeing.sight_lines(scene, unit, target), None)
    if seen:
        outcome.sight = [seen[1]]
        outcome.say("WP-8", Text("warpath.sees", model=model_label(seen[0]), target=target.name))
    else:
        outcome.refuse("WP-8", Text("warpath.unseen", unit=unit.name, target=target.name))
    needed = target.defence - unit.crushing
    values = {"defence": target.defence, "crushing": unit.crushing, "needed": needed, "target": target.name}
    if needed <= _HARDEST_TO_HURT:
        outcome.say("WP-8", Text("warpath.can_hurt", **values))
    else:
        outcome.refuse("WP-8", Text("warpath.cannot_hurt", **values))


def _reach(outcome: Outcome, approach: Approach, measure: bool) -> _First | None:
    mover, target = approach.mover, approach.target
    bases = mover.scene.bases(mover.unit)
    straight = min(float(gaps(base.core, base.radius, target.bodies).min()) for base in bases)
    values = {"target": target.name, "allowance": inches(mover.allowance)}
    limits = [mover.allowance] if straight <= mover.allowance + TOLERANCE else []
    if measure and straight <= 2 * mover.allowance:
        limits.append(3 * mover.allowance)
    first = next(filter(None, (_first(approach, most) for most in limits)), None)
    if first is None:
        if straight > mover.allowance + TOLERANCE:
            outcome.refuse(
                "WP-9", Text("warpath.too_far_off", gap=inches(straight, mover.allowance), **values), straight
            )
        else:
            outcome.refuse("WP-9", Text("warpath.no_way_to_charge", gap=inches(max(straight, 0)), **values))
        return None
    track = first.track
    outcome.tracks = [track]
    values |= {"model": model_label(track.model), "distance": inches(track.cost, mover.allowance)}
    if track.cost > mover.allowance + TOLERANCE:
        text = Text("warpath.falls_short", over=inches(track.cost - mover.allowance, 0), **values)
        outcome.faults.append(Fault("WP-9", text, track.model, track.end, track.cost))
        return None
    outcome.say("WP-9", Text("warpath.reaches", **values | {"distance": inches(track.cost)}))
    return first


def _first(approach: Approach, most: float) -> _First | None:
    """The shortest route of any model to the target. Of equal routes, the players would take one with no penalty."""
    mover = approach.mover
    places, costs = approach.nearest(most)
    least = costs.min(initial=math.inf)
    if least == math.inf:
        return None
    found, able = [], int((costs <= mover.allowance + TOLERANCE).any(axis=1).sum())
    for model, place in np.argwhere(costs <= least + TOLERANCE)[:_TIES_TRIED].tolist():
        path = routing.route(mover, model, as_pairs(places[place : place + 1])[0], approach.floor)
        if path is not None:
            track = check_path(mover, model, path)[0]
            found.append(_First(track, _hindrances(approach, track), places, able))
            if not found[-1].hindrances:
                return found[-1]
    return found[0] if found else None


def _hindrances(approach: Approach, track: Track) -> list[tuple[str, Text]]:
    mover, found = approach.mover, []
    ruin = mover.scene.table.ruin_at(mover.unit.centres[track.model], mover.unit.floor)
    rough = track.rough + (track.climb if ruin and ruin.difficult else 0)
    if rough > 10 * TOLERANCE:
        found.append(("WP-10", Text("warpath.through_difficult", length=inches(rough, 0))))
    if mover.order.crosses_obstacles:
        parts = legs(mover.unit.centres[track.model], mover.unit.floor, track.path)
        swept = [part for floor, points in parts if not floor for part in mover.shape.swept(points)]
        if len(mover.clashes(swept, barriers.obstacles(mover.scene))[0]):
            found.append(("WP-10", Text("warpath.over_an_obstacle")))
    if approach.target.floor != approach.floor or approach.target.floor != mover.unit.floor:
        found.append(("WP-17", Text("warpath.other_floor", target=approach.target.name, floor=approach.target.floor)))
    return found


def _as_made(outcome: Outcome, approach: Approach, paths: Sequence[Path], possible: int) -> None:
    mover = approach.mover
    paths = [routing.with_floor(mover, model, path, approach.floor) for model, path in enumerate(paths)]
    moves.judge(outcome, mover, paths)
    touching = int(approach.touching(as_points(track.end for track in outcome.tracks)).sum())
    if outcome.tracks[0].floor != approach.floor:
        outcome.refuse("WP-17", Text("warpath.charge_ends_on", floor=approach.floor))
    elif touching < possible:
        outcome.refuse("WP-11" if touching else "WP-9", Text("warpath.too_few", count=touching, possible=possible))


def _conclude(outcome: Outcome, approach: Approach, first: _First) -> None:
    unit, target = approach.mover.unit, approach.target.thing
    touching = int(approach.touching(as_points(track.end for track in outcome.tracks)).sum())
    for rule, text in first.hindrances or [("WP-10", Text("warpath.no_penalty"))]:
        outcome.say(rule, text)
    message = "warpath.in_contact" if approach.target.floor == approach.floor else "warpath.under_or_over"
    outcome.say("WP-11", Text(message, count=touching, size=unit.size, able=max(first.able, touching)))
    if touching < first.able:
        outcome.say("WP-11", Text("warpath.most_found"))
    if isinstance(target, Unit) and target.suppression and outcome.after:
        outcome.say("WP-12", Text("warpath.loses_markers", target=target.name, count=target.suppression))
        outcome.after = outcome.after.with_units([target.changed(suppression=0)])
    outcome.result = {
        "distance": tidy(first.track.cost),
        "penalty": -1 if first.hindrances else 0,
        "in_contact": touching,
        "proven": touching >= first.able,
        "target_suppression": 0,
        "first": first.track.model,
        **outcome.result,
    }
