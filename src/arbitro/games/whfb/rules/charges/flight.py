"""Flight, pursuit and overrun across the table (WH-16, WH-17), once the dice have given the distance."""

from collections.abc import Sequence
from typing import NamedTuple

from arbitro.games.whfb.rules.blocks import Block, bearing, facing_along
from arbitro.games.whfb.rules.charges.arrival import Arrival, arrive, charging, closed_up, in_the_way
from arbitro.games.whfb.rules.charges.zones import SIDES, shares
from arbitro.games.whfb.rules.ground import BERTH, SOLID, TablePiece
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.points import HAIR
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import Slide, Span, joined, overlaps

# A fleeing unit veers by whole degrees, and at most by so many.
WIDEST_VEER = 90


class Flight(NamedTuple):
    """Where a fleeing unit ends, and how far it has run. It `veered` round that terrain, or was `stopped` by it."""

    end: Block
    distance: float
    left_table: bool
    veered: TablePiece | None = None
    stopped: TablePiece | None = None


class Pursuit(NamedTuple):
    """Where a pursuer ends, and what it `met` if that cut its move short. A fresh enemy is charged: see `arrival`."""

    end: Block
    distance: float
    met: TablePiece | None = None
    arrival: Arrival | None = None


def away_from(block: Block, enemy: Block) -> float:
    """The facing that leads straight away."""
    return facing_along(block.rectangle.centre - enemy.rectangle.centre)


def towards_the_edge(block: Block, world: World) -> float:
    """The facing that leads to the table's nearest edge. With no table, the one that it has."""
    if not world.ground or world.ground.endless:
        return block.facing
    centre, (width, depth) = block.rectangle.centre, world.ground.size
    return min((depth - centre.imag, 0.0), (width - centre.real, 90.0), (centre.imag, 180.0), (centre.real, 270.0))[1]


def _turned(block: Block, facing: float) -> Block:
    centred = block._replace(at=block.rectangle.centre, facing=bearing(facing))
    return _advanced(centred, block.depth / 2)


def _advanced(block: Block, distance: float) -> Block:
    return block._replace(at=block.point(0, distance))


def _ahead(block: Block, distance: float, world: World) -> list[tuple[float, TablePiece]]:
    """Each solid piece that a straight run meets, and after how far, nearest first."""
    assert world.ground
    met = world.ground.meetings(block, Slide(max(distance, TOLERANCE)))
    return sorted(((spans[0][0] * distance, piece) for piece, spans in met if piece.kind in SOLID), key=lambda m: m[0])


def _taken(block: Block, distance: float, world: World) -> list[Span]:
    """The stretches of a straight run in which the unit would be on another, or only just past it."""
    shapes = [shape for piece in world.pieces if piece.block for shape in piece.shapes]
    spans = (span for box in block.footprint for shape in shapes for span in overlaps(box, Slide(distance), shape))
    return joined((start * distance, end * distance + BERTH[world.units]) for start, end in spans)


def flee(block: Block, facing: float, distance: float, world: World) -> Flight:
    """Only impassable terrain matters on the way. The unit is lost once a model leaves the table."""
    world = world.without(block)
    walls = world.holding([piece for piece in world.pieces if piece.kind == "impassable"])
    # Far enough to get past everything, one piece after another.
    sizes = [
        shape.extent + block.rectangle.extent + BERTH[world.units] for piece in world.pieces for shape in piece.shapes
    ]
    furthest, veered = distance + 2 * sum(sizes) + 1, None

    def wall_within(start: Block, run: float) -> TablePiece | None:
        return next((piece for _, piece in _ahead(start, run, walls) if piece.kind != "edge"), None)

    for veer in sorted(range(-WIDEST_VEER, WIDEST_VEER + 1), key=abs):
        start = _turned(block, facing + veer)
        if not (wall := wall_within(start, distance)):
            run = next(
                (end for begin, end in _taken(start, furthest, world) if begin < max(distance, HAIR) < end), distance
            )
            if not (wall := wall_within(start, run)):
                end = _advanced(start, run)
                return Flight(end, run, bool(in_the_way(end, world.holding([]))), veered)
        veered = veered or wall
    return _cornered(block, facing, distance, world, walls)._replace(stopped=veered)


def _cornered(block: Block, facing: float, distance: float, world: World, walls: World) -> Flight:
    """With no way round, it runs as far as it has room to stand."""
    start = _turned(block, facing)
    run = min((after for after, _ in _ahead(start, distance, walls)), default=distance)
    run = next((begin for begin, end in _taken(start, distance + 1, world) if begin < run < end), run)
    end = _advanced(start, run)
    return Flight(block, 0.0, False) if in_the_way(end, world) else Flight(end, run, False)


def pursue(block: Block, facing: float, distance: float, world: World, fleeing: Sequence[Block] = ()) -> Pursuit:
    """The whole roll towards that facing; an overrun keeps the unit's own. `fleeing` are those that got away."""
    others = [piece for piece in world.pieces if piece.block != block and piece.kind in SOLID]
    solid = world.holding([closed_up(piece) if piece.kind == "enemy" else piece for piece in others], berth=0.0)
    start = _turned(block, facing)
    start = block if in_the_way(start, solid) else start
    run, met = next(iter(_ahead(start, distance, solid)), (distance, None))
    if met and met.kind == "enemy" and met.block and met.block not in fleeing:
        return _run_into(start, run, met, solid)
    escaped = world.holding([piece for piece in others if piece.block in fleeing], BERTH[world.units]).seen_from(start)
    run, met = next((each for each in _ahead(start, run, escaped) if each[1].block), (run, met))
    return Pursuit(_advanced(start, run), run, met)


def _run_into(start: Block, run: float, enemy: TablePiece, world: World) -> Pursuit:
    """It cannot wheel, so it hits the side that it touches. At a corner, its zone decides."""
    assert enemy.block
    touching, held = _advanced(start, run), shares(start, enemy.block)
    ground = charging(start, enemy.block, world)
    sides = sorted(SIDES, key=lambda side: -held[side])
    arrival = next(filter(None, (arrive(touching, touching, enemy.block, side, ground) for side in sides)), None)
    return Pursuit(arrival.charger if arrival else touching, run, enemy, arrival)
