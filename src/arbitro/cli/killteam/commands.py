"""`arbitro killteam`: attacks, injury rolls, mortal wounds, the round's rolls, and a whole game."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from arbitro.cli.common.options import CHOICES, DICE, EFFORT, JSON, READINGS, SEED, Commands, Given, Options, Run
from arbitro.cli.killteam import armies
from arbitro.cli.killteam.asking import answer_at_table, option_for
from arbitro.cli.killteam.options import (
    ATTACKER,
    OWN_ABILITIES,
    PROFILE,
    SITUATION,
    TARGET,
    VICTIM,
    WEAPONS,
    Target,
    app,
    situation_of,
    target_of,
)
from arbitro.cli.killteam.sides import Sides, target_named
from arbitro.core import ArbitroError
from arbitro.games.killteam.state import shorthand

app.add_typer(armies.app)

THROWN = DICE | CHOICES | SEED
ROLLING = app.switches("reroll", "odds") | THROWN
VOLLEY = app.values("models") | app.lists(split="2,1")


def _attack(
    mode: str,
    given: Given,
    targets: Annotated[list[str], app.option("target", "TARGET")],
    attackers: Annotated[list[str] | None, app.argument("FILE:MODEL", "attackers")] = None,
) -> None:
    question = Sides(given, attackers or []).question(targets, given["split"] or [])
    answer_at_table(given, question | {"mode": mode, "funnel": True})


for _mode in ("odds", "resolve"):
    app.add(
        WEAPONS, OWN_ABILITIES, VOLLEY, PROFILE, ATTACKER, TARGET, SITUATION, THROWN, READINGS, EFFORT, JSON, name=_mode
    )(partial(_attack, _mode))


@app.add(app.values("damage"), app.switches("cover", "reanimation", "own"), ROLLING, JSON)
def injury(
    given: Given,
    flesh_wounds: Annotated[str | None, app.option("flesh-wounds", about="option.target-flesh-wounds")] = None,
) -> None:
    fields = given.among(("damage", "flesh_wounds", "cover", "reanimation", "reroll"))
    answer_at_table(given, {"ask": "killteam.injury", "by": "defender" if given["own"] else "attacker", **fields})


@app.add(VICTIM, app.switches("cover"), ROLLING, JSON)
def mortals(
    given: Given,
    count: Annotated[str, app.argument("COUNT", "count")],
    target: Target,
    source: Annotated[str, app.option("source", "psychic|shooting|fighting|fall|terrain")],
) -> None:
    # The source says who rolls the injury, and the re-roll is that player's.
    question = {
        "ask": "killteam.mortals",
        "count": count,
        "source": source,
        "target": target_named(target, None) | target_of(given) | given.among(["reroll"]),
        "attacker": {"reroll": given["reroll"]},
        "situation": {"obscured": given["cover"], "near_cover": given["cover"]},
    }
    answer_at_table(given, question)


@app.add(app.switches("broken"), app.lists(using="NAME"), ROLLING, EFFORT, JSON)
def morale(given: Given, models: Annotated[list[str], app.argument("MODEL", "members")]) -> None:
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
    answer_at_table(given, {"ask": "killteam.morale", "models": members, **given.among(("broken", "reroll", "using"))})


_round = Commands("cli-round")
_MODIFIER = _round.values("modifier")


def _in_the_round(name: str, *options: Options) -> Callable[[Run], Run]:
    return app.add(*options, help=f"cli-round.{name}", examples=f"cli-round.{name}.examples")


@_in_the_round("charge", _round.values("route"), _MODIFIER, _round.switches("reroll_failed"), ROLLING, JSON)
def charge(given: Given, distance: Annotated[str, _round.argument("DISTANCE", "distance")]) -> None:
    fields = given.among(("route", "modifier", "reroll_failed", "reroll"))
    answer_at_table(given, {"ask": "killteam.charge", "distance": distance, **fields})


@_in_the_round(
    "psychic", _MODIFIER, _round.switches("deny"), VICTIM, app.switches("cover"), app.values("distance"), ROLLING, JSON
)
def psychic(given: Given, target: Target, psyker: Annotated[str, _round.argument("PSYKER", "psyker")] = "W1") -> None:
    question = {
        "ask": "killteam.psychic",
        "psyker": target_named(psyker, None) | given.among(["reroll"]),
        "target": target_named(target, None) | target_of(given),
        "situation": situation_of(given),
    }
    answer_at_table(given, question | given.among(("modifier", "deny")))


@_in_the_round("play", _round.values("points", "seed", resume="ID", name="NAME"), _round.switches("roll"), READINGS)
def play(given: Given, files: Annotated[list[str] | None, _round.argument("FILE", "files")] = None) -> None:
    # The other commands need no saved games.
    from arbitro.cli.killteam.play.leading import sit_down

    sit_down(given, files or [])
