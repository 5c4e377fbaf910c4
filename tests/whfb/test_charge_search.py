"""The search for a charge against a twin that samples wheels."""

import random

import numpy as np
import pytest
import shapely
from shapely import affinity

import arbitro
from arbitro.geometry.slides import Outlines, covered
from arbitro.geometry.sweeps import Box, Shape
from tests.whfb.charge_twin import ChargeTwin, side_due
from tests.whfb.samples import random_piece, random_unit
from tests.whfb.twin import Twin, region

KINDS = ("impassable", "difficult", "very_difficult")


def random_charge(rng, pieces):
    """A legal one, whose zone is in no doubt."""
    while True:
        unit = random_unit(rng) | {"at": [60, 50]}
        reach = 2 * unit["move"]
        at = Twin(unit).spot(rng.uniform(-0.7, 0.7) * reach, rng.uniform(0.3, 1.1) * reach)
        target = random_unit(rng) | {"name": "B", "at": at, "facing": rng.uniform(0, 360)}
        near = [[each + rng.uniform(-14, 14) for each in at] for _ in range(pieces + 1)]
        terrain = [random_piece(rng, rng.choice(KINDS), spot) for spot in near[1:]]
        others = [random_unit(rng) | {"name": "C", "at": near[0]}] if pieces else []
        table = {"terrain": terrain, "units": [target, *others]}
        question = {"ask": "whfb.charge", "unit": unit, "target": "B", "table": table}
        side, share = side_due(Twin(unit), Twin(target))
        if target["models"] == 1 or share < 0.53 or Twin(unit).bounds().intersects(Twin(target).bounds()):
            continue
        try:
            if (
                arbitro.ask({"ask": "whfb.table", "table": table})["legal"]
                and (answer := arbitro.ask(question))["legal"]
            ):
                return question, answer["result"], side
        except arbitro.ArbitroError:
            continue


def compare(question, result, side, leads, angles):
    twin, allowance = ChargeTwin(question, side), result["allowance"]
    assert result["side"] == side
    if result["reaches"]:
        again = twin.try_out(result["orders"], 600)
        assert again == (pytest.approx(result["spent"], abs=0.2), result["in_contact"], result["flush"])
        assert result["least"] <= result["spent"] + 1e-4 <= allowance + 2e-4

    def beats(tried, margin):
        if result["least"] is None or tried.spent < result["least"] - margin:
            return True
        if not result["reaches"] or tried.spent > allowance - margin:
            return False
        ours, theirs = (result["flush"], result["in_contact"] * result["flush"]), (tried.flush, tried[1] * tried.flush)
        return theirs > ours or (theirs == ours and tried.spent < result["spent"] - margin)

    margin = 0.2 if question["table"]["terrain"] else 0.01
    for orders, tried in twin.samples(leads, angles):
        if beats(tried, margin) and (closer := twin.try_out(orders, 600)):
            assert not beats(closer, margin), (orders, closer)


@pytest.mark.parametrize("pieces", [0, 2])
@pytest.mark.parametrize("seed", range(6))
def test_the_twin_repeats_the_charge_and_samples_no_better_one(seed, pieces):
    rng = random.Random(f"{seed} {pieces}")
    compare(*random_charge(rng, pieces), leads=[0, rng.uniform(0, 10)], angles=np.arange(-90, 90, 2.5))


@pytest.mark.parametrize("seed", range(5))
def test_many_slides_at_once_meet_what_small_steps_do(seed):
    rng = random.Random(seed)
    pieces = [random_piece(rng, "difficult", [rng.uniform(-6, 6), rng.uniform(12, 25)]) for _ in range(3)]
    shapes = [
        Shape.of([complex(*each["circle"][:2])], each["circle"][2])
        if "circle" in each
        else Shape.of(complex(*corner) for corner in each["polygon"])
        for each in pieces
    ]
    ground, box, angles = (
        shapely.union_all([region(each) for each in pieces]),
        Box(0j, 1, -1, 1, -1, 0),
        (-30, 0, 9, 25),
    )
    origins, spins = np.zeros(4, complex), np.exp(1j * np.radians(angles))
    within = covered([Outlines(shapes).spans(box, origins, spins)], np.full(4, 30.0))
    first = Outlines(shapes).first_meeting(box, origins, spins)
    steps = np.arange(0.025, 30, 0.05)
    for at, angle in enumerate(angles):
        over = shapely.intersects(affinity.rotate(ground, -angle, (0, 0)), shapely.box(-1, steps - 1, 1, steps))
        assert within[at] == pytest.approx(30 * over.mean(), abs=0.15)
        assert min(first[at], 30) == pytest.approx(steps[over].min(initial=30), abs=0.06)


@pytest.mark.parametrize("hand", [1, -1])
@pytest.mark.parametrize("posts", ["circle", "polygon"])
def test_a_gap_with_half_a_millimetre_to_spare_is_threaded(hand, posts):
    lead, turn = 3.3, 0.4

    def spot(right, ahead):
        """As the unit sees it once it has advanced and wheeled."""
        point = complex(60 + 5 * hand, 30 + lead) + complex(right - 5 * hand, ahead) * np.exp(-1j * hand * turn)
        return [point.real, point.imag]

    def post(side):
        wall = [spot(side * right, ahead) for right, ahead in ((5.025, 6), (25, 6), (25, 10), (5.025, 10))]
        return {"kind": "impassable", posts: wall if posts == "polygon" else [*spot(side * 9.025, 8), 4]}

    block = {"models": 10, "frontage": 5}
    target = block | {"name": "B", "at": spot(0, 22), "facing": 180 + hand * np.degrees(turn)}
    table = {"terrain": [post(1), post(-1)], "units": [target]}
    unit = block | {"move": 15, "at": [60, 30]}
    result = arbitro.ask({"ask": "whfb.charge", "unit": unit, "target": "B", "table": table})["result"]
    assert (result["reaches"], result["spent"]) == (True, pytest.approx(lead + 10 * turn + 22, abs=0.3))
