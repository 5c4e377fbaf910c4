"""`arbitro killteam`'s commands for whole armies and for advice. Their work is imported only when they run."""

from typing import Annotated

from arbitro.cli.common.options import EFFORT, JSON, READINGS, SVG, Commands, Data, Given, pairs
from arbitro.cli.killteam import advice
from arbitro.cli.killteam.options import ATTACKER, PROFILE, SITUATION, TARGET, WEAPONS, Target, situation_of
from arbitro.cli.killteam.sides import Sides

app = Commands("cli-armies")

Attacker = Annotated[str | None, app.argument("FILE:MODEL", "attacker")]
KIND = app.switches("melee", "ranged")
ADVICE = ATTACKER | TARGET | SITUATION | READINGS | EFFORT | JSON


def _kind(given: Given) -> Data:
    return {} if given["melee"] == given["ranged"] else {"melee": given["melee"]}


@app.add(KIND, app.values("distance", "worth"), ADVICE)
def weapons(given: Given, attacker: Annotated[str, app.argument("FILE:MODEL", "attacker")], target: Target) -> None:
    advice.advise_weapons(given, attacker, target, given.among(("distance", "worth")) | _kind(given))


@app.add(WEAPONS, PROFILE, ADVICE)
def split(
    given: Given,
    targets: Annotated[list[str], app.option("target", "TARGET")],
    attacker: Attacker = None,
    states: Annotated[list[str] | None, app.option("for", "N=FIELDS")] = None,
) -> None:
    volley = Sides(given, [attacker] if attacker else []).question(targets)
    advice.advise_split(given, volley, pairs(states, "--for"))


@app.add(WEAPONS, app.values("rounds"), PROFILE, ADVICE)
def rounds(given: Given, target: Target, attacker: Attacker = None) -> None:
    attack = Sides(given, [attacker] if attacker else []).question([target])
    advice.advise_rounds(given, attack | given.among(["rounds"]))


@app.add(KIND, SITUATION, READINGS, SVG, app.values(csv="FILE"), JSON)
def matrix(
    given: Given,
    attackers: Annotated[str, app.argument("A", "attackers")],
    targets: Annotated[str, app.argument("B", "targets")],
) -> None:
    from arbitro.cli.killteam.matrix import show_matrix

    show_matrix(given, attackers, targets, {"situation": situation_of(given)} | _kind(given) | given.common())


@app.add(app.switches("texts"), JSON)
def coverage(given: Given, file: Annotated[str, Commands("cli-roster").argument("FILE", "file")]) -> None:
    from arbitro.cli.killteam.coverage import show_coverage

    show_coverage(given, file)
