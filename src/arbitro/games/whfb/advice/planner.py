"""The cheapest orders to a goal this turn or, failing that, over several."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile, tee
from typing import NamedTuple

from arbitro.games.whfb.advice.detours import TIGHTENING, Detours
from arbitro.games.whfb.advice.drills import Scope
from arbitro.games.whfb.advice.goals import NEAR, NEARLY, Destination, attempt, tidied
from arbitro.games.whfb.advice.journeys import journey
from arbitro.games.whfb.advice.reach import closest
from arbitro.games.whfb.advice.ways import Way, WayFinder, tried_within
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.ground import TablePiece
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.sweeps import Box, is_over

# The work that each stage may take, in microseconds.
CHECKING = 100_000
SEARCHING = 250_000
APPROACHING = 150_000
# How many ways of nearly the same cost are looked through for a plainer one.
MOST_RIVALS = 300


class Itinerary(NamedTuple):
    """`turns` is empty if no way was found, and `closest` is given when the goal is out of reach this turn.

    `proven` says that nothing cheaper exists or, for a goal out of reach, that no orders get there this turn.
    A goal that only an ordinary move gets to is out of a march's reach: that move is the one turn, and the closest.
    """

    goal: Destination
    turns: Sequence[UnitMove]
    proven: bool
    closest: UnitMove | None = None
    # What stands where the unit is wanted.
    taken_by: TablePiece | None = None

    @property
    def short_by(self) -> float | None:
        return abs(self.closest.end.at - self.goal.at) if self.closest and self.goal.at is not None else None


def plan(asked: UnitMove, goal: Destination) -> Itinerary:
    """A plan that is in reach marches exactly when asked to, so its orders are legal with the same `march`."""
    start, world, march = asked.start, asked.world, asked.march
    ordinary = UnitMove.begin(start, world)
    beginnings = [asked, ordinary] if march and asked.legal else [ordinary]
    if world.ground and world.ground.engaged_with and not (asked.legal and goal.is_met_by(start)):
        return Itinerary(goal, [], True, ordinary)
    taken_by = _standing_on(start, goal, world)
    if taken_by:
        return Itinerary(goal, [], True, _closest(beginnings, goal, []), taken_by)
    move, proven = _this_turn(asked, goal, 1 / len(beginnings)) if asked.legal else (None, True)
    if move:
        return Itinerary(goal, [tidied(move, goal)], proven)
    if march:
        move, _ = _this_turn(ordinary, goal, 1 / len(beginnings))
    turns = [tidied(move, goal)] if move else journey(start, goal, world, march)
    if len(turns) != 1:
        return Itinerary(goal, turns, proven, _closest(beginnings, goal, turns))
    if asked.legal and (move := attempt(asked, turns[0].orders, goal)):
        return Itinerary(goal, [move], proven=False)
    return Itinerary(goal, turns, proven, turns[0])


def _standing_on(start: Block, goal: Destination, world: World) -> TablePiece | None:
    """A piece that the unit would overlap anywhere near enough to the goal."""
    if world.ground is None or goal.at is None:
        return None
    core = Box(goal.at, 1, -NEAR / 10, NEAR / 10, -NEAR / 10, NEAR / 10)
    boxes = [core._replace(origin=goal.at + 1.5 * NEAR * 1j**quarter) for quarter in range(4)]
    solids = list(world.ground.solids_near(Box(goal.at, 1, -2 * NEAR, 2 * NEAR, -2 * NEAR, 2 * NEAR)))
    for piece, _ in solids:
        if all(any(is_over(box, shape) for each, shape in solids if each is piece) for box in boxes):
            return piece
    if goal.facing is None or goal.frontage is None:
        return None
    wanted = Block(start.troops, goal.frontage, goal.at, goal.facing)
    give = NEAR + abs(complex(wanted.width, wanted.depth)) / 100
    inner = [Box(*b[:2], b.left + give, b.right - give, b.back + give, b.front - give) for b in wanted.footprint]
    inner = [box for box in inner if box.left < box.right and box.back < box.front]
    solids = list(world.ground.solids_near(wanted.rectangle))
    return next((piece for piece, shape in solids if any(is_over(box, shape) for box in inner)), None)


def _cheapest(begun: UnitMove, ways: Iterable[Way], goal: Destination, best: UnitMove | None = None) -> UnitMove | None:
    """The table can only add to a way's cost, so those after one that it leaves alone cannot win."""
    for way in tried_within(ways, CHECKING):
        if best and way.score >= goal.cost_of(best) - 1e-4:
            break
        move = attempt(begun, way.orders, goal)
        if move and (best is None or goal.cost_of(move) < goal.cost_of(best) - 1e-4):
            best = move
    return best


def _plainest(begun: UnitMove, ways: Iterable[Way], goal: Destination, best: UnitMove) -> UnitMove:
    """Of the moves that cost nearly what the best does, the first with the fewest orders."""
    most = goal.cost_of(best) + NEARLY
    rivals = islice(takewhile(lambda way: way.score < most + NEAR, ways), MOST_RIVALS if len(best.orders) > 1 else 0)
    for way in tried_within(rivals, CHECKING):
        move = attempt(begun, way.orders, goal) if len(way.orders) < len(best.orders) else None
        if move and len(move.orders) < len(best.orders) and goal.cost_of(move) < most:
            best = move
    return best


def _this_turn(begun: UnitMove, goal: Destination, effort: float) -> tuple[UnitMove | None, bool]:
    """The cheapest move found, and whether it, or the lack of one, is proven."""
    start, world = begun.start, begun.world
    if goal.is_met_by(start):
        return begun, True
    # Wherever the centre of the front is, one of the corners is as far.
    if (
        goal.at is not None
        and start.troops.fast_cavalry
        and start.rectangle.distance_to(goal.at) > begun.allowance + NEAR
    ):
        return None, True
    finder = WayFinder(start, goal, world, Scope(begun.allowance, 4, begun.march, thorough=True))
    ways = list(tee(finder.ways(start, goal), 3))

    def solved(begun: UnitMove) -> UnitMove | None:
        best = _cheapest(begun, ways.pop(), goal)
        return _cheapest(begun, finder.sampled_ways(start, goal, best.spent if best else math.inf), goal, best)

    def is_ideal(move: UnitMove | None) -> bool:
        return bool(ideal and move and goal.cost_of(move) <= goal.cost_of(ideal) + 1e-4)

    best = ideal = solved(begun._replace(world=world.cleared()))
    if ideal is None and (world.ground is None or finder.complete):
        return None, finder.complete
    if world.ground:
        best = ideal and attempt(begun, ideal.orders, goal)
        best = best if is_ideal(best) else solved(begun)
    proven = is_ideal(best) and finder.complete
    best = best if is_ideal(best) else _round_about(begun, goal, effort, best)
    return best and _plainest(begun, ways.pop(), goal, best), proven


def _round_about(begun: UnitMove, goal: Destination, effort: float, best: UnitMove | None) -> UnitMove | None:
    """The best move so far, or a cheaper one that goes round what is in the way."""
    # The search may overshoot a little, as tightening wins some back.
    detours = Detours(begun.start, goal, begun.world, 1.1 * (best.spent if best else begun.allowance), begun.march)
    paths = detours.search(SEARCHING * effort)[-1:]
    paths += [detours.tighten(path, TIGHTENING * effort) for path in paths]
    moves = [best, *(attempt(begun, path.orders, goal) for path in paths)]
    return min(filter(None, moves), key=goal.cost_of, default=None)


def _closest(beginnings: Sequence[UnitMove], goal: Destination, turns: Sequence[UnitMove]) -> UnitMove:
    """The move that ends nearest to the goal's position, or else the journey's first."""
    if (target := goal.at) is None:
        return turns[0] if turns else beginnings[-1]
    moves = list(turns[:1])
    for begun in reversed(beginnings):
        on_open_ground = begun.world.ground is None
        moves.append(closest(begun, target, APPROACHING / len(beginnings) / (6 if on_open_ground else 1)))
        if goal != (spot := Destination(target)) and 0.005 < abs(moves[-1].end.at - target) < begun.allowance / 4:
            finder = WayFinder(begun.start, spot, begun.world, Scope(begun.allowance, 4, begun.march))
            moves += filter(None, [_cheapest(begun, finder.ways(begun.start, spot), spot)])
    nearest = min(abs(move.end.at - target) for move in moves)
    return next(move for move in moves if abs(move.end.at - target) <= nearest + 0.005)
