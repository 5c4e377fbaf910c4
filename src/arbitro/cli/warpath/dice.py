"""`arbitro warpath shoot` and `fight`, between units as they are typed: `army.cat:Marines Section, models=7`."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

from arbitro.cli.common import answers, asking, terminal
from arbitro.cli.common.options import DICE, EFFORT, JSON, ODDS, SEED, Commands, Data, Given, pairs
from arbitro.core import ArbitroError, Text
from arbitro.games.warpath.state.troops import WEAPON_RULES, Troop
from arbitro.inputs import field_name, read
from arbitro.inputs.documents import read_document

app = Commands("cli-warpath-dice")

Attacker = Annotated[str, app.argument("UNIT", "attacker")]
Target = Annotated[str, app.argument("TARGET", "target")]
ROLLING = app.values("models", "modifier") | ODDS | DICE | SEED | EFFORT | JSON

_DOCUMENTS = (".json", ".toml", ".yaml", ".yml")
_OF_A_WEAPON = ("range", "fire", "piercing", "blast")
_ARGUMENTS = {"attacker": "UNIT", "target": "TARGET"}
_OPTIONS = {"weapons": "weapon", "tables": "table"}


@app.add(app.switches("cover", "moved"), app.lists(weapon="NAME=N", table="NAME=N"), ROLLING)
def shoot(given: Given, attacker: Attacker, target: Target, distance: Annotated[str, app.option("distance")]) -> None:
    fields = {"weapons": pairs(given["weapon"], "--weapon") or None, "tables": pairs(given["table"], "--table")}
    _settle(given, {"ask": "warpath.shoot", **fields, **given.among(("distance", "cover", "moved"))})


@app.add(app.switches("hindered"), ROLLING)
def fight(given: Given, attacker: Attacker, target: Target) -> None:
    _settle(given, {"ask": "warpath.fight", "penalty": -1 if given["hindered"] else 0})


def _settle(given: Given, question: Data) -> None:
    for field, argument in _ARGUMENTS.items():
        with asking.naming(partial(_within, argument)):
            question[field] = _troop(given[field])
    if answer := asking.settle(given, question | given.among(("models", "modifier")) | given.common(), _typed_as):
        answers.show_answer(answer, "warpath")


def _within(argument: str, field: str) -> str:
    return ": ".join(filter(None, (terminal.placeholders(argument), field)))


def _typed_as(field: str) -> str:
    head, _, rest = field.partition(".")
    if head in _ARGUMENTS:
        return _within(_ARGUMENTS[head], rest)
    return field if head in ("dice", "") else f"--{_OPTIONS.get(head, head)}"


def phrases(typed: str) -> list[str]:
    """What commas part. One between digits is a decimal comma."""
    return [each.strip() for each in re.split(r",(?!\d)|(?<!\d),", typed) if each.strip()]


def _troop(typed: str) -> Data:
    """A word alone is a special rule. A weapon's own fields make one weapon for every model."""
    from arbitro.games.warpath.armies.setups import with_changes

    parts = phrases(typed)
    troop = _from_file(parts[0]) if parts and "=" not in parts[0] else None
    changes, carry, gun, rules, gun_rules = {}, {}, {}, list[str](), list[str]()
    for phrase in parts[troop is not None :]:
        name, equals, value = phrase.partition("=")
        if not equals:
            (gun_rules if _is_of_a_weapon(name) else rules).append(name)
        elif field_name(name) in _OF_A_WEAPON:
            gun[field_name(name)] = value
        elif field_name(name) in Troop.model_fields or not troop:
            changes[field_name(name)] = value
        else:
            carry[name.strip()] = value
    troop = with_changes(troop, {"carry": carry}) if troop and carry else troop or {}
    if gun or gun_rules:
        troop["weapons"] = [{"name": terminal.words(Text("cli-warpath-dice.gun")), "rules": gun_rules, **gun}]
    return troop | changes | ({"rules": [*troop.get("rules", ()), *rules]} if rules else {})


def _is_of_a_weapon(rule: str) -> bool:
    try:
        return bool(WEAPON_RULES.parse(rule))
    except ArbitroError:
        return False


def _from_file(typed: str) -> Data | None:
    from arbitro.games.warpath.armies.files import load_army

    if Path(typed).suffix.lower() in _DOCUMENTS:
        return read(Troop, read_document(typed)).model_dump(mode="json")
    file, colon, name = typed.rpartition(":")
    if not colon:
        return None
    listed = load_army(file).listed(name.strip(), "")
    for note in listed.notes:
        terminal.show_notice(Text("warpath.of_unit", unit=listed.name, text=note))
    return listed.troop.model_dump(mode="json")
