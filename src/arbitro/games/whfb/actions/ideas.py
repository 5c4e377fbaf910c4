"""Actions picked at random."""

import random
from collections.abc import Iterator
from typing import Any

from arbitro.games.whfb.rules.moves import UnitMove
from arbitro.games.whfb.rules.orders import TURNS, Advance, Order, Ranks, Reform, Wheel, to_data
from arbitro.games.whfb.state.battle import Battle
from arbitro.games.whfb.state.regiments import Regiment
from arbitro.games.whfb.views.guide import guidance


def ideas(battle: Battle, rng: random.Random) -> Iterator[dict[str, Any]]:
    """Mostly what the guide offers, and now and then something out of turn."""
    unit, luck, guide = rng.choice(battle.table.units), rng.random(), guidance(battle)
    if luck < 0.04:
        yield {"do": "casualties", "unit": unit.name, "count": rng.randint(1, min(unit.models, 4) or 1)}
    if luck < 0.06:
        yield {"do": rng.choice(("shoot", "charge", "fight", "rally")), "unit": unit.name}
    if luck < 0.07:
        yield {"do": "end_turn"}
    for offer in rng.sample(guide.offers, min(len(guide.offers), 3)) if guide.binding or luck < 0.65 else ():
        if offer.lacks == "orders":
            yield _some_move(battle, battle.unit(offer.action["unit"]), rng)
        elif offer.lacks:
            yield offer.action | {"target": unit.name, "wounds": rng.randint(0, 3)}
        else:
            yield offer.action
    if guide.onward:
        yield guide.onward.action


def _some_move(battle: Battle, unit: Regiment, rng: random.Random) -> dict[str, Any]:
    block, world = battle.set_out(unit)
    move = UnitMove.begin(block, world, march=rng.random() < 0.3)
    move = move if move.legal else UnitMove.begin(block, world)
    wheel, advance = Wheel(rng.randint(-45, 45)), Advance(rng.randint(1, 2 * int(unit.move) + 1))
    reform = Reform(rng.randint(1, unit.models), rng.randrange(360))
    manoeuvres: list[Order] = [wheel, wheel, rng.choice(TURNS), Ranks(rng.choice((-1, 1))), reform]
    move = move.as_far_as([rng.choice(manoeuvres)])[0].as_far_as([advance])[0]
    return {"do": "move", "unit": unit.name, "orders": list(map(to_data, move.orders)), "march": move.march}
