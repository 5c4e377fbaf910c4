"""Whatever the players set by hand. The steps say what each value was, and what it is now."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from arbitro.chance import Table
from arbitro.core import ArbitroError, Step, Text
from arbitro.engine import Action, changes, correction, given, patched, switched
from arbitro.engine.corrections import rules_of_readings
from arbitro.games.killteam.actions.acting import Names, seats_of
from arbitro.games.killteam.actions.setup import fresh
from arbitro.games.killteam.armies.army import characteristic
from arbitro.games.killteam.armies.wording import profile, weapon_profile
from arbitro.games.killteam.rulebook import RULES
from arbitro.games.killteam.rules.tactics import find_tactic
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.match import (
    CommandPoints,
    Counters,
    Fighter,
    Match,
    PhaseField,
    Place,
    Round,
    Seat,
    Team,
    VictoryPoints,
    WoundsLeft,
    phase_name,
)
from arbitro.games.killteam.state.profiles import FleshWounds, Readings
from arbitro.inputs import Flag, Form, Name, pick, read

# Each value that can be set, and the rule that it matters to.
_OF_MATCH = {"round": "KT-20", "phase": "KT-20", "finished": "KT-20"}
_OF_TEAM = {
    "command_points": "KT-28",
    "income": "KT-28",
    "victory_points": "KT-20",
    "initiative": "KT-20",
    "reroll_used": "KT-15",
    "grenade_thrown": "KT-12",
    "broken": "KT-18",
    "morale_tested": "KT-18",
}
_OF_MODEL = {
    "wounds_left": "KT-1",
    "flesh_wounds": "KT-10",
    "shaken": "KT-18",
    **dict.fromkeys(("moved", "advanced", "readied", "fell_back", "engaged"), "KT-21"),
    **dict.fromkeys(("tried_charge", "charged", "was_charged"), "KT-22"),
    "retreated": "KT-23",
    "acted": "KT-20",
    "markerlights": "KT-30",
}


class Correct(Action):
    """`datasheet` holds the fields of the model's datasheet to replace. `name` renames the model, or else the team.

    `drop` names Tactics and abilities to switch off, for the model or else the team, as if they had not been used.
    """

    round: Round | None = None
    phase: PhaseField | None = None
    finished: Flag | None = None
    readings: Readings | None = None

    team: Name | None = None
    command_points: CommandPoints | None = None
    income: CommandPoints | None = None
    victory_points: VictoryPoints | None = None
    initiative: Place | None = None
    reroll_used: Flag | None = None
    grenade_thrown: Flag | None = None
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
    readied: Flag | None = None
    fell_back: Flag | None = None
    retreated: Flag | None = None
    tried_charge: Flag | None = None
    was_charged: Flag | None = None
    charged: Names | None = None
    engaged: Names | None = None
    markerlights: Counters | None = None
    acted: Flag | None = None
    datasheet: Annotated[Mapping[str, Any], Field(max_length=100)] | None = None
    remove: Flag | None = None

    drop: Names | None = None
    name: Name | None = None
    note: Name | None = None


def _corrected(match: Match, action: Correct) -> Match:
    after = match.model_copy(update=given(action, *_OF_MATCH) | {"readings": switched(match.readings, action.readings)})
    if action.team:
        number = match.team_number(action.team)
        fields = given(action, *_OF_TEAM, *([] if action.model else ["name"]))
        if action.add:
            fields["models"] = (*match.teams[number].models, fresh(action.add, action.add.name))
        read(Team, dict(match.teams[number]) | fields)
        after = after.with_team(number, **fields)
    elif stray := given(action, *_OF_TEAM, "add"):
        raise ArbitroError("team", Text("killteam-match.whose", field=next(iter(stray))))
    if action.model:
        after = _with_model_corrected(after, after.seat(action.model, "model"), action)
    elif stray := given(action, *_OF_MODEL, "out_of_action", "datasheet", "remove", *([] if action.team else ["name"])):
        raise ArbitroError("model", Text("killteam-match.whose", field=next(iter(stray))))
    return read(Match, dict(_dropping(match, after, action) if action.drop else after))


def _dropping(before: Match, match: Match, action: Correct) -> Match:
    if not (action.model or action.team) or action.remove:
        raise ArbitroError("team", Text("killteam-match.whose", field="drop"))
    seat = before.seat(action.model, "model") if action.model else None
    number, name = seat.team if seat else before.team_number(str(action.team)), seat and match.model(seat).name
    team = match.teams[number]
    seats = [seat] if seat else [Seat(number, at) for at in range(len(team.models))]
    known = [each.name for each in (*team.using, *team.spent)] + [
        one.name for each in seats for one in match.model(each).under
    ]
    gone = {
        pick(getattr(find_tactic(each), "name", each), {one: one for one in known}, "drop")
        for each in action.drop or ()
    }
    using, spent = (
        tuple(each for each in kept if each.name not in gone or (seat and each.model not in (None, name)))
        for kept in (team.using, team.spent)
    )
    for each in seats:
        match = match.with_model(each, under=tuple(one for one in match.model(each).under if one.name not in gone))
    return match.with_team(number, using=using, spent=spent)


def _with_model_corrected(match: Match, seat: Seat, action: Correct) -> Match:
    before = match.model(seat)
    if action.remove:
        models = tuple(model for model in match.teams[seat.team].models if model is not before)
        if not models:
            raise ArbitroError("remove", Text("killteam-match.last_model"))
        return match.with_team(seat.team, models=models).renaming(before.name, None)
    sheet = before.datasheet
    if action.datasheet:
        sheet = patched(Model, sheet.model_dump(mode="json"), action.datasheet, "datasheet")
    # Another Wounds characteristic leaves the wounds lost as they were.
    left = 0 if before.out_of_action else max(1, before.wounds_left + sheet.wounds - before.datasheet.wounds)
    if action.out_of_action is not None:
        left = 0 if action.out_of_action else max(1, left)
        if action.wounds_left is not None and action.out_of_action == bool(action.wounds_left):
            raise ArbitroError("wounds_left", Text("killteam-match.out_means_no_wounds"))
    fields: dict[str, Any] = {"wounds_left": left, "datasheet": sheet} | given(action, *_OF_MODEL, "name")
    if not fields["wounds_left"]:
        fields["shaken"] = False
    if action.acted is False:
        fields["tries"] = 0
    for field in given(action, "charged", "engaged"):
        fields[field] = _enemies(match, seat, fields[field], field)
    read(Fighter, dict(before) | fields)
    match = match.with_engaged(seat, fields.get("engaged", before.engaged)).with_model(seat, **fields)
    for target in match.standing_among(fields.get("charged", ())):
        match = match.with_model(target, was_charged=True)
    if (
        match.charge
        and match.charge.model == before.name
        and not (fields["wounds_left"] and match.model(seat).tried_charge)
    ):
        match = match.with_fields(charge=None)
    return match.renaming(before.name, action.name) if action.name else match


def _enemies(match: Match, seat: Seat, names: Names, field: str) -> tuple[str, ...]:
    seats = seats_of(match, names, field)
    if friend := next((each for each in seats if each.team == seat.team), None):
        raise ArbitroError(field, Text("killteam-round.not_an_enemy", model=match.model(friend).name))
    return tuple(match.model(each).name for each in seats)


def _differences(before: Match, after: Match, action: Correct) -> Iterator[Step]:
    subject = Text("killteam-match.the_match")
    yield from _changes(subject, before, after, _OF_MATCH)
    yield from _changes(subject, before.readings, after.readings, rules_of_readings(RULES))
    if action.team:
        number = before.team_number(action.team)
        old, new = before.teams[number], after.teams[number]
        if action.add:
            yield Step("KT-1", Text("killteam-match.added", model=action.add.name, team=old.name))
            before = before.with_team(number, models=(*old.models, fresh(action.add, action.add.name)))
        yield from _changes(old.name, old, new, _OF_TEAM | {"name": "KT-15"})
    if action.model:
        seat = before.seat(action.model, "model")
        if action.remove:
            yield Step("KT-18", Text("killteam-match.removed", model=before.model(seat).name))
        else:
            yield from _model_differences(before.model(seat), after.model(seat))
    if action.drop:
        yield Step("KT-31", Text("killteam-round.dropped", abilities=action.drop))


def _model_differences(before: Fighter, after: Fighter) -> Iterator[Step]:
    yield from _changes(before.name, before, after, _OF_MODEL | {"out_of_action": "KT-8", "name": "KT-1"})
    if fields := [characteristic(change.field) for change in changes(before.datasheet, after.datasheet)]:
        old, new = _in_full(before.datasheet), _in_full(after.datasheet)
        yield Step("KT-19", Text("killteam-match.new_datasheet", model=before.name, fields=fields, old=old, new=new))


def _in_full(sheet: Model) -> list[Text]:
    return [profile(sheet), *map(weapon_profile, sheet.weapons)]


def _changes(subject: str | Text, before: Form, after: Form, rules: Mapping[str, str]) -> Iterator[Step]:
    for field, old, new in changes(before, after, rules):
        if field == "phase":
            old, new = phase_name(old), phase_name(new)
        elif isinstance(old, tuple):
            old, new = (names or Text("killteam-round.nobody") for names in (old, new))
        what = Text(f"killteam-match.field.{field}")
        yield Step(rules[field], Text("killteam-match.corrected", subject=subject, what=what, old=old, new=new))


_CORRECTION = correction(
    Correct,
    _corrected,
    _differences,
    nothing=Step("KT-1", Text("killteam-match.no_change")),
    note=Step("KT-19", Text("killteam-match.note", note="")),
)


def correct(table: Table, match: Match, action: Correct) -> Match:
    after = _CORRECTION.rule(table, match, action)
    subject: str | Text = Text("killteam-match.the_match")
    if action.team:
        subject = match.teams[match.team_number(action.team)].name
    elif action.model:
        subject = match.model(match.seat(action.model, "model")).name
    table.summarise(Text("killteam-match.summary.correct", subject=subject))
    return after
