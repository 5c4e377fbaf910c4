"""Actions picked at random."""

import random
from collections.abc import Iterator
from typing import Any

from arbitro.games.killteam.rules.phases.choices import Pick, aims_at_enemies
from arbitro.games.killteam.rules.tactics import TACTICS
from arbitro.games.killteam.state.match import Fighter, Match, Team

_ATTACKS = {"shooting": "shoot", "fight": "fight"}


def ideas(match: Match, rng: random.Random) -> Iterator[dict[str, Any]]:
    if match.phase == "initiative" and rng.random() < 0.9:
        yield {"do": "initiative"}
    if match.phase == "morale" and (due := match.morale_due):
        team = match.teams[match.team_number(rng.choice(due))]
        yield {"do": "morale", "team": team.name, "near": {rng.choice(team.models).name: rng.choice(team.models).name}}
    team, enemy = rng.sample([team for team in match.teams if team.standing], 2)
    if match.charge:
        reacting, charger = rng.choice(match.charge.targets), match.charge.model
        yield rng.choice(
            [{"do": "retreat", "model": reacting}, {"do": "overwatch", "attacker": reacting, "target": charger}]
        )
        yield {"do": "roll_charge"} if rng.random() < 0.9 else {"do": "next_phase"}
    if match.blast:
        yield {"do": "blast", "models": [rng.choice(team.standing).name]}
    ready = [model for model in team.standing if not (model.shaken or model.acted)]
    if ready and rng.random() < 0.7 and (action := _act_of(match, rng.choice(ready), enemy, rng)):
        yield action
    if rng.random() < 0.2:
        yield _now_and_then(match, team, enemy, rng)
    yield {"do": "next_phase"}


def _now_and_then(match: Match, team: Team, enemy: Team, rng: random.Random) -> dict[str, Any]:
    model, tactic = rng.choice(team.standing).name, rng.choice(list(TACTICS.values()))
    targets = [rng.choice(enemy.standing).name] if aims_at_enemies(match, Pick(tactic, match.seat(model, ""))) else []
    return rng.choice(
        [
            {"do": "spend", "team": team.name},
            {"do": "use", "name": tactic.name, "model": model, "targets": targets},
            {"do": "fall", "model": model, "height": rng.randint(2, 9), "edge": rng.random() < 0.5},
            {"do": "dangerous", "models": [model]},
            {"do": "score", "team": team.name},
            {"do": "pass"},
        ]
    )


def _act_of(match: Match, model: Fighter, enemy: Team, rng: random.Random) -> dict[str, Any] | None:
    target = rng.choice(enemy.standing)
    if match.phase == "movement":
        if rng.random() < 0.3:
            return {"do": "charge", "model": model.name, "targets": [target.name], "distance": rng.randint(2, 12)}
        return {
            "do": rng.choice(["fall_back"] if model.engaged else ["move", "advance", "ready"]),
            "models": [model.name],
        }
    if match.phase == "psychic" and rng.random() < 0.4:
        power: dict[str, Any] = {
            "do": "mortals",
            "count": rng.choice([1, "D3"]),
            "source": "psychic",
            "attacker": model.name,
        }
        return rng.choice([power, {"do": "psychic", "psyker": model.name}]) | {"target": target.name}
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
    drones = [each.name for each in enemy.standing if each.datasheet.drone and each != target]
    return {
        "do": _ATTACKS[match.phase],
        "attacker": model.name,
        "target": target.name,
        "weapons": [rng.choice(weapons)] if weapons else [],
        "drones": drones[: rng.randrange(3)],
        "situation": {flag: rng.random() < 0.3 for flag in ("long_range", "obscured", "near_cover")},
    }
