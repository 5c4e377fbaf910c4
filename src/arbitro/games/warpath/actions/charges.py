"""Charges: WP-8 to WP-12, and those between floors (WP-17)."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arbitro.chance import Table
from arbitro.core import Step, Text
from arbitro.core.budget import budget
from arbitro.engine import Action
from arbitro.games.warpath.actions.orders import (
    AtTarget,
    Moving,
    Paths,
    check_fields,
    check_one_each,
    check_outdoors,
    measured,
    moved,
    ready,
)
from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.contact import Approach
from arbitro.games.warpath.rules.faults import Fault, Foul, Track, inches, sketch, warn
from arbitro.games.warpath.rules.layout import Layout, Targeted
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.pace import Gait, announce, check_reach
from arbitro.games.warpath.rules.paths import check_move, check_path, in_the_way, legs
from arbitro.games.warpath.rules.sight import sight_lines, target_faults
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.troops import Inches
from arbitro.games.warpath.state.units import Unit, model_label
from arbitro.geometry import regions
from arbitro.geometry.bodies import gaps
from arbitro.geometry.points import Points, along, as_pairs, as_points
from arbitro.geometry.shapes import TOLERANCE, Point, tidy
from arbitro.inputs import Flag

# WP-8
_HARDEST_TO_HURT = 6
_TIES_TRIED = 12
_WORK_FOR_EVERY_REASON = 500_000


class _First(NamedTuple):
    """The first model's route and its reasons for a penalty.

    `places` are all those where a shortest route could end, and `able` is how many models could get to one.
    """

    track: Track
    hindrances: list[Step]
    places: Points
    able: int


class ChargeOrder(AtTarget, Moving):
    paths: Paths | None = None


class ChargeAction(ChargeOrder, Action):
    """With no map: the `distance` by the shortest way round, and whether the charge is `hindered` (WP-10, WP-17)."""

    distance: Inches | None = None
    hindered: Flag = False


def declare(table: Table, battle: Battle, action: ChargeAction) -> Battle:
    check_fields(battle, action, on_a_map=("paths",), without=("distance", "hindered"))
    return charge(table, battle, action) if battle.table.map else _by_the_tape(table, battle, action)


def _by_the_tape(table: Table, battle: Battle, action: ChargeAction) -> Battle:
    layout = Layout(battle)
    target, unit = layout.target(action.target), ready(table, battle, action.unit)
    gait = Gait(unit, "charge", action.jump)
    _may_charge(table, layout, gait, target)
    if faults := list(_can_hurt(table, unit, target)):
        raise Foul(table, *faults)
    asking = Text("warpath-orders.charge_distance", unit=unit.name, target=target.name, most=inches(gait.allowance))
    check_reach(table, gait, distance := measured(action.distance, asking))
    penalty = -1 if action.hindered and not gait.jump else 0
    table.say("WP-10", Text("warpath-orders.hindered" if penalty else "warpath-orders.unhindered"))
    table.summarise(Text("warpath-game.row.charge", unit=unit.name, target=target.name))
    table.headline(
        Text(f"warpath-orders.news.{'hindered' if penalty else 'contact'}", unit=unit.name, target=target.name)
    )
    table.report({"distance": distance, "penalty": penalty, "target_suppression": 0})
    return _unsuppressed(table, battle.ordered(unit, "charge", target=target.name, penalty=penalty), target.thing)


def _may_charge(table: Table, layout: Layout, gait: Gait, target: Targeted) -> None:
    check_outdoors(table, gait.unit)
    announce(table, gait)
    if faults := target_faults(table, layout, gait.unit, target):
        raise Foul(table, *faults)
    if isinstance(target.thing, Unit) and "hoverer" in target.thing.rules and "immobile" not in target.thing.rules:
        raise Foul(table, Fault("WP-22", Text("warpath-orders.still_hovers", target=target.name)))


def charge(table: Table, battle: Battle, order: ChargeOrder) -> Battle:
    layout = Layout(battle)
    target, unit = layout.target(order.target), ready(table, battle, order.unit)
    check_one_each(unit, order.paths, "paths")
    return charge_at(table, layout, unit, target, order.paths, measure=True, jump=order.jump)


def charge_at(
    table: Table,
    layout: Layout,
    unit: Unit,
    target: Targeted,
    given: Paths | None = None,
    *,
    measure: bool = False,
    jump: bool = False,
) -> Battle:
    """With `measure`, a charge that falls short is told by how much."""
    mover = Mover(layout, unit, "charge", target=target, jump=jump)
    _may_charge(table, layout, mover.gait, target)

    approach = Approach(mover, target, _floor_reached(layout, unit, target))
    first, faults = _reach(table, approach, measure)
    # In a very long list of enemies, one reason against each is enough.
    if not faults or measure or budget().used < _WORK_FOR_EVERY_REASON:
        faults += _declare(table, layout, unit, target)
    if first is None or faults:
        raise Foul(table, *faults, tried=[first.track] if first else [])

    ends = approach.ends(first.track.model, complex(*first.track.end), first.places)
    if given is not None:
        tracks, faults = _as_made(table, approach, given, approach.count_touching(ends) if ends else 1)
    elif ends is not None:
        tracks, faults = check_move(table, mover, routes.routes_to(mover, ends, approach.floor))
    else:
        tracks = [first.track]
        faults = [Fault("WP-11", Text("warpath.cannot_follow")), Fault("WP-4", Text("warpath.formation_needed"))]
    if faults:
        raise Foul(table, *faults, tried=tracks)
    return _conclude(table, approach, first, tracks)


def _floor_reached(layout: Layout, unit: Unit, target: Targeted) -> int:
    """WP-17: chargers keep to their floor if the target is in their ruin. Otherwise they get to it by the ground."""
    ruin = layout.battlefield.ruin_at(unit.centres[0], unit.floor)
    in_the_ruin = ruin and isinstance(target.thing, Unit) and any(map(ruin.holds, target.thing.centres))
    return unit.floor if in_the_ruin else 0


def _declare(table: Table, layout: Layout, unit: Unit, target: Targeted) -> Iterator[Fault]:
    """WP-8: the unit must see its target, and be able to hurt it."""
    if seen := next(sight_lines(layout, unit, target), None):
        sketch(table, sight=[seen[1]])
        table.say("WP-8", Text("warpath.sees", model=model_label(seen[0]), target=target.name))
    else:
        yield Fault("WP-8", Text("warpath.unseen", unit=unit.name, target=target.name))
    yield from _can_hurt(table, unit, target)


def _can_hurt(table: Table, unit: Unit, target: Targeted) -> Iterator[Fault]:
    needed = target.defence - unit.most_crushing
    values = {"defence": target.defence, "crushing": unit.most_crushing, "needed": needed, "target": target.name}
    if needed <= _HARDEST_TO_HURT:
        table.say("WP-8", Text("warpath.can_hurt", **values))
    else:
        yield Fault("WP-8", Text("warpath.cannot_hurt", **values))


def _reach(table: Table, approach: Approach, measure: bool) -> tuple[_First | None, list[Fault]]:
    """WP-9: the model with the shortest route must get there."""
    mover, target, allowance = approach.mover, approach.target, approach.mover.allowance
    straight = min(float(gaps(base.core, base.radius, target.bodies).min()) for base in mover.layout.bases(mover.unit))
    values = {"target": target.name, "allowance": inches(allowance)}
    limits = [allowance] if straight <= allowance + TOLERANCE else []
    if measure and straight <= 2 * allowance:
        limits.append(3 * allowance)
    first = next(filter(None, (_first(approach, most) for most in limits)), None)
    if first and first.track.cost <= allowance + TOLERANCE:
        warn(table, in_the_way(mover, first.track.model, first.track.end))
    elif straight <= allowance + TOLERANCE:
        warn(table, in_the_way(mover, *_straight_at(mover, target)))
    if first is None and straight > allowance + TOLERANCE:
        text = Text("warpath.too_far_off", gap=inches(straight, allowance), **values)
        return None, [Fault("WP-9", text, distance=straight)]
    if first is None:
        return None, [Fault("WP-9", Text("warpath.no_way_to_charge", gap=inches(max(straight, 0)), **values))]
    track = first.track
    values["model"] = model_label(track.model)
    if track.cost > allowance + TOLERANCE:
        values |= {"distance": inches(track.cost, allowance), "over": inches(track.cost - allowance, 0)}
        return first, [Fault("WP-9", Text("warpath.falls_short", **values), track.model, track.end, track.cost)]
    table.say("WP-9", Text("warpath.reaches", distance=inches(track.cost), **values))
    return first, []


def _straight_at(mover: Mover, target: Targeted) -> tuple[int, Point]:
    """The model that is nearest to the target, and where it would touch it if nothing were in the way."""
    apart = np.array([gaps(base.core, base.radius, target.bodies) for base in mover.layout.bases(mover.unit)])
    model, body = divmod(int(apart.argmin()), len(target.bodies))
    start = mover.unit.centres[model]
    way = as_points([start, target.bodies[body].core.nearest_to(regions.shape([start]))])
    return model, as_pairs(along(way, np.array([max(apart.min(), 0)])))[0]


def _first(approach: Approach, most: float) -> _First | None:
    """The shortest route of any model to the target. Of equal routes, the players would take one with no penalty."""
    mover = approach.mover
    places, costs = approach.nearest(most)
    least = costs.min(initial=math.inf)
    if least == math.inf:
        return None
    found, able = [], int((costs <= mover.allowance + TOLERANCE).any(axis=1).sum())
    for model, place in np.argwhere(costs <= least + TOLERANCE)[:_TIES_TRIED].tolist():
        path = routes.route(mover, model, as_pairs(places[place : place + 1])[0], approach.floor)
        if path is not None:
            track = check_path(mover, model, path)[0]
            found.append(_First(track, _hindrances(approach, track), places, able))
            if not found[-1].hindrances:
                return found[-1]
    return found[0] if found else None


def _hindrances(approach: Approach, track: Track) -> list[Step]:
    """However many there are, they make one -1, which the first of them tells."""
    mover, found = approach.mover, list[Step]()
    if mover.gait.jump:
        return found
    ruin = mover.battlefield.ruin_at(mover.unit.centres[track.model], mover.unit.floor)
    rough = track.rough + (track.climb if ruin and ruin.difficult else 0)
    if rough > 10 * TOLERANCE:
        found.append(Step("WP-10", Text("warpath.through_difficult", length=inches(rough, 0))))
    if mover.crosses_obstacles and not mover.flies:
        parts = legs(mover.unit.centres[track.model], mover.unit.floor, track.path)
        swept = [part for floor, points in parts if not floor for part in mover.shape.swept(points)]
        if len(mover.clashes(swept, mover.obstacles())[0]):
            found.append(Step("WP-10", Text("warpath.obstacle_too" if found else "warpath.over_an_obstacle")))
    if approach.target.floor != approach.floor or approach.target.floor != mover.unit.floor:
        message = "warpath.other_floor_too" if found else "warpath.other_floor"
        found.append(Step("WP-17", Text(message, target=approach.target.name, floor=approach.target.floor)))
    return found


def _as_made(table: Table, approach: Approach, given: Paths, possible: int) -> tuple[list[Track], list[Fault]]:
    tracks, faults = check_move(table, approach.mover, routes.with_floors(approach.mover, given, approach.floor))
    touching = approach.count_touching(track.end for track in tracks)
    if tracks[0].floor != approach.floor:
        faults.append(Fault("WP-17", Text("warpath.charge_ends_on", floor=approach.floor)))
    elif touching < possible:
        faults.append(
            Fault("WP-11" if touching else "WP-9", Text("warpath.too_few", count=touching, possible=possible))
        )
    return tracks, faults


def _conclude(table: Table, approach: Approach, first: _First, tracks: Sequence[Track]) -> Battle:
    touching, target = approach.count_touching(track.end for track in tracks), approach.target.thing
    table.tell(first.hindrances or [Step("WP-10", Text("warpath.no_penalty"))])
    message = "warpath.in_contact" if approach.target.floor == approach.floor else "warpath.under_or_over"
    table.say("WP-11", Text(message, count=touching, size=len(tracks), able=max(first.able, touching)))
    if touching < first.able:
        table.say("WP-11", Text("warpath.most_found"))
    unit, penalty = approach.mover.unit, -1 if first.hindrances else 0
    table.summarise(Text("warpath-game.row.charge", unit=unit.name, target=approach.target.name))
    table.headline(Text(f"warpath-game.news.{'hindered' if penalty else 'contact'}", unit=unit.name, count=touching))
    table.report({"distance": tidy(first.track.cost), "penalty": penalty, "in_contact": touching})
    table.report({"proven": touching >= first.able, "target_suppression": 0, "first": first.track.model})
    battle = moved(table, approach.mover, tracks).ordered(unit, "charge", target=approach.target.name, penalty=penalty)
    return _unsuppressed(table, battle, target)


def _unsuppressed(table: Table, battle: Battle, target: Unit | Piece) -> Battle:
    """WP-12."""
    if isinstance(target, Unit) and target.suppression:
        table.say("WP-12", Text("warpath.loses_markers", target=target.name, count=target.suppression))
        table.headline(Text("warpath-game.news.unsuppressed", unit=target.name))
        return battle.with_units(target.changed(suppression=0))
    return battle
