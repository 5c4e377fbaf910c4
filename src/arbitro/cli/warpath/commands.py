"""`arbitro warpath`: rulings on a table that is written in a file."""

import json
import math
import re
from typing import Annotated, Any

import typer

from arbitro.cli.common import answers, tabletop, terminal, usage
from arbitro.cli.common.tabletop import point
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.inputs.files import write_text
from arbitro.inputs.forms import field_name

app = usage.new_app()

TableFile = Annotated[str, typer.Argument(metavar="TABLE", help="cli-warpath.table")]
Unit = Annotated[str, typer.Argument(metavar="UNIT", help="cli-warpath.unit")]
Building = Annotated[str, typer.Argument(metavar="BUILDING", help="cli-warpath.building")]
To = Annotated[str | None, typer.Option("--to", metavar="X,Y", help="cli-warpath.to")]
Order = Annotated[str, typer.Option("--order", metavar="move|double", help="cli-warpath.order")]
Paths = Annotated[list[str] | None, typer.Option("--path", metavar='"X,Y X,Y"', help="cli-warpath.path")]
Model = Annotated[str | None, typer.Option("--model", metavar="N", help="cli-warpath.model")]
Floor = Annotated[str | None, typer.Option("--floor", metavar="N", help="cli-warpath.floor")]
Facing = Annotated[str | None, typer.Option("--facing", metavar="N", help="cli-warpath.facing")]
Opening = Annotated[str | None, typer.Option("--opening", metavar="N", help="cli-warpath.opening")]
Save = Annotated[str | None, typer.Option("--save", metavar="FILE", help="cli-warpath.save")]

# Told by the steps, or too long to read in a terminal: pictures and --json have them.
_UNSHOWN = {"allowance", "paths", "costs", "models", "lines", "proven"}
_UNSHOWN |= {"units", "buildings", "targets", "survivors", "move", "double", "charge"}
_CLOSEST_WAYPOINTS = 0.5
_TYPED_AS = {"unit": "UNIT", "target": "TARGET", "building": "BUILDING", "paths": "--path", "readings": "--reading"}


@app.command(help="cli-warpath.show", epilog="cli-warpath.show.examples")
def show(table: TableFile, svg: usage.SvgFile = None, as_json: usage.AsJson = False) -> None:
    _rule("table", table, {}, svg, None, as_json)


@app.command(help="cli-warpath.route", epilog="cli-warpath.route.examples")
def route(
    table: TableFile,
    unit: Unit,
    to: To,
    order: Order = "move",
    model: Model = None,
    floor: Floor = None,
    facing: Facing = None,
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    fields = {"unit": unit, "to": point(to, "--to"), "order": order, "model": model, "floor": floor, "facing": facing}
    _rule("route", table, fields, svg, None, as_json)


@app.command(help="cli-warpath.move", epilog="cli-warpath.move.examples")
def move(
    table: TableFile,
    unit: Unit,
    to: To = None,
    path: Paths = None,
    order: Annotated[str, typer.Option("--order", metavar="halt|move|double", help="cli-warpath.order")] = "move",
    closest: Annotated[bool, typer.Option("--closest", help="cli-warpath.closest")] = False,
    floor: Floor = None,
    facing: Facing = None,
    svg: usage.SvgFile = None,
    save: Save = None,
    as_json: usage.AsJson = False,
) -> None:
    fields = {"unit": unit, "order": order, "floor": floor, "facing": facing}
    if (to and path) or not (to or path or floor or facing or field_name(order) in ("halt", "alto")):
        raise ArbitroError("--to", Text("cli-warpath.to_or_paths"))
    if to:
        _rule("plan", table, {**fields, "to": point(to, "--to"), "closest": closest}, svg, save, as_json)
    else:
        _rule("move", table, {**fields, "paths": _paths(path)}, svg, save, as_json)


@app.command(help="cli-warpath.charge", epilog="cli-warpath.charge.examples")
def charge(
    table: TableFile,
    unit: Unit,
    target: Annotated[str | None, typer.Argument(metavar="TARGET", help="cli-warpath.charge.target")] = None,
    path: Paths = None,
    reading: usage.Readings = None,
    svg: usage.SvgFile = None,
    save: Save = None,
    as_json: usage.AsJson = False,
) -> None:
    if save and not (target or path):
        raise ArbitroError("--save", Text("cli-warpath.save_needs_target"))
    fields = {"unit": unit, "target": target, "paths": _paths(path), "readings": usage.pairs(reading, "--reading")}
    _rule("charge" if target or path else "targets", table, fields, svg, save, as_json)


@app.command(help="cli-warpath.reach", epilog="cli-warpath.reach.examples")
def reach(
    table: TableFile,
    unit: Unit,
    model: Model = None,
    floor: Floor = None,
    reading: usage.Readings = None,
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    fields = {"unit": unit, "model": model, "floor": floor, "readings": usage.pairs(reading, "--reading")}
    _rule("reach", table, fields, svg, None, as_json)


@app.command(help="cli-warpath.sight", epilog="cli-warpath.sight.examples")
def sight(
    table: TableFile,
    unit: Unit,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="cli-warpath.target")],
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    _rule("sight", table, {"unit": unit, "target": target}, svg, None, as_json)


@app.command(help="cli-warpath.enter", epilog="cli-warpath.enter.examples")
def enter(
    table: TableFile,
    unit: Unit,
    building: Building,
    order: Order = "move",
    opening: Opening = None,
    path: Paths = None,
    svg: usage.SvgFile = None,
    save: Save = None,
    as_json: usage.AsJson = False,
) -> None:
    fields = {"unit": unit, "building": building, "order": order, "opening": opening, "paths": _paths(path)}
    _rule("enter", table, fields, svg, save, as_json)


@app.command(help="cli-warpath.leave", epilog="cli-warpath.leave.examples")
def leave(
    table: TableFile,
    unit: Unit,
    to: To = None,
    opening: Opening = None,
    svg: usage.SvgFile = None,
    save: Save = None,
    as_json: usage.AsJson = False,
) -> None:
    _rule("leave", table, {"unit": unit, "to": point(to, "--to"), "opening": opening}, svg, save, as_json)


@app.command(help="cli-warpath.collapse", epilog="cli-warpath.collapse.examples")
def collapse(
    table: TableFile,
    building: Building,
    lost: Annotated[list[str] | None, typer.Option("--casualties", metavar="UNIT=N", help="cli-warpath.lost")] = None,
    svg: usage.SvgFile = None,
    save: Save = None,
    as_json: usage.AsJson = False,
) -> None:
    _rule(
        "collapse", table, {"building": building, "casualties": usage.pairs(lost, "--casualties")}, svg, save, as_json
    )


def _paths(paths: list[str] | None) -> list[list[list[str] | None]] | None:
    """A waypoint may also name a floor."""
    if not paths:
        return None
    waypoints = [re.sub(r"([,;])\s+", r"\1", path).split() for path in paths]
    return [[point(each, "--path", most_parts=3) for each in path if each != "-"] for path in waypoints]


def _read_table(file: str) -> dict[str, Any]:
    """A table, alone or with the readings of the question or the game's setup that holds it."""
    document = tabletop.table_file("warpath", file)
    found = {field_name(key): value for key, value in document.items() if field_name(key) in ("table", "readings")}
    return found if "table" in found else {"table": document}


def _to_save(table: Any, read: dict[str, Any]) -> Any:
    """The readings that a table came with go on with it."""
    return read | {"table": table} if read.get("readings") else table


def _typed_as(field: str) -> str:
    head = field.partition(".")[0]
    return field if head == "table" else terminal.placeholders(_TYPED_AS.get(head, f"--{head}"))


def _rule(ask: str, file: str, fields: dict[str, Any], svg: str | None, save: str | None, as_json: bool) -> None:
    if save and not save.lower().endswith(".json"):
        raise ArbitroError("--save", Text("cli-warpath.save_as_json"))
    read = _read_table(file)
    question = {"ask": f"warpath.{ask}", **read, "after": bool(save)}
    question |= {name: value for name, value in fields.items() if value not in (None, {})}
    answer = tabletop.ask(question, svg, as_json, _typed_as)
    save = save if answer["legal"] else None
    if save:
        write_text(save, json.dumps(_to_save(answer.pop("table"), read), ensure_ascii=False) + "\n")
    if as_json:
        terminal.show_json(answer)
    else:
        _show(answer)
        tabletop.say_written(svg, save)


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
