"""Where a unit can get to this turn. Each fan varies one order among some manoeuvres, then advances all it can."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arbitro.core.budget import budget
from arbitro.games.whfb.advice.drills import Drill, Drills, Scope
from arbitro.games.whfb.advice.goals import Destination
from arbitro.games.whfb.rules.blocks import bearing
from arbitro.games.whfb.rules.manoeuvres import WIDEST_WHEEL
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, Order, Reform, Wheel, merged, rounded, split
from arbitro.geometry import regions
from arbitro.geometry.points import Indices
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import TOLERANCE

AREA_WORK = 1_200_000


class Ray(NamedTuple):
    """A legal move, and how far it can still advance."""

    move: UnitMove
    length: float

    def point(self, distance: float) -> complex:
        return self.move.end.point(0, distance)

    def nearest(self, target: complex) -> float:
        end = self.move.end
        return min(max(((target - end.at) / end.spin).imag, 0.0), self.length)

    def score(self, target: complex) -> float:
        """The distance left to a target. Of two that come equally near, the cheaper is better."""
        ahead = self.nearest(target)
        return abs(self.point(ahead) - target) + 1e-4 * (self.move.spent + ahead)


class Fan(NamedTuple):
    before: UnitMove
    varied: Advance | Wheel | Reform
    after: Sequence[Order]

    def ray(self, share: float) -> Ray | None:
        if isinstance(self.varied, Reform):
            order: Order = Reform(self.varied.frontage, bearing(self.before.end.facing + round(360 * share, 3)))
        else:
            order = split(self.varied, share)[0]
        move = self.before.then(order, *self.after)
        return Ray(move, move.allowance * move.share_of(Advance(move.allowance))) if move.legal else None


def _drills(begun: UnitMove, longest: int) -> tuple[Drills, Indices]:
    """With those that have no reform, which is a fan of its own. The first has no orders at all."""
    every = Drills(begun.start, Destination(), begun.world, Scope(begun.allowance, longest, begun.march))
    return every, np.flatnonzero(~every.reforms.any(axis=0))


def _fans(begun: UnitMove, drill: Drill) -> Iterator[Fan]:
    before = begun
    for gap in range(len(drill.orders) + 1):
        after = drill.orders[gap:]
        paid = before._replace(manoeuvring=before.manoeuvring + drill.cost - (before.spent - begun.spent))
        wheels = (Wheel(WIDEST_WHEEL), Wheel(-WIDEST_WHEEL))
        for order in (*wheels, Advance(begun.allowance)) if after else wheels:
            yield Fan(before, split(order, paid.share_of(order) if paid.left > TOLERANCE else 0)[0], after)
        if not drill.orders and (begun.start.troops.reforms_freely or not (begun.march or begun.orders)):
            yield Fan(before, Reform(before.end.frontage), ())
        before = before.then(*after[:1])
        if not before.legal:
            return


def _detour_fans(begun: UnitMove, plain: Drill) -> Iterator[Fan]:
    """Fans from partway along the first ones, which see round corners."""
    for fan in _fans(begun, plain) if begun.world.ground and begun.world.ground.pieces else ():
        for share in (0, 0.15, 0.3, 0.5):
            if (ray := fan.ray(share)) and ray.length > begun.allowance / 8:
                for part in (0.25, 0.5, 0.75):
                    yield from _fans(ray.move.then(rounded(Advance(ray.length * part))), plain)


def closest(begun: UnitMove, target: complex, most: float) -> UnitMove:
    """The move found that ends nearest to a point."""
    work = budget()
    stop, best = work.used + most, Ray(begun, 0.0)
    tried: list[tuple[float, float, Fan]] = []

    def sample(fan: Fan, shares: Sequence[float]) -> tuple[float, float]:
        nonlocal best
        rays = [(ray.score(target), share, ray) for share in shares if 0 <= share <= 1 and (ray := fan.ray(share))]
        score, share, ray = min(rays, key=lambda each: each[0], default=(float("inf"), 0.0, best))
        best = ray if score < best.score(target) else best
        return score, share

    every, usable = _drills(begun, 4)
    # How near each drill could end, at best.
    apart = abs(begun.start.at + begun.start.spin * every.places[-1] - target)
    hopes = apart - (begun.allowance - every.costs) * every.speeds
    for at in [0, *sorted(usable[1:].tolist(), key=hopes.tolist().__getitem__)]:
        if work.used >= stop or (at and hopes[at] >= best.score(target)):
            break
        tried += [(*sample(fan, (0, 0.25, 0.5, 0.75, 1)), fan) for fan in _fans(begun, every[at])]
    for fan in _detour_fans(begun, every[0]):
        if work.used > stop:
            break
        tried.append((*sample(fan, (0, 0.25, 0.5, 0.75, 1)), fan))
    for score, share, fan in sorted(tried, key=lambda each: each[0])[:4]:
        for halving in range(3, 13):
            score, share = min((score, share), sample(fan, (share - 0.5**halving, share + 0.5**halving)))
    ahead, _ = split(Advance(best.nearest(target)), 1)
    move = begun.then(*merged((*best.move.orders, ahead), WIDEST_WHEEL))
    return move if move.legal else best.move


def area(begun: UnitMove) -> list[Region]:
    """Where the centre of the front edge can end, as far as the fans show."""
    stop = budget().used + AREA_WORK
    every, usable = _drills(begun, 2)
    plain, *others = (every[at] for at in usable)
    fans = [*_fans(begun, plain), *(fan for each in others for fan in _fans(begun, each)), *_detour_fans(begun, plain)]
    patches = [patch for fan in fans if budget().used < stop for patch in _patches(fan)]
    if not patches:
        return []
    grain = begun.allowance / 400
    whole = regions.union(
        patch.repaired(keep_lines=True).grown(grain, 1) for patch in regions.shapes(np.array(patches))
    )
    return [part for part in whole.simplified(grain).polygons if part.area > 400 * grain**2]


def _patches(fan: Fan) -> Iterator[list[tuple[float, float]]]:
    """The ground between neighbouring rays. Where they differ much, something is in the way: look closer."""
    degrees = 360 if isinstance(fan.varied, Reform) else abs(fan.varied.angle) if isinstance(fan.varied, Wheel) else 0
    steps = max(round(degrees / 8), 8 if fan.before.world.ground else 3)
    waiting = list(pairwise((at / steps, fan.ray(at / steps)) for at in range(steps + 1)))
    for (low, one), (high, other) in waiting:
        smooth = one and other and abs(one.length - other.length) <= 1.01 * abs(one.move.left - other.move.left) + 0.2
        if not smooth and (one or other) and high - low > 0.3 / steps:
            middle = (low + high) / 2, fan.ray((low + high) / 2)
            waiting += [((low, one), middle), (middle, (high, other))]
        elif one and other:
            lengths = (one.length, other.length) if smooth else (min(one.length, other.length),) * 2
            corners = one.point(0), one.point(lengths[0]), other.point(lengths[1]), other.point(0)
            yield [(corner.real, corner.imag) for corner in corners]
