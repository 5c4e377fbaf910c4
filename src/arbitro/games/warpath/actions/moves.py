"""Halt, Move and At the Double: one model's route, and a move as the players made it."""

import math
from collections.abc import Sequence

from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.warpath.actions.orders import Move, Route
from arbitro.games.warpath.advice import routes as routing
from arbitro.games.warpath.barriers import Order
from arbitro.games.warpath.rules.faults import Fault, Outcome, Path, Track, inches
from arbitro.games.warpath.rules.formation import formation_faults
from arbitro.games.warpath.rules.layout import Scene
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.paths import check_move, check_path, standing_faults, too_far
from arbitro.games.warpath.state.units import Unit, model_label
from arbitro.geometry.shapes import TOLERANCE, Point, spot, tidy


def stuck_inside(unit: Unit) -> Outcome:
    return Outcome(unit).refuse("WP-20", Text("warpath.leave_first", unit=unit.name, building=unit.inside))


def check_model(unit: Unit, model: int, field: str = "model") -> None:
    if model >= unit.size:
        raise ArbitroError(field, Text("warpath.no_such_model", unit=unit.name, last=unit.size - 1))


def one_each(unit: Unit, given: Sequence[object], field: str) -> None:
    if len(given) != unit.size:
        raise ArbitroError(field, Text("warpath.one_each", unit=unit.name, count=unit.size, given=len(given)))


def begin(mover: Mover) -> Outcome:
    outcome, unit = Outcome(mover.unit), mover.unit
    values = {"unit": unit.name, "speed": unit.speed, "allowance": inches(mover.allowance)}
    outcome.say(mover.order.rule, Text(f"warpath.order.{mover.order.kind}", **values))
    return outcome


def floor_at(mover: Mover, goal: Point, floor: int | None) -> int:
    """Unless told otherwise a unit keeps to its floor, and to the ground where there is no such floor."""
    if floor is not None:
        return floor
    return mover.unit.floor if mover.scene.table.ruin_at(goal, mover.unit.floor) else 0


def route(scene: Scene, asked: Route) -> Outcome:
    unit = scene.table.unit(asked.unit)
    check_model(unit, asked.model)
    if unit.inside:
        return stuck_inside(unit)
    mover = Mover(scene, unit, Order(asked.order), asked.facing)
    outcome, floor = begin(mover), floor_at(mover, asked.to, asked.floor)
    ends = [asked.to if model == asked.model else centre for model, centre in enumerate(unit.centres)]
    # The rest of its unit stays put.
    mates = [each for each in formation_faults(mover.shape, ends) if each.rule == "WP-5"] if floor == unit.floor else []
    track, faults = (None, mates) if mates else cheapest_track(mover, asked.model, asked.to, floor)
    if track is None or faults:
        for fault in faults:
            outcome.say(fault.rule, fault.text)
        outcome.result = {"cost": None, "path": None, "in_range": False}
        return outcome
    outcome.tracks = [track]
    _say_ground(outcome, mover, track)
    over = too_far(mover, track)
    values = {"model": model_label(asked.model), "place": spot(asked.to), "cost": inches(track.cost)}
    outcome.say(mover.order.rule, over[0].text if over else Text("warpath.in_range", **values))
    outcome.result = {"cost": tidy(track.cost), "path": track.path, "in_range": not over}
    return outcome


def cheapest_track(mover: Mover, model: int, goal: Point, floor: int) -> tuple[Track | None, list[Fault]]:
    """A model's cheapest route at any cost, or why it has none."""
    faults = standing_faults(mover, model, goal, floor)
    if mover.shape != mover.scene.table.unit(mover.unit.name).shape:
        faults += [each for each in check_path(mover, model, ())[1] if each.rule not in ("WP-5", "WP-15")]
    if faults:
        return None, faults
    path = routing.route(mover, model, goal, floor)
    if path is not None:
        return check_path(mover, model, path)
    # What stops the straight line is at least part of the reason.
    text = Text("warpath.no_way", model=model_label(model), place=spot(goal))
    in_the_way = check_path(mover, model, routing.with_floor(mover, model, [goal], floor))[1]
    return None, [Fault(in_the_way[0].rule if in_the_way else "WP-13", text, model, goal), *in_the_way[:1]]


def _say_ground(outcome: Outcome, mover: Mover, track: Track) -> None:
    model = model_label(track.model)
    if track.rough > 100 * TOLERANCE and mover.order.kind != "charge":
        outcome.say("WP-16", Text("warpath.in_difficult", model=model, length=inches(track.rough, 0)))
    if track.climb:
        outcome.say("WP-17", Text("warpath.climbs", model=model, height=inches(track.climb), floor=track.floor))


def move(scene: Scene, asked: Move) -> Outcome:
    unit = scene.table.unit(asked.unit)
    paths: Sequence[Path] = (
        [()] * unit.size if asked.paths is None or (asked.order == "halt" and not asked.paths) else asked.paths
    )
    one_each(unit, paths, "paths")
    mover = Mover(scene, unit, Order(asked.order), asked.facing)
    if unit.inside and (asked.order != "halt" or any(paths)):
        return stuck_inside(unit)
    if not unit.inside:
        paths = [routing.with_floor(mover, model, path, asked.floor) for model, path in enumerate(paths)]
    if asked.order == "halt":
        return _halt(mover, unit, paths)
    outcome = begin(mover)
    judge(outcome, mover, paths)
    return outcome


def _halt(mover: Mover, unit: Unit, paths: Sequence[Path]) -> Outcome:
    outcome = begin(mover)
    outcome.tracks = [check_path(mover, model, path)[0] for model, path in enumerate(paths) if path]
    for track in outcome.tracks:
        if track.cost > TOLERANCE:
            text = Text("warpath.fault.halted", model=model_label(track.model), cost=inches(track.cost, 0))
            outcome.faults.append(Fault("WP-1", text, track.model, track.end, track.cost))
    if mover.unit.facing % 360 != unit.facing % 360:
        outcome.refuse("WP-1", Text("warpath.halted_turning"))
    outcome.result = {"costs": [0.0] * unit.size, "allowance": 0.0, "may_shoot": True}
    outcome.result |= {"models": unit.centres, "floor": unit.floor}
    outcome.after = mover.scene.table
    return outcome


def judge(outcome: Outcome, mover: Mover, paths: Sequence[Path]) -> None:
    """Checks a whole unit's paths, and moves it along them."""
    tracks, faults = check_move(mover, paths)
    outcome.tracks = tracks
    outcome.faults += faults
    longest = max(tracks, key=lambda track: track.cost)
    over = {fault.model for fault in faults if fault.rule == mover.order.rule}
    for track in tracks:
        if track is longest or track.model in over:
            _say_ground(outcome, mover, track)
    if outcome.faults:
        return
    values = {"model": model_label(longest.model), "cost": inches(longest.cost), "allowance": inches(mover.allowance)}
    outcome.say(mover.order.rule, Text("warpath.longest", **values))
    if len(tracks) > 1:
        outcome.say("WP-4", Text("warpath.in_formation"))
    ends, floor = tuple(track.end for track in tracks), tracks[0].floor
    costs = [tidy(track.cost) for track in tracks]
    outcome.result |= {"costs": costs, "allowance": mover.allowance, "may_shoot": mover.order.may_shoot}
    outcome.result |= {"models": ends, "floor": floor, "paths": paths}
    outcome.after = mover.scene.table.with_units([mover.unit.changed(models=ends, floor=floor)])


def send(outcome: Outcome, mover: Mover, ends: Sequence[Point], floor: int) -> None:
    """Moves each model to its place by its cheapest route."""
    paths = []
    for model, end in enumerate(ends):
        stays = floor == mover.unit.floor and math.dist(end, mover.unit.centres[model]) < 1e-9
        path = () if stays else routing.route(mover, model, end, floor)
        # With no route, the checker says what stops the straight line.
        paths.append(routing.with_floor(mover, model, [end], floor) if path is None else path)
    judge(outcome, mover, paths)
