"""Tables for tests. Bases are an inch across unless a test says otherwise."""

import math
import random

import shapely
import shapely.affinity

import arbitro
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from tests.warpath.twin import footprint

EXAMPLE = read_document(example("warpath", "table.toml"))


def box(kind, left, bottom, right, top, **fields):
    return {"kind": kind, "polygon": [[left, bottom], [right, bottom], [right, top], [left, top]], **fields}


def disc(kind, x, y, radius, **fields):
    return {"kind": kind, "circle": [x, y, radius], **fields}


def red(*models, name="A", **fields):
    return {"name": name, "side": "red", "base": 25.4, "models": [list(each) for each in models], **fields}


def blue(*models, name="B", **fields):
    return red(*models, name=name, **{"side": "blue"} | fields)


def block(x, y, count, columns, pitch=1.5):
    """Rows of models, with the leader in the middle of the first."""
    models = [(x + pitch * (at % columns), y + pitch * (at // columns)) for at in range(count)]
    return [models.pop(min(columns, count) // 2), *models]


def table(*things, **fields):
    pieces = [thing for thing in things if "side" not in thing]
    return {"terrain": pieces, "units": [thing for thing in things if "side" in thing], **fields}


def ask(question, on, **fields):
    acting = {} if question in ("table", "collapse", "measure") else {"unit": "A"}
    return arbitro.ask({"ask": f"warpath.{question}", "table": on, **acting, **fields})


def cited(answer):
    return {step["rule"] for step in answer["steps"]}


def random_piece(rng, kind, size):
    """A circle, a thin slanting bar, or a star that is often concave."""
    x, y, radius = rng.uniform(0, size), rng.uniform(0, size), rng.uniform(0.7, 3.5)
    shape = rng.random()
    if shape < 0.3:
        return disc(kind, x, y, radius * 0.8)
    if shape < 0.5:
        bar = shapely.affinity.rotate(
            shapely.box(x - 2 * radius, y, x + 2 * radius, y + rng.uniform(0.2, 2)), 180 * rng.random()
        )
        return {"kind": kind, "polygon": shapely.get_coordinates(bar).tolist()}
    count = rng.randint(4, 7)
    corners = [((at + 0.8 * rng.random()) * math.tau / count, radius * rng.uniform(0.4, 1.3)) for at in range(count)]
    return {"kind": kind, "polygon": [[x + far * math.cos(angle), y + far * math.sin(angle)] for angle, far in corners]}


def random_unit(rng, make, size, count, **fields):
    base = rng.choice([25, 25.4, 32, 40])
    pitch = base / 25.4 + rng.uniform(0, 0.6)
    models = block(0, 0, count, rng.randint(math.ceil(count / 3), min(count, 4)), pitch)
    turn, x, y = rng.uniform(0, math.tau), rng.uniform(3, size - 3), rng.uniform(3, size - 3)
    cos, sin = math.cos(turn), math.sin(turn)
    return make(*((x + a * cos - b * sin, y + a * sin + b * cos) for a, b in models), base=base, **fields)


def random_table(seed, *, pieces=6, models=1, enemies=3, size=22, kinds=None):
    """A crowded table with units A and B on it, and a friend of each."""
    rng = random.Random(seed)
    kinds = kinds or ["impassable", "difficult", "difficult", "obstacle", "decorative"]
    things = []
    makers = [
        lambda: random_unit(rng, red, size, models),
        lambda: random_unit(rng, blue, size, enemies),
        lambda: random_unit(rng, red, size, 3, name="C"),
        lambda: random_unit(rng, blue, size, 1, name="D", kind=rng.choice(["armour", "hero"])),
        *[lambda: random_piece(rng, rng.choice(kinds), size)] * pieces,
    ]
    for make in makers:
        while not _fits(thing := make(), things, size):
            pass
        things.append(thing)
    return table(*things, size=[size, size])


def _fits(thing, things, size):

    if "side" in thing and not shapely.box(0, 0, size, size).contains(footprint(thing)):
        return False
    units = [other for other in things if "side" in other]
    passable = thing.get("kind") == "difficult"
    return passable or all(footprint(thing).distance(footprint(other).convex_hull) > 0.05 for other in units)
