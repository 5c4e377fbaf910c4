"""KT-31: what an ability does at its moment, besides a blow: command points, another attack, a cure, or new models."""

from collections.abc import Callable
from itertools import count

from arbitro.chance import Roll, Table
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.actions.setup import fresh
from arbitro.games.killteam.actions.turn import gain
from arbitro.games.killteam.rules.conditions import bears
from arbitro.games.killteam.rules.dice import measure, works
from arbitro.games.killteam.rules.phases.choices import Pick
from arbitro.games.killteam.rules.phases.rolls import OWNER
from arbitro.games.killteam.rules.tactics import title
from arbitro.games.killteam.state.abilities import Ability, Effect
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.match import Match
from arbitro.games.killteam.state.profiles import MOST_MODELS
from arbitro.inputs import fold, read


def take_effect(table: Table, match: Match, pick: Pick, effect: Effect) -> Match:
    roll = Roll("ability", OWNER, "KT-31", Text("killteam-round.roll.ability", ability=title(pick.ability)))
    if effect.opening_points:
        match = _gains(table, match, pick, measure(table, roll, effect.opening_points))
    for change, rule in _ON_A_DIE.items():
        if (need := getattr(effect, change)) and works(table, roll, need):
            match = rule(table, match, pick)
    return _splits(table, match, pick) if effect.splits else match


def _gains(table: Table, match: Match, pick: Pick, points: int = 1) -> Match:
    number, team = pick.on.team, match.teams[pick.on.team]
    table.headline(Text("killteam-match.headline.income", team=team.name, count=points))
    match = gain(table, match, number, points, pick.ability.name)
    if bears(pick.ability, ["points_lapse"]):
        return match.with_team(
            number, lapsing_points=min(team.lapsing_points + points, match.teams[number].command_points)
        )
    return match


def goes_again(table: Table, match: Match, pick: Pick) -> Match:
    name = match.model(pick.on).name
    table.headline(Text("killteam-round.headline.goes_next", models=[name], count=1))
    return match.with_model(pick.on, acted=False).with_fields(next_up=tuple(dict.fromkeys((name, *match.next_up))))


def mends(table: Table, match: Match, pick: Pick) -> Match:
    model = match.model(pick.on)
    table.headline(Text("killteam-round.headline.mended", model=model.name))
    return match.with_model(pick.on, flesh_wounds=max(0, model.flesh_wounds - 1))


def _last_attack(table: Table, match: Match, pick: Pick) -> Match:
    return match.with_fields(martyr=match.model(pick.on).name)


_ON_A_DIE: dict[str, Callable[[Table, Match, Pick], Match]] = {
    "point_on": _gains,
    "shoots_again_on": goes_again,
    "mends_on": mends,
    "last_attack_on": _last_attack,
}


def _splits(table: Table, match: Match, pick: Pick) -> Match:
    """The new models stand where it stood, so they are within 1" of the same enemies."""
    model, team = match.model(pick.on), match.teams[pick.on.team]
    if not model.datasheet.remnants:
        return match
    sheet, number = _remnant(model.datasheet, pick.ability), model.datasheet.remnants[0].count
    if len(team.models) + number > MOST_MODELS:
        raise ArbitroError("name", Text("rulings.too_long", most=MOST_MODELS))
    taken = {fold(each.name) for _, each in match.everyone()}
    free = (name for at in count(1) if fold(name := f"{sheet.name[:190]} #{at}") not in taken)
    new = [fresh(sheet, next(free)) for _ in range(number)]
    match = match.with_team(pick.on.team, models=(*team.models, *new))
    for each in new:
        match = match.with_engaged(match.seat(each.name, ""), model.engaged)
    said = Text("killteam-round.splits", model=model.name, models=[each.name for each in new])
    table.say("KT-31", Text("killteam-round.sentence", words=said))
    table.headline(said)
    return match


def _remnant(sheet: Model, splitting: Ability) -> Model:
    """Of the model that it comes from, it keeps the keywords, its friends' auras, and the ability that made it."""
    first, *later = sheet.remnants
    kept = [each for each in sheet.abilities if each.given_by or each.name == splitting.name]
    abilities = [each for each in kept if later or not bears(each, ["splits"])]
    if not any(bears(each, ["outsider"]) for each in kept):
        abilities.append(Ability(name=splitting.name, effects=(Effect(outsider=True),)))
    inherited = {"faction": sheet.faction, "keywords": sheet.keywords, "remnants": later, "abilities": abilities}
    return read(Model, {name: value for name, value in first if name != "count"} | inherited)
