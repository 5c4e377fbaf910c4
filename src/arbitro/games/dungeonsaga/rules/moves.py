"""DS-9 and DS-10: where a model can step, and who strikes it as it leaves."""

from collections.abc import Sequence
from itertools import pairwise

from arbitro.core import Illegal, Step, Text
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.grid import STEPS, Square, sides

Path = tuple[Square, ...]


class Walker:
    """One model's move. A square here is always the top left one of its base, and a path leaves out the start."""

    def __init__(self, board: Board, model: Model) -> None:
        self.board, self.model, self.start = board, model, model.base.at
        self._obstacles: dict[Square, Text | str | None] = {}

    def obstacle(self, at: Square) -> Text | str | None:
        """What keeps the model from standing there."""
        if at not in self._obstacles:
            there = self.model.placed(at, self.model.facing)
            if terrain := self.board.ground.obstacle(there.base):
                self._obstacles[at] = Text(f"dungeonsaga.terrain.{terrain}")
            else:
                other = self.board.in_the_way(there)
                self._obstacles[at] = other.label if other else None
        return self._obstacles[at]

    def stopped_by(self, at: Square) -> list[Model]:
        """The enemies whose front arcs end the move there."""
        return self.board.threats(self.model.placed(at, self.model.facing))

    def hindrance(self, here: Square, there: Square) -> Text | str | None:
        """What bars one step."""
        if obstacle := self.obstacle(there):
            return obstacle
        if here.x == there.x or here.y == there.y:
            barrier = self.board.ground.barrier(here, there)
            return Text(f"dungeonsaga.terrain.{barrier}") if barrier else None
        if all(self.hindrance(here, side) or self.hindrance(side, there) for side in sides(here, there)):
            return Text("dungeonsaga.corner")
        return None

    def check(self, path: Sequence[Square]) -> None:
        for number, (here, there) in enumerate(pairwise((self.start, *path))):
            ends = {"here": str(here), "there": str(there)}
            if number and (enemies := self.stopped_by(here)):
                raise _refusal("stopped", at=str(here), enemies=[each.label for each in enemies])
            if (there.x - here.x, there.y - here.y) not in STEPS:
                raise _refusal("not_a_step", **ends)
            if hindrance := self.hindrance(here, there):
                raise _refusal("barred", what=hindrance, **ends)
        if len(path) > self.model.move:
            raise _refusal("too_far", who=self.model.label, at=str(path[-1]), count=len(path), move=self.model.move)

    def routes(self, most: int, *, until: Square | None = None, stopping: bool = True) -> dict[Square, Path]:
        """A shortest path to each square within so many steps. No longer one draws fewer free strikes."""
        routes: dict[Square, Path] = {self.start: ()}
        reached = [self.start]
        for _ in range(most):
            if until in routes:
                break
            frontier = [at for at in reached if at == self.start or not (stopping and self.stopped_by(at))]
            reached = []
            for step in STEPS:
                for here in frontier:
                    there = here.plus(*step)
                    if there not in routes and not self.hindrance(here, there):
                        routes[there] = (*routes[here], there)
                        reached.append(there)
        return routes

    def route(self, to: Square) -> Path:
        """The best path to a square, or else the reason why there is none."""
        model, at = self.model, str(to)
        if obstacle := self.obstacle(to):
            raise _refusal("taken", who=model.label, at=at, what=obstacle)
        if (path := self.routes(model.move, until=to).get(to)) is not None:
            return path
        if (path := self.routes(2 * model.move + 10, until=to, stopping=False).get(to)) is None:
            raise _refusal("no_way", who=model.label, at=at, move=model.move)
        if len(path) > model.move:
            raise _refusal("too_far", who=model.label, at=at, count=len(path), move=model.move)
        raise _refusal("cut_off", who=model.label, at=at)

    def strikers(self, path: Path) -> list[Model]:
        """The enemies that get a free strike. Any later step in an arc would end the move, so only the first counts."""
        if not path:
            return []
        kept = self.stopped_by(path[0]) if self.board.readings.free_strike == "arc" else []
        return [enemy for enemy in self.stopped_by(self.start) if enemy not in kept]


def _refusal(name: str, **values: object) -> Illegal:
    return Illegal(Step("DS-9", Text(f"dungeonsaga.move.{name}", **values)))
