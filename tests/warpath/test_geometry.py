"""The shortcuts that routes take through geometry, each beside the long way round."""

import math
import random
from itertools import permutations

import numpy as np
import pytest
import shapely

from arbitro.geometry import regions
from arbitro.geometry.bodies import Body, cores_of, rectangle
from arbitro.geometry.graphs import Claims, Graph, cheapest_pairing
from arbitro.geometry.pivots import Pivots
from arbitro.geometry.points import Rays
from arbitro.geometry.routes.field import Field
from arbitro.geometry.routes.network import Bound, Network
from arbitro.geometry.routes.rough import Rough
from arbitro.geometry.shapes import is_plainly_convex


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
    assert [core.corners for core in cores_of(together)] == [body.core.corners for body in alone]


def test_a_convex_body_bars_what_a_rectangle_covers_on_its_way_round():
    rng = random.Random(0)
    for count in (2, 3, 4, 7):
        body, base = Body(on_a_circle(rng, count)), rectangle(1, 3, rng.uniform(0, 360))
        [barred] = body.barred_to(base)
        covered = regions.union([*base.swept([*body.corners, body.corners[0]]), body.core])
        assert not barred.is_hole
        assert (barred.core - covered).area + (covered - barred.core).area == pytest.approx(0, abs=1e-9)


def test_many_lines_among_many_walls_are_blocked_where_they_come_too_near():
    rng, bodies = np.random.default_rng(0), strewn(random.Random(0), 60)
    start = rng.uniform(0, 60, (3000, 2))
    ends = np.stack([start, start + rng.uniform(-9, 9, start.shape)], axis=1)
    walls = Field((0, 0, 60, 60), bodies, Rough([], 1)).walls
    outlines = [shapely.LineString([*body.corners, body.corners[0]]) for body in bodies]
    near = shapely.distance(shapely.linestrings(ends)[:, None], outlines) < [body.radius for body in bodies]
    assert (walls.block(Rays.between(*(ends @ [1, 1j]).T), 0) == near.any(axis=1)).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_network_that_borrows_lines_has_the_same_costs_as_one_that_tests_them(seed):
    rng = random.Random(seed)
    field = Field((0, 0, 60, 60), strewn(rng, 25), Rough([Body(on_a_circle(rng, 5, 30, 30, 12))], 2))
    ends = np.array([0j, 60 + 60j])
    pivots, narrower = Pivots.join(Pivots.points(ends), field.pivots), Bound(ends[:1], ends[1], 95)
    kept = np.array([0, 1, *(at for at in range(2, len(pivots.centre)) if rng.random() < 0.8)])
    known = Network(field, pivots, Bound(ends[:1], ends[1], 110)).known(kept, narrower)
    some = Pivots.join(pivots.take(kept), Pivots.points(np.array([20 + 35j, 35 + 20j])))
    borrowed, tested = (Network(field, some, narrower, known=each).costs(2) for each in (known, None))
    assert tested[0, 1] < math.inf
    assert np.sort(borrowed) == pytest.approx(np.sort(tested))


def test_each_node_is_reached_by_its_cheapest_way():
    rng = np.random.default_rng(0)
    tails, heads, weights = rng.integers(0, 40, 50), rng.integers(0, 40, 50), rng.integers(1, 4, 50) / 4
    edges = np.full((40, 40), np.inf)
    np.minimum.at(edges, (np.r_[tails, heads], np.r_[heads, tails]), np.tile(weights, 2))
    slow = np.where(np.arange(40) == tails[0], 0, np.inf)
    for _ in range(40):
        slow = np.minimum(slow, (slow + edges).min(axis=1))
    graph = Graph(40, tails, heads, weights)
    assert (graph.costs(int(tails[0])) == slow).all()
    for node, before in enumerate(graph.previous(slow)):
        assert slow[before] + edges[before, node] == slow[node] if before >= 0 else slow[node] in (0, np.inf)


@pytest.mark.parametrize("seed", range(10))
def test_the_cheapest_pairing_is_the_best_of_all(seed):
    rng, rows = np.random.default_rng(seed), np.arange(5)
    costs, allowed = rng.integers(0, 9, (5, 5)), (rng.random((5, 5)) < 0.6) | np.eye(5, dtype=bool)
    every = {each: costs[rows, each].sum() for each in permutations(range(5)) if allowed[rows, each].all()}
    assert every[tuple(cheapest_pairing(costs, allowed))] == min(every.values())


@pytest.mark.parametrize("seed", range(10))
def test_a_place_can_be_claimed_if_some_bodies_could_fill_it_and_those_before(seed):
    can = np.random.default_rng(seed).random((5, 9)) < 0.3
    claims, taken = Claims(can), []
    for place in range(9):
        wanted = [*taken, place]
        possible = any(can[bodies, wanted].all() for bodies in permutations(range(5), len(wanted)))
        assert claims.claimable()[place] == claims.can_claim(place) == possible
        if possible:
            claims.claim(place)
            taken = wanted
