"""What a saved game asks of its map: contact, sight and cover, flight and pursuit."""

import random

import pytest
import shapely

from arbitro.games.whfb.advice.charges import within_reach
from arbitro.games.whfb.questions.movement import UnitQuestion
from arbitro.games.whfb.rules.charges.contact import contact
from arbitro.games.whfb.rules.charges.flight import away_from, flee, pursue, towards_the_edge
from arbitro.games.whfb.rules.charges.sight import view
from arbitro.games.whfb.rules.charges.zones import SIDES, face
from arbitro.games.whfb.state.forms import Unit, misplaced
from arbitro.inputs import read
from tests.whfb.samples import BLOCK, on_random_table, random_unit, rectangle

ENEMY = BLOCK | {"name": "B", "at": [50, 40], "facing": 180}


def block(**fields):
    return read(Unit, BLOCK | fields).block("cm")


def set_out(unit=(), terrain=(), others=(ENEMY,), size=None):
    table = {"size": size, "terrain": list(terrain), "units": list(others)}
    question = read(UnitQuestion, {"unit": BLOCK | {"at": [50, 20]} | dict(unit), "table": table})
    world = question.world(question.table)
    return question.unit.block("cm"), world.pieces[-1].block if others else None, world


@pytest.mark.parametrize(
    ("other", "touches"),
    [
        ({"facing": 180}, (("front", 5), ("front", 5))),
        ({"facing": 180, "at": [10, 0]}, (("front", 1), ("front", 1))),
        ({"facing": 180, "at": [5, 0], "base": [25, 25]}, (("front", 4), ("front", 3))),
        ({"facing": 270, "at": [5, -4]}, (("right", 4), ("front", 5))),
        ({"at": [0, -8]}, (("rear", 5), ("front", 5))),
        ({"facing": 180, "at": [0, 0.01]}, None),
    ],
)
def test_who_touches_whom(other, touches):
    assert contact(block(), block(**other)) == touches


@pytest.mark.parametrize("seed", range(40))
def test_contact_counts_the_bases_that_touch(seed):
    rng = random.Random(seed)
    one, other = (block(**unit | {"models": unit["frontage"] * 3}) for unit in (random_unit(rng), random_unit(rng)))
    edge = face(other, side := rng.choice(SIDES))
    one = edge.flush(one, rng.choice([0, -one.troops.base_width, rng.uniform(-one.width, edge.length)]))

    def bases(unit):
        wide, deep = unit.troops.base_width, unit.troops.base_depth
        corners = [[(0, 0), (1, 0), (1, 1), (0, 1)]] * unit.troops.models
        places = [divmod(at, unit.frontage) for at in range(unit.troops.models)]
        return [
            shapely.Polygon(
                [
                    (p.real, p.imag)
                    for x, y in each
                    if [p := unit.point((f + x) * wide - unit.width / 2, -(r + y) * deep)]
                ]
            )
            for (r, f), each in zip(places, corners, strict=True)
        ]

    ours, theirs = bases(one), bases(other)
    counts = [
        sum(shapely.distance(some, shapely.MultiPolygon(rest)) < 1e-5)
        for some, rest in ((ours, theirs), (theirs, ours))
    ]
    touches = contact(one, other)
    assert [each.models for each in touches] == counts
    assert counts == [1, 1] or [each.side for each in touches] == ["front", side]


def test_the_front_rank_shoots_and_more_from_a_hill_or_at_a_large_target():
    shooter, target, world = set_out()
    assert view(shooter, target, world, 40)[:4] == (5, 5, 0, 20)
    assert view(shooter, target, world, 40, from_hill=True)[:3] == (10, 5, 5)
    assert view(shooter, target, world, 24, large_target=True)[:3] == (20, 0, 15)


def test_each_model_has_its_own_arc_and_its_own_line():
    assert view(*set_out(others=[ENEMY | {"at": [85, 40]}]), 60).seeing == 2
    screen = BLOCK | {"models": 12, "frontage": 12, "at": [39, 22], "side": "friend"}
    assert view(*set_out(others=[screen, ENEMY]), 60).seeing == 2
    assert view(*set_out({"skirmishers": True, "facing": 180}), 60).seeing == 20


@pytest.mark.parametrize(
    ("piece", "cover"),
    [
        (rectangle("difficult", 40, 43, 60, 60), "soft"),
        (rectangle("difficult", 40, 45, 60, 60), None),
        (rectangle("obstacle", 40, 38, 60, 39), "hard"),
        (rectangle("obstacle", 40, 38, 60, 39, cover="soft"), "soft"),
        (rectangle("obstacle", 40, 30, 60, 31), None),
        (rectangle("obstacle", 40, 49, 60, 50), None),
    ],
)
def test_cover(piece, cover):
    found = view(*set_out(terrain=[piece]), 60).cover
    assert (found and found.cover) == cover


def test_what_a_unit_could_charge():
    others = [ENEMY, ENEMY | {"name": "far", "at": [70, 50]}, ENEMY | {"name": "behind", "at": [50, 2]}]
    unit, _, world = set_out(others=others)
    assert [piece.label for piece in within_reach(unit, world)] == ["B"]


def test_flight_ignores_rough_ground_and_runs_on_past_a_unit():
    wood = rectangle("very_difficult", 0, 0, 100, 100)
    unit, enemy, world = set_out({"at": [50, 40]}, [wood], [BLOCK | {"at": [50, 12], "side": "friend"}, ENEMY])
    assert away_from(unit, enemy) == 180
    assert flee(unit, 180, 15, world).end.at == pytest.approx(50 + 17j)
    unit, enemy, world = set_out({"at": [50, 40]}, [], [BLOCK | {"at": [50, 20], "side": "friend"}, ENEMY])
    assert flee(unit, 180, 15, world).end.at == pytest.approx(50 + 1j)


def test_flight_veers_round_impassable_terrain_or_stops_at_it():
    unit, _, world = set_out(terrain=[{"kind": "impassable", "circle": [48, 35, 3]}], others=[])
    round_it = flee(unit, 0, 25, world)
    assert (round_it.veered.kind, round_it.distance, 10 < round_it.end.facing < 30) == ("impassable", 25, True)
    pen = [[30, 5], [40, 5], [40, 25], [60, 25], [60, 5], [70, 5], [70, 30], [30, 30]]
    unit, _, world = set_out(terrain=[{"kind": "impassable", "polygon": pen}], others=[])
    cornered = flee(unit, 0, 25, world)
    assert (cornered.stopped.kind, cornered.end.at) == ("impassable", pytest.approx(50 + 25j))


def test_a_fleeing_unit_is_lost_once_a_model_leaves_the_table():
    unit, _, world = set_out(others=[])
    assert towards_the_edge(unit, world) == 180
    assert [flee(unit, 180, distance, world).left_table for distance in (12, 12.1)] == [False, True]


def test_a_pursuer_that_runs_into_a_fresh_enemy_charges_it():
    unit, enemy, world = set_out(others=[ENEMY | {"facing": 200}])
    assert pursue(unit, 0, 15, world)[1:] == (15, None, None)
    run = pursue(unit, 0, 25, world)
    assert (run.met.label, run.arrival.zone, run.end.facing) == ("B", "front", 20)
    assert contact(run.end, enemy)[0] == ("front", run.arrival.in_contact)


def test_a_pursuer_stops_at_friends_at_the_edge_and_short_of_those_who_got_away():
    unit, enemy, world = set_out()
    assert pursue(unit, 0, 25, world, [enemy]).distance == pytest.approx(17)
    run = pursue(unit, 180, 25, world)
    assert (run.distance, run.met.kind) == (pytest.approx(12), "edge")
    unit, _, world = set_out(others=[ENEMY | {"side": "friend"}])
    assert pursue(unit, 0, 25, world)[1:4:2] == (pytest.approx(20), None)


@pytest.mark.parametrize("seed", range(30))
def test_whoever_runs_ends_where_it_can_stand(seed):
    rng = random.Random(seed)
    unit, table = on_random_table(rng, ["impassable", "impassable", "difficult"])
    others = [table["units"][0] | {"side": rng.choice(["friend", "enemy"])}]
    unit, _, world = set_out(unit, table["terrain"], others, table["size"])
    for _ in range(4):
        facing, distance = rng.uniform(0, 360), rng.uniform(0, 35)
        flight = flee(unit, facing, distance, world)
        assert flight.left_table or not misplaced(flight.end, world)
        assert not misplaced(pursue(unit, facing, distance, world).end, world)
