"""Warpath as a saved game."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from arbitro.core.answers import Answer
from arbitro.core.budget import allowing
from arbitro.core.language import Lang, Text
from arbitro.engine.actions import Action
from arbitro.engine.old_play import Play
from arbitro.engine.play import Sheet, columns
from arbitro.games.warpath import activations as actions
from arbitro.games.warpath.actions.corrections import Correct
from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import are_enemies
from arbitro.games.warpath.state.units import Unit
from arbitro.games.warpath.views.picture import draw
from arbitro.games.warpath.views.sheets import broken_links, survey
from arbitro.geometry.shapes import spot
from arbitro.inputs.forms import read

_UNIT_COLUMNS = ("unit", "side", "left", "where", "suppression", "this_turn")
_BUILDING_COLUMNS = ("building", "defence", "capacity", "occupants")


class Warpath(Play[Battle]):
    state = Battle
    titles = "warpath-game.action"
    actions: ClassVar[Mapping[str, type[Action]]] = {
        "halt": actions.Halt,
        "move": actions.Move,
        "charge": actions.Charge,
        "enter": actions.Enter,
        "leave": actions.Leave,
        "shoot": actions.Shoot,
        "casualties": actions.Casualties,
        "collapse": actions.Collapse,
        "end_turn": actions.EndTurn,
        "correct": Correct,
    }

    def start(self, setup: Mapping[str, Any], folder: Path | None) -> Battle:
        return read(Battle, dict(setup))

    def apply(self, state: Battle, action: Any) -> tuple[Battle, Answer]:
        with allowing():
            after, outcome = action.play(state)
        return after, outcome.answer()

    def sheets(self, state: Battle) -> Sequence[Sheet]:
        units = [
            [unit.name, unit.side, unit.size, _where(unit), unit.suppression, state.status(unit)]
            for unit in state.table.units
        ]
        buildings = [[each[name] for name in _BUILDING_COLUMNS] for each in survey(state.table).result["buildings"]]
        sheets = [
            Sheet(Text("warpath-game.turn", turn=state.turn), columns("warpath.field", *_UNIT_COLUMNS), units),
            Sheet(Text("warpath-game.buildings"), columns("warpath.field", *_BUILDING_COLUMNS), buildings),
        ]
        return sheets if buildings else sheets[:1]

    def picture(self, state: Battle, lang: Lang) -> str:
        return draw(state.table, lang)

    def view(self, state: Battle) -> dict[str, Any]:
        units = [
            {
                "unit": unit.name,
                "may_move": unit.name not in state.activated,
                "may_shoot": not state.cannot_shoot(unit),
                "status": state.status(unit),
            }
            for unit in state.table.units
        ]
        return {"units": units, "over": state.is_over}

    def suggest(self, state: Battle, rng: random.Random) -> dict[str, Any] | None:
        if state.is_over:
            return None
        return next(idea for idea in _ideas(state, rng) if self.act(state, idea)[1].legal)


def _where(unit: Unit) -> list[object]:
    if unit.inside:
        return [Text("warpath-game.inside", building=unit.inside)]
    floor = [Text("warpath.picture.floor", floor=unit.floor)] if unit.floor else []
    scattered = [Text("warpath-game.out_of_formation")] if broken_links(unit) else []
    return [spot(unit.centres[0]), *floor, *scattered]


def _ideas(battle: Battle, rng: random.Random) -> Iterator[dict[str, Any]]:
    """Actions that are often legal, and last of all one that always is."""
    table = battle.table
    for unit in rng.choices(table.units, k=4):
        enemy = rng.choice([other for other in table.units if are_enemies(unit, other)])
        ideas: list[dict[str, Any]] = [
            {"do": "charge", "target": enemy.name},
            {"do": "shoot", "target": enemy.inside or enemy.name},
            {"do": "leave"},
            *({"do": "enter", "building": name, "order": "double"} for name in table.buildings),
        ]
        if unit.centres:
            (x, y), angle = unit.centres[0], rng.uniform(0, math.tau)
            to = [round(x + unit.speed * math.cos(angle), 2), round(y + unit.speed * math.sin(angle), 2)]
            goal = list(enemy.centres[0]) if enemy.centres and rng.random() < 0.6 else to
            ideas.append({"do": "move", "order": rng.choice(["move", "double"]), "to": goal, "closest": True})
        if rng.random() < 0.3:
            ideas += [{"do": "halt"}, {"do": "casualties", "count": rng.randint(1, unit.size), "suppression": 1}]
        rng.shuffle(ideas)
        yield from ({**idea, "unit": unit.name} for idea in ideas)
        if unit.inside and rng.random() < 0.3:
            yield {"do": "collapse", "building": unit.inside, "casualties": {unit.name: rng.randint(0, unit.size)}}
    yield {"do": "end_turn"}


PLAY = Warpath()
