"""The planner's shortcuts, each beside the long way round."""

import math
import random
from itertools import islice

import pytest

from arbitro.games.whfb.advice import drills, ways
from arbitro.games.whfb.advice.drills import Drills, Scope
from arbitro.games.whfb.advice.goals import Destination
from arbitro.games.whfb.advice.ways import WayFinder
from arbitro.games.whfb.rules.blocks import Block, Troops, swerve
from arbitro.games.whfb.rules.manoeuvres import carry_out, pivot
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import TURNS, Advance, Ranks, Reform, Wheel
from arbitro.games.whfb.rules.world import World


def random_block(rng, fast=False):
    models = rng.randint(1, 30)
    troops = Troops(models, rng.choice([8, 15, 22]), *rng.choice([(2, 2), (2.5, 5)]), fast_cavalry=fast)
    return Block(troops, rng.choice([1, models, rng.randint(1, models)]), 0j, 0.0)


@pytest.mark.parametrize("seed", range(12))
def test_every_drill_stands_where_its_orders_lead(seed):
    start, world = random_block(random.Random(seed), fast=seed % 3 == 0), World()
    every = Drills(start, Destination(at=5j), world, Scope(start.troops.move, 4, thorough=True))
    landmarks = every.landmarks
    for at in range(0, len(every), len(every) // 60 + 1):
        block, (orders, cost), spent = start, every[at], 0
        for gap in range(len(every.places)):
            if 0 < gap <= len(orders):
                leg = carry_out(block, orders[gap - 1], world)
                block, spent = leg.after, spent + leg.price
            assert every.reforms[gap, at] == (0 < gap <= len(orders) and isinstance(orders[gap - 1], Reform))
            assert (every.frontages[gap, at], swerve(every.facings[gap, at], block.facing)) == (block.frontage, 0)
            wanted = [block.at, block.rectangle.centre, pivot(block, False), pivot(block, True)]
            assert [every.places[gap, at], *landmarks[:, gap, at]] == pytest.approx(wanted, abs=1e-9)
        assert cost == pytest.approx(spent)


@pytest.mark.parametrize("seed", range(8))
def test_the_drills_end_wherever_turns_and_changes_of_ranks_can(seed):
    start, world = random_block(random.Random(seed)), World()
    named = [None, *range(1, start.troops.models + 1)]
    orders = [*TURNS, *(Ranks(change, frontage) for change in (-2, -1, 1, 2) for frontage in named)]
    moves = [UnitMove.begin(start, world)]
    for move in moves:
        moves += [longer for order in orders if move.left > 0 and (longer := move.then(order)).legal]

    def stance(at, facing, frontage, cost):
        return round(at.real, 6), round(at.imag, 6), facing % 360, frontage, cost

    for frontage in {move.end.frontage for move in moves}:
        every = Drills(start, Destination(5j, None, frontage), world, Scope(start.troops.move, 4, thorough=True))
        columns = every.places[-1], every.facings[-1], every.frontages[-1], every.costs
        found = set(map(stance, *(column[~every.reforms.any(axis=0)].tolist() for column in columns)))
        ends = {stance(move.end.at, move.end.facing, move.end.frontage, move.spent) for move in moves}
        assert every.complete
        assert found == {each for each in ends if each[3] == frontage}


def test_a_list_of_drills_that_is_cut_short_keeps_the_shortest_and_says_so(monkeypatch):
    start, scope = Block(Troops(20, 10, 2, 2), 5, 0j, 0.0), Scope(10, 4, thorough=True)
    whole = Drills(start, Destination(5j), World(), scope)
    monkeypatch.setattr(drills, "MOST_DRILLS", 50)
    part = Drills(start, Destination(5j), World(), scope)
    assert (whole.complete, part.complete) == (True, False)
    assert 50 < len(part) < 70
    assert list(part) == list(whole)[: len(part)]


@pytest.mark.parametrize("seed", range(20))
def test_the_bound_on_a_drills_cost_loses_no_way(seed, monkeypatch):
    rng = random.Random(seed)
    start, world = random_block(rng), World(by_chord=seed % 3 == 0)
    move = UnitMove.begin(start, world)
    for order in (rng.choice(TURNS), Advance(1)):
        move = move.then(Wheel(math.degrees(start.troops.move / move.end.width) * rng.uniform(-0.25, 0.25)), order)
    assert move.legal
    goal = Destination(move.end.at, move.end.facing)

    def scores():
        found = WayFinder(start, goal, world, Scope(start.troops.move, 4, thorough=True)).ways(start, goal)
        return [way.score for way in islice(found, 300) if way.cost <= start.troops.move]

    quick = scores()
    monkeypatch.setattr(ways._Pointed, "_least_costs", lambda aim: aim.all.costs)
    assert quick
    assert quick == pytest.approx(scores())
