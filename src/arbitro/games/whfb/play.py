"""Warhammer as a saved game."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from arbitro.core.answers import Answer
from arbitro.core.budget import allowing
from arbitro.core.language import Lang, Text
from arbitro.engine.old_play import Handler, Play, forms
from arbitro.engine.play import Sheet, columns
from arbitro.games.whfb.actions import units as actions
from arbitro.games.whfb.actions.corrections import Correct, correct
from arbitro.games.whfb.rules import orders
from arbitro.games.whfb.rules.moves import Move
from arbitro.games.whfb.state.battle import Battle, Regiment
from arbitro.games.whfb.state.forms import USUAL_SIZE
from arbitro.games.whfb.views import frames
from arbitro.games.whfb.views.drawing import Drawing
from arbitro.geometry.shapes import spot
from arbitro.inputs.forms import read
from arbitro.pictures.svg import BLUE, GREEN, PURPLE, RED

_ACTIONS = {
    "move": Handler(actions.MoveUnit, actions.move_unit),
    "shoot": Handler(actions.Shoot, actions.shoot),
    "casualties": Handler(actions.TakeCasualties, actions.take_casualties),
    "end_turn": Handler(actions.EndTurn, actions.end_turn),
    "correct": Handler(Correct, correct),
}
_COLOURS = (BLUE, RED, GREEN, PURPLE)


def _heading(battle: Battle) -> Text:
    return Text("whfb-battle.over" if battle.over else "whfb-battle.heading", turn=battle.turn, side=battle.playing)


def _marks(unit: Regiment) -> list[Text]:
    marks = {"destroyed": True} if not unit.models else {"lance": unit.lance, "shot": unit.shot}
    if unit.models:
        marks |= {"marched": unit.marched, "moved": unit.moved and not unit.marched, "no_shooting": not unit.may_shoot}
    return [Text(f"whfb-battle.mark.{mark}") for mark, held in marks.items() if held]


class Warhammer(Play[Battle]):
    state = Battle
    actions: ClassVar = forms(_ACTIONS)
    titles = "whfb-battle.action"

    def start(self, setup: Mapping[str, Any], folder: Path | None) -> Battle:
        return read(Battle, dict(setup)).checked()

    def apply(self, state: Battle, action: Any) -> tuple[Battle, Answer]:
        with allowing():
            return _ACTIONS[action.do].rule(state, action)

    def sheets(self, state: Battle) -> Sequence[Sheet]:
        fields = ("name", "side", "models", "formation", "at", "marks")
        rows = []
        for unit in state.table.units:
            stance: list[object] = ["-"] * 2
            if unit.models:
                block = unit.block(state.units)
                formation = Text("whfb.formation", frontage=block.frontage, ranks=block.ranks)
                stance = [formation, Text("whfb-battle.placed", at=spot(unit.at), facing=block.facing)]
            lost = [Text("whfb-battle.mark.casualties", count=unit.casualties)] if unit.casualties else []
            rows.append([unit.name, unit.side, unit.models, *stance, [*lost, *_marks(unit)]])
        return [Sheet(_heading(state), columns("whfb.field", *fields), rows)]

    def picture(self, state: Battle, lang: Lang) -> str:
        scene = state.scene([])
        assert scene.ground
        drawing = Drawing(_heading(state), (0, 0, *scene.ground.size), scene, lang, 900)
        for unit, side in zip(state.table.units, state.side_numbers, strict=True):
            colour = _COLOURS[side % len(_COLOURS)]
            if unit.models:
                drawing.unit(unit.block(state.units), colour, unit.name)
                drawing.key(unit.side, colour)
        return drawing.svg()

    def view(self, state: Battle) -> dict[str, Any]:
        units = []
        for unit, side in zip(state.table.units, state.side_numbers, strict=True):
            stuck, silent = actions.cannot_move(state, unit), actions.cannot_shoot(state, unit)
            units.append(
                {
                    "side": side,
                    "playing": state.is_playing(unit),
                    "marks": _marks(unit),
                    "cannot_move": stuck and stuck._asdict(),
                    "cannot_shoot": silent and silent._asdict(),
                }
            )
        figures = frames.figures([unit.block(state.units) if unit.models else None for unit in state.table.units])
        size = state.table.size or USUAL_SIZE[state.units]
        return {"heading": _heading(state), "size": size, "units": units, "figures": figures}

    def suggest(self, state: Battle, rng: random.Random) -> dict[str, Any] | None:
        if state.over:
            return None
        unit, luck = rng.choice(state.table.units), rng.random()
        movers = [each for each in state.table.units if not actions.cannot_move(state, each)]
        if luck < 0.15 and unit.models:
            return {"do": "casualties", "unit": unit.name, "count": rng.randint(1, min(unit.models, 4))}
        if luck < 0.4 and not actions.cannot_shoot(state, unit):
            return {"do": "shoot", "unit": unit.name}
        if luck > 0.9 or not movers:
            return {"do": "end_turn"}
        unit = rng.choice(movers)
        move = _random_move(state, unit, rng)
        return {"do": "move", "unit": unit.name, "orders": list(map(orders.to_data, move.orders)), "march": move.march}


def _random_move(battle: Battle, unit: Regiment, rng: random.Random) -> Move:
    block, scene = battle.set_out(unit)
    move = Move.begin(block, scene, march=rng.random() < 0.3)
    move = move if move.legal else Move.begin(block, scene)
    wheel, advance = orders.Wheel(rng.randint(-45, 45)), orders.Advance(rng.randint(1, 2 * int(unit.move) + 1))
    reform = orders.Reform(rng.randint(1, unit.models), rng.randrange(360))
    manoeuvres: list[orders.Order] = [wheel, wheel, rng.choice(orders.TURNS), orders.Ranks(rng.choice((-1, 1))), reform]
    return move.as_far_as([rng.choice(manoeuvres)])[0].as_far_as([advance])[0]


PLAY = Warhammer()
