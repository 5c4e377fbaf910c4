"""Asks a Kill Team question made from options, and shows its answer."""

import re
from typing import Any

from arbitro import referee
from arbitro.cli.common import answers, prompts, terminal
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text

Data = dict[str, Any]

# From a question's field to the option that filled it.
_OPTIONS = {
    r"attacker\.(skill|strength|attacks|flesh_wounds)": r"--\1",
    r"target\.flesh_wounds": "--target-flesh-wounds",
    r"target\.(wounds_left|drones)": r"--\1",
    r"weapon\.(split|attacks).*": "--split",
    r"count": "COUNT",
    r"situation\.(.*)": r"--\1",
    r"situations\.\d+\.(.*)": r"--for (\1)",
    r"(seed|effort|damage|flesh_wounds|source|distance|worth|rounds)": r"--\1",
}


def answer_at_table(question: Data, as_json: bool) -> None:
    if as_json:
        terminal.show_json(ask_with_options(question))
        return
    if question["mode"] == "odds":
        answer = ask_with_options(question)
        answers.show_steps(answer["steps"])
    else:
        answer = prompts.play_out(ask_with_options, question, "killteam")
    if "funnel" in answer:
        terminal.say()
        terminal.say(Text("cli-killteam.funnel"), style="bold")
        rows = [
            (Text(f"killteam.funnel.{stage}"), *answers.chance_cells(chance))
            for stage, chance in answer["funnel"].items()
        ]
        terminal.show_grid(rows, right=(2,))
    shown: Data = {kind: _worth_showing(answer[kind]) for kind in ("odds", "result") if kind in answer}
    answers.show_answer({**answer, **shown, "steps": []}, "killteam")
    if answer.get("unapplied"):
        terminal.say()
        terminal.say(Text("killteam.unapplied", abilities=answer["unapplied"]), style="yellow")


def ask_with_options(question: Data) -> Data:
    try:
        return referee.ask(question, lang=terminal.language())
    except ArbitroError as error:
        place = option_for(error.field)
        if len(question.get("targets", ())) > 1 and (which := re.match(r"(?:targets|situations)\.(\d+)", error.field)):
            place = f"{terminal.placeholders('TARGET')} {int(which[1]) + 1}: {place}"
        raise ArbitroError(place, error.text) from None


def option_for(field: str) -> str:
    """The option or the argument that filled a question's field, and which part of it."""
    from arbitro.games.killteam.armies.wording import characteristic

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
