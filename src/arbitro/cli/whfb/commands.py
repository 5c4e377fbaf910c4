"""`arbitro whfb`: check, plan and compare manoeuvres."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Annotated, Any

from arbitro.cli.common import answers, asking, tabletop, terminal
from arbitro.cli.common.options import DICE, JSON, READINGS, SEED, SVG, Commands, Data, Given
from arbitro.cli.common.tabletop import point
from arbitro.cli.whfb import dice, troops
from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.rules.blocks import Block
from arbitro.games.whfb.rules.world import World
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.notation import write_orders
from arbitro.games.whfb.views import wording
from arbitro.games.whfb.views.diagram import diagram
from arbitro.geometry.shapes import spot
from arbitro.inputs import field_name, fold, read, shown
from arbitro.inputs.documents import read_document
from arbitro.inputs.files import or_example

app = Commands("cli-whfb")
app.add_typer(dice.app)

_OPTIONS = {
    "unit.models": "--unit",
    "unit.frontage": "--unit",
    "goal.at": "--to",
    "goal.facing": "--face",
    "goal.frontage": "--frontage",
    "readings": "--reading",
    "units": "--units",
    "face": "DIRECTION",
    "enemy": "--enemy",
    "enemy.base": "--enemy-base",
    "tape.distance": "--distance",
    "tape.offset": "--offset",
    "tape.angle": "--angle",
    "target": "--target",
    "chargers": "--charger",
    "flees": "--flees",
}
_TROOPS = app.values("facing", "command", "characters") | app.switches(
    "lance", "fast_cavalry", "chariot", "marches_near_enemies"
)
UNIT: Data = {"unit": Annotated[str, app.option("unit", "5x4")], "move": Annotated[str, app.option("move", "M")]}
UNIT |= app.values(base="25x50", at="X,Y") | _TROOPS | app.values(units="cm|in", table="FILE") | READINGS | SVG | JSON
MARCH = app.switches("march")


def _unit(given: Given) -> Data:
    placed = {"base": _base(given["base"]), "at": point(given["at"], "--at")}
    return _formation(given["unit"]) | placed | given.among(("move", "skirmishers", *_TROOPS))


def _units(given: Given) -> str:
    return str(forms.UNITS.parse(given["units"] or "cm"))


def _ask(given: Given, name: str, **fields: Any) -> Data | None:
    """The answer, unless it has been printed as JSON."""
    question = {"ask": f"whfb.{name}", "unit": _unit(given), "table": _table(given["table"]), **fields}
    answer = tabletop.ask(given, question | given.among(("units", *MARCH)), _option_for)
    return None if given.printed(answer) else answer


def _show_formations(given: Given, result: Mapping[str, Any], heading: Text) -> None:
    before = read(forms.Unit, _unit(given)).block(_units(given))
    after = before._replace(frontage=result["frontage"], at=complex(*result["at"]), facing=result["facing"])
    drawn = zip_longest(*(diagram(block, terminal.language()) for block in (before, after)), fillvalue="")
    terminal.say()
    terminal.show_grid(
        [
            (terminal.styled(Text("cli-whfb.before"), "bold"), "", terminal.styled(heading, "bold")),
            *((terminal.styled(one, "dim"), "", terminal.styled(other, "cyan")) for one, other in drawn),
            (wording.formation(before), "", wording.formation(after)),
            (_placed(before), "", _placed(after)),
        ]
    )
    for kind, count in (("command", before.troops.command), ("character", before.troops.characters)):
        if count:
            key = Text("cli-whfb.key", letter=Text(f"whfb.letter.{kind}"), who=Text(f"whfb.value.{kind}"))
            terminal.say(key, style="dim")


def _placed(block: Block) -> Text:
    return Text("whfb-battle.placed", at=spot(wording.point(block.at)), facing=round(block.facing, 2) % 360)


def _formation(text: str, option: str = "--unit") -> dict[str, Any]:
    if not (match := troops.FORMATION.fullmatch(fold(text))):
        raise ArbitroError(option, Text("cli-whfb.not_a_unit", value=shown(text)))
    return troops.formation(match)


def _base(text: str | None) -> list[str] | None:
    sides = re.split(r"[x*]", fold(text).removesuffix("mm")) if text is not None else None
    return sides * 2 if sides and len(sides) == 1 else sides


def _table(path: str | None) -> Any:
    """A file with the table's fields, at the top or under `table`."""
    if path is None:
        return None
    document = read_document(or_example(path, "whfb", "table.toml"))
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
    orders = [read(forms.WrittenOrder, each).order() for each in move["orders"]]
    if orders:
        typed = write_orders(orders, terminal.language())
        terminal.say()
        terminal.say_lines(Text("cli-whfb.orders", orders=f'"{typed}"' + " --march" * move["march"]))


@app.add(app.values("seed", resume="ID", name="NAME", units="cm|in"), app.switches("roll"), READINGS)
def play(given: Given, files: Annotated[list[str] | None, app.argument("FILE", "argument.armies")] = None) -> None:
    # The other commands need no saved games.
    from arbitro.cli.whfb.play import sit_down

    sit_down(given, files or [])


@app.add(MARCH, UNIT)
def move(given: Given, orders: Annotated[list[str], app.argument("ORDERS", "argument.orders")]) -> None:
    # Each order may be quoted by itself, or none at all.
    typed = ("; " if any(" " in each for each in orders) else " ").join(orders)
    if answer := _ask(given, "move", orders=typed):
        answers.show_steps(answer["steps"])
        if answer["legal"]:
            _show_formations(given, answer["result"], Text("cli-whfb.after"))
            return
        terminal.say()
        answers.show_broken(answer)
        for nearest in answer["alternatives"][:1]:
            _show_formations(given, nearest, Text("cli-whfb.nearest"))
            _show_orders(nearest)


@app.add(app.values(to="X,Y", face="N", frontage="N"), MARCH, UNIT)
def plan(given: Given) -> None:
    to, face, frontage = given["to"], given["face"], given["frontage"]
    if to is None and face is None and frontage is None:
        raise ArbitroError("--to", Text("cli-whfb.no_goal"))
    if answer := _ask(given, "plan", goal={"at": point(to, "--to"), "facing": face, "frontage": frontage}):
        answers.show_steps(answer["steps"])
        result = answer["result"]
        now = result if result["reachable"] else (result["turns"] or [result["closest"]])[0]
        _show_formations(given, now, Text("cli-whfb.after" if result["reachable"] else "cli-whfb.after_this_turn"))
        _show_orders(now)


@app.add(UNIT)
def compare(given: Given, direction: Annotated[str, app.argument("DIRECTION", "argument.direction")] = "right") -> None:
    if answer := _ask(given, "compare", face=direction):
        ways, length = answer["result"]["ways"], World(_units(given)).length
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


_TAPE = app.values("distance", "offset", "angle")
_CHARGE = app.values(enemy="5x4", enemy_base="25x50") | _TAPE | app.values("flees", target="NAME")
_CHARGE |= app.lists(charger="NAME") | app.switches("skirmishers", "enemy_skirmishers", "over_units")


@app.add(_CHARGE, UNIT, DICE, SEED)
def charge(given: Given) -> None:
    if not ((given["enemy"] and given["distance"]) or (given["table"] and given["target"])):
        raise ArbitroError("--target" if given["table"] else "--enemy", Text("cli-whfb.no_target"))
    question = {"ask": "whfb.charge", "unit": _unit(given), "table": _table(given["table"])} | given.common()
    question |= given.among(("units", "target", "flees", "over_units")) | {"chargers": given["charger"]}
    if given["enemy"]:
        enemy = {"base": _base(given["enemy_base"]), "skirmishers": given["enemy_skirmishers"]}
        question |= {"enemy": _formation(given["enemy"], "--enemy") | enemy, "tape": given.among(_TAPE)}
    if answer := asking.settle(given, question, str if given["json"] else _option_for):
        if result := answer.get("result"):
            _show_formations(given, result.get("failed", result), Text("cli-whfb.after_charge"))
        else:
            answers.show_broken(answer)
        tabletop.say_written(given["svg"])


@app.add(MARCH, UNIT)
def reach(given: Given) -> None:
    if not (given["svg"] or given["json"]):
        raise ArbitroError("--svg", Text("cli-whfb.needs_svg"))
    if answer := _ask(given, "reach"):
        answers.show_steps(answer["steps"])
        if answer["legal"]:
            tabletop.say_written(given["svg"])
