"""What a model must keep off, on its way and where it stops. The checker and every search read these same lists."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from arbitro.games.warpath.rules.layout import Scene, Target
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.terrain import Piece
from arbitro.games.warpath.state.units import Unit
from arbitro.geometry.bodies import Body

# WP-7
KEEP_AWAY = 1.0
# A charger passes this far from an enemy that it may not touch.
_NOT_TOUCHING = 0.001


class Barrier(NamedTuple):
    """No base comes within `gap` of `body`, which is all or part of `thing`. `why` names the message that says so.

    If it `yields`, a model that starts closer need only get no closer.
    """

    rule: str
    why: str
    thing: Unit | Piece
    body: Body
    gap: float = 0.0
    yields: bool = False


class Order(NamedTuple):
    kind: Literal["halt", "move", "double", "charge"]
    target: Target | None = None
    crosses_obstacles: bool = False

    @property
    def rule(self) -> str:
        return {"halt": "WP-1", "move": "WP-2", "double": "WP-3", "charge": "WP-9"}[self.kind]

    def allowance(self, unit: Unit) -> float:
        return unit.speed * {"halt": 0, "move": 1, "double": 2, "charge": 2}[self.kind]

    @property
    def may_shoot(self) -> bool:
        return self.kind in ("halt", "move")

    def aims_at(self, thing: Unit | Piece) -> bool:
        return self.target is not None and self.target.name == thing.name


def on_the_way(scene: Scene, unit: Unit, order: Order, floor: int) -> Iterator[Barrier]:
    for piece in scene.table.terrain:
        if piece.is_solid:
            yield Barrier("WP-13" if piece.kind == "impassable" else "WP-18", "solid", piece, piece.body)
        # An occupied building is an enemy vehicle.
        if piece.openings and any(are_enemies(unit, other) for other in scene.table.occupants(piece)):
            yield from _keep_away(order, piece, [piece.body])
    if order.kind in ("double", "charge") and not order.crosses_obstacles and not floor:
        yield from obstacles(scene)
    for other in scene.others(unit, floor):
        enemy = are_enemies(unit, other)
        if enemy or "armour" in (unit.kind, other.kind):
            yield from (Barrier("WP-6", "blocked", other, base) for base in scene.bases(other))
        if enemy:
            yield from _keep_away(order, other, scene.bases(other))


def obstacles(scene: Scene) -> list[Barrier]:
    pieces = [piece for piece in scene.table.terrain if piece.kind == "obstacle"]
    return [Barrier("WP-14", "obstacle", piece, piece.body, yields=True) for piece in pieces]


def _keep_away(order: Order, enemy: Unit | Piece, bodies: list[Body]) -> Iterator[Barrier]:
    if not order.aims_at(enemy):
        why, gap = ("touches", _NOT_TOUCHING) if order.kind == "charge" else ("too_close", KEEP_AWAY)
        yield from (Barrier("WP-7", why, enemy, body, gap, yields=True) for body in bodies)


def at_the_end(scene: Scene, unit: Unit, floor: int) -> Iterator[Barrier]:
    """What a model may pass through but not stop on."""
    for piece in scene.table.terrain:
        if piece.kind == "decorative" and not floor:
            yield Barrier("WP-15", "decorative", piece, piece.body)
    for other in scene.others(unit, floor):
        yield from (Barrier("WP-5", "on_a_base", other, base) for base in scene.bases(other))
