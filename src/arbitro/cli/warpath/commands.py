"""`arbitro warpath`: rulings on a table that is written in a file."""

import json
import math
import re
from typing import Annotated, Any

from arbitro.cli.common import answers, tabletop, terminal
from arbitro.cli.common.options import JSON, READINGS, SEED, SVG, Commands, Given, pairs
from arbitro.cli.common.tabletop import point
from arbitro.cli.warpath import dice
from arbitro.core import ArbitroError, Text
from arbitro.inputs import field_name
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import or_example, write_text

app = Commands("cli-warpath")
app.add_typer(dice.app)

TableFile = Annotated[str, app.argument("TABLE", "table")]
Unit = Annotated[str, app.argument("UNIT", "unit")]
Building = Annotated[str, app.argument("BUILDING", "building")]
TO, ORDER, PATHS = app.values(to="X,Y"), app.values(order="move|double"), app.lists(path='"X,Y X,Y"')
JUMP = app.switches("jump")
SHOWING = SVG | JSON
SAVING = SVG | app.values(save="FILE") | JSON

# The arguments and options that are a question's fields just as they are typed.
_FIELDS = ("unit", "target", "building", "order", "model", "floor", "facing", "opening", "jump")
# Told by the steps, or too long to read in a terminal: pictures and --json have them.
_UNSHOWN = {"allowance", "paths", "costs", "models", "lines", "proven"}
_UNSHOWN |= {"units", "buildings", "targets", "survivors", "move", "double", "charge"}
_CLOSEST_WAYPOINTS = 0.5
_TYPED_AS = {"unit": "UNIT", "target": "TARGET", "building": "BUILDING", "paths": "--path", "readings": "--reading"}
_TYPED_AS |= {"a": "A", "b": "B"}


@app.add(app.values(resume="ID"), app.switches("roll"), SEED)
def play(given: Given, setup: Annotated[str | None, app.argument("SETUP", "setup")] = None) -> None:
    from arbitro.cli.warpath.play import sit_down

    sit_down(given, setup)


@app.add(SHOWING)
def show(given: Given, table: TableFile) -> None:
    _rule(given, "table")


@app.add(ORDER, app.values("model", "floor", "facing"), JUMP, SHOWING)
def route(given: Given, table: TableFile, unit: Unit, to: Annotated[str, app.option("to", "X,Y")]) -> None:
    _rule(given, "route", to=point(to, "--to"))


@app.add(TO, PATHS, app.switches("closest"), app.values("floor", "facing", order="halt|move|double"), JUMP, SAVING)
def move(given: Given, table: TableFile, unit: Unit) -> None:
    to, path, halts = given["to"], given["path"], field_name(given["order"]) in ("halt", "alto")
    if (to and path) or not (to or path or given["floor"] or given["facing"] or halts):
        raise ArbitroError("--to", Text("cli-warpath.to_or_paths"))
    if to:
        _rule(given, "plan", to=point(to, "--to"), closest=given["closest"])
    else:
        _rule(given, "move")


@app.add(PATHS, JUMP, READINGS, SAVING)
def charge(
    given: Given,
    table: TableFile,
    unit: Unit,
    target: Annotated[str | None, app.argument("TARGET", "charge.target")] = None,
) -> None:
    if given["save"] and not (target or given["path"]):
        raise ArbitroError("--save", Text("cli-warpath.save_needs_target"))
    _rule(given, "charge" if target or given["path"] else "targets")


@app.add(app.values("model", "floor"), JUMP, READINGS, SHOWING)
def reach(given: Given, table: TableFile, unit: Unit) -> None:
    _rule(given, "reach")


@app.add(SHOWING)
def sight(given: Given, table: TableFile, unit: Unit, target: Annotated[str, app.argument("TARGET", "target")]) -> None:
    _rule(given, "sight")


@app.add(SHOWING)
def measure(
    given: Given,
    table: TableFile,
    a: Annotated[str, app.argument("A", "end")],
    b: Annotated[str, app.argument("B", "end")],
) -> None:
    _rule(given, "measure", a=_name_or_point(a, "A"), b=_name_or_point(b, "B"))


def _name_or_point(typed: str, argument: str) -> object:
    return typed if any(map(str.isalpha, typed)) or typed.isdigit() else point(typed, argument)


@app.add(ORDER, app.values("opening"), PATHS, SAVING)
def enter(given: Given, table: TableFile, unit: Unit, building: Building) -> None:
    _rule(given, "enter")


@app.add(TO, app.values("opening"), SAVING)
def leave(given: Given, table: TableFile, unit: Unit) -> None:
    _rule(given, "leave", to=point(given["to"], "--to"))


@app.add(app.lists(casualties="UNIT=N"), SAVING)
def collapse(given: Given, table: TableFile, building: Building) -> None:
    _rule(given, "collapse", casualties=pairs(given["casualties"], "--casualties") or None)


def _paths(paths: list[str] | None) -> list[list[list[str] | None]] | None:
    """A waypoint may also name a floor."""
    if not paths:
        return None
    waypoints = [re.sub(r"([,;])\s+", r"\1", path).split() for path in paths]
    return [[point(each, "--path", most_parts=3) for each in path if each != "-"] for path in waypoints]


def _read_table(file: str) -> dict[str, Any]:
    """A table, alone or with the readings of the question or the game's setup that holds it."""
    document = read_document(or_example(file, "warpath", "table.toml"))
    found = {field_name(key): value for key, value in document.items() if field_name(key) in ("table", "readings")}
    return found if "table" in found else {"table": document}


def _to_save(table: Any, read: dict[str, Any]) -> Any:
    """The readings that a table came with go on with it."""
    return read | {"table": table} if read.get("readings") else table


def _typed_as(field: str) -> str:
    head = field.partition(".")[0]
    return field if head == "table" else terminal.placeholders(_TYPED_AS.get(head, f"--{head}"))


def _rule(given: Given, ask: str, **fields: Any) -> None:
    if (save := given["save"]) and not save.lower().endswith(".json"):
        raise ArbitroError("--save", Text("cli-warpath.save_as_json"))
    if "order" in given:
        fields["order"] = "move"
    fields |= given.among(_FIELDS) | {"paths": _paths(given["path"]), "after": bool(save)}
    read = _read_table(given["table"])
    question = {"ask": f"warpath.{ask}", **read} | {name: each for name, each in fields.items() if each is not None}
    answer = tabletop.ask(given, question, _typed_as)
    save = save if answer["legal"] else None
    if save:
        write_text(save, json.dumps(_to_save(answer.pop("table"), read), ensure_ascii=False) + "\n")
    if not given.printed(answer):
        _show(answer)
        tabletop.say_written(given["svg"], save)


def _show(answer: dict[str, Any]) -> None:
    result = answer.pop("result", {})
    if brief := {name: each for name, each in result.items() if name not in _UNSHOWN}:
        answer["result"] = brief | ({"path": _in_short(brief["path"])} if brief.get("path") else {})
    answers.show_answer(answer, "warpath")
    if result.get("models"):
        terminal.say()
        _show_places(Text("warpath.field.models"), result["models"], result.get("costs"))
    for each in result.get("survivors", ()):
        _show_places(each["unit"], each["models"], None)


def _show_places(title: object, ends: list[list[float]], costs: list[float] | None) -> None:
    columns = [Text("cli-warpath.column.model"), Text("cli-warpath.column.end")]
    rows: list[list[object]] = [[model, _spot(end)] for model, end in enumerate(ends)]
    if costs:
        columns.append(Text("warpath.field.cost"))
        rows = [[*row, float(cost)] for row, cost in zip(rows, costs, strict=True)]
    terminal.show_table(title, columns, rows)


def _in_short(path: list[list[float]]) -> str:
    """A curve has dozens of waypoints. Show those that a tape can tell apart, and every climb."""
    kept = [path[-1]]
    for each in path[-2::-1]:
        if len(each) == 3 or math.dist(each, kept[-1][:2]) >= _CLOSEST_WAYPOINTS:
            kept.append(each)
    floors = [f" {terminal.words(Text('warpath.picture.floor', floor=each[2]))}" if each[2:] else "" for each in kept]
    return " → ".join(terminal.words(_spot(each)) + floor for each, floor in zip(kept[::-1], floors[::-1], strict=True))


def _spot(at: list[float]) -> Text:
    return Text("geometry.spot", x=float(at[0]), y=float(at[1]))
