"""The slow, obvious twins: a checker, a router, a sight test and a packer, written from the rules over plain data."""

import math
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import shapely

SLACK = 1e-6


def radius_of(unit):
    return unit["base"] / 50.8


def shapes(thing):
    """Each shape of a piece or a unit, as a core and a radius."""
    if "side" in thing:
        return [(shapely.Point(centre), radius_of(thing)) for centre in thing["models"]]
    if "circle" in thing:
        return [(shapely.Point(thing["circle"][:2]), thing["circle"][2])]
    return [(shapely.Polygon(thing["polygon"]), 0)]


def footprint(thing, quarter=64):
    return shapely.union_all([core.buffer(radius, quarter) if radius else core for core, radius in shapes(thing)])


def difficult(table, quarter=256):
    return shapely.union_all([footprint(piece, quarter) for piece in table["terrain"] if piece["kind"] == "difficult"])


def keep_off(table, order, model):
    """A rule, a core, and how far from it the centre of a model of unit A must stay."""
    unit = table["units"][0]
    start, own = shapely.Point(unit["models"][model]), radius_of(unit)
    for piece in table["terrain"]:
        if piece["kind"] == "impassable" or (piece["kind"] == "obstacle" and order != "move"):
            rule = "WP-13" if piece["kind"] == "impassable" else "WP-14"
            yield from ((rule, core, radius + own) for core, radius in shapes(piece))
    for other in table["units"][1:]:
        for core, radius in shapes(other):
            if other["side"] != unit["side"] or other.get("kind") == "armour":
                yield "WP-6", core, radius + own
            if other["side"] != unit["side"] and not (order == "charge" and other["name"] == "B"):
                yield "WP-7", core, min(radius + own + (1e-4 if order == "charge" else 1), start.distance(core))


def stop_faults(table, end):
    own, end = radius_of(table["units"][0]), shapely.Point(end)
    broken = set()
    for thing in [*table["units"][1:], *(piece for piece in table["terrain"] if piece["kind"] == "decorative")]:
        if any(end.distance(core) < radius + own - SLACK for core, radius in shapes(thing)):
            broken.add("WP-5" if "side" in thing else "WP-15")
        if "side" in thing and shapely.MultiPoint(thing["models"]).convex_hull.buffer(-2e-5).contains(end):
            broken.add("WP-5")
    return broken


def check_path(table, order, model, path):
    """The rules that one path breaks, and its cost."""
    unit = table["units"][0]
    points, own = [unit["models"][model]] * 2 + list(path), radius_of(unit)
    line = shapely.LineString(points) if path else shapely.Point(points[0])
    broken = {rule for rule, core, apart in keep_off(table, order, model) if line.distance(core) < apart - SLACK}
    if any(not own - SLACK <= point[axis] <= table["size"][axis] - own + SLACK for point in points for axis in (0, 1)):
        broken.add("WP-13")
    legs = [shapely.LineString(leg) for leg in pairwise(points)]
    slow = (
        0
        if order == "charge"
        else np.nansum(shapely.length(shapely.intersection(legs, difficult(table).buffer(-1e-7))))
    )
    return broken | stop_faults(table, points[-1]), line.length + slow


def check_move(table, order, paths):
    unit = table["units"][0]
    broken = set()
    for model, path in enumerate(paths):
        faults, cost = check_path(table, order, model, path)
        broken |= faults
        if cost > unit.get("speed", 5) * (1 if order == "move" else 2) + 2e-5:
            broken.add({"move": "WP-2", "double": "WP-3", "charge": "WP-9"}[order])
    ends = [path[-1] if path else start for path, start in zip(paths, unit["models"], strict=True)]
    gap = {
        (a, b): math.dist(ends[a], ends[b]) - 2 * radius_of(unit) for a in range(len(ends)) for b in range(len(ends))
    }
    chain = {0}
    for _ in ends:
        chain |= {b for (a, b), apart in gap.items() if a in chain and apart <= 1 + SLACK}
    if len(chain) < len(ends) or any(gap[0, b] > 5 + SLACK for b in range(len(ends))):
        broken.add("WP-4")
    if any(gap[pair] < -SLACK for pair in combinations(range(len(ends)), 2)):
        broken.add("WP-5")
    return broken


def costs(table, order, model, goals, step=0.25):
    """What it costs to get to each goal, along any line between corners of grown polygons and points of a border."""
    unit = table["units"][0]
    own, (width, depth) = radius_of(unit), table["size"]
    bars = list(keep_off(table, order, model))
    corners = shapely.union_all([core.buffer(apart / math.cos(math.pi / 24) + 1e-3, 8) for _, core, apart in bars])
    slow = shapely.Polygon() if order == "charge" else difficult(table, 32)
    border = shapely.get_coordinates(slow.buffer(0.002, 1).simplify(0.001).segmentize(step))
    nodes = np.concatenate([[unit["models"][model]], shapely.get_coordinates(corners), border])
    nodes = nodes[((nodes >= own) & (nodes <= [width - own, depth - own])).all(axis=1)]
    turning, nodes = len(nodes), np.concatenate([nodes, goals])
    one, other = np.triu_indices(len(nodes), 1)
    one, other = one[one < turning], other[one < turning]
    lines = shapely.linestrings(np.stack([nodes[one], nodes[other]], axis=1))
    for _, core, apart in bars:
        shapely.prepare(core)
        clear = ~shapely.dwithin(core, lines, apart - SLACK)
        one, other, lines = one[clear], other[clear], lines[clear]
    weights = shapely.length(lines) + 1e-12
    shapely.prepare(slow)
    through = shapely.intersects(slow, lines)
    weights[through] += shapely.length(shapely.intersection(lines[through], slow))
    found = _cheapest(len(nodes), one, other, weights)[turning:]
    on_table = ((nodes[turning:] >= own) & (nodes[turning:] <= [width - own, depth - own])).all(axis=1)
    return np.where(on_table & [not stop_faults(table, goal) for goal in goals], found, np.inf)


def _cheapest(nodes, one, other, weights):
    """From the first node, by trying every edge until none helps."""
    costs, before = np.where(np.arange(nodes) == 0, 0, np.inf), None
    while not np.array_equal(costs, before):
        before = costs.copy()
        np.minimum.at(costs, one, costs[other] + weights)
        np.minimum.at(costs, other, costs[one] + weights)
    return costs


def rim(unit, swell, count):
    angles = np.arange(count) * math.tau / count
    ring = (radius_of(unit) + swell) * np.column_stack([np.cos(angles), np.sin(angles)])
    return np.concatenate([ring + centre for centre in unit["models"]])


def sight_blockers(table):
    pieces = [piece for piece in table["terrain"] if piece["kind"] in ("impassable", "decorative")]
    return shapely.union_all([footprint(thing) for thing in [*pieces, *table["units"][2:]]])


def sees(table):
    """Whether any of many lines between the edges of the bases of A and B is clear."""
    eyes, seen, blockers = rim(table["units"][0], 0, 24), rim(table["units"][1], 0, 24), sight_blockers(table)
    shapely.prepare(blockers)
    return not shapely.intersects(blockers, shapely.linestrings([[eye, spot] for eye in eyes for spot in seen])).all()


def most_in_contact(table, first, place, count=36):
    """The most models of A that fit against B at some evenly spaced places, with the first at its own."""
    unit = table["units"][0]
    own = radius_of(unit)
    places = np.concatenate([[place], rim(table["units"][1], own, count)])
    allowance = 2 * unit.get("speed", 5)
    can = np.array([costs(table, "charge", model, places) <= allowance for model in range(len(unit["models"]))])
    can[first] = False
    fits = np.linalg.norm(places[:, None] - places, axis=2) >= 2 * own - SLACK

    @cache
    def most(models, free):
        """Either nobody takes the first free place, or one of the models does."""
        if not models or not free:
            return 0
        spot, rest = free[0], free[1:]
        beside = tuple(each for each in rest if fits[spot, each])
        return max([most(models, rest), *(1 + most(models - {each}, beside) for each in models if can[each, spot])])

    return 1 + most(frozenset(range(len(can))) - {first}, tuple(np.flatnonzero(can.any(axis=0) & fits[0])))
