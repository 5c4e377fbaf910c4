"""A move as an answer tells it: its steps, the reasons against it, and its result."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import LANCE_FRONTAGE, Block
from arbitro.games.whfb.rules.ground import GOING, SOLID
from arbitro.games.whfb.rules.manoeuvres import OBSTACLE_COST, Leg, stretch
from arbitro.games.whfb.rules.moves import Objection, UnitMove
from arbitro.games.whfb.rules.orders import Advance, Order, Pivot, Ranks, Reform, SpotTurn, Wheel, to_data
from arbitro.games.whfb.rules.world import World
from arbitro.geometry.shapes import spot, tidy


def point(at: complex) -> list[float]:
    return [tidy(at.real), tidy(at.imag)]


def formation(block: Block) -> Text:
    last = len(block.files(block.ranks - 1))
    if last == block.frontage:
        return Text("whfb.formation", frontage=block.frontage, ranks=block.ranks)
    return Text("whfb.formation_incomplete", frontage=block.frontage, ranks=block.ranks, last=last)


def stance(block: Block) -> Text:
    facing = round(block.facing, 2) % 360
    return Text("whfb.stance", formation=formation(block), at=spot(point(block.at)), facing=facing)


def describe(order: Order, world: World) -> Text:
    match order:
        case Advance(distance):
            return Text("whfb.order.advance", distance=world.length(distance))
        case SpotTurn(angle):
            return Text(f"whfb.order.turn_{order.side}") if order.side else Text("whfb.order.turn", angle=angle)
        case Pivot(angle):
            return Text("whfb-charges.pivot_left" if angle < 0 else "whfb-charges.pivot_right", angle=abs(angle))
        case Wheel(angle):
            return Text("whfb.order.wheel_left" if angle < 0 else "whfb.order.wheel_right", angle=float(abs(angle)))
        case Ranks(change, frontage):
            text = Text("whfb.order.remove_ranks" if change < 0 else "whfb.order.add_ranks", count=abs(change))
        case Reform(frontage, facing):
            text = Text("whfb.order.reform") if facing is None else Text("whfb.order.reform_facing", facing=facing)
    return text if frontage is None else Text("whfb.order.with_frontage", order=text, frontage=frontage)


def summary(move: UnitMove) -> Text:
    """All of a move's orders in one phrase."""
    if not move.orders:
        return Text("whfb.order.none")
    said = [describe(order, move.world) for order in _as_written(move)]
    text = Text("whfb.order.several", orders=said) if len(said) > 1 else said[0]
    return Text("whfb.order.marching", orders=text) if move.march else text


def _as_written(move: UnitMove) -> Sequence[Order]:
    """Words have two decimals. Where rounding to them would make a legal move illegal, they are cut short instead."""
    for rounding in (round, math.trunc):
        orders = [_in_hundredths(order, rounding) for order in move.orders]
        if orders == list(move.orders) or not move.legal:
            break
        if move.begin(move.start, move.world, move.march).then(*orders).legal:
            return orders
    return move.orders


def _in_hundredths(order: Order, rounding: Callable[[float], int]) -> Order:
    match order:
        case Advance(amount) | Wheel(amount) if hundredths := rounding(round(amount * 100, 6)):
            return type(order)(hundredths / 100)
    return order


def _numbered(move: UnitMove, at: int, what: Text) -> Text:
    return Text("whfb.step.order", number=at, order=describe(move.orders[at - 1], move.world), what=what)


def _price(leg: Leg, world: World) -> Step:
    cost, move = world.length(leg.price), world.length(leg.before.troops.move)
    match leg.order:
        case Advance():
            return Step("WH-1", Text("whfb.step.advance", cost=cost))
        case SpotTurn() | Reform() if leg.before.troops.loose:
            return Step("WH-32", Text("whfb.step.loose"))
        case SpotTurn():
            return Step("WH-2", Text("whfb.step.turn", cost=cost, move=move))
        case Pivot():
            return Step("WH-15", Text("whfb-charges.free_pivot"))
        case Wheel():
            width = world.length(leg.before.width)
            return Step("WH-7", Text("whfb.step.chord" if world.by_chord else "whfb.step.arc", cost=cost, width=width))
        case Ranks(change):
            before, after = formation(leg.before), formation(leg.after)
            return Step("WH-5", Text("whfb.step.ranks", count=abs(change), cost=cost, before=before, after=after))
        case Reform() if leg.before.troops.fast_cavalry:
            return Step("WH-11", Text("whfb.step.free_reform", after=formation(leg.after)))
        case _:
            return Step("WH-6", Text("whfb.step.reform", cost=cost, after=formation(leg.after)))


def _consequences(leg: Leg, world: World) -> Iterator[Step]:
    before, after = leg.before, leg.after
    if isinstance(leg.order, SpotTurn) and leg.order.side and not before.troops.alone_on_foot:
        if leg.order.side == "about":
            yield Step("WH-3", Text("whfb.step.kept", formation=formation(after)))
        else:
            yield Step("WH-3", Text("whfb.step.swapped", before=formation(before), after=formation(after)))
        if before.complete_ranks != before.ranks:
            yield Step("WH-3", Text("whfb.step.incomplete", count=len(before.files(before.complete_ranks))))
    if not isinstance(leg.order, Advance | Wheel) and (groups := _leaders_in_front(after)):
        yield Step("WH-4", Text("whfb.step.in_front", groups=groups))
    for start, end, piece in leg.slowed:
        distance, times = leg.price * (end - start), GOING[piece.kind]
        lengths = {"distance": world.length(distance), "extra": world.length(distance * (times - 1))}
        yield Step("WH-11", Text("whfb.step.slowed", piece=piece.name, times=times, **lengths))
    for _, piece in leg.obstacles:
        cost = world.length(OBSTACLE_COST * before.troops.move)
        yield Step("WH-11", Text("whfb.step.obstacle", piece=piece.name, cost=cost))


def _leaders_in_front(block: Block) -> list[Text]:
    command, characters = block.troops.command, block.troops.characters
    groups = [Text("whfb.step.command", front=block.command_in_front, count=command)] if command else []
    if characters:
        groups.append(Text("whfb.step.characters", front=block.characters_in_front, count=characters))
    return groups[::-1] if block.in_lance else groups


def working(move: UnitMove) -> Iterator[Step]:
    """What each order that can be carried out costs and does."""
    for at, leg in enumerate(move.legs, 1):
        if not leg.impossible:
            rule, text = _price(leg, move.world)
            yield from (Step(rule, _numbered(move, at, text)), *_consequences(leg, move.world))


def steps(move: UnitMove) -> list[Step]:
    """The working and, for a legal move, what comes of it."""
    world = move.world
    found = [Step("WH-8", Text("whfb.step.march", allowance=world.length(move.allowance)))] if move.march else []
    found += working(move)
    if not move.legal:
        return found
    if move.start.troops.loose and any(piece.kind not in SOLID for piece in world.pieces):
        found.append(Step("WH-32", Text("whfb.step.loose_ground")))
    spent, allowance, left = map(world.length, (move.spent, move.allowance, max(move.left, 0)))
    if move.left < move.allowance - move.spent - 0.005:
        found.append(Step("WH-1", Text("whfb.step.total_rounded", spent=spent, allowance=allowance, left=left)))
    else:
        found.append(Step("WH-1", Text("whfb.step.total", spent=spent, allowance=allowance, left=left)))
    return [*found, *lance(move.start, move.end), _shooting(move)]


def lance(before: Block, after: Block) -> Iterator[Step]:
    if before.in_lance or after.in_lance:
        what = "lost" if not after.in_lance else "kept" if before.in_lance else "regained"
        yield Step("WH-9", Text(f"whfb.step.lance_{what}", frontage=after.frontage, lance=LANCE_FRONTAGE))


def _shooting(move: UnitMove) -> Step:
    if not move.may_shoot:
        return Step("WH-8", Text("whfb.step.marched")) if move.march else Step("WH-6", Text("whfb.step.reformed"))
    if move.march or (move.reformed and not move.start.troops.loose):
        return Step("WH-11", Text("whfb.step.cavalry_marched" if move.march else "whfb.step.cavalry"))
    return Step("WH-10", Text("whfb.step.may_shoot"))


def _faults(move: UnitMove) -> list[Objection]:
    """In the order of the orders."""
    faults, length = list(move.faults), move.world.length
    # A reform with any other order always overspends, which is no second reason.
    if move.overspent and not any(at <= move.overspent and why.rule == "WH-6" for at, why in faults):
        faults.append(Objection(move.overspent, Step("WH-1", _overspending(move))))
    if move.strays and not move.overspent:
        rule, words = ("WH-32", "whfb.no.strays_loose") if move.start.troops.loose else ("WH-11", "whfb.no.strays")
        why = Text(words, far=length(stretch(move.start, move.end)), most=length(move.allowance))
        faults.append(Objection(len(move.legs), Step(rule, why)))
    return sorted(faults, key=lambda fault: fault.order)


def reasons(move: UnitMove) -> list[Step]:
    """Why a move is illegal: the first order to break each rule."""
    first: dict[str, Step] = {}
    for at, (rule, why) in _faults(move):
        first.setdefault(rule, Step(rule, _numbered(move, at, why) if at else why))
    return list(first.values())


def _overspending(move: UnitMove) -> Text:
    length = move.world.length
    if move.spent <= move.allowance:
        advances, left = length(move.advancing), length(move.advancing + move.left)
        return Text("whfb.no.allowance_rounded", advances=advances, left=left)
    if round(move.spent, 2) == round(move.allowance, 2):
        return Text("whfb.no.allowance_barely", has=length(move.allowance))
    amounts = {"needs": length(move.spent), "has": length(move.allowance)}
    pieces = [each.piece.name for leg in move.legs for each in leg.obstacles]
    pieces += [each.piece.name for leg in move.legs for each in leg.slowed]
    if pieces:
        extra = length(sum(leg.cost - leg.price for leg in move.legs))
        distinct = [name for at, name in enumerate(pieces) if name not in pieces[:at]]
        return Text("whfb.no.allowance_terrain", **amounts, extra=extra, pieces=distinct)
    return Text("whfb.no.allowance", **amounts)


def main_rule(move: UnitMove) -> str:
    """The rule to cite for a move as a whole: that of its dearest order."""
    if move.march or not move.legs:
        return "WH-8" if move.march else "WH-1"
    return _price(max(move.legs, key=lambda leg: leg.price), move.world).rule


def first_fault(move: UnitMove) -> int:
    """The number of the first order that is refused; 0 if the move cannot begin."""
    return _faults(move)[0].order


def result(move: UnitMove) -> dict[str, Any]:
    end = move.end
    return {
        "spent": tidy(move.spent),
        "left": tidy(max(move.left, 0)),
        "frontage": end.frontage,
        "ranks": end.ranks,
        "at": point(end.at),
        "facing": end.facing,
        "may_shoot": move.may_shoot,
        "lance": end.in_lance,
        "command_in_front": end.command_in_front,
        "characters_in_front": end.characters_in_front,
    }


def ordered(move: UnitMove) -> dict[str, Any]:
    return {"orders": [to_data(order) for order in move.orders], "march": move.march, "text": summary(move)}


def proposal(move: UnitMove) -> dict[str, Any]:
    """A move that the referee puts forward: what to ask for, and what would come of it."""
    return ordered(move) | result(move)
