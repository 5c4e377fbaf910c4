"""A charge as an answer tells it: its steps and its result."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import Block, swerve
from arbitro.games.whfb.rules.charges.arrival import CHARGE_ALLOWANCE, piece_of
from arbitro.games.whfb.rules.charges.charge import Charge, Way, fall_short, may_stand_and_shoot, run_down
from arbitro.games.whfb.rules.charges.flight import Flight
from arbitro.games.whfb.rules.charges.sight import between
from arbitro.games.whfb.rules.charges.zones import shares, side_name
from arbitro.games.whfb.rules.ground import SOLID, TablePiece
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import to_data
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.views import wording
from arbitro.geometry.shapes import tidy

# Words have two decimals.
_HUNDREDTH = 0.005


class Outcome(NamedTuple):
    """A unit's charge, and the `others` at the same target. After a `flight`, they are at where it has run to."""

    charge: Charge
    others: Mapping[TablePiece, Charge]
    flight: Flight | None = None
    fled_from: Block | None = None
    uncovered: Sequence[TablePiece] = ()

    def move(self, charge: Charge) -> UnitMove:
        if not charge.made:
            return fall_short(charge)
        return run_down(charge) if self.flight else charge.made.move

    def end(self, charge: Charge) -> Block:
        return charge.made.arrival.charger if charge.made and not self.flight else self.move(charge).end


def about(unit: TablePiece, step: Step) -> Step:
    return Step(step.rule, Text("whfb-charges.about", unit=unit.label, what=step.text))


def zones(block: Block, target: Block, world: World) -> Iterator[Step]:
    name, apart = piece_of(target, world).name, world.length(block.gap_to(target))
    yield Step("WH-13", Text("whfb-charges.declared", target=name, gap=apart))
    if target.troops.loose:
        yield Step("WH-15", Text("whfb-charges.turns_to_face"))
        return
    held = sorted(shares(block, target).items(), key=lambda each: -each[1])
    parts = [
        Text("whfb-charges.share", share=100 * share, side=side_name(side)) for side, share in held if share > 1e-4
    ]
    yield Step("WH-14", Text("whfb-charges.zones", shares=parts))


def verdict(charge: Charge) -> Step:
    length, side = charge.world.length, side_name("front" if charge.target.troops.loose else charge.side)
    has = length(CHARGE_ALLOWANCE * charge.charger.troops.move)
    if charge.made:
        spent, count = length(charge.made.move.spent), charge.made.arrival.in_contact
        return Step("WH-15", Text("whfb-charges.reaches", side=side, spent=spent, has=has, count=count))
    if not charge.cheapest:
        return Step("WH-15", Text("whfb-charges.no_way", side=side))
    needs, short = length(charge.cheapest.move.spent), length(max(charge.cheapest.move.lacking, 2 * _HUNDREDTH))
    return Step("WH-15", Text("whfb-charges.short", needs=needs, has=has, short=short))


def charge_steps(charge: Charge) -> Iterator[Step]:
    """The orders and their costs, the verdict, and the alignment or the failed move."""
    if way := charge.made or charge.cheapest:
        if charge.charger.troops.skirmishers:
            yield Step("WH-15", Text("whfb-charges.nearest_leads"))
        yield from wording.working(way.move)
    elif pieces := [
        piece.name for piece in between(charge.charger, charge.target, charge.world) if piece.kind in SOLID
    ]:
        yield Step("WH-11", Text("whfb-charges.in_the_way", pieces=pieces))
    yield verdict(charge)
    if charge.made and charge.cheapest:
        yield from _arrival(charge.made, charge.cheapest, charge.world)
    else:
        yield _failure(charge)


def _arrival(made: Way, cheapest: Way, world: World) -> Iterator[Step]:
    arrival = made.arrival
    if cheapest.move.spent < made.move.spent - _HUNDREDTH:
        least, count = world.length(cheapest.move.spent), cheapest.arrival.in_contact
        yield Step("WH-15", Text("whfb-charges.could_touch", least=least, count=count))
    if arrival.cramped_by:
        yield Step("WH-15", Text("whfb-charges.cramped", piece=arrival.cramped_by.name))
    elif (angle := abs(swerve(made.move.end.facing, arrival.charger.facing))) > _HUNDREDTH:
        yield Step("WH-15", Text("whfb-charges.swings", angle=angle))
    stance, count = wording.stance(arrival.charger), arrival.target_in_contact
    yield Step("WH-15", Text("whfb-charges.ends", stance=stance, count=count))


def _failure(charge: Charge) -> Step:
    return Step("WH-15", Text("whfb-charges.fails", orders=wording.summary(fall_short(charge))))


def flight_steps(flight: Flight, world: World) -> Iterator[Step]:
    if flight.veered:
        yield Step("WH-16", Text("whfb-charges.veers", piece=flight.veered.name))
    if flight.stopped:
        yield Step("WH-16", Text("whfb-charges.cornered", piece=flight.stopped.name))
    if flight.left_table:
        yield Step("WH-16", Text("whfb-charges.leaves"))
    else:
        distance = world.length(flight.distance)
        yield Step("WH-16", Text("whfb-charges.flees", distance=distance, stance=wording.stance(flight.end)))


def chase_verdict(charge: Charge) -> Step:
    if not charge.made:
        return verdict(charge)
    spent, orders = charge.world.length(charge.made.move.spent), wording.summary(run_down(charge))
    return Step("WH-16", Text("whfb-charges.caught", spent=spent, orders=orders))


def steps(outcome: Outcome) -> Iterator[Step]:
    charge, others, flight = outcome[:3]
    if not flight:
        yield from charge_steps(charge)
        yield from (about(unit, verdict(each)) for unit, each in others.items())
        shoots = may_stand_and_shoot([charge, *others.values()])
        yield Step("WH-16", Text("whfb-charges.may_shoot" if shoots else "whfb-charges.too_close"))
        return
    yield from flight_steps(flight, charge.world)
    if not flight.left_table:
        yield chase_verdict(charge)
        yield from (about(unit, chase_verdict(each)) for unit, each in others.items())
    if not charge.made:
        yield _failure(charge)
    if outcome.uncovered:
        yield Step("WH-16", Text("whfb-charges.redirect", units=[piece.name for piece in outcome.uncovered]))


def _placed(block: Block) -> dict[str, Any]:
    return {"at": wording.point(block.at), "facing": block.facing, "frontage": block.frontage}


def _orders(move: UnitMove) -> dict[str, Any]:
    return {"orders": [to_data(order) for order in move.orders], "text": wording.summary(move)}


def _fields(outcome: Outcome, charge: Charge) -> dict[str, Any]:
    allowance, made, cheapest = CHARGE_ALLOWANCE * charge.charger.troops.move, charge.made, charge.cheapest
    fields = {"reaches": charge.reaches, "zone": charge.zone, "side": charge.side, "allowance": allowance}
    fields["least"] = tidy(cheapest.move.spent) if cheapest else None
    move = outcome.move(charge)
    if not (made and cheapest):
        short_by = tidy(cheapest.move.lacking) if cheapest else None
        return fields | {"short_by": short_by, "failed": _orders(move) | _placed(move.end)}
    fields |= _orders(move) | _placed(outcome.end(charge))
    fields |= {"spent": tidy(move.spent), "spare": tidy(max(cheapest.move.left, 0))}
    if outcome.flight:
        return fields | {"in_contact": 0}
    arrival = made.arrival
    counts = {"in_contact": arrival.in_contact, "target_in_contact": arrival.target_in_contact}
    return fields | counts | {"flush": not arrival.cramped_by}


def result(outcome: Outcome) -> dict[str, Any]:
    charge, others, flight = outcome[:3]
    fields = _fields(outcome, charge)
    if others:
        fields["chargers"] = [{"name": unit.label} | _fields(outcome, each) for unit, each in others.items()]
    if not flight:
        return fields | {"stand_and_shoot": may_stand_and_shoot([charge, *others.values()])}
    fled = _placed(flight.end) | {"left_table": flight.left_table}
    return fields | {"fled": fled, "redirect": [piece.label for piece in outcome.uncovered]}
