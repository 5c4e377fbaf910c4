"""Flight, pursuit and overrun across the table (WH-16, WH-17), once the dice have given the distance."""

from collections.abc import Sequence
from typing import NamedTuple

from arbitro.games.whfb.rules.blocks import Block, bearing, facing_along
from arbitro.games.whfb.rules.charges.arrival import Arrival, arrive, charging, in_the_way
from arbitro.games.whfb.rules.charges.zones import SIDES, shares
from arbitro.games.whfb.rules.ground import BERTH, SOLID, TablePiece
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import Shape, Slide, Span, joined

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
    """The stretches of a straight run in which the unit would be on something solid."""
    # Beyond the first meeting a solid piece is not followed, so each is looked at as if it were rough ground.
    solids = [piece._replace(kind="difficult") for piece in world.pieces if piece.kind in SOLID]
    ground = world.holding(solids).ground
    assert ground
    met = [spans for piece, spans in ground.meetings(block, Slide(distance)) if piece.kind != "edge"]
    return joined((start * distance, end * distance) for spans in met for start, end in spans)


def flee(block: Block, facing: float, distance: float, world: World) -> Flight:
    """Only impassable terrain matters on the way. The unit is lost once a model leaves the table."""
    others = [piece for piece in world.pieces if piece.block != block]
    walls = world.holding([piece for piece in others if piece.kind == "impassable"])
    everything, veered = world.holding(others), None
    furthest = distance + sum(2 * (each.extent + block.rectangle.extent) for piece in others for each in piece.shapes)
    for veer in sorted(range(-WIDEST_VEER, WIDEST_VEER + 1), key=abs):
        start = _turned(block, facing + veer)
        taken = _taken(start, furthest + 1, everything)
        run = next((end for begin, end in taken if begin < distance < end), distance)
        met = _ahead(start, run, walls)
        # As it turns, a corner may swing over the edge or a wall that it then leaves behind.
        wall = next((piece for after, piece in met if piece.kind != "edge" and not _is_left(after, start, piece)), None)
        gone = _leaves(start, run, walls, before=wall)
        if gone or not wall:
            return Flight(_advanced(start, run), run, gone, veered)
        veered = veered or wall
    return _cornered(block, facing, distance, everything, walls)


def _is_left(after: float, start: Block, wall: TablePiece) -> bool:
    return not after and all(((each.centre - start.rectangle.centre) / start.spin).imag < 0 for each in wall.shapes)


def _leaves(start: Block, run: float, walls: World, before: TablePiece | None) -> bool:
    """Whether the unit is over the table's edge when its run ends, or when it comes to a wall."""
    run = next((after for after, piece in _ahead(start, run, walls) if piece is before), run)
    return bool(in_the_way(_advanced(start, run), walls.holding([])))


def _cornered(block: Block, facing: float, distance: float, everything: World, walls: World) -> Flight:
    """With no way round, it runs as far as it can."""
    start = _turned(block, facing)
    run, wall = next(((after, piece) for after, piece in _ahead(start, distance, walls)), (distance, None))
    run = next((begin for begin, end in _taken(start, distance + 1, everything) if begin < run < end), run)
    end = _advanced(start, run)
    return (
        Flight(block, 0.0, False, stopped=wall) if in_the_way(end, everything) else Flight(end, run, False, None, wall)
    )


def pursue(block: Block, facing: float, distance: float, world: World, fleeing: Sequence[Block] = ()) -> Pursuit:
    """The whole roll towards that facing; an overrun keeps the unit's own. `fleeing` are those that got away."""
    others = [piece for piece in world.pieces if piece.block != block and piece.kind in SOLID]
    solid = world.holding([_whole(piece) for piece in others], berth=0.0)
    start = _turned(block, facing)
    start = block if in_the_way(start, solid) else start
    run, met = next(iter(_ahead(start, distance, solid)), (distance, None))
    if met and met.kind == "enemy" and met.block and met.block not in fleeing:
        return _run_into(start, run, met, solid)
    escaped = world.holding([piece for piece in others if piece.block in fleeing], BERTH[world.units]).seen_from(start)
    run, met = next((each for each in _ahead(start, run, escaped) if each[1].block), (run, met))
    return Pursuit(_advanced(start, run), run, met)


def _whole(piece: TablePiece) -> TablePiece:
    """An enemy fills its rectangle, as for any charge."""
    if piece.block and piece.kind == "enemy":
        return piece._replace(shapes=(Shape.of(piece.block.rectangle.corners),))
    return piece


def _run_into(start: Block, run: float, enemy: TablePiece, world: World) -> Pursuit:
    """It cannot wheel, so it hits the side that it touches. At a corner, its zone decides."""
    assert enemy.block
    touching, held = _advanced(start, run), shares(start, enemy.block)
    ground = charging(start, enemy.block, world)
    sides = sorted(SIDES, key=lambda side: -held[side])
    arrival = next(filter(None, (arrive(touching, touching, enemy.block, side, ground) for side in sides)), None)
    return Pursuit(arrival.charger if arrival else touching, run, enemy, arrival)
