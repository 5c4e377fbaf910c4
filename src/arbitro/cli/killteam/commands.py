"""`arbitro killteam`: attacks, injury rolls, mortal wounds and morale."""

from typing import Annotated

import typer

from arbitro.cli.common import usage
from arbitro.cli.killteam import armies as killteam_armies
from arbitro.cli.killteam import options
from arbitro.cli.killteam.asking import answer_at_table, option_for
from arbitro.cli.killteam.options import (
    ATTACKER,
    DICE,
    EFFORT,
    PROFILE,
    READINGS,
    SITUATION,
    TARGET,
    VICTIM,
    common_fields,
    given,
    switch,
    target_of,
    value,
)
from arbitro.cli.killteam.sides import Sides, target_named
from arbitro.core.errors import ArbitroError
from arbitro.games.killteam.state import shorthand

app = usage.new_app()
app.add_typer(killteam_armies.app)


Odds = Annotated[bool, switch("odds")]


@app.command("resolve", help="cli-killteam.resolve", epilog="cli-killteam.resolve.examples")
@app.command("odds", help="cli-killteam.odds", epilog="cli-killteam.odds.examples")
@options.taking(PROFILE, ATTACKER, TARGET, SITUATION, DICE, READINGS, EFFORT)
def attack(
    context: typer.Context,
    targets: Annotated[list[str], value("target", "TARGET")],
    attackers: Annotated[list[str] | None, typer.Argument(metavar="FILE:MODEL", help="cli-killteam.attackers")] = None,
    weapons: options.Weapons = None,
    melee: options.Melee = False,
    models: Annotated[str | None, value("models")] = None,
    splits: Annotated[list[str] | None, value("split", "2,1")] = None,
    as_json: usage.AsJson = False,
) -> None:
    sides = Sides(attackers or [], weapons or [], melee=melee)
    question = sides.question(context, targets, splits or [], models) | common_fields(context)
    question |= {"mode": context.command.name, "funnel": True}
    sides.show_notes(as_json)
    answer_at_table(question, as_json)


@app.command(help="cli-killteam.injury", epilog="cli-killteam.injury.examples")
@options.taking(DICE)
def injury(
    context: typer.Context,
    damage: Annotated[str | None, value("damage")] = None,
    flesh_wounds: Annotated[
        str | None, typer.Option(metavar="N", help="cli-killteam.option.target-flesh-wounds")
    ] = None,
    cover: options.Cover = False,
    reanimation: Annotated[bool, switch("reanimation")] = False,
    own: Annotated[bool, switch("own")] = False,
    reroll: options.Reroll = False,
    odds: Odds = False,
    as_json: usage.AsJson = False,
) -> None:
    question = given(damage=damage, flesh_wounds=flesh_wounds, cover=cover, reanimation=reanimation, reroll=reroll)
    question |= {
        "ask": "killteam.injury",
        "mode": "odds" if odds else "resolve",
        "by": "defender" if own else "attacker",
    }
    answer_at_table(question | common_fields(context), as_json)


@app.command(help="cli-killteam.mortals", epilog="cli-killteam.mortals.examples")
@options.taking(VICTIM, DICE)
def mortals(
    context: typer.Context,
    count: Annotated[str, typer.Argument(metavar="COUNT", help="cli-killteam.count")],
    target: Annotated[str, value("target", "TARGET")],
    source: Annotated[str, value("source", "psychic|fall|terrain")],
    cover: options.Cover = False,
    reroll: options.Reroll = False,
    odds: Odds = False,
    as_json: usage.AsJson = False,
) -> None:
    # The source says who rolls the injury, and the re-roll is that player's.
    question = {
        "ask": "killteam.mortals",
        "mode": "odds" if odds else "resolve",
        "count": count,
        "source": source,
        "target": target_named(target, None) | target_of(context) | given(reroll=reroll),
        "attacker": {"reroll": reroll},
        "situation": {"obscured": cover, "near_cover": cover},
    }
    answer_at_table(question | common_fields(context), as_json)


@app.command(help="cli-killteam.morale", epilog="cli-killteam.morale.examples")
@options.taking(DICE, EFFORT)
def morale(
    context: typer.Context,
    models: Annotated[list[str], typer.Argument(metavar="MODEL", help="cli-killteam.members")],
    broken: options.Broken = False,
    reroll: options.Reroll = False,
    odds: Odds = False,
    as_json: usage.AsJson = False,
) -> None:
    members = []
    for number, typed in enumerate(models, 1):
        name, _, profile = typed.rpartition(":")
        try:
            members.append({"name": name or f"#{number}", **shorthand.parse_member(profile)})
        except ArbitroError as error:
            raise ArbitroError(option_for(f"models.{number - 1}"), error.text) from None
    # Players count their models from 1.
    names = {str(number): member["name"] for number, member in enumerate(members, 1)}
    for member in members:
        if isinstance(member.get("near"), list):
            member["near"] = [names.get(each, f"#{each}" if each.isdecimal() else each) for each in member["near"]]
    question = {"ask": "killteam.morale", "mode": "odds" if odds else "resolve", "models": members}
    answer_at_table(question | given(broken=broken, reroll=reroll) | common_fields(context), as_json)
