"""`arbitro dungeonsaga`: fights, and a map's arcs, moves and best attacks."""

from typing import Annotated, Any

import typer

from arbitro import referee
from arbitro.cli.common import answers, prompts, terminal, usage
from arbitro.cli.dungeonsaga import files, output
from arbitro.core.errors import ArbitroError

app = usage.new_app()

Data = dict[str, Any]

# From a question's field to the argument or option that filled it.
_OPTIONS = {
    "attacker.dice": "ATTACKER",
    "defender.dice": "DEFENDER",
    "defender.armour": "--armour",
    "defender.kind": "--kind",
    "model": "MODEL",
    **{name: f"--{name}" for name in ("to", "path", "facing", "target", "seed", "effort")},
}


def _value(flag: str, metavar: str, *others: str) -> Any:
    return typer.Option(f"--{flag}", *others, metavar=metavar, help=f"cli-dungeonsaga.option.{flag}")


def _switch(flag: str) -> Any:
    return typer.Option(f"--{flag}", help=f"cli-dungeonsaga.option.{flag}")


Map = Annotated[str, typer.Argument(metavar="MAP", help="cli-dungeonsaga.map_file")]
Model = Annotated[str, typer.Argument(metavar="MODEL", help="cli-dungeonsaga.model")]
Creatures = Annotated[str | None, _value("creatures", "FILE")]
Target = Annotated[str | None, _value("target", "MODEL")]
Odds = Annotated[bool, _switch("odds")]


@app.command(help="cli-dungeonsaga.fight", epilog="cli-dungeonsaga.fight.examples")
def fight(
    attacker: Annotated[str, typer.Argument(metavar="ATTACKER", help="cli-dungeonsaga.attacker")],
    defender: Annotated[str, typer.Argument(metavar="DEFENDER", help="cli-dungeonsaga.defender")],
    armour: Annotated[str | None, _value("armour", "N", "--armor")] = None,
    kind: Annotated[str | None, _value("kind", "KIND")] = None,
    injured: Annotated[bool, _switch("injured")] = False,
    outnumbered: Annotated[bool, _switch("outnumbered")] = False,
    target_injured: Annotated[bool, _switch("target-injured")] = False,
    target_outnumbered: Annotated[bool, _switch("target-outnumbered")] = False,
    from_rear: Annotated[bool, _switch("from-rear")] = False,
    creatures: Creatures = None,
    odds: Odds = False,
    dice: usage.Dice = None,
    seed: usage.Seed = None,
    readings: usage.Readings = None,
    effort: usage.Effort = None,
    as_json: usage.AsJson = False,
) -> None:
    bestiary = files.read_bestiary(creatures)
    striking = files.profile(attacker, bestiary, "ATTACKER")
    struck = files.profile(defender, bestiary, "DEFENDER")
    question = {
        "ask": "dungeonsaga.fight",
        "attacker": {"dice": striking.get("dice"), "injured": injured, "outnumbered": outnumbered},
        "defender": {
            "dice": struck.get("dice"),
            "armour": armour or struck.get("armour"),
            "kind": kind or struck.get("kind"),
            "injured": target_injured,
            "outnumbered": target_outnumbered,
        },
        "from_rear": from_rear,
        "kinds": bestiary.kinds,
        "readings": usage.pairs(readings, "--reading"),
    }
    answer = _settle(question | _rolled(odds, dice, seed, effort), as_json)
    if not as_json:
        output.show_outcome(answer)


@app.command("map", help="cli-dungeonsaga.map", epilog="cli-dungeonsaga.map.examples")
def show_map(
    source: Map,
    arcs: Annotated[str | None, _value("arcs", "MODEL")] = None,
    creatures: Creatures = None,
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    answer = _ask({"ask": "dungeonsaga.map", "picture": bool(svg), **files.read_dungeon(source, creatures, None)})
    _keep(answer, svg, as_json)
    if not as_json:
        output.show_survey(answer, arcs)


@app.command(help="cli-dungeonsaga.turn", epilog="cli-dungeonsaga.turn.examples")
def turn(
    source: Map,
    model: Model,
    to: Annotated[str | None, _value("to", "SQUARE")] = None,
    path: Annotated[str | None, _value("path", "C4,D5")] = None,
    facing: Annotated[str | None, _value("facing", "north|east|south|west")] = None,
    target: Target = None,
    interrupt: Annotated[bool, _switch("interrupt")] = False,
    creatures: Creatures = None,
    odds: Odds = False,
    dice: usage.Dice = None,
    seed: usage.Seed = None,
    readings: usage.Readings = None,
    effort: usage.Effort = None,
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    order = {"model": model, "to": to, "path": path, "facing": facing, "target": target, "interrupt": interrupt}
    question = {"ask": "dungeonsaga.turn", "picture": bool(svg), **files.read_dungeon(source, creatures, readings)}
    answer = _settle(question | order | _rolled(odds, dice, seed, effort), as_json, svg)
    if not as_json:
        output.show_outcome(answer)


@app.command(help="cli-dungeonsaga.advice", epilog="cli-dungeonsaga.advice.examples")
def advice(
    source: Map,
    model: Model,
    target: Target = None,
    moved: Annotated[bool, _switch("moved")] = False,
    creatures: Creatures = None,
    readings: usage.Readings = None,
    effort: usage.Effort = None,
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    question = {"ask": "dungeonsaga.advice", "picture": bool(svg), **files.read_dungeon(source, creatures, readings)}
    answer = _ask(question | {"model": model, "target": target, "moved": moved, "effort": effort})
    _keep(answer, svg, as_json)
    if not as_json:
        output.show_advice(answer)


def _rolled(odds: bool, dice: list[str] | None, seed: str | None, effort: str | None) -> Data:
    return {"mode": "odds" if odds else "resolve", "dice": usage.pairs(dice, "--dice"), "seed": seed, "effort": effort}


def _ask(question: Data) -> Data:
    try:
        return referee.ask(question, lang=terminal.language())
    except ArbitroError as error:
        field = "--path" if error.field.startswith("path.") else _OPTIONS.get(error.field, error.field)
        raise ArbitroError(field, error.text) from None


def _settle(question: Data, as_json: bool, svg: str | None = None) -> Data:
    """The answer, after asking a person for any dice that it needs and showing its steps."""
    if as_json or question["mode"] == "odds":
        answer = _ask(question)
        if not as_json:
            answers.show_steps(answer["steps"])
    else:
        answer = prompts.play_out(_ask, question, "dungeonsaga")
    _keep(answer, svg, as_json)
    return answer


def _keep(answer: Data, svg: str | None, as_json: bool) -> None:
    if svg and "svg" in answer:
        terminal.write_file(svg, answer.pop("svg"))
    if as_json:
        terminal.show_json(answer)
