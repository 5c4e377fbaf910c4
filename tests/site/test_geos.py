"""`regions` gives the same on Shapely and on the site's geos-wasm."""

import math
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from arbitro.geometry import regions
from tests.site.geos_bridge import twin
from tools.site.downloads import ROOT, node_modules

SOURCE = Path(regions.__file__).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def geos(one_at_a_time):
    with one_at_a_time():
        node_modules()
    return twin()


class Noting:
    """A backend that notes which of its functions are used."""

    def __init__(self, backend):
        self.backend, self.used = backend, set()

    def __getattr__(self, name):
        self.used.add(name)
        return getattr(self.backend, name)


def star(rng, corners):
    x, y = rng.uniform(0, 20), rng.uniform(0, 20)
    spokes = [(rng.uniform(2, 8), math.tau * at / corners) for at in range(corners)]
    return [(x + length * math.cos(angle), y + length * math.sin(angle)) for length, angle in spokes]


def outline(region):
    """What does not depend on where each ring starts."""
    return [
        region.area,
        bool(region),
        len(region.polygons),
        *np.ravel(sorted({*map(tuple, np.round(region.corners, 7))})),
    ]


def measurements(seed):
    """Everything that `regions` can say about some random shapes, by name."""
    rng = random.Random(seed)
    stars = [star(rng, 7) for _ in range(6)]
    one, other, *_ = many = regions.shapes(np.array(stars))
    dots, strokes = (regions.shapes(np.array(stars)[:, :count]) for count in (1, 2))
    tangle, nothing = rng.sample(stars[0], 7), regions.union([])
    frame = regions.box(-9, -9, 30, 30) - one
    made = {
        "and": one & other,
        "sub": frame,
        "round": strokes[0].grown(1.5, 4),
        "sharp": one.grown(0.5, sharp=True),
        "shrunk": one.grown(-9),
        "simplified": one.grown(2).simplified(0.3),
        "repaired": regions.shape(tangle).repaired(),
        "with lines": regions.shape(tangle).repaired(keep_lines=True),
        "edge": frame.edge,
        "union": regions.union(many),
        "hull": regions.hulls(stars)[3],
        "dot": regions.shape(stars[0][:1]),
        "line": regions.line(stars[0]),
        "nothing": nothing,
    }
    points = np.array([[complex(*corner) for corner in each] for each in stars])
    turning = [
        sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(ring, ring[1:] + ring[:1], strict=True))
        for clockwise in (False, True)
        for ring in frame.rings(clockwise=clockwise)
    ]
    return {name: outline(region) for name, region in made.items()} | {
        "rings": turning,
        "places": [*one.centre, *one.inner_point, *dots[1].nearest_to(one), *strokes[0].nearest_to(dots[2])],
        "distances": [one.distance(other), *one.distances([*dots, *strokes, nothing])],
        "holds": one.grown(1).holds(points).ravel().tolist(),
        "near one": np.ravel(regions.near([one], dots, 3)),
        "near many": np.ravel(regions.near(many, [*dots, *strokes], np.linspace(-1, 6, 12))),
        "crossing": [*(regions.crossing(tangle) or ()), regions.crossing(stars[0]) is None],
        "thickness": [one.thickness, regions.box(0, 0, 5, rng.uniform(0.01, 1)).thickness],
    }


def test_every_call_gives_the_same_on_both(geos, monkeypatch):
    expected = [measurements(seed) for seed in range(30)]
    monkeypatch.setattr(regions, "shapely", noting := Noting(geos))
    for seed, each in enumerate(expected):
        for name, found in measurements(seed).items():
            # The largest circle is found to a thousandth of the shape's size.
            within = 0.04 if name == "thickness" else 1e-6
            assert np.allclose(found, each[name], rtol=0, atol=within, equal_nan=True), (seed, name)
    assert noting.used == set(re.findall(r"\bshapely\.(\w+)", SOURCE)), "measure with each of them above"


def test_regions_uses_none_of_a_shapes_own_methods():
    assert re.findall(r"\b_shape\.\w+", SOURCE) == []


@pytest.mark.usefixtures("geos")
def test_the_geometry_tests_pass_on_it():
    files = [
        "warpath/test_geometry",
        "warpath/test_moves",
        "warpath/test_routes",
        "warpath/test_charges",
        "whfb/test_table",
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-x", "-p", "tests.site.geos_bridge", "-p", "no:cacheprovider"]
    run = subprocess.run([*command, *(f"tests/{each}.py" for each in files)], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-3000:]
