"""Actions picked at random, to play a game through."""

import math
import random
from collections.abc import Iterator
from typing import Any

from arbitro.games.warpath.state.battle import Battle
from arbitro.games.warpath.state.battlefield import are_enemies


def ideas(battle: Battle, rng: random.Random) -> Iterator[dict[str, Any]]:
    """Actions that are often legal, and last of all one that always is."""
    for unit in rng.choices(battle.table.units, k=4):
        enemy = rng.choice([other for other in battle.table.units if are_enemies(unit, other)])
        ideas: list[dict[str, Any]] = [
            {"do": "charge", "target": enemy.name},
            {"do": "shoot", "target": enemy.inside or enemy.name},
            {"do": "leave"},
            *({"do": "enter", "building": name, "order": "double"} for name in battle.table.holders),
        ]
        if not battle.table.map:
            ideas.append({"do": "move", "order": rng.choice(["move", "double"])})
            ideas = [each if each["do"] == "leave" else each | {"distance": rng.randint(1, 20)} for each in ideas]
        if battle.foe_of(unit):
            ideas.append({"do": "fight"})
        if unit.suppression or rng.random() < 0.1:
            ideas.append({"do": "recover" if unit.suppression else "activate", "passed": rng.random() < 0.6})
        if unit.nerve_due:
            ideas.append({"do": "nerve", "result": rng.choice(["steady", "suppressed", "destroyed"])})
        if unit.centres:
            (x, y), angle = unit.centres[0], rng.uniform(0, math.tau)
            to = [round(x + unit.speed * math.cos(angle), 2), round(y + unit.speed * math.sin(angle), 2)]
            goal = list(enemy.centres[0]) if enemy.centres and rng.random() < 0.6 else to
            ideas.append({"do": "move", "order": rng.choice(["move", "double"]), "to": goal, "closest": True})
        if rng.random() < 0.3:
            ideas += [{"do": "halt"}, {"do": "casualties", "count": rng.randint(1, unit.size), "suppression": 1}]
        rng.shuffle(ideas)
        yield from ({**idea, "unit": unit.name} for idea in ideas)
        if unit.inside in battle.table.buildings and rng.random() < 0.3:
            yield {"do": "collapse", "building": unit.inside, "casualties": {unit.name: rng.randint(0, unit.size)}}
    yield {"do": "end_turn"}
