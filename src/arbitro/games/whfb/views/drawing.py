"""A table to scale, on which units and their moves can be drawn."""

from collections.abc import Iterable, Sequence
from typing import Any

from arbitro.core import Lang, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.ground import TablePiece
from arbitro.games.whfb.rules.manoeuvres import Leg
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.places import by_honour, centres, role
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.views import wording
from arbitro.games.whfb.views.frames import Ring, failure, swept
from arbitro.geometry.sweeps import Box, Shape, is_over
from arbitro.pictures.plan import ScalePlan
from arbitro.pictures.svg import AMBER, BLUE, FAINT, GREEN, INK, PAPER, PURPLE, RED

# Colour, and the slant and spacing of the stripes.
_TERRAIN = {
    "impassable": (INK, 45, 4),
    "difficult": (GREEN, 135, 10),
    "very_difficult": (GREEN, 90, 4),
    "obstacle": (AMBER, 0, 4),
}
_SIDES = {"friend": GREEN, "enemy": PURPLE}
_LEADERS = {"command": AMBER, "character": PAPER}
_GHOST: dict[str, Any] = {"fill": FAINT, "fill_opacity": 0.12, "stroke": FAINT, "stroke_dasharray": "3 2"}
_SWEPT: dict[str, Any] = {"fill": BLUE, "fill_opacity": 0.12, "stroke": BLUE, "stroke_width": 0.6}
_FAILS: dict[str, Any] = {"fill": RED, "fill_opacity": 0.1, "stroke": RED, "stroke_dasharray": "6 3"}
_REACH: dict[str, Any] = {"fill": AMBER, "fill_opacity": 0.3, "stroke": AMBER}
# Past these limits a unit is drawn as an outline. The first, in pixels, spares the unit that moves.
_SMALLEST_BASE = 4
_MOST_BASES = 10_000
_LARGEST_UNIT = 2000
_MOST_COSTS = 8


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def bounds(points: Iterable[complex]) -> tuple[float, float, float, float]:
    """A view of some points, with a margin, and not much longer than it is wide."""
    xs, ys = zip(*map(_xy, points), strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    margin = max(width, height) / 7
    across, up = max(width, 0.8 * height) / 2 + margin, max(height, 0.5 * width) / 2 + margin
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return x - across, y - up, x + across, y + up


def extent(moves: Iterable[UnitMove]) -> list[complex]:
    """Points that a view of some moves must hold."""
    blocks = [
        block
        for move in moves
        for block in (move.start, *(leg.block_at(step / 4) for leg in move.legs for step in range(1, 5)))
    ]
    return [corner for block in blocks for corner in block.rectangle.corners]


class Drawing:
    def __init__(self, title: Text | str, view: Sequence[float], world: World, lang: Lang, size: float = 640) -> None:
        self.world, self.lang, self._bases = world, lang, 0
        self.plan = ScalePlan(self.words(title), view, size)
        self.plan.grid(5 if world.units == "cm" else 2)
        if world.ground and not world.ground.endless:
            self.plan.polygon(map(_xy, world.ground.edge.shapes[0].corners), fill="none", stroke=INK, stroke_width=3)
        for piece in world.pieces:
            self._piece(piece)

    def words(self, text: Text | str) -> str:
        return text if isinstance(text, str) else text.render(self.lang)

    def key(self, text: Text | str, colour: str) -> None:
        self.plan.key(self.words(text)[:40], fill=colour, fill_opacity=0.4, stroke=colour)

    def _piece(self, piece: TablePiece) -> None:
        plan, shape = self.plan, piece.shapes[0]
        if not any(is_over(Box(0j, 1, plan.left, plan.right, plan.bottom, plan.top), each) for each in piece.shapes):
            return
        x, y = _xy(shape.centre)
        if piece.block:
            self.unit(piece.block, _SIDES[piece.kind], piece.label)
            self.key(Text(f"whfb.value.{piece.kind}"), _SIDES[piece.kind])
            return
        colour, slant, gap = _TERRAIN[piece.kind]
        style = {"fill": plan.hatch(colour, slant, gap), "stroke": colour}
        if shape.radius:
            plan.circle((x, y), shape.radius, **style)
        else:
            plan.polygon(map(_xy, shape.corners), **style)
        plan.key(self.words(Text(f"whfb.value.{piece.kind}")), **style)
        if piece.label:
            plan.label((x, y), piece.label[:30], size=11)

    def unit(self, block: Block, colour: str, name: str | None = None, *, in_full: bool = False) -> None:
        style: dict[str, Any] = {"fill": colour, "fill_opacity": 0.4, "stroke": colour, "stroke_width": 0.8}
        legible = block.troops.base_width * self.plan.scale >= _SMALLEST_BASE and self._bases < _MOST_BASES
        self.outline(block, fill=PAPER, fill_opacity=0.8)
        if in_full or legible:
            self._models(block, colour, style)
        else:
            self.outline(block, **style)
        self.plan.line(map(_xy, block.rectangle.corners[2:]), stroke=colour, stroke_width=3)
        if name:
            lowest = min(corner.imag for corner in block.rectangle.corners)
            self.plan.label((block.rectangle.centre.real, lowest), name[:30], size=11, rise=-9)

    def outline(self, block: Block, **style: Any) -> None:
        for box in block.footprint:
            self.plan.polygon(map(_xy, box.corners), **style)

    def _models(self, block: Block, arrows: str, style: dict[str, Any]) -> None:
        troops, plan, spin = block.troops, self.plan, block.spin
        if troops.models > _LARGEST_UNIT:
            self.outline(block, **style)
            return
        wide, deep = troops.base_width / 2, troops.base_depth / 2
        tip = min(wide, deep) * 0.5
        base = [spin * complex(x * wide, y * deep) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        arrow = [spin * complex(x * tip, deep - y * tip) for x, y in ((0, 0.2), (0.8, 1.1), (-0.8, 1.1))]
        self._bases += troops.models
        for model, centre in enumerate(centres(block, by_honour(block))):
            kind = "trooper" if style is _GHOST else role(troops, model)
            marked = {"fill": _LEADERS[kind], "fill_opacity": 1} if kind in _LEADERS else {}
            plan.polygon((_xy(centre + corner) for corner in base), **(style | marked))
            plan.polygon((_xy(centre + corner) for corner in arrow), fill=arrows)
            if marked:
                letter, size = self.words(Text(f"whfb.letter.{kind}")), min(2.2 * tip * plan.scale, 16)
                plan.label(_xy(centre - spin * 0.45j * tip), letter, size=size, halo=False, font_weight="bold")
                plan.key(f"{letter}: {self.words(Text(f'whfb.value.{kind}'))}", **(style | marked))

    def area(self, rings: Sequence[Ring]) -> None:
        self.plan.area(rings, **_REACH)
        self.plan.key(self.words(Text("whfb.picture.reach")), **_REACH)

    def closest(self, block: Block) -> None:
        style = {"fill": "none", "stroke": AMBER, "stroke_width": 2}
        self.outline(block, **style)
        self.plan.key(self.words(Text("whfb.picture.closest")), **style)

    def goal(self, at: complex) -> None:
        self.plan.label(_xy(at), "◎", size=22, fill=GREEN)
        self.plan.label(_xy(at), self.words(Text("whfb.picture.goal")), rise=18, fill=GREEN, font_weight="bold")

    def moves(self, moves: Sequence[UnitMove], aligned: Block | None = None) -> None:
        """One move, or one for each turn: the start as a ghost, what is swept, and the end or where it fails."""
        plan, end, failed = self.plan, aligned or moves[-1].end, failure(moves[-1])
        self._models(moves[0].start, FAINT, _GHOST)
        plan.key(self.words(Text("whfb.picture.start")), **_GHOST)
        for move in moves:
            done = move.legs[: failed[0] + 1] if failed and move is moves[-1] else move.legs
            for leg in done:
                if leg.motion:
                    plan.area(swept(leg, failed[1] if failed and leg is done[-1] else 1), **_SWEPT)
                    plan.key(self.words(Text("whfb.picture.swept")), **_SWEPT)
                if leg.after is not end and (len(moves) == 1 or leg is done[-1]) and not (failed and leg is done[-1]):
                    self.outline(leg.after, fill="none", stroke=BLUE, stroke_width=0.8, stroke_dasharray="2 3")
        if failed:
            leg = moves[-1].legs[failed[0]]
            end = leg.block_at(failed[1]) if leg.motion else leg.before
        self.unit(end, BLUE, in_full=True)
        if failed:
            self._failure(moves[-1], failed[0], end)
        if len(moves) > 1:
            self._turns(moves)
        else:
            self._costs(moves[0].legs[: failed[0] + 1 if failed else None])

    def _failure(self, move: UnitMove, at: int, stop: Block) -> None:
        leg = move.legs[at]
        self.outline(leg.after, **_FAILS)
        self.plan.key(self.words(Text("whfb.picture.fails")), **_FAILS)
        place = stop.at if leg.motion else leg.after.rectangle.centre
        if leg.stopped and leg.motion:
            reached = leg.block_at(leg.stopped.fraction)
            place = _touching(reached, leg.stopped.piece) if abs(reached.at - stop.at) < 0.01 else place
        self.plan.label(_xy(place), "✕", size=24, fill=RED, font_weight="bold")

    def _turns(self, moves: Sequence[UnitMove]) -> None:
        for turn, move in enumerate(moves, 1):
            self.plan.label(_xy(move.end.at), str(turn), size=14, font_weight="bold")
            spent = self.world.length(move.spent)
            self.caption(Text("whfb.plan.turn", turn=turn, orders=wording.summary(move), spent=spent))

    def _costs(self, legs: Sequence[Leg]) -> None:
        """Each order's cost in the top margin, with a line to where it is spent."""
        plan = self.plan
        done = [(at, leg) for at, leg in enumerate(legs, 1) if not leg.impossible]
        for at, leg in done:
            order, cost = wording.describe(leg.order, self.world), self.world.length(leg.cost)
            self.caption(Text("whfb.picture.order", number=at, order=order, cost=cost))
        marked = sorted(done[:_MOST_COSTS], key=lambda each: round(each[1].block_at(0.5).at.real, 3))
        for place, (at, leg) in enumerate(marked):
            x = plan.left + (plan.right - plan.left) * (place + 1) / (len(marked) + 1)
            y, spent_at = plan.top - (14 + 16 * (place % 2)) / plan.scale, _xy(leg.block_at(0.5).at)
            plan.line([(x, y - 8 / plan.scale), spent_at], stroke_width=0.6, opacity=0.7)
            plan.circle(spent_at, 2.5 / plan.scale, fill=INK)
            plan.label((x, y), f"{at}: {self.words(self.world.length(leg.cost))}", size=13, font_weight="bold")

    def caption(self, *texts: Text) -> None:
        for text in texts:
            self.plan.caption(self.words(text))

    def svg(self) -> str:
        self.caption(Text("whfb.picture.scale", units=Text(f"whfb.value.{self.world.units}")))
        return self.plan.svg()


def _touching(block: Block, piece: TablePiece) -> complex:
    """The point of a unit that is nearest to a piece."""
    pairs = [(Shape.of(box.corners).region, shape.region) for box in block.footprint for shape in piece.shapes]
    ours, theirs = min(pairs, key=lambda pair: pair[0].distance(pair[1]))
    return complex(*ours.nearest_to(theirs))
