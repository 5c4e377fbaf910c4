"""A match as people read it, and as a screen needs it."""

from collections.abc import Iterator
from typing import Any

from arbitro.core import Text
from arbitro.engine import Sheet, columns
from arbitro.games.killteam.armies.wording import profile, weapon_profile
from arbitro.games.killteam.state.match import PHASES, Fighter, Match, Team, phase_name
from arbitro.games.killteam.state.profiles import Weapon, weapon_name


def heading(match: Match) -> Text:
    return Text("killteam-match.heading", round=match.round, phase=phase_name(match.phase))


def marks(model: Fighter) -> list[Text]:
    if model.out_of_action:
        return [Text("killteam-match.mark.out_of_action")]
    held = {"shaken": model.shaken, "advanced": model.advanced, "moved": model.moved and not model.advanced}
    return [Text(f"killteam-match.mark.{name}") for name, has in (held | {"acted": model.acted}).items() if has]


def _carried(model: Fighter, weapon: Weapon) -> str | Text:
    copies = model.datasheet.carrying(weapon).copies
    return Text("killteam-analysis.copies", count=copies, weapon=weapon.name) if copies > 1 else weapon_name(weapon)


def sheets(match: Match) -> Iterator[Sheet]:
    teams = [
        (team.name, f"{len(team.standing)}/{len(team.models)}", team.command_points, team.may_reroll, team.broken)
        for team in match.teams
    ]
    headings = columns("killteam-match.column", "team", "standing", "command_points", "reroll", "broken")
    yield Sheet(heading(match), headings, teams)
    for team in match.teams:
        rows = [
            (
                model.name,
                f"{model.wounds_left}/{model.datasheet.wounds}",
                model.flesh_wounds,
                marks(model),
                [_carried(model, weapon) for weapon in model.datasheet.weapons],
            )
            for model in team.models
        ]
        headings = columns("killteam-match.column", "model", "wounds", "flesh_wounds", "marks", "weapons")
        yield Sheet(Text("killteam-match.team", team=team.name), headings, rows)


def view(match: Match) -> dict[str, Any]:
    due = match.morale_due
    return {
        "heading": heading(match),
        "phases": [{"phase": phase, "text": phase_name(phase)} for phase in PHASES],
        "over": match.over,
        "teams": [_team_view(team) | {"morale_due": team.name in due} for team in match.teams],
    }


def _team_view(team: Team) -> dict[str, Any]:
    models = [
        {
            "name": model.name,
            "out_of_action": model.out_of_action,
            "marks": marks(model),
            "profile": profile(model.datasheet),
            "weapons": [{"text": weapon_profile(each), "melee": each.melee} for each in model.datasheet.weapons],
        }
        for model in team.models
    ]
    return {"name": team.name, "may_reroll": team.may_reroll, "models": models}
