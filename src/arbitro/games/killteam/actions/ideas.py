"""Actions picked at random."""

import random
from collections.abc import Iterator
from typing import Any

from arbitro.games.killteam.state.match import Fighter, Match, Team

_ATTACKS = {"movement": "overwatch", "shooting": "shoot", "fight": "fight"}


def ideas(match: Match, rng: random.Random) -> Iterator[dict[str, Any]]:
    if match.phase == "morale" and (due := match.morale_due):
        team = match.teams[match.team_number(rng.choice(due))]
        yield {"do": "morale", "team": team.name, "near": {rng.choice(team.models).name: rng.choice(team.models).name}}
    team, enemy = rng.sample([team for team in match.teams if team.standing], 2)
    ready = [model for model in team.standing if not (model.shaken or model.acted)]
    if ready and rng.random() < 0.7 and (action := _act_of(match, rng.choice(ready), enemy, rng)):
        yield action
    if rng.random() < 0.1:
        yield {"do": "spend", "team": team.name}
    yield {"do": "next_phase"}


def _act_of(match: Match, model: Fighter, enemy: Team, rng: random.Random) -> dict[str, Any] | None:
    target = rng.choice(enemy.standing)
    if match.phase == "movement" and rng.random() < 0.6:
        return {"do": "move", "models": [model.name], "advance": rng.random() < 0.3}
    if match.phase == "psychic" and rng.random() < 0.4:
        source = rng.choice([{"source": "psychic", "attacker": model.name}, {"source": "fall"}])
        return {"do": "mortals", "target": target.name, "count": rng.choice([1, "D3"]), **source}
    melee = match.phase == "fight"
    if match.phase not in _ATTACKS or model.datasheet.attacker(melee).skill is None:
        return None
    weapons = [
        at
        for at, weapon in enumerate(model.datasheet.weapons)
        if weapon.melee == melee and (weapon.type.kind in ("melee", "assault") or not model.advanced)
    ]
    if not (weapons or (melee and model.datasheet.strength)):
        return None
    drones = [each.name for each in enemy.standing if each.datasheet.drone and each.wounds_left == 1 and each != target]
    return {
        "do": _ATTACKS[match.phase],
        "attacker": model.name,
        "target": target.name,
        "weapons": [rng.choice(weapons)] if weapons else [],
        "drones": drones[: rng.randrange(3)],
        "situation": {flag: rng.random() < 0.3 for flag in ("long_range", "obscured", "near_cover")},
    }
