"""A move as plain geometry, from which a picture or a screen can draw it without knowing any rule."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from arbitro.core import Text, TooMuchWork
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.manoeuvres import Leg
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, Wheel, to_data
from arbitro.games.whfb.rules.places import RankAndFile, by_honour, centres, line_ups
from arbitro.games.whfb.views import wording
from arbitro.geometry import regions
from arbitro.geometry.regions import Region
from arbitro.geometry.shapes import tidy
from arbitro.geometry.sweeps import Swing

MOST_PLACES = 100_000
Ring = list[list[float]]


def spots(points: Iterable[complex]) -> Ring:
    return [[round(each.real, 3) + 0.0, round(each.imag, 3) + 0.0] for each in points]


def rings(areas: Iterable[Region]) -> list[Ring]:
    """Every outline, those of holes too."""
    return [spots(complex(*corner) for corner in ring) for area in areas for ring in area.rings(clockwise=True)]


def swept(leg: Leg, until: float = 1.0) -> list[Ring]:
    """The ground that an advance or a wheel passes over, for drawing."""
    motion = leg.motion
    if motion is None or not until:
        return []
    steps = 1 + int(abs(math.degrees(motion.angle)) * until / 3) if isinstance(motion, Swing) else 1
    hulls = []
    for box in leg.before.footprint:
        stages = [spots(motion.move(box, until * step / steps).corners) for step in range(steps + 1)]
        hulls += regions.hulls([one + other for one, other in pairwise(stages)])
    return rings([regions.union(hull.grown(0.004, 1) for hull in hulls).simplified(0.01)])


def failure(move: UnitMove) -> tuple[int, float] | None:
    """The leg at which an illegal move fails, from 0, and the share of it that can be done first."""
    if move.legal or not move.legs:
        return None
    at = min(max(wording.first_fault(move), 1), len(move.legs)) - 1
    before, order = move.begin(move.start, move.world, move.march).then(*move.orders[:at]), move.orders[at]
    return at, before.share_of(order) if before.legal and isinstance(order, Advance | Wheel) else 0.0


def figure(block: Block, places: Sequence[RankAndFile]) -> dict[str, Any]:
    """A unit where it stands. `models` has each base's centre: the command group, the characters, the rest."""
    return {
        "at": wording.point(block.at),
        "facing": block.facing,
        "frontage": block.frontage,
        "ranks": block.ranks,
        "base": [tidy(block.troops.base_width), tidy(block.troops.base_depth)],
        "command": block.troops.command,
        "characters": block.troops.characters,
        "outline": spots(block.rectangle.corners),
        "models": spots(centres(block, places)),
    }


def figures(blocks: Sequence[Block | None]) -> list[dict[str, Any] | None]:
    """On a table with too many models to draw, the units have only their outlines."""
    crowded = sum(block.troops.models for block in blocks if block) > MOST_PLACES / 5
    return [block and figure(block, [] if crowded else by_honour(block)) for block in blocks]


def frames(moves: Sequence[UnitMove]) -> list[dict[str, Any]]:
    """The unit at the start and after each order, turn after turn, up to the one that fails."""
    legs = [(turn, move, at) for turn, move in enumerate(moves, 1) for at in range(len(move.legs))]
    if failed := failure(moves[-1]):
        legs = legs[: len(legs) - len(moves[-1].legs) + failed[0] + 1]
    start = moves[0].start
    if start.troops.models * (len(legs) + 1) > MOST_PLACES:
        raise TooMuchWork("places", Text("whfb.too_many_places", most=MOST_PLACES))
    places = line_ups(start, [move.legs[at] for _, move, at in legs])
    so_far = moves[0]._replace(orders=(), legs=(), manoeuvring=0.0, advancing=0.0)
    found = [figure(start, next(places)) | {"left": tidy(so_far.left), "allowance": so_far.allowance}]
    for turn, move, at in legs:
        leg = move.legs[at]
        so_far = (so_far if at else type(move)(move.start, move.world, move.march)).then(leg.order)
        frame = figure(leg.after, next(places)) | {"turn": turn, "order": to_data(leg.order)}
        frame |= {"text": wording.describe(leg.order, move.world)}
        frame |= {"cost": tidy(leg.cost), "left": tidy(so_far.left), "allowance": move.allowance}
        if isinstance(leg.motion, Swing):
            frame |= {
                "pivot": wording.point(leg.motion.pivot),
                "angle": tidy(-math.degrees(leg.motion.angle)),
            }
        found.append(frame | {"swept": swept(leg, failed[1] if failed and len(found) == len(legs) else 1)})
    if failed:
        found[-1]["fails_after"] = tidy(failed[1])
    return found
