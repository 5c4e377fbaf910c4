"""Asks for advice on an attack named on the command line, and shows it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from arbitro.cli.common import answers, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.cli.killteam.asking import settle
from arbitro.cli.killteam.options import attacker_of, situation_of, target_of, with_cover
from arbitro.cli.killteam.sides import Armies, target_named
from arbitro.core import ArbitroError, Text, percent
from arbitro.core.language import decimal
from arbitro.games.killteam.state import shorthand
from arbitro.games.killteam.state.profiles import Situation
from arbitro.inputs import field_name, parse_whole, shown

_COLUMNS: dict[str, Callable[[Fraction], object]] = {
    "expected_wounds_lost": lambda mean: decimal(float(mean), terminal.language()),
    "attacker_out_of_action": lambda risk: styled(percent(risk), "red") if risk else "",
}


def _answered(given: Given, question: Data) -> Data | None:
    """The result, once the steps are shown. None if there is nothing more to show."""
    if not (answer := settle(given, question)):
        return None
    if not answer["legal"]:
        answers.show_answer(answer, "killteam")
        return None
    say()
    result: Data = answer["result"]
    return result


def _show_chances(title: Text, rows: Sequence[tuple[object, Data]]) -> None:
    """A bar for each row. The wounds lost and the risk get a column each, if any row has some."""
    lines = [[label, *answers.chance_cells(row["out_of_action"])[:2]] for label, row in rows]
    shown = [field for field in _COLUMNS if any(Fraction(row.get(field, 0)) for _, row in rows)]
    for line, (_, row) in zip(lines, rows, strict=True):
        line += [_COLUMNS[field](Fraction(row[field])) for field in shown]
    heads = [styled(Text(f"cli-armies.column.{field}"), "dim") for field in shown]
    say(title, style="bold")
    show_grid([["", "", "", *heads], *lines] if heads else lines, right=(2, 3, 4))


def _datasheets(given: Given, attacker: str, target: str) -> Data:
    armies = Armies()
    bearer, mark = armies.find(attacker, "FILE:MODEL"), armies.find(target, "--target")
    if bearer is None:
        raise ArbitroError("FILE:MODEL", Text("cli-armies.not_in_file", value=shown(attacker)))
    return {
        "attacker": dict(bearer[0].model(bearer[1], "FILE:MODEL")) | attacker_of(given),
        "target": (dict(mark[0].model(mark[1], "--target", as_target=True)) if mark else target_named(target, None))
        | target_of(given),
        "situation": situation_of(given),
    }


def advise_weapons(given: Given, attacker: str, target: str, fields: Data) -> None:
    if result := _answered(given, {"ask": "killteam.weapons", **_datasheets(given, attacker, target), **fields}):
        for melee, title in ((False, Text("cli-armies.shooting")), (True, Text("cli-armies.fighting"))):
            if options := [each for each in result["options"] if each["melee"] == melee]:
                _show_chances(title, [(option["text"], option) for option in options])


def advise_tactics(given: Given, attack: Data) -> None:
    if result := _answered(given, attack | {"ask": "killteam.tactics"}):
        columns = [Text(f"cli-armies.column.{name}") for name in ("option", "cost", "out_of_action", "adds")]
        for by in "attacker", "defender":
            if rows := [_option_cells(each) for each in result["options"] if each["by"] == by]:
                terminal.show_table(Text(f"cli-armies.tactics_of.{by}"), columns, rows)


def _option_cells(option: Data) -> list[object]:
    adds = Fraction(option["adds"])
    change = Text("cli-armies.gain" if adds >= 0 else "cli-armies.loss", chance=percent(abs(adds)))
    name = Text("cli-armies.in_use", name=option["label"]) if option["on"] else option["label"]
    return [name, option["cost"] or "", percent(Fraction(option["out_of_action"])), change]


def advise_charge(given: Given, attacker: str, target: str, fields: Data) -> None:
    if result := _answered(
        given, {"ask": "killteam.charge_or_shoot", **_datasheets(given, attacker, target), **fields}
    ):
        rows = [(Text(f"cli-armies.plan.{plan}"), result[plan]) for plan in ("charge", "shoot")]
        _show_chances(Text("cli-armies.column.out_of_action"), rows)


def advise_value(given: Given, attackers: str, targets: str) -> None:
    armies = Armies()
    sides = {"models": armies[attackers], "enemy": armies[targets], "situation": situation_of(given)}
    if result := _answered(given, {"ask": "killteam.per_point", **sides}):
        columns = [Text(f"cli-armies.column.{name}") for name in ("model", "points", "per_point", "takes_out", "falls")]
        for kind in "shooting", "fighting":
            rows = [[each["model"], each["points"] or "", *_value_cells(each[kind])] for each in result["models"]]
            terminal.show_table(Text(f"cli-armies.{kind}"), columns, rows)


def _value_cells(value: Data) -> list[object]:
    per_point = decimal(float(Fraction(value["per_point"])), terminal.language()) if value["per_point"] else ""
    return [per_point, *(percent(Fraction(value[field])) for field in ("out_of_action", "falls"))]


def advise_rounds(given: Given, question: Data) -> None:
    if result := _answered(given, question | {"ask": "killteam.rounds"}):
        rows = [(Text("cli-armies.round", number=each["round"]), each) for each in result["rounds"]]
        _show_chances(Text("cli-armies.out_by"), rows)


def advise_split(given: Given, volley: Data, states: Mapping[str, str]) -> None:
    """`states` has, by a target's number, the fields of its own state and situation."""
    if "targets" not in volley:
        raise ArbitroError("--target", Text("cli-armies.two_targets"))
    [attack], targets = volley["attacks"], volley["targets"]
    situations = [dict(attack["situation"]) for _ in targets]
    for number, typed in states.items():
        try:
            at = parse_whole(number, 1, len(targets)) - 1
            for name, each in with_cover(shorthand.parse_model(typed)).items():
                (situations if field_name(name) in Situation.model_fields else targets)[at][field_name(name)] = each
        except ArbitroError as error:
            raise ArbitroError("--for", error.text) from None
    question = {"ask": "killteam.split", **attack, "targets": targets, "situations": situations}
    if result := _answered(given, question):
        names = [each.get("name") or Text("cli-armies.target_n", number=at + 1) for at, each in enumerate(targets)]
        rolled = result["options"][0]["rolled"] is not None
        columns = [*[Text("cli-armies.rolled")] * rolled, *names, Text("cli-armies.expected_out")]
        rows = [[*[option["rolled"]] * rolled, *_split_cells(option)] for option in result["options"]]
        terminal.show_table(Text("cli-armies.splits"), columns, rows)


def _split_cells(option: Data) -> list[object]:
    cells: list[object] = []
    for counts, chance in zip(zip(*option["split"], strict=True), option["out_of_action"], strict=True):
        attacks = "+".join(map(str, counts))
        cells.append(
            Text("cli-armies.on_target", attacks=attacks, chance=percent(Fraction(chance))) if any(counts) else "-"
        )
    return [*cells, decimal(float(Fraction(option["expected_out"])), terminal.language(), 3)]
