"""Sight: for a charge (WP-8), from a building's openings (WP-20), and at a building (WP-21)."""

import math
from collections.abc import Iterator

from arbitro.chance import Table
from arbitro.core import Text
from arbitro.games.warpath.rules.faults import Fault, inches, sketch
from arbitro.games.warpath.rules.layout import Layout, Targeted
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.terrain import Hull, Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry import regions
from arbitro.geometry.bodies import SKIN, Body, gaps
from arbitro.geometry.shapes import Point, tidy
from arbitro.geometry.sight import line_of_sight

# WP-20
_SHOOTERS_INSIDE = 3
# An opening juts out of its wall by this much, so that the wall itself does not blind it.
_SILL = 0.01


def _blockers(layout: Layout, unit: Unit, target: Targeted) -> list[Body]:
    """Bases other than armour block sight only between two units on their own floor."""
    pieces = [piece for piece in layout.battlefield.terrain if piece.is_solid or piece.kind == "decorative"]
    found, carrier = [piece.body for piece in pieces if piece is not target.thing], layout.battlefield.carrier(unit)
    for other in layout.battlefield.units:
        if (
            other.name not in (unit.name, target.name)
            and other is not carrier
            and (other.kind == "armour" or other.floor == unit.floor == target.floor)
        ):
            found += layout.bases(other)
    return found


def sight_lines(
    layout: Layout, unit: Unit, target: Targeted, arc: float = 360
) -> Iterator[tuple[int, tuple[Point, Point]]]:
    """Each model that sees the target, or each opening if the unit is indoors, nearest first, with a line."""
    eyes = _sills(layout.battlefield.shelter(unit.inside)) if unit.inside else layout.bases(unit)
    in_the_way = _blockers(layout, unit, target)
    for at in sorted(range(len(eyes)), key=lambda at: gaps(eyes[at].core, 0, target.bodies).min()):
        seen = _within_arc(unit, unit.centres[at], target.bodies) if arc < 360 and not unit.inside else target.bodies
        if seen and (line := line_of_sight(eyes[at], seen, in_the_way)):
            yield at, line


def _sills(building: Piece) -> list[Body]:
    if isinstance(building, Hull):
        return building.ways_in
    wall = building.body.core.grown(building.radius, 256).edge
    ends = [[wall.nearest_to(regions.shape([end])) for end in opening.corners] for opening in building.ways_in]
    return [Body(tuple(dict.fromkeys(each)), _SILL) for each in ends]


def _within_arc(unit: Unit, centre: Point, bodies: list[Body]) -> list[Body]:
    """The parts of some bodies that a fixed weapon's arc covers, measured from the centre of its base."""
    far = 4 * max(math.dist(centre, corner) + body.radius for body in bodies for corner in body.corners) + 1
    angles = [math.radians(unit.facing + unit.arc * (step / 8 - 0.5)) for step in range(9)]
    wedge = regions.shape([centre, *((centre[0] + far * math.sin(a), centre[1] + far * math.cos(a)) for a in angles)])
    found: list[Body] = []
    for body in bodies:
        outline = body.outline(SKIN)
        found += map(Body, (outline & wedge).rings()) if outline - wedge else [body]
    return found


def target_faults(table: Table, layout: Layout, unit: Unit, target: Targeted) -> list[Fault]:
    """Why something cannot be attacked at all."""
    thing = target.thing
    if isinstance(thing, Piece):
        if not thing.openings:
            return [Fault("WP-18", Text("warpath.only_terrain", building=thing.name))]
        if any(not are_enemies(unit, other) for other in layout.battlefield.occupants(thing)):
            return [Fault("WP-8", Text("warpath.held_by_friends", building=thing.name))]
        table.say("WP-21", Text("warpath.as_armour", building=thing.name, defence=target.defence))
    elif not are_enemies(unit, thing):
        return [Fault("WP-8", Text("warpath.not_an_enemy", target=thing.name, unit=unit.name))]
    elif carrier := layout.battlefield.carrier(thing):
        return [Fault("WP-23", Text("warpath-orders.attack_the_transport", target=thing.name, transport=carrier.name))]
    elif thing.inside:
        return [Fault("WP-19", Text("warpath.attack_the_building", target=thing.name, building=thing.inside))]
    return []


def may_fire(unit: Unit) -> int:
    """WP-20, WP-23: how many of its models, at most."""
    return min(unit.size, _SHOOTERS_INSIDE) if unit.inside else unit.size


def look(table: Table, layout: Layout, unit: Unit, target: Targeted) -> tuple[list[float], list[Fault]]:
    """How far off each model is that can shoot at a target, as far as sight goes. It is a fault if none can."""
    lines = dict(sight_lines(layout, unit, target, unit.arc))
    eyes = layout.battlefield.shelter(unit.inside).ways_in if unit.inside else layout.bases(unit)
    apart = [max(float(gaps(eyes[at].core, eyes[at].radius, target.bodies).min()), 0.0) for at in lines]
    shooters = may_fire(unit) * bool(lines) if unit.inside else len(lines)
    sketch(table, sight=list(lines.values()))
    table.report(
        {"visible": bool(lines), "shooters": shooters, "openings" if unit.inside else "seen_by": sorted(lines)}
    )
    table.report(
        {"distance": tidy(min(apart)) if apart else None, "defence": target.defence, "lines": [*lines.values()]}
    )
    rule, values = "WP-20" if unit.inside else "WP-8", {"unit": unit.name, "target": target.name}
    if unit.arc < 360 and not unit.inside:
        table.say("WP-2", Text("warpath.fixed_arc", arc=unit.arc, facing=unit.facing))
    if not lines:
        return [], [Fault(rule, Text("warpath.unseen", **values))]
    if layout.battlefield.carrier(unit):
        table.say("WP-23", Text("warpath-orders.from_the_hull", unit=unit.name, count=shooters))
    elif unit.inside:
        table.say(rule, Text("warpath.seen_from_inside", count=len(lines), shooters=shooters, **values))
    else:
        table.say(rule, Text("warpath.seen_by", count=len(lines), gap=inches(min(apart)), **values))
    return [min(apart)] * shooters if unit.inside else apart, []
