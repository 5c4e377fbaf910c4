"""The rules again, slowly and obviously: a list of bases, and sweeps tested in small steps with Shapely."""

import math
from itertools import pairwise

import shapely
from shapely import affinity


class Twin:
    def __init__(self, unit, units="cm", long_bases="centre"):
        self.models, self.frontage, self.move = unit["models"], unit["frontage"], unit["move"]
        self.wide, self.deep = (side / (10 if units == "cm" else 25.4) for side in unit.get("base", (20, 20)))
        self.x, self.y = unit.get("at", (0, 0))
        self.facing, self.fast, self.long_bases = unit.get("facing", 0), unit.get("fast_cavalry"), long_bases
        self.loose = self.models == 1 and max(unit.get("base", (20, 20))) <= 25 and not self.fast

    def rows(self, frontage=None):
        frontage = frontage or self.frontage
        return [min(frontage, self.models - first) for first in range(0, self.models, frontage)]

    def spot(self, right, ahead):
        sin, cos = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        return self.x + right * cos + ahead * sin, self.y - right * sin + ahead * cos

    def rectangle(self, left, right, back, front):
        return shapely.Polygon([self.spot(*at) for at in ((left, back), (right, back), (right, front), (left, front))])

    def bounds(self):
        half = self.frontage * self.wide / 2
        return self.rectangle(-half, half, -len(self.rows()) * self.deep, 0)

    def footprint(self):
        ranks = []
        for rank, count in enumerate(self.rows()):
            left = ((self.frontage - count) // 2 - self.frontage / 2) * self.wide
            ranks.append(self.rectangle(left, left + count * self.wide, -(rank + 1) * self.deep, -rank * self.deep))
        return shapely.union_all(ranks)

    def stages(self, order, steps):
        """The footprint all along an advance or a wheel."""
        shape, shares = self.footprint(), [(step + 0.5) / steps for step in range(steps)]
        if "advance" in order:
            x, y = self.spot(0, order["advance"])
            return [affinity.translate(shape, (x - self.x) * share, (y - self.y) * share) for share in shares]
        corner = self.spot(math.copysign(self.frontage * self.wide / 2, order["wheel"]), 0)
        return [affinity.rotate(shape, -order["wheel"] * share, corner) for share in shares]

    def obey(self, order, chord=False):
        """The order's cost on open ground, or the id of the rule against it."""
        width = self.frontage * self.wide
        if "advance" in order:
            self.x, self.y = self.spot(0, order["advance"])
            return order["advance"]
        if "wheel" in order:
            corner = self.spot(math.copysign(width / 2, order["wheel"]), 0)
            self.x, self.y = affinity.rotate(shapely.Point(self.x, self.y), -order["wheel"], corner).coords[0]
            self.facing += order["wheel"]
            angle = math.radians(abs(order["wheel"]))
            return math.dist((width, 0), (width * math.cos(angle), width * math.sin(angle))) if chord else width * angle
        if "turn" in order:
            full = self.rows().count(self.frontage)
            side, turned = {"right": (1, 90), "left": (-1, -90), "about": (0, 180)}[order["turn"]]
            ranks, centre = self.frontage if side else full, self.spot(0, -full * self.deep / 2)
            self.x, self.y = self.spot(side * width / 2, -full * self.deep / (2 if side else 1))
            self.frontage, self.facing = full if side else self.frontage, self.facing + turned
            if self.long_bases == "centre":
                self.x, self.y = centre
                self.x, self.y = self.spot(0, ranks * self.deep / 2)
            return 0 if self.loose else self.move / 4
        if "ranks" in order:
            wanted = len(self.rows()) + order["ranks"]
            fits = [each for each in range(1, self.models + 1) if len(self.rows(each)) == wanted]
            if not fits or order.get("frontage", fits[0]) not in fits:
                return "WH-5"
            self.frontage = order.get("frontage", fits[0])
            return abs(order["ranks"]) * self.move / 2
        old = self.bounds()
        self.frontage, self.facing = order["reform"]["frontage"], order["reform"]["facing"]
        new = self.bounds().centroid
        self.x, self.y = self.x + old.centroid.x - new.x, self.y + old.centroid.y - new.y
        return "WH-6" if self.stretch(old) > 2 * self.move + 1e-6 else 0 if self.fast or self.loose else self.move

    def stretch(self, old):
        return max(old.distance(shapely.Point(corner)) for corner in self.bounds().exterior.coords)

    def among(self, orders, enemy, fence, wood, steps):
        """What some orders cost in centimetres, the wood aside, or the id of the first rule against them."""
        berth, spent, paid = min(3, self.footprint().distance(enemy)), 0, False
        for order in orders:
            before = self.footprint()
            along = self.stages(order, steps) if "advance" in order or "wheel" in order else []
            if isinstance(cost := self.obey(order), str):
                return cost
            along = [*along, self.footprint()]
            astride = [not self.loose and shape.intersects(fence) for shape in (before, *along)]
            if not berth or shapely.distance(enemy, along).min() < berth - 1e-5:
                return "WH-11"
            if (astride[0] and "advance" not in order) or (any(astride) and "wheel" in order):
                return "WH-11"
            if "ranks" in order and (astride[-1] or (wood.intersects(along[-1]) and not wood.intersects(before))):
                return "WH-5"
            crossings = sum(now and not was for was, now in pairwise([paid, *astride]))
            spent, paid = spent + cost + crossings * self.move / 2, astride[-1]
        return spent


def region(piece):
    if "circle" in piece:
        return shapely.Point(piece["circle"][:2]).buffer(piece["circle"][2], quad_segs=64)
    return shapely.Polygon(piece["polygon"])
