"""KT-21 to KT-27: what keeps a model from moving, Reacting, shooting or striking."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from arbitro.core import Step, Text
from arbitro.games.killteam.rules.conditions import fires_in_combat, has_keyword
from arbitro.games.killteam.rules.phases.standing import chargers_of, could_have, has, in_combat, names, support
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.games.killteam.state.profiles import Weapon


class Bar(NamedTuple):
    """A rule in a model's way. A `firm` one refuses the act.

    The others only warn: they are limits on how often, or rest on who is within 1", which the table shows better.
    """

    step: Step
    firm: bool = False


def warning(rule: str, why: str, /, **values: Any) -> Bar:
    return Bar(Step(rule, Text(f"killteam-round.bar.{why}", **values)))


def refusal(rule: str, why: str, /, **values: Any) -> Bar:
    return warning(rule, why, **values)._replace(firm=True)


def to_moving(match: Match, seat: Seat, *, falling_back: bool = False) -> Iterator[Bar]:
    model, near = match.model(seat), in_combat(match, seat)
    if model.retreated:
        yield refusal("KT-23", "retreated", model=model.name)
    elif holding := [each for each in chargers_of(match, seat) if each in near]:
        yield refusal("KT-21", "held", model=model.name, enemies=names(match, holding))
    elif near and not falling_back:
        yield warning("KT-21", "must_fall_back", model=model.name, enemies=names(match, near))


def to_falling_back(match: Match, seat: Seat) -> Iterator[Bar]:
    model, near = match.model(seat), in_combat(match, seat)
    on_foot = not model.datasheet.keywords or has_keyword(match.model(seat).datasheet, ["Infantry"])
    yield from _to_leaving(match, seat)
    if not near:
        yield warning("KT-21", "nobody_near", model=model.name)
    elif on_foot and (holding := [each for each in near if has(match, each, "holds_enemies")]):
        yield warning("KT-31", "roll_off", model=model.name, enemies=names(match, holding))


def _to_leaving(match: Match, seat: Seat) -> Iterator[Bar]:
    team = match.teams[seat.team].standing
    if has(match, seat, "never_leaves") and not any(has_keyword(each.datasheet, ["Commander"]) for each in team):
        yield refusal("KT-31", "never_leaves", model=match.model(seat).name)


def to_readying(match: Match, seat: Seat) -> Iterator[Bar]:
    model = match.model(seat)
    if model.moved:
        yield refusal("KT-21", "moved_already", model=model.name)
    if has(match, seat, "stunned"):
        yield refusal("KT-31", "stunned", model=model.name)


def to_reacting(match: Match, seat: Seat) -> Iterator[Bar]:
    model = match.model(seat)
    spent = (model.retreated or model.fell_back) and not has(match, seat, "reacts_after_falling_back")
    if model.retreated and spent:
        yield refusal("KT-23", "retreated", model=model.name)
    elif model.tried_charge:
        yield refusal("KT-22", "tried_charge", model=model.name)
    elif spent:
        yield refusal("KT-21", "no_reaction", model=model.name)
    elif model.advanced:
        yield warning("KT-21", "no_reaction", model=model.name)
    elif near := in_combat(match, seat):
        yield warning("KT-23", "too_near_to_react", model=model.name, enemies=names(match, near))
    elif match.charge and model.name in match.charge.reacted:
        yield warning("KT-23", "reacted", model=model.name)
    elif support(match, seat) in match.teams[seat.team].spent:
        yield warning("KT-31", "supported", model=model.name)


def to_retreating(match: Match, seat: Seat) -> Iterator[Bar]:
    model = match.model(seat)
    if bars := list(to_reacting(match, seat)):
        yield from (bar._replace(firm=bar.firm or model.advanced) for bar in bars)
    elif model.moved:
        yield refusal("KT-23", "moved_already", model=model.name)
    elif (charge := match.charge) and has(match, match.seat(charge.model, ""), "no_retreat", using=charge.using):
        yield refusal("KT-31", "no_retreat", model=charge.model)
    yield from _to_leaving(match, seat)


def to_overwatch(match: Match, seat: Seat, charger: Seat) -> Iterator[Bar]:
    model, charge = match.model(seat), match.charge
    yield from to_reacting(match, seat)
    if has(match, seat, "stunned"):
        yield refusal("KT-31", "stunned", model=model.name)
    if not charge or charge.model != match.model(charger).name:
        if charge:
            yield warning("KT-23", "not_the_charger", model=charge.model)
        return
    if has(match, charger, "no_overwatch", using=charge.using):
        yield refusal("KT-31", "no_overwatch", model=charge.model)
    elif model.name not in charge.targets and not could_have(match, seat, "supports_within"):
        yield warning("KT-23", "not_charged", model=model.name)


def to_shooting(match: Match, seat: Seat, using: Sequence[str] = ()) -> Iterator[Bar]:
    """Whatever its weapon and its target."""
    model = match.model(seat)
    if model.tried_charge:
        yield refusal("KT-22", "tried_charge", model=model.name)
    elif model.retreated or model.fell_back:
        allowed = has(match, seat, "shoots_after_falling_back", "shooting", using)
        if model.retreated and not allowed:
            yield refusal("KT-23", "retreated", model=model.name)
        elif not (allowed or has_keyword(match.model(seat).datasheet, ["Fly"])):
            yield refusal("KT-21", "fell_back", model=model.name)
    elif model.was_charged and in_combat(match, seat) and not any(map(fires_in_combat, model.datasheet.weapons)):
        yield warning("KT-26", "no_pistols_yet", model=model.name)


def to_shooting_at(match: Match, seat: Seat, targets: Sequence[Seat], weapons: Sequence[Weapon]) -> Iterator[Bar]:
    model, near = match.model(seat), in_combat(match, seat)
    if all(map(fires_in_combat, weapons)):
        return
    if near and (any(each.type.kind != "pistol" for each in weapons) or not set(targets) <= set(near)):
        yield warning("KT-26", "only_pistols", model=model.name, enemies=names(match, near))
    for target in () if near else targets:
        if friends := [each for each in in_combat(match, target) if each.team == seat.team]:
            yield warning("KT-26", "into_combat", model=match.model(target).name, friends=names(match, friends))


def to_striking(match: Match, seat: Seat, targets: Sequence[Seat]) -> Iterator[Bar]:
    model = match.model(seat)
    for target in map(match.model, targets if model.charged else ()):
        if target.name not in model.charged and model.name not in target.charged:
            yield refusal("KT-27", "not_its_target", model=model.name, target=target.name)
