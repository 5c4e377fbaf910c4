"""`arbitro whfb`: check, plan and compare manoeuvres."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import signature
from itertools import zip_longest
from typing import Annotated, Any

import typer

from arbitro.cli.common import answers, tabletop, terminal, usage
from arbitro.cli.common.tabletop import point
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.games.whfb import forms, working
from arbitro.games.whfb.blocks import Block
from arbitro.games.whfb.diagram import diagram
from arbitro.games.whfb.notation import write_orders
from arbitro.games.whfb.scene import Scene
from arbitro.geometry.shapes import spot
from arbitro.inputs.forms import field_name, read
from arbitro.inputs.names import fold, shown

app = usage.new_app()

_FORMATION = re.compile(r"(\d{1,9}) ?[x*] ?(\d{1,9})(?: ?\+ ?(\d{1,9}))?", re.ASCII)
_OPTIONS = {
    "unit.models": "--unit",
    "unit.frontage": "--unit",
    "goal.at": "--to",
    "goal.facing": "--face",
    "goal.frontage": "--frontage",
    "readings": "--reading",
    "units": "--units",
    "face": "DIRECTION",
}


def _option(name: str, metavar: str | None = None) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=f"cli-whfb.option.{name}")


March = Annotated[bool, _option("march")]


class Request:
    """The options that every command takes, and the question that they begin."""

    def __init__(
        self,
        *,
        unit: Annotated[str, _option("unit", "5x4")],
        move: Annotated[str, _option("move", "M")],
        base: Annotated[str | None, _option("base", "25x50")] = None,
        at: Annotated[str | None, _option("at", "X,Y")] = None,
        facing: Annotated[str | None, _option("facing", "N")] = None,
        command: Annotated[str | None, _option("command", "N")] = None,
        characters: Annotated[str | None, _option("characters", "N")] = None,
        lance: Annotated[bool, _option("lance")] = False,
        fast_cavalry: Annotated[bool, _option("fast-cavalry")] = False,
        units: Annotated[str, _option("units", "cm|in")] = "cm",
        table: Annotated[str | None, _option("table", "FILE")] = None,
        reading: usage.Readings = None,
        svg: usage.SvgFile = None,
        as_json: usage.AsJson = False,
    ) -> None:
        self.svg, self.as_json = svg, as_json
        self.unit = _formation(unit) | {"move": move, "base": _base(base), "at": point(at, "--at"), "facing": facing}
        self.unit |= {"command": command, "characters": characters, "lance": lance, "fast_cavalry": fast_cavalry}
        self.question = {"unit": self.unit, "units": units, "table": _table(table)}
        self.question |= {"readings": usage.pairs(reading, "--reading")}

    @property
    def units(self) -> str:
        return str(forms.UNITS.parse(self.question["units"]))

    def ask(self, name: str, **fields: Any) -> dict[str, Any] | None:
        """The answer, unless it has been printed as JSON."""
        answer = tabletop.ask({"ask": f"whfb.{name}", **self.question, **fields}, self.svg, self.as_json, _option_for)
        if self.as_json:
            terminal.show_json(answer)
        return None if self.as_json else answer

    def show_formations(self, result: Mapping[str, Any], heading: Text) -> None:
        before = read(forms.Unit, self.unit).block(self.units)
        after = before._replace(frontage=result["frontage"], at=complex(*result["at"]), facing=result["facing"])
        drawn = zip_longest(*(diagram(block, terminal.language()) for block in (before, after)), fillvalue="")
        terminal.say()
        terminal.show_grid(
            [
                (terminal.styled(Text("cli-whfb.before"), "bold"), "", terminal.styled(heading, "bold")),
                *((terminal.styled(one, "dim"), "", terminal.styled(other, "cyan")) for one, other in drawn),
                (working.formation(before), "", working.formation(after)),
                (_placed(before), "", _placed(after)),
            ]
        )
        for kind, count in (("command", before.troops.command), ("character", before.troops.characters)):
            if count:
                key = Text("cli-whfb.key", letter=Text(f"whfb.letter.{kind}"), who=Text(f"whfb.value.{kind}"))
                terminal.say(key, style="dim")


def _placed(block: Block) -> Text:
    return Text("whfb-battle.placed", at=spot(working.point(block.at)), facing=round(block.facing, 2) % 360)


def _command(run: Callable[..., None]) -> Callable[..., None]:
    """Registers a command whose first parameter is a Request, with that class's options as well as its own."""
    shared = signature(Request).parameters

    @wraps(run)
    def command(**given: Any) -> None:
        run(Request(**{name: given.pop(name) for name in shared}), **given)

    parameters = [*list(signature(run).parameters.values())[1:], *shared.values()]
    command.__signature__ = signature(run).replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return app.command(help=f"cli-whfb.{run.__name__}", epilog=f"cli-whfb.{run.__name__}.examples")(command)


def _formation(text: str) -> dict[str, Any]:
    if not (match := _FORMATION.fullmatch(fold(text))):
        raise ArbitroError("--unit", Text("cli-whfb.not_a_unit", value=shown(text)))
    frontage, ranks, more = (int(number or 0) for number in match.groups())
    return {"models": frontage * ranks + more, "frontage": frontage}


def _base(text: str | None) -> list[str] | None:
    sides = re.split(r"[x*]", fold(text).removesuffix("mm")) if text is not None else None
    return sides * 2 if sides and len(sides) == 1 else sides


def _table(path: str | None) -> Any:
    """A file with the table's fields, at the top or under `table`."""
    if path is None:
        return None
    document = tabletop.table_file("whfb", path)
    if "game" in map(field_name, document):
        raise ArbitroError("--table", Text("cli-whfb.setup_not_table"))
    return next(iter(document.values())) if [field_name(key) for key in document] == ["table"] else document


def _option_for(field: str) -> str:
    """The option through which a question's field was given."""
    head, _, rest = field.partition(".")
    if head == "orders":
        number = rest.partition(".")[0]
        return (
            terminal.words(Text("cli-whfb.order", number=int(number) + 1))
            if number
            else terminal.placeholders("ORDERS")
        )
    known = _OPTIONS.get(".".join(field.split(".")[:2])) or _OPTIONS.get(head)
    return terminal.placeholders(known) if known else (f"--{rest.partition('.')[0]}" if head == "unit" else field)


def _show_orders(move: Mapping[str, Any]) -> None:
    orders = [read(forms.Order, each).order() for each in move["orders"]]
    if orders:
        typed = write_orders(orders, terminal.language())
        terminal.say()
        terminal.say_lines(Text("cli-whfb.orders", orders=f'"{typed}"' + " --march" * move["march"]))


@_command
def move(
    request: Request,
    orders: Annotated[list[str], typer.Argument(metavar="ORDERS", help="cli-whfb.argument.orders")],
    march: March = False,
) -> None:
    # Each order may be quoted by itself, or none at all.
    typed = ("; " if any(" " in each for each in orders) else " ").join(orders)
    if answer := request.ask("move", orders=typed, march=march):
        answers.show_steps(answer["steps"])
        if answer["legal"]:
            request.show_formations(answer["result"], Text("cli-whfb.after"))
            return
        terminal.say()
        terminal.say(Text("cli.illegal", rules=answer["broken"]), style="bold red")
        for nearest in answer["alternatives"][:1]:
            request.show_formations(nearest, Text("cli-whfb.nearest"))
            _show_orders(nearest)


@_command
def plan(
    request: Request,
    to: Annotated[str | None, _option("to", "X,Y")] = None,
    face: Annotated[str | None, _option("face", "N")] = None,
    frontage: Annotated[str | None, _option("frontage", "N")] = None,
    march: March = False,
) -> None:
    if to is None and face is None and frontage is None:
        raise ArbitroError("--to", Text("cli-whfb.no_goal"))
    if answer := request.ask("plan", goal={"at": point(to, "--to"), "facing": face, "frontage": frontage}, march=march):
        answers.show_steps(answer["steps"])
        result = answer["result"]
        now = result if result["reachable"] else (result["turns"] or [result["closest"]])[0]
        request.show_formations(now, Text("cli-whfb.after" if result["reachable"] else "cli-whfb.after_this_turn"))
        _show_orders(now)


@_command
def compare(
    request: Request,
    direction: Annotated[str, typer.Argument(metavar="DIRECTION", help="cli-whfb.argument.direction")] = "right",
) -> None:
    if answer := request.ask("compare", face=direction):
        ways, length = answer["result"]["ways"], Scene(request.units).length
        rows = []
        for way in ways:
            cells: list[object] = [Text("cli-whfb.not_allowed", rules=way["broken"]), "", "", ""]
            if way["legal"]:
                formation = Text("whfb.formation", frontage=way["frontage"], ranks=way["ranks"])
                cells = [length(way["spent"]), length(way["left"]), formation, way["may_shoot"]]
            rows.append([Text(f"whfb.value.{way['way']}"), *cells])
        columns = [Text(f"whfb.field.{name}") for name in ("way", "spent", "left", "formation", "may_shoot")]
        terminal.show_table(Text("whfb.picture.compare"), columns, rows)
        terminal.say()
        answers.show_steps([step for step, way in zip(answer["steps"], ways, strict=True) if not way["legal"]])


@_command
def reach(request: Request, march: March = False) -> None:
    if not (request.svg or request.as_json):
        raise ArbitroError("--svg", Text("cli-whfb.needs_svg"))
    if answer := request.ask("reach", march=march):
        answers.show_steps(answer["steps"])
        if answer["legal"]:
            tabletop.say_written(request.svg)
