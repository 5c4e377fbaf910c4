"""How a model of a match stands, in the forms that the rules take: the match sets each ability's switch."""

from collections.abc import Collection, Sequence
from typing import Any

from arbitro.games.killteam.rules.abilities import Effects, bearing_on_model
from arbitro.games.killteam.rules.conditions import bears
from arbitro.games.killteam.rules.tactics import TACTICS
from arbitro.games.killteam.state.abilities import Ability, Occasion, Role
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.match import Chosen, Fighter, Match, Seat
from arbitro.games.killteam.state.profiles import PLAIN, Attacker, Body, Situation, Target

# What enemies' auras can change in each phase, outside an attack.
_HINDERED = {"movement": ("charge_shortened",), "psychic": ("psychic_modifier", "deny_modifier", "perils_on_doubles")}


def _among_friends(match: Match, seat: Seat) -> Model:
    """With the auras that its friends can give now. A psychic power is left out: it counts once it is laid on."""
    sheet = match.model(seat).datasheet
    if not any(each.given_by or each.warp_charge for each in sheet.abilities):
        return sheet
    sheet = sheet.among({each.datasheet.name for each in match.teams[seat.team].standing})
    abilities = []
    for ability in (each for each in sheet.abilities if not each.warp_charge):
        if not ability.given_by:
            abilities.append(ability)
        elif givers := _givers(match, seat, ability):
            abilities.append(ability.model_copy(update={"given_by": givers}))
    return sheet.model_copy(update={"abilities": tuple(abilities)})


def _givers(match: Match, seat: Seat, aura: Ability) -> tuple[str, ...]:
    """As the match names them. A roster may give one name to different models, and to the one that it reaches."""
    named = [each for each in match.teams[seat.team].models if each.datasheet.name in aura.given_by]
    holders = [each for each in named if aura.name in each.datasheet.applied] or named
    others = [each for each in holders if each is not match.model(seat)] or holders
    # KT-18: shaken marks are removed before any nerve test.
    return tuple(each.name for each in others if each.able or (each.wounds_left and match.phase == "morale"))


def datasheet(match: Match, seat: Seat) -> Model:
    """With its friends' auras, and with what has been laid on it."""
    model, sheet = match.model(seat), _among_friends(match, seat)
    laid = (*model.under, *(enemy_auras(match, seat, _HINDERED[match.phase]) if match.phase in _HINDERED else ()))
    return sheet.model_copy(update={"abilities": (*sheet.abilities, *laid)}) if laid else sheet


def enemy_auras(match: Match, seat: Seat, changes: Collection[str]) -> list[Ability]:
    """Those with these changes that could reach a model, as if they were its own."""
    auras: dict[str, Ability] = {}
    for other, enemy in match.everyone():
        for each in enemy.datasheet.abilities if other.team != seat.team and enemy.wounds_left else ():
            reaches = each.reaches == "enemies" and not each.warp_charge and bears(each, changes)
            if reaches and (each.cost is None or each.name in in_force(match, other)):
                givers = (*auras[each.name].given_by, enemy.name) if each.name in auras else (enemy.name,)
                mine = {"reaches": "itself", "given_by": givers, "chosen": each.chosen or bool(each.within)}
                auras[each.name] = each.model_copy(update=mine | {"cost": None})
    return list(auras.values())


def abilities_of(match: Match, seat: Seat) -> list[Ability]:
    """A model's own, and its weapons'."""
    return _with_its_weapons(datasheet(match, seat))


def _with_its_weapons(sheet: Model) -> list[Ability]:
    return [*sheet.abilities, *(each for weapon in sheet.weapons for each in weapon.abilities)]


def kind_of(model: Fighter) -> str:
    """The name of its datasheet."""
    return model.datasheet.datasheet or model.datasheet.name


def in_force(match: Match, seat: Seat, enemy: Seat | None = None) -> tuple[str, ...]:
    """The Tactics and choices that are on for a model: against anyone, or against this enemy."""
    name, foe = match.model(seat).name, enemy and match.model(enemy)
    against = (None, foe.name, kind_of(foe)) if foe else (None,)
    on = [each.name for each in match.teams[seat.team].using if each.model in (None, name) and each.against in against]
    # A team's choice does nothing for a model without that ability.
    has = {each.name for each in _with_its_weapons(_among_friends(match, seat))} if set(on) - TACTICS.keys() else set()
    return tuple(dict.fromkeys(each for each in on if each in TACTICS or each in has))


def condition(match: Match, seat: Seat, *, rerolls: bool = False, using: Sequence[str] = ()) -> dict[str, Any]:
    """The fields of a `Body` that the match keeps. `using` is what else is on, for one roll."""
    model, team = match.model(seat), match.teams[seat.team]
    return {
        "name": model.name,
        "wounds_left": model.wounds_left or 1,
        "flesh_wounds": model.flesh_wounds,
        "shaken": model.shaken,
        "reroll": rerolls and team.may_reroll,
        "using": tuple(dict.fromkeys((*in_force(match, seat), *using))),
        "spent": tuple(each.name for each in team.spent if each.model in (None, model.name)),
    }


def body(match: Match, seat: Seat, role: Role, *, rerolls: bool = False, using: Sequence[str] = ()) -> Body:
    fields = condition(match, seat, rerolls=rerolls, using=using)
    return datasheet(match, seat).body(role).model_copy(update=fields)


def attacker(match: Match, seat: Seat, *, melee: bool, rerolls: bool, using: Sequence[str] = ()) -> Attacker:
    fields = condition(match, seat, rerolls=rerolls, using=using) | {"broken": match.teams[seat.team].broken}
    return datasheet(match, seat).attacker(melee).model_copy(update=fields)


def target(match: Match, seat: Seat, melee: bool | None, *, rerolls: bool, using: Sequence[str] = ()) -> Target:
    fields = condition(match, seat, rerolls=rerolls, using=using)
    return datasheet(match, seat).target(melee).model_copy(update=fields)


def marks(match: Match, seat: Seat) -> dict[str, Any]:
    """The fields of a `Situation` that follow from what a model has done. Those that are off are left out."""
    model = match.model(seat)
    held = {
        "moved": model.moved,
        "advanced": model.advanced,
        "fell_back": model.fell_back or model.retreated,
        "charged": bool(model.charged),
        "was_charged": model.was_charged,
        "readied": model.readied,
    }
    return {"round": match.round} | {name: True for name in held if held[name]}


def attacker_marks(match: Match, seat: Seat) -> dict[str, Any]:
    return marks(match, seat) | ({"readied": True} if is_readied(match, seat) else {})


def target_marks(match: Match, seat: Seat) -> dict[str, Any]:
    """The same for the model that is attacked."""
    own, counters = marks(match, seat), match.model(seat).markerlights
    held = {f"target_{name}": True for name in ("charged", "readied", "moved", "advanced") if name in own}
    return held | ({"markerlights": counters} if counters else {})


def situation(match: Match, seat: Seat, told: Situation = PLAIN) -> Situation:
    return told.model_copy(update=marks(match, seat))


def effects(match: Match, seat: Seat, occasion: Occasion | None = None, using: Sequence[str] = ()) -> Effects:
    """All that bears on a model outside an attack."""
    return bearing_on_model(body(match, seat, "moving", using=using), situation(match, seat), occasion)


def is_readied(match: Match, seat: Seat) -> bool:
    return match.model(seat).readied or has(match, seat, "counts_as_readied", "shooting")


def could_have(match: Match, seat: Seat, change: str) -> bool:
    """Whether any of its abilities or its team's Tactics has a change, whatever the conditions."""
    model = match.model(seat)
    tactics = (TACTICS[each.name] for each in match.teams[seat.team].using if each.name in TACTICS)
    return any(bears(each, [change]) for each in (*model.datasheet.abilities, *model.under, *tactics))


def has(match: Match, seat: Seat, change: str, occasion: Occasion | None = None, using: Sequence[str] = ()) -> bool:
    return could_have(match, seat, change) and change in effects(match, seat, occasion, using)


def support(match: Match, seat: Seat) -> Chosen | None:
    """KT-31: what a model uses up by firing Overwatch for a friend, if it has a way to."""
    model = match.model(seat)
    ability = next((each for each in model.datasheet.abilities if bears(each, ["supports_within"])), None)
    return Chosen(name=ability.name, model=model.name) if ability else None


def makes_a_last_stand(match: Match, seat: Seat) -> bool:
    """KT-31: whether it has just been taken out of action, and may still fight."""
    model = match.model(seat)
    fallen = match.phase == "fight" and model.out_of_action and model.injured and not model.tries
    return fallen and has(match, seat, "last_stand")


def in_combat(match: Match, seat: Seat) -> list[Seat]:
    """The enemies within 1" of it."""
    return match.standing_among(match.model(seat).engaged)


def chargers_of(match: Match, seat: Seat) -> list[Seat]:
    """The enemies in play that have charged it in this round."""
    name = match.model(seat).name
    if not match.model(seat).was_charged:
        return []
    return [other for other, model in match.everyone() if name in model.charged and not model.out_of_action]


def names(match: Match, seats: Sequence[Seat]) -> list[str]:
    return [match.model(seat).name for seat in seats]
