"""Who touches whom, on which side, and with how many models (WH-23: corners count)."""

from typing import Any, NamedTuple

import numpy as np

from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.charges.zones import ZONES, face
from arbitro.geometry.shapes import TOLERANCE
from arbitro.geometry.sweeps import gap


class Touch(NamedTuple):
    """A unit's part in a contact: its side that the enemy is on, and its models that touch the enemy."""

    side: str
    models: int


def abreast(offset: Any, models: int, base: float, length: float) -> Any:
    """How many of a row of bases touch a side, if the row starts so far along it. It takes arrays too."""
    first = np.maximum(np.ceil((-offset - TOLERANCE) / base) - 1, 0)
    last = np.minimum(np.floor((length - offset + TOLERANCE) / base), models - 1)
    return np.maximum(last - first + 1, 0)


def contact(one: Block, other: Block) -> tuple[Touch, Touch] | None:
    """Each unit's part, if they touch. An incomplete rank closes up to meet the enemy."""
    if gap(one.rectangle, other.rectangle) > TOLERANCE:
        return None
    return _touch(one, other), _touch(other, one)


def _touch(block: Block, enemy: Block) -> Touch:
    """Where two sides meet the enemy at a corner, the one that faces it most squarely counts."""
    found = []
    for side in ZONES:
        edge = face(block, side)
        stretch = [edge.own(corner).real for corner in enemy.rectangle.corners if _is_on(edge.own(corner))]
        if len(stretch) < 2:
            ends = [end for end in (0, edge.length) if _touches(enemy, edge.origin + edge.spin * end)]
            stretch = [*ends, *(each for each in stretch if -TOLERANCE <= each <= edge.length + TOLERANCE)]
        if not stretch:
            continue
        row = block.ranks if ZONES[side] == "flank" else block.frontage
        models = int(abreast(-min(stretch), row, edge.length / row, max(stretch) - min(stretch)))
        intruding = max(edge.own(corner).imag for corner in enemy.rectangle.corners)
        if models:
            found.append((round(max(intruding, 0), 4), -round((edge.spin / enemy.spin).real, 4), Touch(side, models)))
    return min(found, key=lambda each: each[:2])[2] if found else Touch("front", 1)


def _is_on(own: complex) -> bool:
    return abs(own.imag) <= 2 * TOLERANCE


def _touches(block: Block, point: complex) -> bool:
    return block.rectangle.distance_to(point) <= 2 * TOLERANCE
