"""Plans over several turns: a path that ignores the allowance, then shared out among turns."""

from collections.abc import Iterator, Sequence
from itertools import islice

from arbitro.games.whfb.advice.detours import ENDLESS, SEARCHING, TIGHTENING, Detours, Headway, follow
from arbitro.games.whfb.advice.drills import Scope
from arbitro.games.whfb.advice.goals import NEARLY, Destination, reform_towards
from arbitro.games.whfb.advice.ways import WayFinder, tried_within
from arbitro.games.whfb.rules.blocks import Block, bearing
from arbitro.games.whfb.rules.manoeuvres import WIDEST_WHEEL
from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import Advance, Order, Wheel, merged
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import PLACES

MOST_TURNS = 100
# The cheapest path need not take the fewest turns, so a few are shared out.
PATHS_COMPARED = 4
# The work that checking closed forms may take, in microseconds.
CHECKING = 30_000


def journey(start: Block, goal: Destination, world: World, march: bool) -> list[UnitMove]:
    """The fewest turns found, then the least spent, and then the fewest orders. Empty if no way was found."""
    paths: list[Headway] = []
    unhindered = False
    # A march is quick only with advances and wheels alone, which may not be among the cheapest ways.
    for marching in sorted({False, march}):
        found = list(islice(_closed_forms(Headway(0, (), start), goal, world, marching), PATHS_COMPARED))
        unhindered |= bool(found) and not marching and found[0][1]
        paths += [path for path, _ in found]
    # A frontage that no reform stretches to may be a turn away from one that it does.
    for frontage in (goal.frontage, start.troops.models // goal.frontage) if goal.frontage else ():
        if not paths and (reshaped := _reshaped(start, frontage, world)):
            paths += [path for path, _ in islice(_closed_forms(reshaped, goal, world, False), PATHS_COMPARED)]
    if not (unhindered or (paths and world.ground is None)):
        # A journey of more than ten turns gets more work, in proportion.
        moves = 0 if goal.at is None else abs(goal.at - start.at) / start.troops.move
        work = SEARCHING * (0.5 if paths else min(max(moves / 10, 1), 2.5))
        # A free reform into a column looks like distance gained, but no model may go further for it.
        for in_formation in (True, False) if start.troops.reforms_freely and start.frontage > 1 else (False,):
            detours = Detours(start, goal, world, in_formation=in_formation)
            searched = detours.search(work)[-2:]
            paths += [*searched, *(detours.tighten(path, TIGHTENING) for path in searched[-1:])]
    shared = (share_out(start, path.orders, world, march) for path in paths)
    usable = [turns for turns in shared if turns and goal.is_met_by(turns[-1].end)]
    fewest, worth = min(map(len, usable), default=0), goal.worth(start)
    costs = [(max(sum(move.spent for move in turns), worth), turns) for turns in usable if len(turns) == fewest]
    costs.sort(key=lambda each: round(each[0], 3))
    cheap = [turns for cost, turns in costs if cost < costs[0][0] + NEARLY]
    return min(cheap, key=lambda turns: sum(len(move.orders) for move in turns), default=[])


def _closed_forms(begun: Headway, goal: Destination, world: World, march: bool) -> Iterator[tuple[Headway, bool]]:
    """Those that nothing forbids, each with whether it costs what the cheapest would on open ground."""
    ways = WayFinder(begun.end, goal, world, Scope(ENDLESS, 2, march)).ways(begun.end, goal)
    ideal = None
    for way in tried_within(ways, CHECKING):
        ideal = begun.cost + way.cost if ideal is None else ideal
        if path := follow(begun, way.orders, world):
            yield path, path.cost <= ideal + 1e-3


def _reshaped(start: Block, wanted: int, world: World) -> Headway | None:
    """A reform can stretch only so far, so a very different frontage takes several."""
    path = Headway(0, (), start)
    while path.end.frontage != wanted and len(path.orders) < MOST_TURNS:
        # A line becomes a column most easily by facing along it.
        reforms = [reform_towards(path.end, wanted, bearing(path.end.facing + turned), world) for turned in (0, 90)]
        further = [each for reform in reforms if (each := follow(path, [reform], world))]
        nearest = min([path, *further], key=lambda each: abs(each.end.frontage - wanted))
        if nearest is path:
            return None
        path = nearest
    return path if path.orders else None


def share_out(start: Block, orders: Sequence[Order], world: World, march: bool) -> list[UnitMove]:
    """The orders as turns, each as full as it can be. Empty if they cannot all be carried out."""
    turns: list[UnitMove] = []
    waiting, block = merged(orders, WIDEST_WHEEL), start
    while waiting and len(turns) < MOST_TURNS:
        beginnings = [UnitMove.begin(block, world, marching) for marching in sorted({False, march})]
        move, waiting = min((each.as_far_as(waiting) for each in beginnings if each.legal), key=_still_to_do)
        if not move.orders:
            return []
        turns.append(move)
        # The next turn starts from the position as the answer writes it.
        at = complex(round(move.end.at.real, PLACES), round(move.end.at.imag, PLACES))
        block = move.end._replace(at=at)
        waiting = merged(waiting, WIDEST_WHEEL)
    return [] if waiting else turns


def _still_to_do(option: tuple[UnitMove, list[Order]]) -> tuple[int, float]:
    match option[1]:
        case [Advance(amount) | Wheel(amount), *_]:
            return len(option[1]), abs(amount)
    return len(option[1]), 0
