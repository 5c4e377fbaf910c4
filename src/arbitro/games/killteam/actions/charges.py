"""KT-22 and KT-23: a charge is declared, its targets React, and then it is rolled."""

from typing import ClassVar

from arbitro.chance import Table
from arbitro.core import Text, refuse
from arbitro.games.killteam.actions.acting import (
    Names,
    PhaseAction,
    Rolling,
    SomeNames,
    heed,
    pay_for_rerolls,
    play,
    seats_of,
    switch_on,
)
from arbitro.games.killteam.actions.hazards import strike
from arbitro.games.killteam.actions.moves import mark
from arbitro.games.killteam.rules.dice import ATTACKER
from arbitro.games.killteam.rules.phases import bars
from arbitro.games.killteam.rules.phases.charges import CHARGE_RANGE, charge_of, charge_procedure, declare_charge
from arbitro.games.killteam.rules.phases.order import has_a_gun
from arbitro.games.killteam.rules.phases.rolls import HARM_ROLLS, lists, with_unapplied
from arbitro.games.killteam.rules.phases.standing import body, effects, names, support
from arbitro.games.killteam.state.characteristics import Inches, Modifier
from arbitro.games.killteam.state.match import Charging, Match, Seat
from arbitro.inputs import Flag, Name

_RETREAT, _FURTHEST = 3, 1000


class _Charging(PhaseAction, Rolling):
    rolls: ClassVar = lists("charge", "strike", "ability") | HARM_ROLLS


class DeclareCharge(_Charging):
    """`distance` is to the nearest target, which comes first. `route` is the way there, if that is longer.

    So many inches of it are `difficult` ground. With `reactions` false, nobody Reacts and it is rolled at once.
    """

    model: Name
    targets: SomeNames
    distance: Inches
    route: Inches = 0
    difficult: Inches = 0
    modifier: Modifier = 0
    using: Names = ()
    reactions: Flag = True


class Retreat(PhaseAction):
    """`distance` is what the charger then has to cover to its nearest target: by default, 3" more if it has one."""

    model: Name
    distance: Inches | None = None


class RollCharge(_Charging):
    """`distance` is the length of the way to the target, if that has changed."""

    distance: Inches | None = None


def charge(table: Table, match: Match, action: DeclareCharge) -> Match:
    seat, targets = match.seat(action.model, "model"), seats_of(match, action.targets, "targets")
    name, enemies = match.model(seat).name, names(match, targets)
    for target in targets:
        match.model(target).require_standing()
        if target.team == seat.team:
            refuse("KT-22", Text("killteam-match.illegal.friend", model=match.model(target).name))
    match = switch_on(table, mark(table, match, seat, action, tried_charge=True), seat, action.using)
    declare_charge(action.distance, effects(match, seat, using=action.using).value("charge_range") or CHARGE_RANGE)
    table.say("KT-22", Text("killteam-round.charges", model=name, targets=enemies, distance=action.distance))
    table.summarise(Text("killteam-round.summary.charges", model=name, targets=enemies))
    if action.difficult:
        table.say("KT-24", Text("killteam-round.difficult", inches=action.difficult))
    route = min(max(action.distance, action.route) + action.difficult, _FURTHEST)
    declared = Charging(
        model=name,
        targets=tuple(enemies),
        distance=action.distance,
        route=route,
        modifier=action.modifier,
        using=action.using,
    )
    match = match.with_fields(charge=declared)
    if action.reactions and (reacting := may_react(match)):
        table.say("KT-23", Text("killteam-round.may_react", models=names(match, reacting), count=len(reacting)))
        return match
    return _roll(table, match, declared, action)


def _unhindered(match: Match) -> list[tuple[Seat, Seat]]:
    """Each enemy that is free to act against the declared charge, with the charger."""
    chargers = match.standing_among([match.charge.model] if match.charge else [])
    everyone = match.everyone()
    return [
        (seat, charger) for charger in chargers for seat, model in everyone if model.able and seat.team != charger.team
    ]


def may_fire_overwatch(match: Match) -> list[Seat]:
    armed = [(seat, charger) for seat, charger in _unhindered(match) if has_a_gun(match, seat)]
    return [seat for seat, charger in armed if not any(bars.to_overwatch(match, seat, charger))]


def may_retreat(match: Match) -> list[Seat]:
    targets = match.standing_among(match.charge.targets if match.charge else ())
    return [seat for seat in targets if match.model(seat).able and not any(bars.to_retreating(match, seat))]


def may_react(match: Match) -> list[Seat]:
    return list(dict.fromkeys([*may_retreat(match), *may_fire_overwatch(match)]))


def reacted(match: Match, seat: Seat, charge: Charging | None) -> Match:
    """To a `charge`, which the Reaction may have stopped."""
    if not charge:
        return match
    name = match.model(seat).name
    if name not in charge.targets and (used := support(match, seat)):
        match = match.with_spent(seat.team, used)
    models = tuple(dict.fromkeys((*charge.reacted, name)))
    return match.with_fields(charge=match.charge and match.charge.model_copy(update={"reacted": models}))


def retreat(table: Table, match: Match, action: Retreat) -> Match:
    seat, declared = match.seat(action.model, "model"), match.charge
    model = match.model(seat)
    model.require_able()
    charged = declared and model.name in declared.targets
    uncalled = [] if charged else [bars.refusal("KT-23", "not_charged", model=model.name)]
    heed(table, [*uncalled, *bars.to_retreating(match, seat)], allowed=action.out_of_phase)
    table.say("KT-23", Text("killteam-round.retreats", model=model.name))
    table.summarise(Text("killteam-round.summary.retreats", model=model.name))
    match = match.with_model(seat, retreated=True, moved=True, readied=False, acted=True).with_engaged(seat, ())
    if not (declared and charged):
        return match
    further = min(declared.route + _RETREAT * (len(declared.targets) == 1), _FURTHEST)
    route = further if action.distance is None else action.distance
    # Of several targets, one that has stood its ground is taken to be the nearest now.
    targets = (*(each for each in declared.targets if each != model.name), model.name)
    table.say("KT-22", Text("killteam-round.charge.now", model=declared.model, distance=route))
    match = match.with_fields(charge=declared.model_copy(update={"route": route, "targets": targets}))
    return reacted(match, seat, declared)


def roll_charge(table: Table, match: Match, action: RollCharge) -> Match:
    declared = match.charge
    if not declared:
        refuse("KT-22", Text("killteam-round.illegal.no_charge"))
    table.summarise(Text("killteam-round.summary.rolls_charge", model=declared.model))
    moved = {} if action.distance is None else {"route": action.distance}
    return _roll(table, match, declared.model_copy(update=moved), action)


def _roll(table: Table, match: Match, declared: Charging, action: _Charging) -> Match:
    seat, targets = match.seat(declared.model, "model"), seats_of(match, declared.targets, "targets")
    match.model(seat).require_standing()
    own = effects(match, seat, using=declared.using)
    rerolls = frozenset([ATTACKER] if action.rerolls and match.teams[seat.team].may_reroll else [])
    rolled = charge_of(own, declared.route, rerolls, declared.modifier)
    success = play(table, with_unapplied(charge_procedure(rolled), body(match, seat, "moving")))
    match = pay_for_rerolls(table, match.with_fields(charge=None), {ATTACKER: seat.team})
    if not success:
        table.say("KT-22", Text("killteam-round.charge.falls_short", model=declared.model))
        return match
    match = match.with_model(seat, moved=True, charged=declared.targets).with_engaged(seat, declared.targets[:1])
    for target in targets:
        match = match.with_model(target, was_charged=True)
    table.say("KT-22", Text("killteam-round.charge.arrives", model=declared.model, target=declared.targets[0]))
    for blow, ability in effects(match, seat, using=declared.using).by_ability("strike"):
        if blow.at == "charge" and match.model(targets[0]).wounds_left:
            match = strike(table, match, seat, ability, targets[:1], rerolls=action.rerolls)
    return match
