"""Shows any answer to people: its steps, and its result, odds or needs.

A result's field is worded by the message `GAME.field.NAME`, and a word among its values by `GAME.value.WORD`.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from arbitro.cli.common import terminal
from arbitro.cli.common.terminal import say, show_grid, styled
from arbitro.core import Text, is_message, percent

_LONGEST_FRACTION = 27


def show_answer(answer: Mapping[str, Any], game: str) -> None:
    show_steps(answer["steps"])
    say()
    show_headlines(answer)
    if not answer["legal"]:
        show_broken(answer)
    elif answer.get("result"):
        show_result(answer["result"], game)
    elif "odds" in answer:
        show_odds(answer["odds"], game)
    if needs := answer.get("needs") or answer.get("advice"):
        show_needs(needs, game)
    show_assumed(answer)


def show_steps(steps: Sequence[Mapping[str, str]]) -> None:
    show_grid([(styled(step["rule"], "cyan"), step["text"]) for step in steps])


def show_headlines(answer: Mapping[str, Any]) -> None:
    for headline in answer.get("headlines", ()):
        say(headline, style="bold magenta")


def show_broken(answer: Mapping[str, Any]) -> None:
    say(Text("cli.illegal", rules=answer["broken"]), style="bold red")


def show_sheets(sheets: Sequence[Mapping[str, Any]]) -> None:
    for sheet in sheets:
        say()
        terminal.show_table(sheet["title"], sheet["columns"], sheet["rows"])


def show_assumed(answer: Mapping[str, Any]) -> None:
    if answer["assumed"]:
        say(Text("cli.assumed", rules=answer["assumed"]), style="yellow")


def show_result(result: Mapping[str, Any], game: str) -> None:
    say(Text("cli.result"), style="bold")
    show_grid([(label, styled(value_name(value, game), "bold")) for label, value in _fields(result, game, odds=False)])


def show_odds(odds: Mapping[str, Any], game: str) -> None:
    rows: list[Sequence[object]] = []
    for label, chances in _fields(odds, game, odds=True):
        if chances.keys() <= {"true", "false"}:
            rows.append((label, "", *chance_cells(chances.get("true", "0"))))
            continue
        for at, (value, chance) in enumerate(chances.items()):
            rows.append(("" if at else label, value_name(value, game), *chance_cells(chance)))
    say(Text("cli.odds"), style="bold")
    show_grid(rows, right=(1, 3))
    label, chances = next(_fields(odds, game, odds=True))
    if not _fits(headline := chances.get("true", "")):
        terminal.say_lines(f"  {label} = {headline}")


def option_keys(options: Sequence[Mapping[str, Any]]) -> list[str]:
    """What is typed for each option. One that is a number stands for itself, and the others then take letters."""
    texts, letters = [option["text"] for option in options], (chr(ord("a") + at) for at in range(len(options)))
    if any(text.isdecimal() for text in texts):
        return [text if text.isdecimal() else next(letters) for text in texts]
    return [str(number) for number in range(1, len(texts) + 1)]


def show_needs(needs: Mapping[str, Any], game: str) -> None:
    say(Text("cli.needs", player=value_name(needs["by"], game), text=needs["text"], rule=needs["rule"]), style="bold")
    rows: list[list[object]] = []
    options = needs.get("options", ())
    for key, option in zip(option_keys(options), options, strict=True):
        row = ["" if key == option["text"] else f"{key}.", option["text"]]
        fields = list(_fields(option.get("odds", {}), game, odds=True))
        if len(fields) > 1 and all(chances.keys() <= {"true", "false"} for _, chances in fields):
            rows = rows or [["", "", *(styled(label, "dim") for label, _ in fields)]]
            row += [percent(Fraction(chances.get("true", "0"))) for _, chances in fields]
        elif fields:
            label, chances = fields[0]
            value = "true" if chances.keys() <= {"true", "false"} else next(reversed(chances))
            named = label if value == "true" else f"{label} {terminal.words(value_name(value, game))}"
            row += [Text("cli.chance_of", what=named, chance=percent(Fraction(chances.get(value, "0"))))]
        if fields and option["value"] == needs.get("best"):
            row += [styled(Text("cli.best"), "green")]
        rows.append(row)
    show_grid(rows)


def chance_cells(chance: str | Fraction) -> tuple[object, object, object]:
    """A bar, the percentage, and the exact fraction if it fits. A narrow terminal has no room for the bar."""
    exact, width = Fraction(chance), terminal.console().width
    length = 24 if width >= 100 else 12 if width >= terminal.NARROW else 0
    whole, part = divmod(round(exact * length * 8), 8)
    bar = "█" * whole + " ▏▎▍▌▋▊▉"[part].strip()
    fraction = str(chance) if _fits(str(chance)) else "…"
    return (
        terminal.whole(bar.ljust(length), "blue"),
        terminal.whole(percent(exact), "bold"),
        terminal.whole(fraction, "dim"),
    )


def _fits(fraction: str) -> bool:
    """Whether it leaves room for the row's label."""
    return len(fraction) <= max(5, min(_LONGEST_FRACTION, terminal.console().width - 53))


def field_name(field: str, game: str) -> str:
    return terminal.words(Text(f"{game}.field.{field}")) if is_message(f"{game}.field.{field}") else field


def value_name(value: object, game: str) -> object:
    if isinstance(value, list):
        return [
            Text("cli.bracketed", items=value_name(each, game)) if isinstance(each, list) else value_name(each, game)
            for each in value
        ]
    if isinstance(value, dict):
        return [f"{field_name(name, game)} {terminal.words(value_name(each, game))}" for name, each in value.items()]
    if isinstance(value, str):
        parts = [f"{game}.value.{part}" for part in value.split("+")]
        return " + ".join(terminal.words(Text(part)) for part in parts) if all(map(is_message, parts)) else value or "-"
    return "-" if value is None else value


def _fields(data: Mapping[str, Any], game: str, *, odds: bool, within: str = "") -> Iterator[tuple[str, Any]]:
    for field, value in data.items():
        label = within + field_name(field, game)
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            for number, each in enumerate(value, 1):
                # A model goes by its name, which in odds is the one value of its field.
                name = each.get("name") if field == "models" else None
                rest = {key: each[key] for key in each if not (name and key == "name")}
                title = (next(iter(name)) if odds else name) if name else f"{label} {number}"
                yield from _fields(rest, game, odds=odds, within=f"{title}: ")
        elif isinstance(value, dict) and not (odds and all(isinstance(each, str) for each in value.values())):
            yield from _fields(value, game, odds=odds, within=f"{label}: ")
        else:
            yield label, value
