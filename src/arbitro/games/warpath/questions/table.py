"""Warpath's questions: each is a rule on a battle made for the purpose, in which no unit has acted yet."""

import math
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import numpy as np

from arbitro.chance import Table
from arbitro.core import Answer, ArbitroError, Step, Text
from arbitro.engine import Ask
from arbitro.games.warpath.actions import buildings, charges, losses, moves
from arbitro.games.warpath.actions.orders import (
    AtTarget,
    ModelNumber,
    Moving,
    OfUnit,
    Pace,
    check_model,
    check_outdoors,
)
from arbitro.games.warpath.advice import routes
from arbitro.games.warpath.advice.reach import reach
from arbitro.games.warpath.rules.dice.handfuls import Party, Shot, silent
from arbitro.games.warpath.rules.faults import Fault, Foul, Sketch, Sketching, Track, inches, sketch
from arbitro.games.warpath.rules.formation import broken_links, formation_faults
from arbitro.games.warpath.rules.layout import Layout
from arbitro.games.warpath.rules.mover import Mover
from arbitro.games.warpath.rules.pace import Gait, announce
from arbitro.games.warpath.rules.paths import say_ground, too_far
from arbitro.games.warpath.rules.sight import look, target_faults
from arbitro.games.warpath.state.battle import Battle, Readings
from arbitro.games.warpath.state.battlefield import Battlefield, are_enemies
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Floor, Unit, model_label
from arbitro.games.warpath.views.picture import draw
from arbitro.games.warpath.views.sheets import building_figures
from arbitro.geometry.bodies import Body, gaps
from arbitro.geometry.points import along, as_pairs, as_points
from arbitro.geometry.shapes import TOLERANCE, Angle, Point, PointField, parse_point, points, spot, tidy
from arbitro.inputs import Flag, Parsed, Question, pick


class OnTable(Question):
    """With `picture` the answer has an `svg`. With `after` it has the `table` as the order leaves it."""

    table: Battlefield
    readings: Readings | None = None
    picture: Flag = False
    after: Flag = False


class TableQuestion(OnTable):
    """The table as it stands."""


class RouteQuestion(Moving, OnTable):
    """One model's cheapest path to a point."""

    order: Pace
    to: PointField
    model: ModelNumber = 0
    floor: Floor | None = None
    facing: Angle | None = None


class MoveQuestion(moves.MoveOrder, OnTable):
    """A unit's move as the players made it."""


class PlanQuestion(Moving, OnTable):
    """A whole unit's move to a point."""

    order: Pace
    to: PointField
    floor: Floor | None = None
    facing: Angle | None = None
    closest: Flag = False


class ChargeQuestion(charges.ChargeOrder, OnTable):
    """A charge, worked out or as the players made it."""


class TargetsQuestion(Moving, OnTable):
    """What a unit can charge, and why not the rest."""


class ReachQuestion(Moving, OnTable):
    """The areas that a unit can reach and threaten."""

    model: ModelNumber | None = None
    floor: Floor | None = None


class SightQuestion(AtTarget, OnTable):
    """Which models or openings see a target."""


class EnterQuestion(buildings.EnterOrder, OnTable):
    """A unit's way into a building."""


class LeaveQuestion(buildings.LeaveOrder, OnTable):
    """A unit's way out of a building."""


class CollapseQuestion(buildings.Collapse, OnTable):
    """What a destroyed building leaves."""


class CasualtiesQuestion(losses.Losses, OnTable):
    """The table once a unit has lost models, or gained or lost suppression markers."""


def _parse_end(value: object) -> Point | str:
    return value if isinstance(value, str) else parse_point(value)


_End = Annotated[Point | str, Parsed(_parse_end, {"anyOf": [{"type": "string"}, points(1).schema["items"]]})]


class MeasureQuestion(OnTable):
    """The ruler. Each end is a point, or the name of a unit or a piece."""

    a: _End
    b: _End


Q = TypeVar("Q", bound=OnTable)


def _ask(form: type[Q], rule: Callable[[Table, Battle, Q], Battle | None]) -> Ask[Q]:
    """A rule that only looks gives no battle."""

    def answer(question: Q) -> Answer:
        if not question.table.map and form is not TableQuestion:
            raise ArbitroError("table.map", Text("warpath-orders.needs_a_map"))
        battle = Battle.model_construct(table=question.table, readings=question.readings or Readings())
        table = Sketching()
        try:
            after = (rule(table, battle, question) or battle).table
        except Foul as foul:
            _illustrate(
                foul.answer, question, battle.table, table.sketch._replace(tracks=foul.tried, faults=foul.faults)
            )
            raise
        answer = Answer(table.steps, table.result, extra=table.extra)
        # A unit that is put down without a path, as from a building, shows where it ends.
        _illustrate(answer, question, battle.table if table.sketch.tracks else after, table.sketch)
        if question.after:
            answer.extra["table"] = after.to_data()
        return answer

    return Ask(form, answer)


def _illustrate(answer: Answer, question: OnTable, shown: Battlefield, over: Sketch) -> None:
    if question.picture:
        actor = question.table.unit(question.unit) if isinstance(question, OfUnit) else None
        if actor and (facing := getattr(question, "facing", None)) is not None:
            actor = actor.changed(facing=facing)
        answer.extra["svg"] = draw(shown, question.lang or "en", actor, over, answer.steps)


def _survey(table: Table, battle: Battle, _: TableQuestion) -> None:
    """Who is in formation, and each building's Defence and room."""
    units: list[dict[str, Any]] = []
    for unit in battle.table.units:
        links = broken_links(unit)
        table.tell(Step(link.rule, Text("warpath.of_unit", unit=unit.name, text=link.text)) for link in links)
        units.append({"unit": unit.name, "in_formation": not links, "links": [(each.at, each.to) for each in links]})
    if all(each["in_formation"] for each in units):
        table.say("WP-4", Text("warpath.all_in_formation"))
    figures = building_figures(battle.table)
    for name, defence, room, inside in (each.values() for each in figures):
        table.say("WP-18", Text("warpath.building", building=name, room=room, inside=inside, defence=defence))
    table.report({"units": units, "buildings": figures})


def _route(table: Table, battle: Battle, asked: RouteQuestion) -> None:
    unit = battle.table.unit(asked.unit)
    check_model(unit, asked.model)
    mover = Mover(Layout(battle), unit, asked.order, asked.facing, jump=asked.jump)
    floor = moves.set_out(table, mover, asked.to, asked.floor)
    ends = [asked.to if model == asked.model else centre for model, centre in enumerate(unit.centres)]
    # The rest of its unit stays put.
    mates = [each for each in formation_faults(mover.shape, ends) if each.rule == "WP-5"] if floor == unit.floor else []
    track, faults = (None, mates) if mates else routes.cheapest_track(mover, asked.model, asked.to, floor)
    if track is None or faults:
        table.tell(Step(fault.rule, fault.text) for fault in faults)
        table.report({"cost": None, "path": None, "in_range": False})
        return
    sketch(table, tracks=[track])
    say_ground(table, mover, track)
    over = too_far(mover, track)
    values = {"model": model_label(asked.model), "place": spot(asked.to), "cost": inches(track.cost)}
    table.say(mover.rule, over[0].text if over else Text("warpath.in_range", **values))
    table.report({"cost": tidy(track.cost), "path": track.path, "in_range": not over})


def _plan(table: Table, battle: Battle, asked: PlanQuestion) -> Battle:
    return moves.move(table, battle, moves.MoveAction.model_construct(**dict(asked)))


def _targets(table: Table, battle: Battle, asked: TargetsQuestion) -> None:
    """Every enemy unit and enemy-held building, with whether it can be charged, nearest first."""
    layout, unit = Layout(battle), battle.table.unit(asked.unit)
    check_outdoors(table, unit)
    announce(table, Gait(unit, "charge", asked.jump))
    enemies = [other for other in battle.table.units if are_enemies(unit, other)]
    held = [battle.table.holder(other.inside).name or "" for other in enemies if other.inside]
    trials = [
        _try_charge(layout, unit, name, asked.jump)
        for name in dict.fromkeys([*(other.name for other in enemies), *held])
    ]
    trials.sort(key=lambda each: each[0]["distance"] if each[0]["legal"] else math.inf)
    for found, _, blocked in trials:
        if found["legal"]:
            table.say("WP-9", Text("warpath.can_charge", target=found["target"], distance=inches(found["distance"])))
        else:
            table.say(
                found["broken"][0], Text("warpath.cannot_charge", target=found["target"], why=found["reasons"][0])
            )
            table.tell(blocked)
    sketch(table, tracks=[track for _, track, _ in trials if track])
    table.report({"targets": [found for found, *_ in trials]})


def _try_charge(layout: Layout, unit: Unit, name: str, jump: bool) -> tuple[dict[str, Any], Track | None, list[Step]]:
    """How a charge would go, its first model's way, and what is in the way of one that fails."""
    trial, faults, track, blocked = Sketching(), list[Fault](), None, []
    try:
        charges.charge_at(trial, layout, unit, layout.target(name), jump=jump)
        track = trial.sketch.tracks[trial.result["first"]]
    except Foul as foul:
        faults += foul.faults
        blocked = [Step(**each) for each in foul.answer.extra.get("warnings", ())]
    figures = {field: trial.result.get(field) for field in ("distance", "penalty", "in_contact", "proven")}
    broken = list(dict.fromkeys(fault.rule for fault in faults))
    reasons = [fault.text for fault in faults] + [step.text for step in blocked]
    return {"target": name, "legal": not faults, **figures, "broken": broken, "reasons": reasons}, track, blocked


def _reach(table: Table, battle: Battle, asked: ReachQuestion) -> None:
    unit = battle.table.unit(asked.unit)
    check_model(unit, asked.model or 0)
    check_outdoors(table, unit)
    if asked.floor and not unit.climbs:
        raise Foul(table, Fault("WP-17", Text("warpath.stays_down", unit=unit.name)))
    reach(table, Layout(battle), unit, asked.model, asked.floor or 0, jump=asked.jump)


def _sight(table: Table, battle: Battle, asked: SightQuestion) -> None:
    layout = Layout(battle)
    unit, target = battle.table.unit(asked.unit), layout.target(asked.target)
    if faults := target_faults(table, layout, unit, target):
        raise Foul(table, *faults)
    distances, unseen = look(table, layout, unit, target)
    table.tell([Step(fault.rule, fault.text) for fault in unseen])
    if distances and unit.carried:
        table.report({"in_range": min(distances) <= max(weapon.range for weapon in unit.carried) + TOLERANCE})
        table.tell(silent(Party(unit.name, unit, unit.size), Shot(distances)))


def _measure(table: Table, battle: Battle, asked: MeasureQuestion) -> None:
    """The shortest line between two things, from edge to edge."""
    ones, others = (_bodies(battle.table, getattr(asked, end), end) for end in ("a", "b"))
    apart = np.array([gaps(body.core, body.radius, others) for body in ones])
    at, to = divmod(int(apart.argmin()), len(others))
    distance, one, other = max(float(apart.min()), 0.0), ones[at], others[to]
    between = as_points([one.core.nearest_to(other.core), other.core.nearest_to(one.core)])
    line = tuple(as_pairs(along(between, np.array([one.radius, one.radius + distance]))))
    names = {name: end if isinstance(end, str) else spot(end) for name, end in (("a", asked.a), ("b", asked.b))}
    table.say("WP-2", Text("warpath-orders.measured", distance=inches(distance), **names))
    sketch(table, sight=[line])
    table.report({"distance": tidy(distance), "lines": [line]})


def _bodies(battlefield: Battlefield, end: Point | str, field: str) -> list[Body]:
    if not isinstance(end, str):
        return [Body((end,))]
    pieces = {piece.name: piece for piece in battlefield.terrain if piece.name}
    things: dict[str, Piece | Unit] = {**pieces, **{unit.name: unit for unit in battlefield.units}}
    thing = pick(end, things, field)
    if isinstance(thing, Piece):
        return [thing.body]
    return [battlefield.shelter(thing.inside).body] if thing.inside else list(map(thing.shape.at, thing.centres))


TABLE = _ask(TableQuestion, _survey)
ROUTE = _ask(RouteQuestion, _route)
MOVE = _ask(MoveQuestion, moves.move_along)
PLAN = _ask(PlanQuestion, _plan)
CHARGE = _ask(ChargeQuestion, charges.charge)
TARGETS = _ask(TargetsQuestion, _targets)
REACH = _ask(ReachQuestion, _reach)
SIGHT = _ask(SightQuestion, _sight)
MEASURE = _ask(MeasureQuestion, _measure)
ENTER = _ask(EnterQuestion, buildings.enter)
LEAVE = _ask(LeaveQuestion, buildings.leave)
COLLAPSE = _ask(CollapseQuestion, buildings.collapse)
CASUALTIES = _ask(CasualtiesQuestion, losses.casualties)
