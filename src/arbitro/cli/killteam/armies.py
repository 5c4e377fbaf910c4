"""`arbitro killteam`'s commands for whole armies and for advice. Their work is imported only when they run."""

from typing import Annotated

import typer

from arbitro.cli.common import usage
from arbitro.cli.killteam import options
from arbitro.cli.killteam.options import (
    ATTACKER,
    EFFORT,
    PROFILE,
    READINGS,
    SITUATION,
    TARGET,
    common_fields,
    given,
    situation_of,
    switch,
    value,
)

app = usage.new_app()

_OURS = "cli-armies"
Attacker = Annotated[str | None, typer.Argument(metavar="FILE:MODEL", help="cli-armies.attacker")]
OnlyMelee = Annotated[bool, switch("melee", _OURS)]
OnlyRanged = Annotated[bool, switch("ranged", _OURS)]


def _kind(melee: bool, ranged: bool) -> dict[str, object]:
    return {} if melee == ranged else {"melee": melee}


@app.command(help="cli-armies.weapons", epilog="cli-armies.weapons.examples")
@options.taking(ATTACKER, TARGET, SITUATION, READINGS, EFFORT)
def weapons(
    context: typer.Context,
    attacker: Annotated[str, typer.Argument(metavar="FILE:MODEL", help="cli-armies.attacker")],
    target: Annotated[str, value("target", "TARGET")],
    melee: OnlyMelee = False,
    ranged: OnlyRanged = False,
    distance: Annotated[str | None, value("distance", domain=_OURS)] = None,
    worth: Annotated[str | None, value("worth", domain=_OURS)] = None,
    as_json: usage.AsJson = False,
) -> None:
    from arbitro.cli.killteam.advice import advise_weapons

    fields = given(distance=distance, worth=worth) | _kind(melee, ranged) | common_fields(context)
    advise_weapons(context, attacker, target, fields, as_json)


@app.command(help="cli-armies.split", epilog="cli-armies.split.examples")
@options.taking(PROFILE, ATTACKER, TARGET, SITUATION, READINGS, EFFORT)
def split(
    context: typer.Context,
    targets: Annotated[list[str], value("target", "TARGET", _OURS)],
    attacker: Attacker = None,
    weapons: options.Weapons = None,
    melee: options.Melee = False,
    states: Annotated[list[str] | None, value("for", "N=FIELDS", _OURS)] = None,
    as_json: usage.AsJson = False,
) -> None:
    from arbitro.cli.killteam.advice import advise_split, attack_question

    question = attack_question(context, attacker, weapons, targets, as_json)
    advise_split(question, usage.pairs(states, "--for"), common_fields(context), as_json)


@app.command(help="cli-armies.rounds", epilog="cli-armies.rounds.examples")
@options.taking(PROFILE, ATTACKER, TARGET, SITUATION, READINGS, EFFORT)
def rounds(
    context: typer.Context,
    target: Annotated[str, value("target", "TARGET")],
    attacker: Attacker = None,
    weapons: options.Weapons = None,
    rounds: Annotated[str | None, value("rounds", domain=_OURS)] = None,
    melee: options.Melee = False,
    as_json: usage.AsJson = False,
) -> None:
    from arbitro.cli.killteam.advice import advise_rounds, attack_question

    question = attack_question(context, attacker, weapons, [target], as_json)
    advise_rounds(question | given(rounds=rounds) | common_fields(context), as_json)


@app.command(help="cli-armies.matrix", epilog="cli-armies.matrix.examples")
@options.taking(SITUATION, READINGS)
def matrix(
    context: typer.Context,
    attackers: Annotated[str, typer.Argument(metavar="A", help="cli-armies.attackers")],
    targets: Annotated[str, typer.Argument(metavar="B", help="cli-armies.targets")],
    melee: OnlyMelee = False,
    ranged: OnlyRanged = False,
    svg: usage.SvgFile = None,
    csv: Annotated[str | None, value("csv", "FILE", _OURS)] = None,
    as_json: usage.AsJson = False,
) -> None:
    from arbitro.cli.killteam.matrix import Outputs, show_matrix

    fields = {"situation": situation_of(context)} | _kind(melee, ranged) | common_fields(context)
    show_matrix(attackers, targets, fields, Outputs(svg, csv, as_json))


@app.command(help="cli-armies.coverage", epilog="cli-armies.coverage.examples")
def coverage(
    file: Annotated[str, typer.Argument(metavar="FILE", help="cli-roster.file")],
    texts: Annotated[bool, switch("texts", _OURS)] = False,
    as_json: usage.AsJson = False,
) -> None:
    from arbitro.cli.killteam.coverage import show_coverage

    show_coverage(file, texts, as_json)
