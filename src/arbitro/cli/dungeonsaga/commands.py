"""`arbitro dungeonsaga`: fights, and a map's arcs, moves and best attacks."""

from typing import Annotated

from arbitro.cli.common.asking import ask, settle
from arbitro.cli.common.options import DICE, EFFORT, JSON, READINGS, SEED, SVG, Commands, Data, Given
from arbitro.cli.dungeonsaga import files, output

app = Commands("cli-dungeonsaga")

# From a question's field to the argument or option that filled it.
_OPTIONS = {
    "attacker.dice": "ATTACKER",
    "defender.dice": "DEFENDER",
    "defender.armour": "--armour",
    "defender.kind": "--kind",
    "model": "MODEL",
    **{name: f"--{name}" for name in ("to", "path", "facing", "target", "seed", "effort")},
}

Map = Annotated[str, app.argument("MAP", "map_file")]
Model = Annotated[str, app.argument("MODEL", "model")]
CREATURES = app.values(creatures="FILE")
ATTACKER, DEFENDER = app.switches("injured", "outnumbered"), app.switches("target_injured", "target_outnumbered")
MOVE = app.values(to="SQUARE", path="C4,D5", facing="north|east|south|west", target="MODEL") | app.switches("interrupt")
ROLLING = app.switches("odds") | DICE | SEED | READINGS | EFFORT


@app.add(app.values(kind="KIND"), ATTACKER, DEFENDER, app.switches("from_rear"), CREATURES, ROLLING, JSON)
def fight(
    given: Given,
    attacker: Annotated[str, app.argument("ATTACKER", "attacker")],
    defender: Annotated[str, app.argument("DEFENDER", "defender")],
    armour: Annotated[str | None, app.option("armour", "N", "--armor")] = None,
) -> None:
    bestiary = files.read_bestiary(given["creatures"])
    striking, struck = files.profile(attacker, bestiary, "ATTACKER"), files.profile(defender, bestiary, "DEFENDER")
    profile = {name: given[name] or struck.get(name) for name in ("armour", "kind")}
    question = {
        "ask": "dungeonsaga.fight",
        "attacker": {"dice": striking.get("dice"), **given.among(ATTACKER)},
        "defender": {"dice": struck.get("dice"), **profile, **given.among(DEFENDER, "target_")},
        "from_rear": given["from_rear"],
        "kinds": bestiary.kinds,
    }
    if answer := settle(given, question | given.common(), _typed_as):
        output.show_outcome(answer)


@app.add(app.values(arcs="MODEL"), CREATURES, SVG, JSON, name="map")
def show_map(given: Given, source: Map) -> None:
    if not given.printed(answer := ask(given, _on_map(given, "map"), _typed_as)):
        output.show_survey(answer, given["arcs"])


@app.add(MOVE, CREATURES, ROLLING, SVG, JSON)
def turn(given: Given, source: Map, model: Model) -> None:
    if answer := settle(given, _on_map(given, "turn"), _typed_as):
        output.show_outcome(answer)


@app.add(app.values(target="MODEL"), app.switches("moved"), CREATURES, READINGS, EFFORT, SVG, JSON)
def advice(given: Given, source: Map, model: Model) -> None:
    if not given.printed(answer := ask(given, _on_map(given, "advice"), _typed_as)):
        output.show_advice(answer)


def _on_map(given: Given, name: str) -> Data:
    dungeon = files.read_dungeon(given["source"], given["creatures"], given["readings"])
    return {"ask": f"dungeonsaga.{name}"} | given.common() | dungeon | given.among(("model", "moved", *MOVE))


def _typed_as(field: str) -> str:
    return "--path" if field.startswith("path.") else _OPTIONS.get(field, field)
