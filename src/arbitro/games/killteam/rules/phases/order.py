"""KT-20, KT-21 and KT-25 to KT-27: who has yet to act in a phase, and whose turn it is."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from arbitro.games.killteam.rules.conditions import bears, fires_in_combat, has_keyword
from arbitro.games.killteam.rules.phases import bars
from arbitro.games.killteam.rules.phases.bars import Bar, warning
from arbitro.games.killteam.rules.phases.standing import chargers_of, effects, has, in_combat, is_readied, names
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.games.killteam.state.profiles import Weapon

# The phases in which players take turns, model by model.
_ALTERNATING = ("shooting", "fight")


class Next(NamedTuple):
    """The models that may act now. Until initiative is rolled it is nobody's turn, and `team` is None."""

    team: int | None
    models: list[Seat]


def is_psyker(match: Match, seat: Seat) -> bool:
    return has_keyword(match.model(seat).datasheet, ["Psyker"]) or has(match, seat, "powers", "psychic")


def other_caster(match: Match, seat: Seat) -> str | None:
    """KT-25: the friend that has been its team's one psyker in this phase, or the last that an ability allows."""
    others = [each.name for at, each in enumerate(match.teams[seat.team].models) if each.tries and at != seat.at]
    return others[-1] if others and len(others) > effects(match, seat, "psychic").total("psykers") else None


def _may_move(match: Match, seat: Seat) -> bool:
    return not any(bars.to_moving(match, seat, falling_back=True))


def _may_cast(match: Match, seat: Seat) -> bool:
    return is_psyker(match, seat) and not other_caster(match, seat)


def has_a_gun(match: Match, seat: Seat) -> bool:
    sheet = match.model(seat).datasheet
    return bool(sheet.ballistic_skill or sheet.skill) and not all(each.melee for each in sheet.weapons)


def _may_shoot(match: Match, seat: Seat) -> bool:
    model, near = match.model(seat), in_combat(match, seat)
    lifted = any(bears(each, ("as_assault", "fires_after_advancing")) for each in model.datasheet.abilities)

    def fires(weapon: Weapon) -> bool:
        kind = weapon.type.kind
        if model.advanced and kind != "assault" and not lifted:
            return False
        return kind == "pistol" or fires_in_combat(weapon) if near else kind != "melee"

    return (
        has_a_gun(match, seat) and any(map(fires, model.datasheet.weapons)) and not any(bars.to_shooting(match, seat))
    )


def foes(match: Match, seat: Seat) -> list[Seat]:
    """KT-27: the enemies that a model has to fight."""
    charged, chargers = match.standing_among(match.model(seat).charged), chargers_of(match, seat)
    return list(dict.fromkeys([*charged, *chargers, *([] if match.model(seat).charged else in_combat(match, seat))]))


def _may_fight(match: Match, seat: Seat) -> bool:
    return bool(foes(match, seat)) and match.model(seat).datasheet.attacker(melee=True).skill is not None


_MAY_ACT: dict[str, Callable[[Match, Seat], bool]] = {
    "movement": _may_move,
    "psychic": _may_cast,
    "shooting": _may_shoot,
    "fight": _may_fight,
}


def is_due(match: Match, seat: Seat) -> bool:
    """Whether a model has something to do in this phase."""
    model, may_act = match.model(seat), _MAY_ACT.get(match.phase)
    return may_act is not None and model.able and not model.acted and may_act(match, seat)


def yet_to_act(match: Match) -> list[Seat]:
    return [seat for seat, _ in match.everyone() if is_due(match, seat)]


def part_of(match: Match, seat: Seat) -> int:
    """A phase is played in parts, from the lowest: team by team, or the Readied or the chargers before the rest."""
    if match.phase == "shooting":
        return not is_readied(match, seat)
    if match.phase == "fight":
        return not (match.model(seat).charged or has(match, seat, "fights_first", "fighting"))
    return match.teams[seat.team].initiative


def _present_part(match: Match) -> tuple[int | None, list[Seat]]:
    parts = {seat: part_of(match, seat) for seat in yet_to_act(match)}
    first = min(parts.values(), default=None)
    return first, [seat for seat in parts if parts[seat] == first]


def _put_first(match: Match) -> list[Seat]:
    seats = [seat for name in match.next_up for seat in match.standing_among([name])]
    return [seat for seat in seats if match.model(seat).able and not match.model(seat).acted]


def who_is_next(match: Match) -> Next:
    if first := _put_first(match):
        return Next(first[0].team, first[:1])
    _, seats = _present_part(match)
    if not (seats and all(match.teams[seat.team].initiative for seat in seats)):
        return Next(None, seats)
    # The players take turns, and one with nobody left is passed over.
    last = 0 if match.last_to_act is None else match.teams[match.last_to_act].initiative
    places = {seat.team: match.teams[seat.team].initiative for seat in seats}
    team = min(places, key=lambda each: (places[each] <= last, places[each]))
    return Next(team, [seat for seat in seats if seat.team == team])


def whose_turn(match: Match) -> str | None:
    if match.phase == "morale":
        return next(iter(match.morale_due), None) if any(team.initiative for team in match.teams) else None
    team = who_is_next(match).team
    return None if team is None else match.teams[team].name


def out_of_turn(match: Match, seat: Seat) -> Iterator[Bar]:
    model, (team, seats) = match.model(seat), who_is_next(match)
    rule = {"movement": "KT-21", "psychic": "KT-25", "shooting": "KT-26"}.get(match.phase, "KT-27")
    if model.acted:
        yield warning(rule, "twice", model=model.name)
    elif not seats or seat in seats:
        return
    elif _put_first(match):
        yield warning("KT-29", "goes_first", model=match.model(seats[0]).name)
    elif match.phase in _ALTERNATING and part_of(match, seat) > part_of(match, seats[0]):
        yield warning(rule, f"first_in_{match.phase}", models=names(match, _present_part(match)[1]))
    elif team not in (None, seat.team):
        yield warning("KT-20", "out_of_turn", team=match.teams[seats[0].team].name)


def turn_taken(before: Match, after: Match, *seats: Seat) -> Match:
    """Once these have acted: the turn passes on, and each part begins with the player who has the initiative."""
    acted = names(before, seats)
    in_turn = [seat for seat, name in zip(seats, acted, strict=True) if name not in before.next_up]
    after = after.with_fields(next_up=tuple(each for each in after.next_up if each not in acted))
    if before.phase not in _ALTERNATING:
        return after
    part, _ = _present_part(before)
    if in_turn and part_of(before, in_turn[-1]) == part:
        after = after.with_fields(last_to_act=in_turn[-1].team)
    return after if _present_part(after)[0] == part else after.with_fields(last_to_act=None)
