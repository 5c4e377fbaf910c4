"""Writes down all that a saved game says as it is played: `python -m tests.playthroughs.record [GAME ...]`.

GAME.jsonl is played and GAME.txt is written. Rewrite it only for a change that players are meant to see, and read the
difference. A line of GAME.jsonl is a setup (it has `game`), an action, `{"call": "undo"}`, or a heading in quotes.
"""

import json
import sys
import tempfile
import zlib
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

from arbitro import ArbitroError
from arbitro.saves import Saves

FOLDER = Path(__file__).parent
GAMES = sorted(path.stem for path in FOLDER.glob("*.jsonl"))
ROLLED = ("dice", "choices", "seed")
SHOWN = ("actions", "state", "view")
# These change from top to bottom with most actions. They are written out with the sheets, and else as a checksum.
BULKY = ("view.options", "view.figures", "view.guide", "view.matchup")
WIDTH = 150

as_json = json.JSONEncoder(ensure_ascii=False).encode


def script(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def transcript(name, home):
    """The lines of GAME.txt."""
    game, shown, said = None, None, {}
    for line in script(name):
        if isinstance(line, str):
            yield from sheets(shown) if shown else ()
            yield from ("", f"# {line}")
            continue
        if "game" in line:
            game, shown = Saves(home).new(line), None
            yield from ("", f"> new game: {line['name']}")
        else:
            yield from ("", f"> {spelt(line)}")
            yield from indented(call(game, line["call"]) if "call" in line else play(game, line, said))
        before, shown = shown, answered(game.show)
        for key in SHOWN:
            yield from indented(changes(key, before[key], shown[key]) if before else laid_out(key, shown[key]))
    yield from sheets(shown)


def call(game, method):
    waiting = answered(getattr(game, method)).get("waiting")
    yield f"waiting: {spelt(waiting and waiting['action'])}"


def play(game, action, said):
    # The odds are those before any of this line's dice. An action without dice must be foretold as it is answered.
    forecast = answered(game.odds, {field: value for field, value in action.items() if field not in ROLLED})
    answer = answered(game.do, action)
    answer.pop("revision", None)
    if "do" in action:
        said.clear()
    if forecast != answer:
        yield "beforehand:"
        yield from indented(told(forecast, said.get("forecast", ())))
    yield from told(answer, said.get("answer", ()))
    said.update(forecast=forecast.get("steps", ()), answer=answer.get("steps", ()))


def answered(method, *arguments):
    try:
        data = method(*arguments, lang="en")
    except ArbitroError as error:
        return error.to_data()
    # Lengths lose the digits that depend on the processor.
    return json.loads(json.dumps(data), parse_float=lambda digits: round(float(digits), 4) + 0.0)


def told(answer, earlier_steps):
    """An answer. An action that goes on with more dice tells its steps from the start, so those are only counted."""
    steps = answer.get("steps", ())
    if again := len(list(takewhile(lambda pair: pair[0] == pair[1], zip(steps, earlier_steps, strict=False)))):
        yield f"(the first {again} again)"
    for step in steps[again:]:
        yield f"[{step['rule']}] {step['text']}"
    for field, value in sorted(answer.items()):
        if field != "steps" and (field, value) not in (("legal", True), ("broken", []), ("assumed", [])):
            yield from laid_out(field, value)


def sheets(shown):
    for sheet in shown["sheets"]:
        yield from ("", f"  == {sheet['title']}")
        yield from (f"  | {' | '.join(row)} |" for row in (sheet["columns"], *sheet["rows"]))
    for key, value in sorted(shown["view"].items()):
        if f"view.{key}" in BULKY:
            yield from indented(laid_out(f"view.{key}", value))


def changes(path, old, new):
    """A line for each value that differs. `~` is a change, `+` something new, and `-` something gone."""
    if old == new:
        return
    if path in BULKY and new is not None:
        yield f"~ {path}: {len(new)} of them, checksum {zlib.crc32(json.dumps(new, sort_keys=True).encode()):08x}"
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old | new):
            if key in old and key in new:
                yield from changes(f"{path}.{key}", old[key], new[key])
            else:
                yield from laid_out(f"+ {path}.{key}", new[key]) if key in new else [f"- {path}.{key}"]
    elif isinstance(old, list) and isinstance(new, list) and len(spelt(old) + spelt(new)) > WIDTH:
        yield from changed_items(path, old, new)
    else:
        yield f"~ {path}: {spelt(old)} -> {spelt(new)}"


def changed_items(path, old, new):
    blocks = SequenceMatcher(None, [*map(spelt, old)], [*map(spelt, new)], autojunk=False).get_opcodes()
    for _, start, end, new_start, new_end in blocks:
        if end - start == new_end - new_start:
            for at, (was, now) in enumerate(zip(old[start:end], new[new_start:new_end], strict=True), new_start):
                yield from changes(f"{path}[{label(at, now)}]", was, now)
            continue
        if end > start:
            yield f"- {path}[{start}:{end}]"
        for at in range(new_start, new_end):
            yield f"+ {path}[{at}]: {spelt(new[at])}"


def laid_out(path, value):
    """A value on one line, or part by part if it is long."""
    if len(spelt(value)) <= 3 * WIDTH or not isinstance(value, dict | list):
        yield f"{path}: {spelt(value)}"
    elif isinstance(value, dict):
        for key in sorted(value):
            yield from laid_out(f"{path}.{key}", value[key])
    else:
        yield from (f"{path}[{at}]: {spelt(item)}" for at, item in enumerate(value))


def label(at, item):
    return f"{at} {item['name']}" if isinstance(item, dict) and item.get("name") else at


def spelt(value):
    """Much as JSON, with fields in order of their names."""
    if isinstance(value, dict):
        fields = sorted(value, key=lambda field: (field != "do", field))
        return "{" + ", ".join(f"{field}: {spelt(value[field])}" for field in fields) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(spelt, value)) + "]"
    return as_json(value)


def indented(lines):
    return (f"  {line}" for line in lines)


def text(name, home):
    return "\n".join(transcript(name, home)).lstrip() + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for each in sys.argv[1:] or GAMES:
            (FOLDER / f"{each}.txt").write_text(text(each, folder), encoding="utf-8", newline="\n")
