"""A charge, slowly and obviously: sample the wheels, and creep forward with Shapely until something is touched."""

import copy
import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from tests.whfb.twin import Twin, region

SKIN = 1e-4
TIMES = {"difficult": 2, "very_difficult": 4}


class Tried(NamedTuple):
    spent: float
    in_contact: int
    flush: bool


def sides(target):
    """Each side's ends, from the left of one who stands outside and faces it, and the facing of that one."""
    half, deep = target.frontage * target.wide / 2, len(target.rows()) * target.deep
    corners = [target.spot(*at) for at in ((-half, -deep), (half, -deep), (half, 0), (-half, 0))]
    names = ("rear", "right", "front", "left")
    return {name: (corners[at], corners[(at + 1) % 4], target.facing - 90 * at) for at, name in enumerate(names)}


def side_due(unit, target):
    """By dots scattered over the charger: each is in the zone of the side that it is furthest outside."""
    left, bottom, right, top = unit.footprint().bounds
    x, y = (each.ravel() for each in np.meshgrid(np.linspace(left, right, 90), np.linspace(bottom, top, 90)))
    inside = shapely.contains_xy(unit.footprint(), x, y)
    outside = [
        ((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0]))[inside] / math.dist(a, b)
        for a, b, _ in sides(target).values()
    ]
    counts = np.bincount(np.argmax(outside, axis=0), minlength=4) / inside.sum()
    return list(sides(target))[counts.argmax()], counts.max()


class ChargeTwin:
    def __init__(self, question, side):
        table = question["table"]
        self.unit = Twin(question["unit"])
        others = {each.get("name"): Twin({"move": 1} | each) for each in table["units"]}
        self.target = others.pop(question["target"])
        self.body = self.target.bounds()
        *ends, self.square = sides(self.target)[side]
        self.side = shapely.LineString(ends)
        self.terrain = [(piece["kind"], region(piece).buffer(-SKIN)) for piece in table.get("terrain", ())]
        beyond = shapely.box(-99, -99, 999, 999) - shapely.box(0, 0, *table.get("size", (180, 120)))
        solid = [shape for kind, shape in self.terrain if kind == "impassable"]
        self.solid = shapely.union_all([beyond, *solid, *(each.footprint() for each in others.values())]).buffer(-SKIN)
        self.inner = self.body.buffer(-SKIN)

    def obey(self, unit, order, steps):
        """What an order costs, or None if it runs into something."""
        if "pivot" in order:
            centre = unit.bounds().centroid
            along = [affinity.rotate(unit.footprint(), -order["pivot"] * at / steps, centre) for at in range(steps)]
            unit.x, unit.y = affinity.rotate(shapely.Point(unit.x, unit.y), -order["pivot"], centre).coords[0]
            unit.facing, cost = unit.facing + order["pivot"], 0
        else:
            along, cost = unit.stages(order, steps), unit.obey(order)
        if any(shapely.intersects(each, [*along, unit.footprint()]).any() for each in (self.solid, self.inner)):
            return None
        going = np.ones(steps)
        for kind, shape in self.terrain if unit.models > 1 or unit.deep > 2.5 else ():
            going = np.maximum(going, TIMES.get(kind, 1) * shapely.intersects(shape, along))
        return cost * going.mean()

    def gap_ahead(self, unit):
        half = unit.frontage * unit.wide / 2
        ahead = unit.rectangle(-half - 1e-6, half + 1e-6, -1e-5, 999) & self.body
        return None if ahead.is_empty else self.front(unit).distance(ahead)

    def front(self, unit):
        return shapely.LineString([unit.spot(half * unit.frontage * unit.wide, 0) for half in (-0.5, 0.5)])

    def try_out(self, orders, steps=40):
        """After those orders, it goes straight on until it touches."""
        unit = copy.copy(self.unit)
        costs = [self.obey(unit, order, steps) for order in orders]
        if None in costs or (gap := self.gap_ahead(unit)) is None:
            return None
        last = self.obey(unit, {"advance": gap}, steps)
        swing = (self.square - unit.facing + 180) % 360 - 180
        if last is None or self.front(unit).distance(self.side) > SKIN or abs(swing) > 90 + SKIN:
            return None
        touched = shapely.shortest_line(self.front(unit), self.side).coords[1]
        flush = copy.copy(unit)
        flush.x, flush.y = affinity.rotate(shapely.Point(unit.x, unit.y), -swing, touched).coords[0]
        flush.facing = self.square
        has_room = not flush.footprint().intersects(self.solid)
        unit = flush if has_room else unit
        lefts = [(file - unit.frontage / 2) * unit.wide for file in range(unit.frontage)]
        bases = [unit.rectangle(left, left + unit.wide, -unit.deep, 0) for left in lefts]
        return Tried(sum(costs) + last, int((shapely.distance(self.body, bases) < 2e-5).sum()), has_room)

    def samples(self, leads, angles):
        """Each sampled charge's orders and outcome. Those that arrive at all are tried again in finer steps."""
        wheel = "pivot" if self.unit.models == 1 else "wheel"
        for orders in ([{"advance": lead}, {wheel: angle}] for lead in leads for angle in angles):
            unit = copy.copy(self.unit)
            if None not in [self.obey(unit, order, 1) for order in orders] and self.gap_ahead(unit) is not None:
                yield from [(orders, tried)] if (tried := self.try_out(orders, 12)) else []
