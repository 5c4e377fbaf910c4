"""Actions picked at random."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from arbitro.core import Illegal
from arbitro.games.dungeonsaga.rules.activation import right_to_fight
from arbitro.games.dungeonsaga.rules.board import Model
from arbitro.games.dungeonsaga.rules.doors import is_able
from arbitro.games.dungeonsaga.rules.grid import HEADINGS
from arbitro.games.dungeonsaga.rules.moves import Walker
from arbitro.games.dungeonsaga.rules.shots import aimed, missiles
from arbitro.games.dungeonsaga.state.quest import Quest


def ideas(quest: Quest, rng: random.Random) -> Iterator[dict[str, Any]]:
    if quest.interrupting:
        yield {"do": "auto"}
    found: list[dict[str, Any]] = [{"do": "end_turn"}]
    if quest.turn == "overlord":
        found += [{"do": "auto"}, *([{"do": "card"}] if quest.has_card else [])]
    yield from [rng.choice(found)] if rng.random() < 0.1 else []
    yield from commands(quest, rng)
    yield found[0]


def commands(quest: Quest, rng: random.Random) -> Iterator[dict[str, Any]]:
    """Something for one of the models to do, if any can."""
    board, found = quest.now, list[dict[str, Any]]()
    for model in board.models.values():
        if quest.can_rise(model):
            found.append({"do": "raise", "model": model.mark})
        elif quest.can_move(model):
            found += [{"do": "move", "model": model.mark}] * 3
        elif quest.can_act(model):
            found += [{"model": model.mark} | each for each in _attacks(quest, model, model)]
        elif quest.can_interrupt(model) and rng.random() < 0.2:
            found.append({"do": "interrupt", "model": model.mark})
        for door in board.ground.doors() if quest.can_act(model) else ():
            if board.ground.is_beside(model.base, door) and is_able(model, board.locks.get(door)):
                found.append({"do": "open", "model": model.mark, "at": str(door.at), "side": door.side})
    if found:
        idea = rng.choice(found)
        yield (
            idea | _some_order(quest, board.models[idea["model"]], rng) if idea["do"] in ("move", "interrupt") else idea
        )


def _some_order(quest: Quest, model: Model, rng: random.Random) -> dict[str, Any]:
    walker = Walker(quest.now, model)
    squares = list(walker.routes(model.move))
    engaged = [at for at in squares if walker.stopped_by(at)]
    end = model.placed(rng.choice(engaged if engaged and rng.random() < 0.8 else squares), rng.choice(list(HEADINGS)))
    order = {"to": str(end.base.at), "facing": end.facing}
    if (attacks := _attacks(quest, model, end)) and rng.random() < 0.7:
        attack = rng.choice(attacks)
        return order | {"action": attack.pop("do")} | attack
    return order


def _attacks(quest: Quest, start: Model, end: Model) -> list[dict[str, Any]]:
    """Those that a model has where its move ends."""
    board = quest.now
    has_fight = quest.may(start, "fight") and right_to_fight(board, start, end)
    found = [{"do": "fight", "target": each.mark} for each in board.targets(end) if has_fight]
    for missile, target in product(missiles(board, start), board.standing):
        if target.side != start.side and quest.may(start, missile.deed, missile.spell):
            with suppress(Illegal):
                aimed(board, end, target, missile)
                found.append(
                    {"do": missile.deed, "target": target.mark} | ({"spell": missile.spell} if missile.spell else {})
                )
    return found
