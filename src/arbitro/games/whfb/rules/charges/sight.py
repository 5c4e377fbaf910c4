"""Who sees whom (WH-13), and the range and cover of a shot (WH-19)."""

from collections.abc import Iterator
from typing import NamedTuple

from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges.zones import depth_to_hold, face, region
from arbitro.games.whfb.rules.ground import BERTH, TablePiece
from arbitro.games.whfb.rules.places import centres, every_place
from arbitro.games.whfb.rules.world import World
from arbitro.geometry import regions
from arbitro.geometry.bodies import Body
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sight import line_of_sight
from arbitro.geometry.sweeps import Shape, is_over
from arbitro.geometry.work import WORK

RANKS_FROM_A_HILL = 2
# A model does not see from the very edge of its base, or it would see along the side of whatever hides it exactly.
_INSET = 100 * TOLERANCE


class View(NamedTuple):
    """How many models see a target, and how many of those have it at short range and at long.

    `distance` is from the nearest that sees it, and `cover` the piece that covers it best.
    """

    seeing: int
    short: int
    long: int
    distance: float | None
    cover: TablePiece | None


def models_of(block: Block, ranks: int | None = None) -> list[Block]:
    """Each model of the first ranks, or of all, as a unit of one."""
    places = [place for place in every_place(block) if ranks is None or place[0] < ranks]
    WORK.spend(5 * len(places))
    alone, ahead = block.troops._replace(models=1, command=0, characters=0), 0.5j * block.troops.base_depth
    return [Block(alone, 1, centre + block.spin * ahead, block.facing) for centre in centres(block, places)]


def _in_arc(block: Block, target: Block) -> Region:
    """The part of the target that is within the arc."""
    WORK.spend(150)
    whole = region(target.rectangle.corners)
    if block.troops.loose:
        return whole
    arc = face(block, "front")
    wider = arc._replace(origin=arc.origin - arc.spin * TOLERANCE, length=arc.length + 2 * TOLERANCE)
    return whole & region(wider.zone(depth_to_hold(block, target)))


def is_in_arc(block: Block, target: Block) -> bool:
    return bool(_in_arc(block, target))


def between(block: Block, target: Block, world: World) -> list[TablePiece]:
    """The pieces that some straight line from one unit to the other would meet."""
    [hull] = regions.hulls([[(each.real, each.imag) for each in (*block.rectangle.corners, *target.rectangle.corners)]])
    middle = (block.rectangle.centre + target.rectangle.centre) / 2
    reach = abs(middle - block.rectangle.centre) + max(block.rectangle.extent, target.rectangle.extent)
    return [
        piece
        for piece in world.pieces
        if piece.block not in (block, target)
        and any(
            abs(shape.centre - middle) <= reach + shape.extent
            and hull.distance(_body(shape).core) <= shape.radius + TOLERANCE
            for shape in piece.shapes
        )
    ]


def screens(block: Block, target: Block, world: World, *, over_units: bool = False) -> list[TablePiece]:
    """What stands between two units and may block sight."""
    return [
        piece
        for piece in between(block, target, world)
        if (not over_units if piece.block else piece.blocks_sight and not _holds_either(piece, block, target))
    ]


def _holds_either(piece: TablePiece, *blocks: Block) -> bool:
    return any(is_over(box, piece.shapes[0]) for block in blocks for box in block.footprint)


def _body(shape: Shape) -> Body:
    return Body(tuple((corner.real, corner.imag) for corner in shape.corners), shape.radius)


def _sightings(block: Block, target: Block, world: World, ranks: int | None, over_units: bool) -> Iterator[float]:
    """For each model that sees the target, nearest first, how far it is from the part within its arc."""
    blockers = [
        _body(shape) for piece in screens(block, target, world, over_units=over_units) for shape in piece.shapes
    ]
    models = models_of(block, None if block.troops.loose else ranks)
    for model in sorted(models, key=lambda each: target.rectangle.distance_to(each.at)):
        if not (part := _in_arc(model, target)):
            continue
        base = model.rectangle
        corners = _body(Shape.of(base._replace(left=base.left + _INSET, right=base.right - _INSET).corners)).corners
        eye = Body(corners if block.troops.loose else corners[2:])
        if not blockers or line_of_sight(
            eye, [Body(ring) for ring in part.rings()] or [Body((part.centre,))], blockers
        ):
            yield region(base.corners).distance(part)


def sees(block: Block, target: Block, world: World, *, over_units: bool = False) -> bool:
    """WH-13: whether any model of the front rank does. From a hill, or at a large target, it sees over units."""
    return is_in_arc(block, target) and next(_sightings(block, target, world, 1, over_units), None) is not None


def view(
    block: Block, target: Block, world: World, reach: float, *, from_hill: bool = False, large_target: bool = False
) -> View:
    """WH-19: the front rank shoots; two ranks from a hill, and all at a large target. Long range is over half."""
    ranks = None if large_target else RANKS_FROM_A_HILL if from_hill else 1
    seen = list(_sightings(block, target, world, ranks, from_hill or large_target))
    short, within = (sum(each <= most + TOLERANCE for each in seen) for most in (reach / 2, reach))
    return View(len(seen), short, within - short, min(seen, default=None), cover(block, target, world))


def cover(shooter: Block, target: Block, world: World) -> TablePiece | None:
    bases, line = region(target.rectangle.corners), region([shooter.at, target.rectangle.centre])

    def covers(piece: TablePiece) -> bool:
        ground = piece.shapes[0].region
        if piece.kind in ("obstacle", "impassable"):
            return bases.distance(ground) <= BERTH[world.units] + TOLERANCE and bool(line & ground)
        return (bases & ground).area > bases.area / 2

    covering = [piece for piece in world.pieces if piece.cover != "none" and covers(piece)]
    return max(covering, key=lambda piece: piece.cover == "hard", default=None)
