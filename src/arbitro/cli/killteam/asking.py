"""Asks a Kill Team question made from options, and shows its answer."""

import re

from arbitro.cli.common import answers, asking, terminal
from arbitro.cli.common.options import Data, Given
from arbitro.core import Text

# From a question's field to the option that filled it.
_OPTIONS = {
    r"attacker\.(skill|strength|attacks|flesh_wounds)": r"--\1",
    r"target\.flesh_wounds": "--target-flesh-wounds",
    r"target\.(wounds_left|drones)": r"--\1",
    r"weapon\.(split|attacks).*": "--split",
    r"count": "COUNT",
    r"situation\.(.*)": r"--\1",
    r"situations\.\d+\.(.*)": r"--for (\1)",
    r"(seed|effort|damage|flesh_wounds|source|distance|worth|rounds|route|command_points|modifier|using)": r"--\1",
}


def settle(given: Given, question: Data) -> Data | None:
    def typed_as(field: str) -> str:
        if len(question.get("targets", ())) > 1 and (which := re.match(r"(?:targets|situations)\.(\d+)", field)):
            return f"{terminal.placeholders('TARGET')} {int(which[1]) + 1}: {option_for(field)}"
        return option_for(field)

    return asking.settle(given, question | given.common(between="[, ]+"), typed_as)


def answer_at_table(given: Given, question: Data) -> None:
    if not (answer := settle(given, question)):
        return
    if "funnel" in answer:
        terminal.say()
        terminal.say(Text("cli-killteam.funnel"), style="bold")
        rows = [
            (Text(f"killteam.funnel.{stage}"), *answers.chance_cells(chance))
            for stage, chance in answer["funnel"].items()
        ]
        terminal.show_grid(rows, right=(2,))
    shown: Data = {kind: _worth_showing(answer[kind]) for kind in ("odds", "result") if kind in answer}
    answers.show_answer(answer | shown, "killteam")
    if answer.get("unapplied"):
        terminal.say()
        terminal.say(Text("killteam.unapplied", abilities=answer["unapplied"]), style="yellow")


def option_for(field: str) -> str:
    """The option or the argument that filled a question's field, and which part of it."""
    from arbitro.games.killteam.armies.army import characteristic

    field = re.sub(r"\b(weapon|target)s\.\d+", r"\1", re.sub(r"^attacks\.\d+\.", "", field))
    for pattern, option in _OPTIONS.items():
        if match := re.fullmatch(pattern, field):
            return match.expand(option).replace("_", "-")
    if match := re.fullmatch(r"(weapon|target|dice|choices|readings|models\.(\d+))(?:\.(.*))?", field):
        whole, number, part = match.groups()
        place = f"{terminal.placeholders('MODEL')} {int(number) + 1}" if number else f"--{whole.removesuffix('s')}"
        part = terminal.words(characteristic(part)) if part and whole not in ("dice", "choices") else part
        return f"{place} ({part})" if part else place
    return field


def _worth_showing(fields: Data) -> Data:
    """Without the counts that stay at 0 because the attack has nothing to do with them."""
    return {
        name: [_worth_showing(each) for each in value] if isinstance(value, list) else value
        for name, value in fields.items()
        if not (name in ("drones_left", "injuries", "injury_dice") and value in (0, {"0": "1"}))
    }
