"""KT-29 and KT-31: using a Tactic or an ability, and what each does to the order of play or to a model's fate."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, NamedTuple

from arbitro.chance import Table
from arbitro.core import ArbitroError, Text, refuse
from arbitro.engine import Action
from arbitro.games.killteam.actions.acting import Names, PhaseAction, Rolling, pay, pick_named, seats_of, take_up
from arbitro.games.killteam.actions.hazards import strike
from arbitro.games.killteam.actions.moments import goes_again, mends, take_effect
from arbitro.games.killteam.actions.morale import terrify
from arbitro.games.killteam.actions.moves import mark
from arbitro.games.killteam.actions.turn import TURN, gain, recover, roll_off
from arbitro.games.killteam.rules.phases import choices
from arbitro.games.killteam.rules.phases.choices import Pick
from arbitro.games.killteam.rules.phases.rolls import HARM_ROLLS, lists
from arbitro.games.killteam.rules.phases.standing import names
from arbitro.games.killteam.rules.tactics import TACTICS, find_tactic, title, unknown_ability
from arbitro.games.killteam.state.match import MOST_COMMAND_POINTS, Match, Seat
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS
from arbitro.games.killteam.views.abilities import describe
from arbitro.inputs import Flag, Name, listed, whole


class Spend(Action):
    """Command points for a Tactic that the players apply themselves, or for a `reroll` made at the table."""

    team: Name
    points: Annotated[int, whole(1, MOST_COMMAND_POINTS)] = 1
    tactic: Name | None = None
    reroll: Flag = False


class UseAbility(PhaseAction, Rolling):
    """A Tactic or an ability, for a `model` or a `team`: neither need be named if it can only be one.

    `targets` are the enemies that it is used against.
    """

    rolls: ClassVar = lists("roll_off", "strike", "ability", "recover", "nerve") | HARM_ROLLS

    name: Name
    model: Name | None = None
    team: Name | None = None
    targets: Names = ()


class _Used(NamedTuple):
    pick: Pick
    targets: list[Seat]
    action: UseAbility


def spend(table: Table, match: Match, action: Spend) -> Match:
    number = match.team_number(action.team)
    team = match.teams[number]
    if action.reroll and team.reroll_used:
        refuse("KT-15", Text("killteam-match.illegal.reroll_used", team=team.name))
    tactic = action.tactic or Text("killteam-match.a_tactic")
    bought = Text("killteam-match.the_reroll") if action.reroll else tactic
    table.summarise(Text("killteam-match.summary.spends", team=team.name, tactic=bought))
    return pay(table, match, number, action.points, None if action.reroll else tactic)


def use(table: Table, match: Match, action: UseAbility) -> Match:
    picks = list(_candidates(match, action))
    ability = picks[0].ability
    # Like any action, one of a later phase takes the game there.
    ahead = [phase for phase in ability.phases if TURN.is_ahead(match, phase)]
    if ahead and not (action.out_of_phase or choices.in_its_phase(match, ability)):
        match = TURN.go_to(table, match, ahead[0])
    pick = _the_one_meant(match, picks)
    seat, team = pick.on, match.teams[pick.on.team]
    if pick.ability is TACTICS["Tactical Re-roll"]:
        return spend(table, match, Spend(do="spend", team=team.name, reroll=True))
    used = _Used(pick, _targets(match, pick, action), action)
    whom = team.name if pick.ability.whole_team else match.model(seat).name
    said = Text("killteam-round.summary.uses", ability=title(pick.ability), model=whom)
    table.summarise(said)
    table.say("KT-29" if pick.is_ours else "KT-31", Text("killteam-round.uses", uses=said, does=describe(pick.ability)))
    at_once = choices.happens_now(match, pick)
    match = take_up(table, match, pick, next(iter(used.targets), None), allowed=action.out_of_phase)
    if pick.is_ours and pick.ability.name in _RULES:
        return _RULES[pick.ability.name](table, match, used)
    if at_once:
        return _at_once(table, match, used)
    if not pick.ability.effects:
        table.say("KT-31", Text("killteam-round.by_hand", ability=title(pick.ability)))
    elif pick.ability.lasts == "attack":
        raise ArbitroError("name", Text("killteam-round.for_one_roll", ability=title(pick.ability)))
    return match


def _candidates(match: Match, action: UseAbility) -> Iterator[Pick]:
    number = match.team_number(action.team) if action.team else None
    if action.model:
        yield pick_named(match, match.seat(action.model, "model", number), action.name, "name")
        return
    seats = [seat for seat, _ in match.everyone() if number in (None, seat.team)]
    found = [Pick(ability, seat) for seat in seats if (ability := choices.find_ability(match, seat, action.name))]
    if not found:
        known = [each for seat in seats for each in choices.usable(match, seat)]
        raise ArbitroError("name", unknown_ability(action.name, known))
    yield from found


def _the_one_meant(match: Match, picks: list[Pick]) -> Pick:
    """If it serves nobody, the likeliest, so that the refusal says why."""
    ability = picks[0].ability
    theirs = [each for each in picks if each.on in (choices.specialists(match, each.on.team, each.ability) or ())]
    served = [each for each in picks if not any(bar.firm for bar in choices.to_choosing(match, each))]
    for_a_team = ability.whole_team or ability is find_tactic("Tactical Re-roll")
    if len({each.on.team if for_a_team else each.on for each in served}) > 1:
        field = "team" if for_a_team else "model"
        known = [match.teams[each.on.team].name if for_a_team else match.model(each.on).name for each in served]
        raise ArbitroError(field, Text("killteam-round.for_whom", ability=title(ability), known=listed(known)))
    return (served or theirs or picks)[0]


def _targets(match: Match, pick: Pick, action: UseAbility) -> list[Seat]:
    ability, targets = pick.ability, seats_of(match, action.targets, "targets")
    if not choices.aims_at_enemies(match, pick):
        if targets:
            raise ArbitroError("targets", Text("killteam-round.no_targets", ability=title(ability)))
        return []
    for target in targets:
        match.model(target).require_standing()
        if target.team == pick.on.team and not choices.strikes_at(ability, "out_of_action", "kill"):
            refuse("KT-29", Text("killteam-match.illegal.friend", model=match.model(target).name))
    targets = targets or choices.obvious_targets(match, pick)
    if not targets and not any(bar.firm for bar in choices.to_choosing(match, pick)):
        raise ArbitroError("targets", Text("killteam-round.against_whom", ability=title(ability)))
    return targets


def _at_once(table: Table, match: Match, used: _Used) -> Match:
    (ability, seat), rerolls = used.pick, used.action.rerolls
    match = strike(table, match, seat, ability, used.targets, rerolls=rerolls)
    for effect in ability.effects:
        if effect.recovers:
            match = recover(table, match, seat, effect.recovers, ability)
        if effect.command_points:
            match = gain(table, match, seat.team, effect.command_points, ability.name)
        match = take_effect(table, match, used.pick, effect)
    return match


def _goes_next(table: Table, match: Match, *seats: Seat) -> Match:
    models = names(match, seats)
    table.headline(Text("killteam-round.headline.goes_next", models=models, count=len(models)))
    return match.with_fields(next_up=(*models, *(each for each in match.next_up if each not in models)))


def _decisive(table: Table, match: Match, used: _Used) -> Match:
    """One model acts first in the phase. If an enemy would too, the players roll off."""
    seat = used.pick.on
    rivals = [each for each in match.standing_among(match.next_up) if each.team != seat.team]
    first = {each.team: each for each in (*rivals, seat)}
    places = roll_off(table, match, sorted(first), "roll_off", 1)
    return _goes_next(table, match, *(first[number] for number in places))


def _with_the_leader(table: Table, match: Match, used: _Used) -> Match:
    """Both act in one turn of their player's."""
    friend = used.pick.on
    leaders = choices.specialists(match, friend.team, used.pick.ability) or []
    due = [each for each in leaders if match.model(each).able and not match.model(each).acted]
    return _goes_next(table, match.with_fields(last_to_act=friend.team), *due[:1], friend)


def _up_and_at_em(table: Table, match: Match, used: _Used) -> Match:
    return _goes_next(table, match, used.pick.on)


def _overwhelming_firepower(table: Table, match: Match, used: _Used) -> Match:
    """Used before it shoots, both volleys are one attack. Used after, it has one more turn."""
    ability, seat = used.pick
    if not match.model(seat).tries:
        return match
    using = tuple(each for each in match.teams[seat.team].using if each.name != ability.name)
    return goes_again(table, match.with_team(seat.team, using=using), used.pick)


def _new_intelligence(table: Table, match: Match, used: _Used) -> Match:
    return match.with_model(used.pick.on, readied=True)


def _well_drilled(table: Table, match: Match, used: _Used) -> Match:
    return match.with_model(used.pick.on, readied=True, moved=False, advanced=False)


def _move_unseen(table: Table, match: Match, used: _Used) -> Match:
    return mark(table, match, used.pick.on, used.action, moved=True, advanced=True)


def _adaptive_tactics(table: Table, match: Match, used: _Used) -> Match:
    """The move comes before the first round, so it leaves no mark."""
    return match


def _unkillable(table: Table, match: Match, used: _Used) -> Match:
    return mends(table, match, used.pick)


def _emergency_resuscitation(table: Table, match: Match, used: _Used) -> Match:
    model = match.model(used.pick.on)
    table.headline(Text("killteam-round.headline.resuscitated", model=model.name))
    return match.with_model(used.pick.on, wounds_left=1, flesh_wounds=min(model.flesh_wounds + 1, MOST_FLESH_WOUNDS))


def _martyr(table: Table, match: Match, used: _Used) -> Match:
    return match.with_fields(martyr=match.model(used.pick.on).name)


def _terrifying_rampage(table: Table, match: Match, used: _Used) -> Match:
    return terrify(table, match, used.targets, rerolls=used.action.rerolls)


_RULES: dict[str, Callable[[Table, Match, _Used], Match]] = {
    "Decisive Move": _decisive,
    "Decisive Shot": _decisive,
    "Decisive Strike": _decisive,
    "Lead by Example": _with_the_leader,
    "Fire on My Target": _with_the_leader,
    "Up and At 'Em": _up_and_at_em,
    "New Intelligence": _new_intelligence,
    "Overwhelming Firepower": _overwhelming_firepower,
    "Unkillable": _unkillable,
    "Emergency Resuscitation": _emergency_resuscitation,
    "Move Unseen": _move_unseen,
    "Adaptive Tactics": _adaptive_tactics,
    "Well Drilled": _well_drilled,
    "Martyr": _martyr,
    "Terrifying Rampage": _terrifying_rampage,
}
