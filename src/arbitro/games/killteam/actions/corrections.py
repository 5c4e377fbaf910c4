"""Whatever the players set by hand. The steps say what each value was, and what it is now."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.core.answers import Answer, Step
from arbitro.core.errors import ArbitroError
from arbitro.core.language import Text
from arbitro.engine.actions import Action
from arbitro.engine.corrections import changes, given, patched, switched
from arbitro.games.killteam.actions.rounds import phase_name
from arbitro.games.killteam.armies.wording import characteristic, profile, weapon_profile
from arbitro.games.killteam.rulebook import RULES
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.match import CommandPoints, Fighter, Match, Phase, Round, Team, WoundsLeft
from arbitro.games.killteam.state.profiles import FleshWounds, Readings
from arbitro.games.killteam.state.setup import fresh
from arbitro.inputs.fields import Flag, Name
from arbitro.inputs.forms import Form, read

# Each value that can be set, and the rule that it matters to.
_OF_MATCH = {"round": "KT-15", "phase": "KT-15"}
_OF_READINGS = {reading.name: rule.id for rule in RULES for reading in rule.readings}
_OF_TEAM = dict.fromkeys(("command_points", "income", "reroll_used"), "KT-15") | dict.fromkeys(
    ("broken", "morale_tested"), "KT-18"
)
_OF_MODEL = {"wounds_left": "KT-1", "flesh_wounds": "KT-10", "shaken": "KT-18"} | dict.fromkeys(
    ("moved", "advanced", "acted"), "KT-2"
)


class Correct(Action):
    """`datasheet` holds the fields of the model's datasheet to replace. `name` renames the model, or else the team."""

    round: Round | None = None
    phase: Phase | None = None
    readings: Readings | None = None

    team: Name | None = None
    command_points: CommandPoints | None = None
    income: CommandPoints | None = None
    reroll_used: Flag | None = None
    broken: Flag | None = None
    morale_tested: Flag | None = None
    add: Model | None = None

    model: Name | None = None
    wounds_left: WoundsLeft | None = None
    flesh_wounds: FleshWounds | None = None
    out_of_action: Flag | None = None
    shaken: Flag | None = None
    moved: Flag | None = None
    advanced: Flag | None = None
    acted: Flag | None = None
    datasheet: Annotated[Mapping[str, Any], Field(max_length=100)] | None = None
    remove: Flag | None = None

    name: Name | None = None
    note: Name | None = None


def correct(match: Match, action: Correct) -> tuple[Match, Answer]:
    after = match.model_copy(update=given(action, *_OF_MATCH) | {"readings": switched(match.readings, action.readings)})
    subject = Text("killteam-match.the_match")
    steps = [*_changes(subject, match, after, _OF_MATCH)]
    steps += _changes(subject, match.readings, after.readings, _OF_READINGS)
    if action.team:
        after = _correct_team(after, match.team_number(action.team), action, steps)
    elif stray := given(action, *_OF_TEAM, "add"):
        raise ArbitroError("team", Text("killteam-match.whose", field=next(iter(stray))))
    if action.model:
        after = _correct_model(after, action.model, action, steps)
    elif stray := given(action, *_OF_MODEL, "out_of_action", "datasheet", "remove", *([] if action.team else ["name"])):
        raise ArbitroError("model", Text("killteam-match.whose", field=next(iter(stray))))
    if action.note:
        steps.append(Step(steps[0].rule if steps else "KT-19", Text("killteam-match.note", note=action.note)))
    return read(Match, dict(after)), Answer(steps or [Step("KT-1", Text("killteam-match.no_change"))], result={})


def _correct_team(match: Match, number: int, action: Correct, steps: list[Step]) -> Match:
    before = match.teams[number]
    fields = given(action, *_OF_TEAM, *([] if action.model else ["name"]))
    if action.add:
        fields["models"] = (*before.models, fresh(action.add, action.add.name))
        steps.append(Step("KT-1", Text("killteam-match.added", model=action.add.name, team=before.name)))
    after = read(Team, dict(before) | fields)
    steps += _changes(before.name, before, after, _OF_TEAM | {"name": "KT-15"})
    return match.with_team(number, **fields)


def _correct_model(match: Match, name: str, action: Correct, steps: list[Step]) -> Match:
    seat = match.seat(name, "model")
    before = match.model(seat)
    if action.remove:
        models = tuple(model for model in match.teams[seat.team].models if model is not before)
        if not models:
            raise ArbitroError("remove", Text("killteam-match.last_model"))
        steps.append(Step("KT-18", Text("killteam-match.removed", model=before.name)))
        return match.with_team(seat.team, models=models)
    sheet = before.datasheet
    if action.datasheet:
        sheet = patched(Model, sheet.model_dump(mode="json"), action.datasheet, "datasheet")
    # Another Wounds characteristic leaves the wounds lost as they were.
    left = 0 if before.out_of_action else max(1, before.wounds_left + sheet.wounds - before.datasheet.wounds)
    if action.out_of_action is not None:
        left = 0 if action.out_of_action else max(1, left)
        if action.wounds_left is not None and action.out_of_action == bool(action.wounds_left):
            raise ArbitroError("wounds_left", Text("killteam-match.out_means_no_wounds"))
    fields = {"wounds_left": left, "datasheet": sheet} | given(action, *_OF_MODEL, "name")
    if not fields["wounds_left"]:
        fields["shaken"] = False
    after = read(Fighter, dict(before) | fields)
    steps += _changes(before.name, before, after, _OF_MODEL | {"out_of_action": "KT-8", "name": "KT-1"})
    if sheet != before.datasheet:
        old, new = _in_full(before.datasheet), _in_full(sheet)
        changed = [characteristic(change.field) for change in changes(before.datasheet, sheet)]
        said = Text("killteam-match.new_datasheet", model=before.name, fields=changed, old=old, new=new)
        steps.append(Step("KT-19", said))
    return match.with_model(seat, **fields)


def _in_full(sheet: Model) -> list[Text]:
    return [profile(sheet), *map(weapon_profile, sheet.weapons)]


def _changes(subject: str | Text, before: Form, after: Form, rules: Mapping[str, str]) -> Iterator[Step]:
    for field, old, new in changes(before, after, rules):
        if field == "phase":
            old, new = phase_name(old), phase_name(new)
        what = Text(f"killteam-match.field.{field}")
        yield Step(rules[field], Text("killteam-match.corrected", subject=subject, what=what, old=old, new=new))
