"""`arbitro warpath`: rulings on a table that is written in a file."""

import json
import re
from typing import Annotated, Any

import typer

from arbitro import referee
from arbitro.cli import answers, terminal, usage
from arbitro.rulings.documents import read_document
from arbitro.rulings.errors import ArbitroError
from arbitro.rulings.files import example, write_text
from arbitro.rulings.forms import field_name
from arbitro.rulings.language import Text
from arbitro.rulings.names import printable, shown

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

# Too long to read in a terminal: pictures and --json have them.
_UNSHOWN = (
    "allowance",
    "paths",
    "costs",
    "models",
    "rings",
    "links",
    "lines",
    "units",
    "buildings",
    "targets",
    "proven",
)
_MOST_WAYPOINTS_SHOWN = 8


@app.command(help="cli-warpath.show", epilog="cli-warpath.show.examples")
def show(table: TableFile, svg: usage.SvgFile = None, as_json: usage.AsJson = False) -> None:
    _rule("table", table, {}, svg, None, as_json)


@app.command(help="cli-warpath.route", epilog="cli-warpath.route.examples")
def route(
    table: TableFile,
    unit: Unit,
    to: To = None,
    order: Order = "move",
    model: Model = None,
    floor: Floor = None,
    facing: Facing = None,
    svg: usage.SvgFile = None,
    as_json: usage.AsJson = False,
) -> None:
    fields = {"unit": unit, "to": _point(to), "order": order, "model": model, "floor": floor, "facing": facing}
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
        _rule("plan", table, {**fields, "to": _point(to), "closest": closest}, svg, save, as_json)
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
    _rule("leave", table, {"unit": unit, "to": _point(to), "opening": opening}, svg, save, as_json)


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


def _point(text: str | None, option: str = "--to") -> list[str] | None:
    """`12,30.5`, `12 30.5`, or with decimal commas `12;30,5`."""
    if text is None:
        return None
    text = text.strip().strip("()[]")
    parts = re.split(r"\s*;\s*|\s*,?\s+", text)
    parts = parts if len(parts) > 1 else text.split(",")
    # A waypoint may also name a floor.
    if not 2 <= len(parts) <= (3 if option == "--path" else 2):
        raise ArbitroError(option, Text("cli-warpath.not_a_point", value=shown(text)))
    return parts


def _paths(paths: list[str] | None) -> list[list[list[str] | None]] | None:
    if not paths:
        return None
    waypoints = [re.sub(r"([,;])\s+", r"\1", path).split() for path in paths]
    return [[_point(each, "--path") for each in path if each != "-"] for path in waypoints]


def _read_table(file: str) -> dict[str, Any]:
    """A table, alone or with the readings of the question or the game's setup that holds it."""
    document = read_document(example("warpath", "table.toml") if file in ("example", "ejemplo") else file)
    found = {field_name(key): value for key, value in document.items() if field_name(key) in ("table", "readings")}
    return found if "table" in found else {"table": document}


def _to_save(table: Any, read: dict[str, Any]) -> Any:
    """The readings that a table came with go on with it."""
    return read | {"table": table} if read.get("readings") else table


def _rule(ask: str, file: str, fields: dict[str, Any], svg: str | None, save: str | None, as_json: bool) -> None:
    read = _read_table(file)
    question = {"ask": f"warpath.{ask}", **read, "picture": bool(svg), "after": bool(save)}
    question |= {name: value for name, value in fields.items() if value not in (None, {})}
    if save and not save.lower().endswith(".json"):
        raise ArbitroError("--save", Text("cli-warpath.save_as_json"))
    answer = referee.ask(question, lang=terminal.language())
    written = []
    if svg:
        write_text(svg, answer.pop("svg"))
        written.append(svg)
    if save and answer["legal"]:
        write_text(save, json.dumps(_to_save(answer.pop("table"), read), ensure_ascii=False) + "\n")
        written.append(save)
    if as_json:
        terminal.show_json(answer)
        return
    _show(answer)
    for name in written:
        terminal.say(Text("cli-warpath.written", file=printable(name)), style="dim")


def _show(answer: dict[str, Any]) -> None:
    result = answer.pop("result", {})
    if brief := _brief(result):
        answer["result"] = brief
    answers.show_answer(answer, "warpath")
    if result.get("models"):
        columns = [Text("cli-warpath.column.model"), Text("cli-warpath.column.end")]
        rows: list[list[object]] = [[model, _spot(end)] for model, end in enumerate(result["models"])]
        if "costs" in result:
            columns.append(Text("warpath.field.cost"))
            rows = [[*row, float(cost)] for row, cost in zip(rows, result["costs"], strict=True)]
        terminal.say()
        terminal.show_table(Text("warpath.field.models"), columns, rows)


def _brief(result: dict[str, Any]) -> dict[str, Any]:
    brief: dict[str, Any] = {
        name: _brief(each) if isinstance(each, dict) else each for name, each in result.items() if name not in _UNSHOWN
    }
    if path := result.get("path"):
        # A curve has dozens of waypoints.
        every = -(-len(path) // _MOST_WAYPOINTS_SHOWN)
        brief["path"] = " → ".join(terminal.words(_spot(point)) for point in path[::-every][::-1])
    return brief


def _spot(point: list[float]) -> Text:
    return Text("geometry.spot", x=float(point[0]), y=float(point[1]))
