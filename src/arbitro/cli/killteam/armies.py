"""`arbitro killteam`'s commands for whole armies and for advice. Their work is imported only when they run."""

from typing import Annotated

from arbitro.cli.common.options import EFFORT, JSON, READINGS, SVG, Commands, Data, Given, pairs
from arbitro.cli.killteam import advice
from arbitro.cli.killteam.options import (
    ATTACKER,
    OWN_ABILITIES,
    PROFILE,
    SITUATION,
    TARGET,
    WEAPONS,
    Target,
    situation_of,
)
from arbitro.cli.killteam.sides import Sides

app = Commands("cli-armies")

Attacker = Annotated[str | None, app.argument("FILE:MODEL", "attacker")]
KIND = app.switches("melee", "ranged")
ADVICE = ATTACKER | TARGET | SITUATION | READINGS | EFFORT | JSON


def _kind(given: Given) -> Data:
    return {} if given["melee"] == given["ranged"] else {"melee": given["melee"]}


@app.add(KIND, app.values("worth"), ADVICE)
def weapons(given: Given, attacker: Annotated[str, app.argument("FILE:MODEL", "attacker")], target: Target) -> None:
    advice.advise_weapons(given, attacker, target, given.among(("distance", "worth")) | _kind(given))


@app.add(WEAPONS, OWN_ABILITIES, PROFILE, ADVICE)
def split(
    given: Given,
    targets: Annotated[list[str], app.option("target", "TARGET")],
    attacker: Attacker = None,
    states: Annotated[list[str] | None, app.option("for", "N=FIELDS")] = None,
) -> None:
    volley = Sides(given, [attacker] if attacker else []).question(targets)
    advice.advise_split(given, volley, pairs(states, "--for"))


@app.add(WEAPONS, OWN_ABILITIES, app.values("rounds"), PROFILE, ADVICE)
def rounds(given: Given, target: Target, attacker: Attacker = None) -> None:
    attack = Sides(given, [attacker] if attacker else []).question([target])
    advice.advise_rounds(given, attack | given.among(["rounds"]))


@app.add(WEAPONS, OWN_ABILITIES, app.values("command_points"), PROFILE, ADVICE)
def tactics(given: Given, target: Target, attacker: Attacker = None) -> None:
    attack = Sides(given, [attacker] if attacker else []).question([target])
    advice.advise_tactics(given, attack | given.among(["command_points"]))


@app.add(app.values("route"), app.switches("no_overwatch"), ADVICE, name="charge-or-shoot")
def charge_or_shoot(
    given: Given, attacker: Annotated[str, app.argument("FILE:MODEL", "attacker")], target: Target
) -> None:
    fields = given.among(("distance", "route")) | {"overwatch": not given["no_overwatch"]}
    advice.advise_charge(given, attacker, target, fields)


@app.add(SITUATION, READINGS, EFFORT, JSON)
def value(
    given: Given,
    attackers: Annotated[str, app.argument("A", "attackers")],
    targets: Annotated[str, app.argument("B", "targets")],
) -> None:
    advice.advise_value(given, attackers, targets)


@app.add(KIND, SITUATION, READINGS, SVG, app.values(csv="FILE"), JSON)
def matrix(
    given: Given,
    attackers: Annotated[str, app.argument("A", "attackers")],
    targets: Annotated[str, app.argument("B", "targets")],
) -> None:
    from arbitro.cli.killteam.matrix import show_matrix

    show_matrix(given, attackers, targets, {"situation": situation_of(given)} | _kind(given) | given.common())


_teams = Commands("cli-teams")
TeamFile = Annotated[str, _teams.argument("FILE", "file")]
SUB_FACTION = _teams.values(sub_faction="NAME")


@app.add(_teams.values("points"), SUB_FACTION, JSON, help="cli-teams.team", examples="cli-teams.team.examples")
def team(
    given: Given, file: TeamFile, models: Annotated[list[str] | None, _teams.argument("MODEL", "model")] = None
) -> None:
    from arbitro.cli.killteam.teams import show_team

    show_team(given, file, models or [])


@app.add(SUB_FACTION, JSON, help="cli-teams.options", examples="cli-teams.options.examples")
def options(given: Given, file: TeamFile, model: Annotated[str, _teams.argument("MODEL", "model")]) -> None:
    from arbitro.cli.killteam.teams import show_options

    show_options(given, file, model)


@app.add(app.switches("texts"), JSON)
def coverage(given: Given, file: Annotated[str, Commands("cli-roster").argument("FILE", "file")]) -> None:
    from arbitro.cli.killteam.coverage import show_coverage

    show_coverage(given, file)
