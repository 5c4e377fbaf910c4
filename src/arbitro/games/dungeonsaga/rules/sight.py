"""DS-13: whom a model sees, and who has cover from it."""

from collections.abc import Collection, Sequence
from itertools import product
from typing import Literal

from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.grid import Base, Spot, Square
from arbitro.geometry.squares import has_clear_line

Sight = Literal["clear", "cover", "blocked", "behind"]


def sight(board: Board, model: Model, target: Base) -> Sight:
    """A target has cover if every clear line to it crosses low furniture."""
    ahead = [square for square in target.squares() if model.base.is_ahead(square, model.facing)]
    if not ahead:
        return "behind"
    if _has_line(board, model, target, ahead, over=()):
        return "clear"
    return "cover" if _has_line(board, model, target, ahead, over=("low",)) else "blocked"


def in_sight(board: Board, model: Model, most: int) -> dict[Square, Sight]:
    """The open squares that it sees, up to so many away."""
    ground, own = board.ground, model.base.squares()
    near = (at for at in ground.everywhere() if model.base.distance(Base(at)) <= most and at not in own)
    seen = {at: sight(board, model, Base(at)) for at in near if ground.terrain(at) is None}
    return {at: how for at, how in seen.items() if how in ("clear", "cover")}


def _has_line(board: Board, model: Model, target: Base, ahead: Sequence[Square], over: Collection[str]) -> bool:
    ground = board.ground
    terrain: dict[Spot, str] = ground.by_spot
    own = set(target.spots())

    def is_blocked(spot: Spot) -> bool:
        if spot in terrain:
            return terrain[spot] not in over
        other = board.occupants.get(spot)
        return other is not None and other.mark != model.mark and spot not in own

    def is_walled(one: Spot, other: Spot) -> bool:
        return (one, other) in ground.edges or (other, one) in ground.edges

    return any(has_clear_line(start, end, is_blocked, is_walled) for start, end in product(model.base.spots(), ahead))
