"""The shortcuts that routes take through geometry, each beside the long way round."""

import math
import random

import numpy as np
import pytest
import shapely

from arbitro.geometry.bodies import Body, cores_of, rectangle
from arbitro.geometry.field import Field
from arbitro.geometry.network import Bound, Network
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import Rays
from arbitro.geometry.rough import Rough
from arbitro.geometry.shapes import is_plainly_convex
from arbitro.geometry.work import Work


def on_a_circle(rng, count, x=0, y=0, radius=2):
    angles = [(at + 0.8 * rng.random()) * math.tau / count for at in range(count)]
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def strewn(rng, count):
    return [
        Body(on_a_circle(rng, rng.choice([1, 2, 3, 5]), rng.uniform(4, 56), rng.uniform(4, 56)), rng.uniform(0.1, 1))
        for _ in range(count)
    ]


def test_an_outline_is_plainly_convex_only_if_it_is_its_own_hull():
    rng = random.Random(0)
    for _ in range(2000):
        count = rng.randint(3, 7)
        on_a_grid = [(rng.randint(0, 4), rng.randint(0, 4)) for _ in range(count)]
        corners = rng.choice([on_a_grid, rng.sample(on_a_circle(rng, count), count)])
        hull = shapely.MultiPoint(corners).convex_hull
        convex = shapely.get_num_coordinates(hull) == count + 1 and shapely.LinearRing(corners).is_simple
        assert is_plainly_convex(corners) == convex, corners


def test_cores_made_together_are_those_made_one_by_one():
    together, alone = (strewn(random.Random(0), 30) for _ in range(2))
    assert shapely.equals_exact(cores_of(together), [body.core for body in alone]).all()


def test_a_convex_body_bars_what_a_rectangle_covers_on_its_way_round():
    rng = random.Random(0)
    for count in (2, 3, 4, 7):
        body, base = Body(on_a_circle(rng, count)), rectangle(1, 3, rng.uniform(0, 360))
        [barred] = body.barred_to(base)
        covered = shapely.union_all([*shapely.get_parts(base.swept([*body.corners, body.corners[0]])), body.core])
        assert not barred.is_hole
        assert barred.core.symmetric_difference(covered).area == pytest.approx(0, abs=1e-9)


def test_many_lines_among_many_walls_are_blocked_where_they_come_too_near():
    rng, bodies = np.random.default_rng(0), strewn(random.Random(0), 60)
    start = rng.uniform(0, 60, (3000, 2))
    ends = np.stack([start, start + rng.uniform(-9, 9, start.shape)], axis=1)
    walls = Field((0, 0, 60, 60), bodies, Rough([], 1, Work())).walls
    outlines = [shapely.LineString([*body.corners, body.corners[0]]) for body in bodies]
    near = shapely.distance(shapely.linestrings(ends)[:, None], outlines) < [body.radius for body in bodies]
    assert (walls.block(Rays.between(*(ends @ [1, 1j]).T), 0) == near.any(axis=1)).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_network_that_borrows_lines_has_the_same_costs_as_one_that_tests_them(seed):
    rng = random.Random(seed)
    field = Field((0, 0, 60, 60), strewn(rng, 25), Rough([Body(on_a_circle(rng, 5, 30, 30, 12))], 2, Work()))
    ends = np.array([0j, 60 + 60j])
    pivots, narrower = Pivots.join(Pivots.points(ends), field.pivots), Bound(ends[:1], ends[1], 95)
    kept = np.array([0, 1, *(at for at in range(2, len(pivots.centre)) if rng.random() < 0.8)])
    known = Network(field, pivots, Bound(ends[:1], ends[1], 110)).known(kept, narrower)
    some = Pivots.join(pivots.take(kept), Pivots.points(np.array([20 + 35j, 35 + 20j])))
    borrowed, tested = (Network(field, some, narrower, known=each).costs(np.arange(2))[0] for each in (known, None))
    assert tested[0, 1] < math.inf
    assert np.sort(borrowed) == pytest.approx(np.sort(tested))
