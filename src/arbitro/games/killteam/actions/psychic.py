"""KT-25: a psyker tries a power."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from arbitro.chance import Table
from arbitro.core import ArbitroError, Text, refuse
from arbitro.games.killteam.actions.acting import (
    Names,
    PhaseAction,
    Rolling,
    begin_turn,
    end_turn,
    heed,
    hurt,
    pay_for_rerolls,
    play,
    switch_on,
)
from arbitro.games.killteam.actions.hazards import strike
from arbitro.games.killteam.rules.abilities import bearing_on_model
from arbitro.games.killteam.rules.conditions import bears
from arbitro.games.killteam.rules.dice import ATTACKER, DEFENDER
from arbitro.games.killteam.rules.phases.bars import Bar, warning
from arbitro.games.killteam.rules.phases.harm import exposed
from arbitro.games.killteam.rules.phases.order import is_psyker, other_caster
from arbitro.games.killteam.rules.phases.psychic import (
    PSYBOLT,
    PSYBOLT_CHARGE,
    Power,
    check_psybolt_range,
    check_unwarded,
    psychic_procedure,
)
from arbitro.games.killteam.rules.phases.rolls import HARM_ROLLS, lists, with_unapplied
from arbitro.games.killteam.rules.phases.standing import body, effects, has, names
from arbitro.games.killteam.rules.tactics import spelling
from arbitro.games.killteam.rules.victims import Modifiers
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.characteristics import Modifier
from arbitro.games.killteam.state.match import MOST_COUNTERS, Chosen, Match, Seat
from arbitro.games.killteam.state.profiles import PLAIN, Situation
from arbitro.inputs import Name, whole

_PSYBOLT = ("Psybolt", PSYBOLT.render("es"))


class Psychic(PhaseAction, Rolling):
    """The `power` is Psybolt, one on its datasheet, or any other with its `warp_charge`. An enemy may try to `deny`."""

    rolls: ClassVar = lists("psychic", "deny", "perils", "strike") | HARM_ROLLS

    psyker: Name
    target: Name | None = None
    power: Name = _PSYBOLT[0]
    warp_charge: Annotated[int, whole(2, 20)] | None = None
    deny: Name | None = None
    modifier: Modifier = 0
    using: Names = ()
    situation: Situation = PLAIN


def powers(match: Match, seat: Seat) -> list[Ability]:
    """Those on its datasheet."""
    return [each for each in match.model(seat).datasheet.abilities if each.warp_charge and not each.given_by]


def may_deny(match: Match, caster: int) -> list[Seat]:
    """The models that could deny a power of this team."""
    enemies = [seat for seat, model in match.everyone() if seat.team != caster and model.able]
    denying = [seat for seat in enemies if is_psyker(match, seat) or has(match, seat, "denials", "psychic")]
    return [seat for seat in denying if match.model(seat).denials < _denials(match, seat)]


def _denials(match: Match, seat: Seat) -> int:
    return max(1, effects(match, seat, "psychic").total("denials"))


def psychic(table: Table, match: Match, action: Psychic) -> Match:
    before, seat = match, match.seat(action.psyker, "psyker")
    target, ability = match.seat(action.target, "target") if action.target else None, _power(match, seat, action)
    name, struck = (
        ability.name if ability else PSYBOLT,
        None if ability else _psybolt_target(match, seat, target, action),
    )
    if target:
        check_unwarded(body(match, target, "psychic"))
    tried = Chosen(name=ability.name if ability else _PSYBOLT[0], model=match.model(seat).name)
    begin_turn(table, match, seat, action, _to_casting(match, seat, tried))
    said = Text("killteam-round.summary.casts", model=match.model(seat).name, power=name)
    said = Text("killteam-round.summary.casts_on", casts=said, target=match.model(target).name) if target else said
    table.summarise(said)
    table.say("KT-25", Text("killteam-round.sentence", words=said))

    match = switch_on(table, match, seat, action.using, allowed=action.out_of_phase)
    match, denier, deny = _denial(table, match, seat, action)
    teams = {ATTACKER: seat.team} | ({DEFENDER: denier.team} if denier else {})
    rerolls = frozenset(each for each in teams if action.rerolls and match.teams[teams[each]].may_reroll)
    own, psyker = effects(match, seat, "psychic", action.using), body(match, seat, "suffering", using=action.using)
    victim = body(match, struck, "suffering") if struck else None
    power = Power(
        psyker=exposed(psyker, PLAIN, "perils", rerolls, by=ATTACKER, owner=ATTACKER),
        target=exposed(victim, action.situation, "psychic", rerolls, by=ATTACKER, owner=DEFENDER) if victim else None,
        name=name,
        warp_charge=action.warp_charge or (ability and ability.warp_charge) or PSYBOLT_CHARGE,
        damage=bearing_on_model(psyker, action.situation, "psychic", victim).value("psybolt_damage"),
        modifiers=((action.modifier, "other"), *own.get("psychic_modifier", ())),
        knacks=frozenset(own),
        deny=deny,
        deny_dice=(denier and effects(match, denier, "psychic").value("deny_dice")) or 2,
        rerolls=rerolls,
    )
    cast = play(table, with_unapplied(psychic_procedure(power), body(match, seat, "psychic"), psyker, victim))

    match = hurt(table, pay_for_rerolls(table, match, teams), seat, cast.psyker)
    match = hurt(table, match, struck, cast.target) if struck and cast.target else match
    if cast.psyker.out_of_action:
        match = match.with_fields(blast=match.model(seat).name)
    elif cast.manifested and ability:
        match = _take_effect(table, match, seat, ability, target or seat, action)
    match = match.with_spent(seat.team, tried)
    return end_turn(before, match, seat, action, max(1, own.total("powers")))


def _power(match: Match, seat: Seat, action: Psychic) -> Ability | None:
    """None for Psybolt."""
    if spelling(action.power) in map(spelling, _PSYBOLT):
        return None
    known = powers(match, seat)
    if found := next((each for each in known if spelling(each.name) == spelling(action.power)), None):
        if bears(found, ["strike"]) and not action.target:
            raise ArbitroError("target", Text("rulings.missing"))
        return found
    if not action.warp_charge:
        listed = [PSYBOLT, *(each.name for each in known)]
        raise ArbitroError("warp_charge", Text("killteam-round.unknown_power", power=action.power, known=listed))
    return Ability(name=action.power)


def _psybolt_target(match: Match, seat: Seat, target: Seat | None, action: Psychic) -> Seat:
    if not target:
        raise ArbitroError("target", Text("rulings.missing"))
    match.model(target).require_standing()
    if target.team == seat.team:
        refuse("KT-25", Text("killteam-match.illegal.friend", model=match.model(target).name))
    check_psybolt_range(effects(match, seat, "psychic", action.using), action.situation.distance)
    return target


def _to_casting(match: Match, seat: Seat, tried: Chosen) -> Iterator[Bar]:
    model = match.model(seat)
    if model.datasheet.keywords and not is_psyker(match, seat):
        yield warning("KT-25", "no_psyker", model=model.name)
    if other := other_caster(match, seat):
        yield warning("KT-25", "one_psyker", model=other)
    if tried in match.teams[seat.team].spent and not model.acted:
        yield warning("KT-25", "once_a_phase", ability=PSYBOLT if tried.name in _PSYBOLT else tried.name)


def _denial(table: Table, match: Match, seat: Seat, action: Psychic) -> tuple[Match, Seat | None, Modifiers | None]:
    if not action.deny:
        if could := may_deny(match, seat.team):
            table.say("KT-25", Text("killteam-round.deny.nobody", models=names(match, could)))
        return match, None, None
    denier = match.seat(action.deny, "deny")
    model = match.model(denier)
    model.require_able()
    if denier.team == seat.team:
        refuse("KT-25", Text("killteam-match.illegal.friend", model=model.name))
    if model.denials >= _denials(match, denier):
        heed(table, [warning("KT-25", "denied_already", model=model.name)])
    modifiers = tuple(effects(match, denier, "psychic", action.using).get("deny_modifier", ()))
    return match.with_model(denier, denials=min(model.denials + 1, MOST_COUNTERS)), denier, modifiers


def _take_effect(table: Table, match: Match, seat: Seat, power: Ability, target: Seat, action: Psychic) -> Match:
    if bears(power, ["strike"]):
        return strike(table, match, seat, power, [target], rerolls=action.rerolls)
    if not power.effects:
        table.say("KT-25", Text("killteam-round.by_hand", ability=power.name))
        return match
    model, lasts = match.model(target), "round" if power.lasts == "attack" else power.lasts
    laid = Ability(name=power.name, effects=power.effects, lasts=lasts)
    table.say("KT-25", Text(f"killteam-round.on_until.{lasts}", ability=power.name, model=model.name))
    return match.with_model(target, under=tuple(dict.fromkeys((*model.under, laid))))
