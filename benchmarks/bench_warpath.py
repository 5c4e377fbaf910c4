"""Warpath: routes beside pyvisgraph, and the example table's routes, charges and reach areas."""

import math
import random
import statistics

import pyvisgraph
import shapely

import arbitro
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import example
from benchmarks.measure import peak_megabytes, report, timed

EXAMPLE = read_document(example("warpath", "table.toml"))
RADIUS = 25 / 25.4 / 2


def ask(question, table, **fields):
    return arbitro.ask({"ask": f"warpath.{question}", "table": table, **fields}, lang="en")["result"]


def rocks(count, seed, width=72, depth=48):
    """Polygons far enough apart that, grown by a base, they do not overlap: pyvisgraph needs that."""
    rng, found = random.Random(seed), []
    while len(found) < count:
        x, y, size = rng.uniform(7, width - 7), rng.uniform(5, depth - 5), rng.uniform(1.5, 3.5)
        corners = rng.randint(4, 7)
        angles = [(at + 0.7 * rng.random()) * math.tau / corners for at in range(corners)]
        rock = shapely.Polygon([(x + size * math.cos(angle), y + size * math.sin(angle)) for angle in angles])
        if not shapely.dwithin(rock, found, 2 * RADIUS + 0.2).any():
            found.append(rock)
    return found


def our_route(polygons, start, goal, size=(72, 48)):
    terrain = [{"kind": "impassable", "polygon": corners} for corners in polygons]
    table = {"size": size, "terrain": terrain, "units": [{"name": "A", "side": "red", "models": [start]}]}
    return ask("route", table, unit="A", order="double", to=goal)["cost"]


def their_route(polygons, start, goal):
    # Two segments to a quarter turn: the fewest corners that still round a base's path to within 0.5%.
    grown = [shapely.Polygon(corners).buffer(RADIUS, quad_segs=2).exterior.coords[:-1] for corners in polygons]
    graph = pyvisgraph.VisGraph()
    graph.build([[pyvisgraph.Point(*corner) for corner in corners] for corners in grown], status=False)
    path = graph.shortest_path(pyvisgraph.Point(*start), pyvisgraph.Point(*goal))
    return shapely.LineString([(point.x, point.y) for point in path]).length


def beside_pyvisgraph():
    start, goal = [2, 8], [70, 40]
    for count in (12, 24, 40):
        polygons = [shapely.get_coordinates(rock).tolist() for rock in rocks(count, seed=count)]
        ours = theirs = math.inf
        # Taking turns gives both the same share of a machine whose speed drifts.
        for _ in range(3 if count > 12 else 8):
            seconds, length = timed(lambda polygons=polygons: our_route(polygons, start, goal), 3)
            their_seconds, their_length = timed(lambda polygons=polygons: their_route(polygons, start, goal))
            ours, theirs = min(ours, seconds), min(theirs, their_seconds)
        assert length > math.dist(start, goal), "the route should have to bend"
        assert math.isclose(length, their_length, rel_tol=0.001), (length, their_length)
        report(f"route among {count} impassable pieces, from a cold table", ours * 1000, "ms")
        report("  times faster than pyvisgraph, with the same length", theirs / ours, "x", at_least=30)


def route_times(table, reach, count):
    """Seeded routes of the example's infantry to points within `reach`, with each timed alone."""
    rng, times = random.Random(reach), []
    units = [unit for unit in EXAMPLE["units"] if isinstance(unit["models"], list)]
    while len(times) < count:
        unit = rng.choice(units)
        to = [
            rng.uniform(max(1, at - reach), min(side - 1, at + reach))
            for at, side in zip(unit["models"][0], (72, 48), strict=True)
        ]
        fields = {"unit": unit["name"], "order": "double", "to": to}
        seconds, result = timed(lambda fields=fields: ask("route", table, **fields), 2)
        if result["cost"]:
            times.append(seconds * 1000)
    return times


def on_the_example():
    for name, reach in (("within a turn's reach", 10), ("anywhere on the table", 72)):
        times = route_times(EXAMPLE, reach, 40)
        report(f"example table, 100 models: route {name}, median", statistics.median(times), "ms", at_most=100)
        report("  slowest of 40", max(times), "ms", at_most=100)
    for what, question, fields, goal in jobs():
        seconds, _ = timed(lambda question=question, fields=fields: ask(question, EXAMPLE, **fields), 3)
        report(f"example table: {what}", seconds * 1000, "ms", at_most=goal)


def jobs():
    yield "10-model charge", "charge", {"unit": "Rangers", "target": "Raiders"}, 500
    yield "10-model charge where only some reach", "charge", {"unit": "Veterans", "target": "Brutes"}, 500
    yield "every charge of a unit", "targets", {"unit": "Veterans"}, None
    yield "reach areas and charge threat of 10 models", "reach", {"unit": "Rangers"}, 500
    yield "the same from inside a wood", "reach", {"unit": "Grunts"}, 500
    yield "10 models to a point, round a fence", "plan", {"unit": "Marines", "order": "double", "to": [14, 22]}, None


def volleys():
    rifle, flamer = {"name": "Rifle", "range": 24}, {"name": "Flamer", "fire": 10, "range": 12, "rules": ["saturation"]}
    mortar = {"name": "Mortar", "fire": 2, "range": 72, "blast": "D6"}
    for what, models, weapons, rules in (
        ("20 models, two with flamers", 20, [rifle, flamer | {"models": 2}], []),
        ("9 flamers, Elite and Vicious", 9, [flamer], ["elite", "vicious"]),
        ("3 Blast weapons, Elite and Vicious", 3, [mortar], ["elite", "vicious"]),
        ("200 models, twenty with flamers", 200, [rifle, flamer | {"models": 20}], []),
    ):
        attacker = {"models": models, "hit": 4, "weapons": weapons, "rules": rules}
        asked = {"ask": "warpath.shoot", "mode": "odds", "attacker": attacker, "target": {"models": 40}, "distance": 9}
        seconds, _ = timed(lambda asked=asked: arbitro.ask(asked), 3)
        report(f"odds of a volley: {what}", seconds * 1000, "ms", at_most=1000)


def at_ten_times():
    for scale in (1, 10):
        width, depth = 72 * math.sqrt(scale), 48 * math.sqrt(scale)
        polygons = [shapely.get_coordinates(rock).tolist() for rock in rocks(40 * scale, 1, width, depth)]
        route = polygons, [2, 8], [width - 2, depth - 8], (width, depth)
        seconds, _ = timed(lambda route=route: our_route(*route), 3)
        report(f"corner to corner among {len(polygons)} impassable pieces", seconds * 1000, "ms")

    crowded = {**EXAMPLE, "terrain": [*EXAMPLE["terrain"], *clutter(9 * len(EXAMPLE["terrain"]))]}
    pieces = len(crowded["terrain"])
    for name, reach in (("within a turn's reach", 10), ("anywhere", 72)):
        times = route_times(crowded, reach, 8)
        report(f"example table with {pieces} pieces: route {name}, median", statistics.median(times), "ms")
    for what, question, fields, _ in list(jobs())[::3]:
        seconds, _ = timed(lambda question=question, fields=fields: ask(question, crowded, **fields))
        report(f"example table with {pieces} pieces: {what}", seconds * 1000, "ms")


def clutter(count):
    """Small rocks and patches of difficult ground, scattered wherever no model stands."""
    rng, found = random.Random(0), []
    models = shapely.multipoints([at for unit in EXAMPLE["units"] if "inside" not in unit for at in unit["models"]])
    while len(found) < count:
        x, y, size = rng.uniform(0, 72), rng.uniform(0, 48), rng.uniform(0.4, 1)
        if models.distance(shapely.Point(x, y)) > 3 and math.dist((x, y), (38.5, 6)) > 5:
            corners = [[x + size * math.cos(at * 1.25 + x), y + size * math.sin(at * 1.25 + x)] for at in range(5)]
            found.append({"kind": rng.choice(["impassable", "difficult"]), "polygon": corners})
    return found


if __name__ == "__main__":
    ask("route", EXAMPLE, unit="Rangers", order="move", to=[40, 22])
    on_the_example()
    report("peak memory on the example table", peak_megabytes(), "MB", at_most=300)
    volleys()
    beside_pyvisgraph()
    at_ten_times()
    report("peak memory", peak_megabytes(), "MB")
