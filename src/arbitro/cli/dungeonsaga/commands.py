"""`arbitro dungeonsaga`: fights and shots, a map's arcs, sight, moves, doors and best attacks, and our quest."""

from typing import Annotated

from arbitro.cli.common import answers, terminal
from arbitro.cli.common.asking import ask, settle
from arbitro.cli.common.options import DICE, EFFORT, JSON, READINGS, SEED, SVG, Commands, Data, Given, pairs
from arbitro.cli.dungeonsaga import files, output
from arbitro.core import Text

app = Commands("cli-dungeonsaga")

# From a question's field to the argument or option that filled it.
_OPTIONS = {
    "attacker.dice": "ATTACKER",
    "defender.dice": "DEFENDER",
    "defender.armour": "--armour",
    "defender.kind": "--kind",
    "model": "MODEL",
    **{
        name: f"--{name}"
        for name in ("to", "path", "facing", "target", "seed", "effort", "action", "spell", "side", "within")
    },
    "at": "SQUARE",
    "actions.0": "--action",
    "spells": "--spell",
}

Map = Annotated[str, app.argument("MAP", "map_file")]
Model = Annotated[str, app.argument("MODEL", "model")]
CREATURES = app.values(creatures="FILE")
ATTACKER, DEFENDER = app.switches("injured", "outnumbered"), app.switches("target_injured", "target_outnumbered")
WALK = app.values(to="SQUARE", path="C4,D5", facing="north|east|south|west")
ATTACK = app.values(target="MODEL", action="fight|shoot|cast", spell="SPELL")
MOVE = WALK | ATTACK | app.switches("interrupt")
TABLES = app.lists(table="NAME=N")
ON_MAP = CREATURES | TABLES | app.switches("reveal") | SVG | JSON
Armour = Annotated[str | None, app.option("armour", "N", "--armor")]
Defender = Annotated[str, app.argument("DEFENDER", "defender")]
ROLLING = app.switches("odds") | DICE | SEED | READINGS | EFFORT


@app.add(app.values(kind="KIND"), ATTACKER, DEFENDER, app.switches("from_rear"), CREATURES, ROLLING, JSON)
def fight(
    given: Given,
    attacker: Annotated[str, app.argument("ATTACKER", "attacker")],
    defender: Defender,
    armour: Armour = None,
) -> None:
    question = _attack(given, "dice")
    question["attacker"] |= given.among(ATTACKER)
    question["defender"] |= given.among(DEFENDER, "target_")
    _settle(given, {"ask": "dungeonsaga.fight", "from_rear": given["from_rear"]} | question | given.common())


@app.add(app.values(kind="KIND"), app.switches("cover", "magic"), CREATURES, TABLES, ROLLING, JSON)
def shot(
    given: Given,
    attacker: Annotated[str, app.argument("ATTACKER", "shooter")],
    defender: Defender,
    armour: Armour = None,
) -> None:
    question = _attack(given, "magic" if given["magic"] else "shoot")
    question["attacker"]["magic"] = given["magic"]
    question |= {"cover": given["cover"], "tables": pairs(given["table"], "--table")}
    _settle(given, {"ask": "dungeonsaga.shot"} | question | given.common())


def _attack(given: Given, dice: str) -> Data:
    """The two sides. `dice` is the field of a creature that the attacker rolls."""
    bestiary = files.read_bestiary(given["creatures"])
    striking = files.profile(given["attacker"], bestiary, "ATTACKER", dice)
    struck = files.profile(given["defender"], bestiary, "DEFENDER")
    profile = {name: given[name] or struck.get(name) for name in ("armour", "kind")}
    return {
        "attacker": {"dice": striking.get(dice)},
        "defender": {"dice": struck.get("dice"), **profile},
        "kinds": bestiary.kinds,
    }


def _settle(given: Given, question: Data) -> None:
    if answer := settle(given, question, _typed_as):
        output.show_outcome(answer)


@app.add(app.values(arcs="MODEL"), READINGS, ON_MAP, name="map")
def show_map(given: Given, source: Map) -> None:
    if not given.printed(answer := ask(given, _on_map(given, "map"), _typed_as)):
        output.show_survey(answer, given["arcs"])


@app.add(app.values("within"), EFFORT, ON_MAP)
def sight(given: Given, source: Map, model: Model) -> None:
    if not given.printed(answer := ask(given, _on_map(given, "sight", "model", "within"), _typed_as)):
        output.show_sight(answer)


@app.add(MOVE, ROLLING, ON_MAP)
def turn(given: Given, source: Map, model: Model) -> None:
    _settle(given, _on_map(given, "turn", "model", *MOVE))


@app.add(app.values(side="north|east|south|west"), WALK, ROLLING, ON_MAP)
def door(given: Given, source: Map, model: Model, at: Annotated[str, app.argument("SQUARE", "door_square")]) -> None:
    _settle(given, _on_map(given, "door", "model", "at", "side", *WALK))


@app.add(ATTACK, app.switches("moved"), READINGS, EFFORT, ON_MAP)
def advice(given: Given, source: Map, model: Model) -> None:
    only = {"actions": "cast" if given["spell"] else given["action"], "spells": given["spell"]}
    if not given.printed(answer := ask(given, _on_map(given, "advice", "model", "moved", "target") | only, _typed_as)):
        output.show_advice(answer)


@app.add(app.values(copy="FILE"), JSON)
def quest(given: Given) -> None:
    from arbitro.saves import Saves

    if given["copy"]:
        terminal.write_file(given["copy"], files.OUR_QUEST.read_text(encoding="utf-8"))
        return
    answer = ask(given, {"ask": "dungeonsaga.quest"})
    id = Saves().new(answer["setup"]).id
    if not given.printed({"id": id}):
        answers.show_steps(answer["steps"])
        terminal.say_lines(Text("cli-dungeonsaga.begun", id=id))


@app.add(app.values(resume="ID"), app.switches("roll"), SEED)
def play(given: Given, setup: Annotated[str | None, app.argument("SETUP", "setup")] = None) -> None:
    from arbitro.cli.dungeonsaga.play import sit_down

    sit_down(given, setup)


def _on_map(given: Given, name: str, *fields: str) -> Data:
    dungeon = files.read_dungeon(given["source"], given["creatures"], given["readings"])
    dungeon["tables"] = dict(dungeon["tables"]) | pairs(given["table"], "--table")
    dungeon["hidden"] = dungeon["hidden"] and not given["reveal"]
    return {"ask": f"dungeonsaga.{name}"} | given.common() | dungeon | given.among(fields)


def _typed_as(field: str) -> str:
    if field.startswith("tables."):
        return f"--table {field.removeprefix('tables.')}"
    return "--path" if field.startswith("path.") else _OPTIONS.get(field, field)
