"""Where each model stands (WH-3, WH-4). Models are numbered from 0: the command group, the characters, the rest."""

from collections.abc import Iterator, Sequence
from itertools import islice

from arbitro.games.whfb.rules.blocks import Block, Troops
from arbitro.games.whfb.rules.manoeuvres import Leg
from arbitro.games.whfb.rules.orders import SpotTurn

# A rank and a file, from the front and from the left.
RankAndFile = tuple[int, int]


def role(troops: Troops, model: int) -> str:
    if model < troops.command:
        return "command"
    return "character" if model < troops.command + troops.characters else "trooper"


def every_place(block: Block) -> Iterator[RankAndFile]:
    return ((rank, file) for rank in range(block.ranks) for file in block.files(rank))


def by_honour(block: Block) -> list[RankAndFile]:
    """Each model's place: rank by rank, and from the middle outwards. In a lance, the characters take the first."""
    middle, command = (block.frontage - 1) / 2, block.troops.command
    places = sorted(every_place(block), key=lambda place: (place[0], abs(place[1] - middle)))
    first = block.troops.characters if block.in_lance else 0
    return [*places[first : first + command], *places[:first], *places[first + command :]]


def centres(block: Block, places: Sequence[RankAndFile]) -> list[complex]:
    at, spin, width, depth = block.at, block.spin, block.troops.base_width, block.troops.base_depth
    middle = (block.frontage - 1) / 2
    return [at + spin * complex((file - middle) * width, -(rank + 0.5) * depth) for rank, file in places]


def line_ups(start: Block, legs: Sequence[Leg]) -> Iterator[list[RankAndFile]]:
    """Each model's place at the start, and after each leg."""
    places = by_honour(start)
    yield places
    for leg in legs:
        if leg.after is not leg.before and not leg.motion:
            turned = isinstance(leg.order, SpotTurn)
            places = _leaders_forward(leg.after, _turned(leg, places) if turned else by_honour(leg.after))
        yield places


def _turned(leg: Leg, places: Sequence[RankAndFile]) -> list[RankAndFile]:
    assert isinstance(leg.order, SpotTurn)
    side, last_rank, last_file = leg.order.side, leg.before.complete_ranks - 1, leg.before.frontage - 1
    complete = leg.before.complete_ranks * leg.before.frontage
    at_the_back = islice(every_place(leg.after), complete, None)
    turned = []
    for rank, file in places:
        if rank > last_rank:
            turned.append(next(at_the_back))
        elif side == "right":
            turned.append((last_file - file, rank))
        elif side == "left":
            turned.append((file, last_rank - rank))
        else:
            turned.append((last_rank - rank, last_file - file))
    return turned


def _leaders_forward(block: Block, places: list[RankAndFile]) -> list[RankAndFile]:
    """Each leader swaps with whoever holds its place."""
    holder = {place: model for model, place in enumerate(places)}
    for leader, due in enumerate(by_honour(block)[: block.troops.command + block.troops.characters]):
        other, vacated = holder[due], places[leader]
        places[leader], places[other] = due, vacated
        holder[due], holder[vacated] = leader, other
    return places
