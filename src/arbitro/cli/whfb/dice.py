"""`arbitro whfb`: shooting, close combat, Leadership tests, and advice about them."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from arbitro.cli.common import answers, asking, terminal
from arbitro.cli.common.options import DICE, EFFORT, JSON, ODDS, SEED, Commands, Data, Given
from arbitro.cli.whfb.troops import read_troop
from arbitro.core import Text, percent
from arbitro.games.whfb.state.forms import UNITS
from arbitro.inputs import field_name
from arbitro.inputs.documents import read_document

app = Commands("cli-whfb-dice")

First = Annotated[str, app.argument("A", "argument.a")]
Second = Annotated[str, app.argument("B", "argument.b")]

LENGTHS = app.values(units="cm|in")
ROLLING = ODDS | DICE | SEED | EFFORT | JSON
PAIR = app.values(side="front|flank|rear") | app.switches("later_round") | LENGTHS
ADVICE = app.values("rounds") | EFFORT | JSON
WHOSE = app.values(unit="a|b")
COVER = app.values(cover="soft|hard") | app.switches("hill")
SITUATION = app.values("distance", "shooters", "hit_modifier") | COVER
SITUATION |= app.switches("moved", "long_range", "stand_and_shoot", "multiple_shots")
SHOTS = app.values("shots", "ballistic_skill", "strength") | app.switches("armour_piercing", "poison")


def _typed_as(arguments: Mapping[str, str], field: str) -> str:
    """The argument or option through which a question's field was given."""
    head, _, rest = field.partition(".")
    if head in arguments:
        return f"{terminal.placeholders(arguments[head])}: {rest}" if rest else terminal.placeholders(arguments[head])
    if head in ("dice", "choices") or " " in field or "/" in field:
        return field
    return "--" + (rest if head == "situation" else head).replace("_", "-")


def _troop(given: Given, typed: str, argument: str) -> Data:
    with asking.naming(lambda _: "--units"):
        units = str(UNITS.parse(given["units"] or "cm"))
    return read_troop(typed, units, terminal.placeholders(argument))


def _pair(given: Given, name: str, a: str, b: str) -> Data:
    sides = {"a": _troop(given, a, "A"), "b": _troop(given, b, "B"), "first_round": not given["later_round"]}
    return {"ask": f"whfb.{name}", **sides} | given.among(("side", "units", "rounds", "unit")) | given.common()


def _settle(given: Given, question: Data, **arguments: str) -> None:
    if answer := asking.settle(given, question | given.common(), partial(_typed_as, arguments)):
        answers.show_answer(answer, "whfb")


@app.add(SHOTS, SITUATION, LENGTHS, ROLLING)
def shoot(
    given: Given,
    target: Annotated[str, app.argument("TARGET", "argument.target")],
    by: Annotated[str | None, app.option("by", "UNIT")] = None,
) -> None:
    question: Data = {"ask": "whfb.shoot", "target": _troop(given, target, "TARGET")}
    question["situation"] = given.among(SITUATION)
    question |= given.among((*SHOTS, "units")) | {"shooter": by and _troop(given, by, "--by")}
    _settle(given, question, target="TARGET", shooter="--by")


@app.add(app.values("a_suffered", "b_suffered"), app.switches("brief"), PAIR, ROLLING)
def fight(given: Given, a: First, b: Second) -> None:
    question = _pair(given, "fight", a, b) | given.among(["brief"])
    for side in "ab":
        question[side] |= given.among([f"{side}_suffered"], f"{side}_")
    _settle(given, question, a="A", b="B")


@app.add(ROLLING)
def combat(given: Given, file: Annotated[str, app.argument("FILE", "argument.file")]) -> None:
    question = {field_name(key): value for key, value in read_document(file).items()} | {"ask": "whfb.combat"}
    if answer := asking.settle(given, question | given.common()):
        answers.show_answer(answer, "whfb")


@app.add(app.values("margin", "modifier", "started_with"), LENGTHS, ROLLING)
def test(
    given: Given,
    kind: Annotated[str, app.argument("TEST", "argument.test")],
    unit: Annotated[str, app.argument("UNIT", "argument.unit")],
) -> None:
    question = {"ask": "whfb.test", "test": kind, "unit": {"models": 1} | _troop(given, unit, "UNIT")}
    _settle(given, question | given.among(("margin", "modifier", "started_with")), test="TEST", unit="UNIT")


@app.add(LENGTHS, ROLLING)
def pursuit(
    given: Given,
    fleeing: Annotated[str, app.argument("M1", "argument.fleeing")],
    pursuing: Annotated[str, app.argument("M2", "argument.pursuing")],
) -> None:
    question = {"ask": "whfb.pursuit", "fleeing": fleeing, "pursuing": pursuing} | given.among(LENGTHS)
    _settle(given, question, fleeing="M1", pursuing="M2")


def _advice(given: Given, question: Data) -> Data | None:
    """The answer's result, once its steps are shown. None after JSON or a refusal."""
    answer = asking.ask(given, question, partial(_typed_as, {"a": "A", "b": "B"}))
    if given.printed(answer):
        return None
    answers.show_steps(answer["steps"])
    terminal.say()
    if not answer["legal"]:
        answers.show_broken(answer)
    return answer.get("result")


def _shares(chances: Mapping[str, str]) -> list[Any]:
    return [percent(Fraction(chance)) for chance in chances.values()]


def _compare(given: Given, question: Data) -> None:
    if result := _advice(given, question):
        options = result["options"]
        columns = ["", *(Text(f"whfb.field.{name}") for name in options[0]["chances"]), ""]
        best = terminal.styled(Text("cli.best"), "green")
        rows = [
            [each["text"], *_shares(each["chances"]), best if each["option"] == result["best"] else ""]
            for each in options
        ]
        terminal.show_table(Text("cli.odds"), columns, rows)


@app.add(PAIR, ADVICE)
def rounds(given: Given, a: First, b: Second) -> None:
    if result := _advice(given, _pair(given, "rounds", a, b)):
        columns = [Text("cli-whfb-dice.round"), *(Text(f"whfb.value.{name}") for name in result["rounds"][0])]
        rows = [[number, *_shares(each)] for number, each in enumerate(result["rounds"], 1)]
        terminal.show_table(Text("cli.odds"), columns, rows)


@app.add(app.values("distance"), COVER, PAIR, ADVICE)
def response(given: Given, a: First, b: Second) -> None:
    _compare(given, _pair(given, "response", a, b) | given.among(["distance"]) | {"situation": given.among(COVER)})


@app.add(WHOSE, app.values(weapons="halberd,hand"), PAIR, ADVICE)
def weapon(given: Given, a: First, b: Second) -> None:
    _compare(given, _pair(given, "weapon", a, b) | {"weapons": given["weapons"] and given["weapons"].split(",")})


@app.add(WHOSE, app.values(frontages="4,5,6"), PAIR, ADVICE)
def frontage(given: Given, a: First, b: Second) -> None:
    _compare(
        given, _pair(given, "frontage", a, b) | {"frontages": given["frontages"] and given["frontages"].split(",")}
    )
