"""Actions picked at random."""

import random
from collections.abc import Iterator
from typing import Any

from arbitro.games.dungeonsaga.rules.activation import right_to_fight
from arbitro.games.dungeonsaga.rules.board import Board, Model
from arbitro.games.dungeonsaga.rules.grid import HEADINGS
from arbitro.games.dungeonsaga.rules.moves import Walker
from arbitro.games.dungeonsaga.state.quest import Quest


def ideas(quest: Quest, rng: random.Random) -> Iterator[dict[str, Any]]:
    board = quest.now
    found: list[dict[str, Any]] = [{"do": "end_turn"}]
    found += [{"do": "open", "at": str(at), "side": side} for at, side in board.ground.doors()]
    for model in board.models.values():
        if quest.can_rise(model):
            found.append({"do": "raise", "model": model.mark})
        elif quest.can_move(model):
            found += [{"do": "move", "model": model.mark}] * 3
        elif quest.can_fight(model):
            found += [{"do": "fight", "model": model.mark, "target": each.mark} for each in board.targets(model)]
        elif quest.can_interrupt(model) and rng.random() < 0.2:
            found.append({"do": "interrupt", "model": model.mark})
    idea = rng.choice(found)
    yield idea | _some_order(board, board.models[idea["model"]], rng) if idea["do"] in ("move", "interrupt") else idea


def _some_order(board: Board, model: Model, rng: random.Random) -> dict[str, Any]:
    walker = Walker(board, model)
    squares = list(walker.routes(model.move))
    engaged = [at for at in squares if walker.stopped_by(at)]
    end = model.placed(rng.choice(engaged if engaged and rng.random() < 0.8 else squares), rng.choice(list(HEADINGS)))
    order = {"to": str(end.base.at), "facing": end.facing}
    targets = board.targets(end) if right_to_fight(board, model, end) else []
    return order | {"target": rng.choice(targets).mark} if targets and rng.random() < 0.7 else order
