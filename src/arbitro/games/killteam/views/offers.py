"""The Tactics and abilities that a team could use now, and the switches that bear on a model's own rolls."""

from collections.abc import Iterable
from typing import Any

from arbitro.games.killteam.actions.morale import nerves_of
from arbitro.games.killteam.rules.conditions import bears
from arbitro.games.killteam.rules.phases import choices
from arbitro.games.killteam.rules.phases.choices import Pick
from arbitro.games.killteam.rules.phases.morale import may_break, switches
from arbitro.games.killteam.rules.phases.standing import has
from arbitro.games.killteam.rules.tactics import TACTICS, title
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.effects import ELSEWHERE
from arbitro.games.killteam.state.match import Match, Seat
from arbitro.games.killteam.views.abilities import describe

# Each answers something that has just happened, so a player must not miss its moment.
_TIMELY = ("Martyr", "Emergency Resuscitation", "Terrifying Rampage", "Unkillable")
_OCCASIONS = {"movement": "overwatch", "psychic": "psychic", "shooting": "shooting", "fight": "fighting"}
_STEPS_OF = {"initiative": ("move", "charge"), "movement": ("move", "charge"), "psychic": ("psychic",)}


def open_to(match: Match, number: int) -> list[Pick]:
    """All that a team could use now, and pay for, without a notice."""
    team, picks = match.teams[number], []
    ours = [each for each in TACTICS.values() if choices.in_its_phase(match, each) and _has(match, number, each)]
    for seat in (Seat(number, at) for at in range(len(team.models))):
        own = {each.name: each for each in reversed(choices.usable(match, seat)) if each.name not in TACTICS}
        picks += [
            Pick(each, seat) for each in (*ours, *reversed(own.values())) if (each.cost or 0) <= team.command_points
        ]
    fresh = [pick for pick in picks if choices.happens_now(match, pick) or not choices.is_on(match, pick)]
    return [pick for pick in fresh if not any(choices.to_choosing(match, pick))]


def offered(match: Match, picks: Iterable[Pick]) -> list[dict[str, Any]]:
    """Those that are used by themselves, rather than for one roll. Each comes with the models that it could serve."""
    found: dict[str, list[Pick]] = {}
    for pick in picks:
        if _stands_alone(match, pick):
            found.setdefault(pick.ability.name, []).append(pick)
    return [_offer(match, each) for each in found.values()]


def _has(match: Match, number: int, tactic: Ability) -> bool:
    """The re-roll is offered after a roll, and a specialist's Tactic only to a team that is known to have one."""
    specialists = choices.specialists(match, number, tactic)
    return tactic.name != "Tactical Re-roll" and bool(specialists or not tactic.specialism)


def _stands_alone(match: Match, pick: Pick) -> bool:
    ability = pick.ability
    if ability.lasts == "phase" and ability.effects and not ability.phases:
        occasions = [effect.when.during if effect.when else () for effect in ability.effects]
        return any(not each or _OCCASIONS.get(match.phase) in each for each in occasions)
    return ability.lasts != "attack" or choices.happens_now(match, pick)


def _offer(match: Match, picks: list[Pick]) -> dict[str, Any]:
    ability, team = picks[0].ability, match.teams[picks[0].on.team]
    happens = choices.happens_now(match, picks[0])
    # A team's choice for the round is due as it begins.
    opening = ability.choice and ability.whole_team and match.phase in ("initiative", "movement", *ability.phases)
    return _described(ability) | {
        "models": [] if ability.whole_team else [match.model(each.on).name for each in picks],
        "aims": choices.aims_at_enemies(match, picks[0])
        and not all(choices.obvious_targets(match, each) for each in picks),
        "timely": ability.name in _TIMELY
        or (bears(ability, ["strike", *choices.MOMENTS]) and happens)
        or bool(opening and not happens),
        "choice": None if happens else ability.choice,
        "action": {"do": "use", "name": ability.name, "team": team.name},
    }


def _described(ability: Ability) -> dict[str, Any]:
    fields = {"name": ability.name, "text": title(ability), "does": describe(ability), "cost": ability.cost or 0}
    return fields | {"given_by": list(ability.given_by)}


def switches_of(match: Match, seat: Seat) -> list[dict[str, Any]]:
    """What a model could switch on for its Advance, its charge, its psychic test or its nerve test in this phase."""
    abilities: Iterable[Ability]
    if match.phase == "morale":
        abilities = switches(nerves_of(match, seat)) if _may_test(match, seat) else ()
    else:
        changes = [change for change, step in ELSEWHERE.items() if step in _STEPS_OF.get(match.phase, ())]
        own = choices.usable(match, seat) if changes else []
        abilities = [each for each in own if each.reaches == "itself" and bears(each, changes)]
    picks = (Pick(each, seat) for each in abilities)
    off = {
        pick.ability.name: pick.ability
        for pick in picks
        if not (choices.is_on(match, pick) or choices.rivals(match, pick))
    }
    standing = () if match.model(seat).out_of_action else off.values()
    return [_described(each) | {"rolls": _rolls(each)} for each in standing]


def _may_test(match: Match, seat: Seat) -> bool:
    team = match.teams[seat.team]
    if team.broken or match.model(seat).flesh_wounds:
        return True
    return may_break([each for at, each in enumerate(team.models) if not has(match, Seat(seat.team, at), "outsider")])


def _rolls(ability: Ability) -> list[str]:
    return list(dict.fromkeys(step for change, step in ELSEWHERE.items() if bears(ability, [change])))
