"""KT-29 and KT-31: which Tactics and abilities a team can choose, for which model, and within what limits."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from arbitro.core import Text
from arbitro.games.killteam.rules.choosing import is_qualified
from arbitro.games.killteam.rules.conditions import bears
from arbitro.games.killteam.rules.phases.bars import Bar, refusal, warning
from arbitro.games.killteam.rules.phases.order import is_due
from arbitro.games.killteam.rules.phases.standing import abilities_of, in_combat, in_force
from arbitro.games.killteam.rules.tactics import TACTICS, find_tactic, spelling, title
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.match import Chosen, Match, Seat, phase_name
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS

# Changes that have a moment, and whether it has come for a model.
MOMENTS: dict[str, Callable[[Match, Seat], object]] = {
    "opening_points": lambda match, seat: match.round == 1,
    "point_on": lambda match, seat: match.phase in ("initiative", "movement") and match.model(seat).able,
    "shoots_again_on": lambda match, seat: match.phase == "shooting" and match.model(seat).tries,
    "mends_on": lambda match, seat: match.phase == "movement" and match.model(seat).flesh_wounds,
    "last_attack_on": lambda match, seat: match.model(seat).out_of_action,
    "splits": lambda match, seat: match.model(seat).datasheet.remnants,
}
# Changes that happen once, when their ability is used.
AT_ONCE = ("strike", "recovers", "command_points", *MOMENTS)
# These have a `within`, but it is the distance to the enemy.
_AT_ENEMIES = ("Marked Positions", "Terrifying Rampage")
# These are for a friend who acts with the Leader.
_WITH_THE_LEADER = ("Lead by Example", "Fire on My Target")
_DECISIVE = ("Decisive Move", "Decisive Shot", "Decisive Strike")
_OF_TURNS = (*_DECISIVE, *_WITH_THE_LEADER, "Up and At 'Em")

# What a model must be like for a Tactic to serve it, where being able to act is not it.
_SERVES: dict[str, Callable[[Match, Seat], object]] = {
    "Insane Bravery": lambda match, seat: match.model(seat).wounds_left and not match.teams[seat.team].morale_tested,
    "Unkillable": lambda match, seat: match.model(seat).flesh_wounds and not match.teams[seat.team].morale_tested,
    "Gritted Teeth": lambda match, seat: match.model(seat).flesh_wounds and match.model(seat).able,
    "Deadly Charge": lambda match, seat: match.model(seat).charged,
    "Adaptive Tactics": lambda match, seat: match.round == 1,
    "Well Drilled": lambda match, seat: not in_combat(match, seat),
    "Martyr": lambda match, seat: match.model(seat).injured,
    "Terrifying Rampage": lambda match, seat: match.model(seat).killed,
    "Emergency Resuscitation": lambda match, seat: (
        (model := match.model(seat)).out_of_action and model.injured and model.flesh_wounds < MOST_FLESH_WOUNDS
    ),
}


class Pick(NamedTuple):
    """An ability, and the model that it is `on`. One for the whole team is on any of its models."""

    ability: Ability
    on: Seat

    @property
    def is_ours(self) -> bool:
        """Whether it is one of KT-29's Tactics."""
        return TACTICS.get(self.ability.name) is self.ability


def usable(match: Match, seat: Seat) -> list[Ability]:
    """Those that its player switches on or sets off."""
    abilities = abilities_of(match, seat)
    return [each for each in abilities if each.chosen or bears(each, ["strike", *MOMENTS]) or _heals_by_dice(each)]


def _heals_by_dice(ability: Ability) -> bool:
    return any(effect.recovers and effect.recovers.dice for effect in ability.effects)


def find_ability(match: Match, seat: Seat, name: str) -> Ability | None:
    return find_tactic(name) or next(
        (each for each in usable(match, seat) if spelling(each.name) == spelling(name)), None
    )


def specialists(match: Match, number: int, ability: Ability) -> list[Seat] | None:
    """The models of a team that have a Tactic. None if it needs none, or for a typed team, whose word is taken."""
    sheets = [model.datasheet for model in match.teams[number].models]
    if not (ability.specialism and any(sheet.specialism or sheet.keywords for sheet in sheets)):
        return None
    return [Seat(number, at) for at, sheet in enumerate(sheets) if is_qualified(sheet, ability)]


def serves_a_friend(ability: Ability) -> bool:
    return ability.name in _WITH_THE_LEADER or (ability.within is not None and ability.name not in _AT_ENEMIES)


def _giver(match: Match, pick: Pick) -> str | None:
    """Whose limit it counts against: None for the team's."""
    ability, team = pick.ability, match.teams[pick.on.team]
    if ability.cost is not None or ability.whole_team:
        return None
    givers = ability.given_by
    free = [name for name in givers if not any((each.name, each.model) == (ability.name, name) for each in team.spent)]
    return next(iter(free or givers), match.model(pick.on).name)


def happens_now(match: Match, pick: Pick) -> bool:
    """Whether using it does something at once. An option of a choice has to be chosen first."""
    return bears(pick.ability, AT_ONCE) and (not pick.ability.choice or is_on(match, pick))


def limit(match: Match, pick: Pick) -> Chosen | None:
    """What choosing it uses up."""
    ability = pick.ability
    # A single re-roll is used up when it is taken.
    if ability.cost is None and bears(ability, ("reroll_one", "injury_rerolled")):
        return None
    until = (
        "round"
        if ability.excludes
        else ability.once_a or ("phase" if ability.cost is not None or happens_now(match, pick) else None)
    )
    return Chosen(name=ability.name, model=_giver(match, pick), until=until) if until and until != "attack" else None


def is_on(match: Match, pick: Pick, enemy: Seat | None = None) -> bool:
    return pick.ability.name in in_force(match, pick.on, enemy)


def rivals(match: Match, pick: Pick) -> list[str]:
    """The other options of its choice that are on."""
    ability, on = pick.ability, in_force(match, pick.on)
    options = [each for each in usable(match, pick.on) if each.choice == ability.choice] if ability.choice else []
    return list(dict.fromkeys(each.name for each in options if each.name != ability.name and each.name in on))


def in_its_phase(match: Match, ability: Ability) -> bool:
    return not ability.phases or match.phase in ability.phases


def to_choosing(match: Match, pick: Pick) -> Iterator[Bar]:
    ability, team, name = pick.ability, match.teams[pick.on.team], title(pick.ability)
    yield from _to_its_model(match, pick)
    if not in_its_phase(match, ability):
        yield refusal("KT-29", "not_its_phase", ability=name, phases=list(map(phase_name, ability.phases)))
    if ability.excludes and any(each.name == ability.excludes for each in team.spent):
        other = find_tactic(ability.excludes)
        yield refusal("KT-29", "excluded", ability=name, other=title(other) if other else ability.excludes)
    if (spent := limit(match, pick)) and spent in team.spent:
        yield warning("KT-31" if ability.cost is None else "KT-29", f"once_a_{spent.until}", ability=name)
    if pick.is_ours and ability.name in _OF_TURNS and not is_due(match, pick.on):
        yield warning("KT-29", "no_turn", model=match.model(pick.on).name)
    if pick.is_ours and ability.name in _DECISIVE and any(model.acted for _, model in match.everyone()):
        yield warning("KT-29", "phase_begun", ability=name)
    if happens_now(match, pick) and not (pick.is_ours or _is_its_moment(match, pick)):
        yield warning("KT-31", "not_its_moment", ability=name)
    if others := rivals(match, pick):
        yield warning("KT-31", "chosen_already", ability=name, others=others)
    if ability.against_datasheet and (earlier := [each.against for each in team.using if each.name == ability.name]):
        yield warning("KT-31", "aimed_already", ability=name, enemy=earlier)


def _to_its_model(match: Match, pick: Pick) -> Iterator[Bar]:
    ability, model, name = pick.ability, match.model(pick.on), title(pick.ability)
    whose = specialists(match, pick.on.team, ability)
    # A Martyr may be out of action already: the game has made the injury roll that its attack comes before.
    if whose is not None and not any(match.model(each).able or ability.name == "Martyr" for each in whose):
        specialism = Text(f"killteam-tactics.specialism.{ability.specialism}")
        yield refusal("KT-29", "no_specialist", ability=name, specialism=specialism, level=ability.level)
    elif whose is not None and pick.on not in whose and not (ability.whole_team or serves_a_friend(ability)):
        yield refusal("KT-29", "not_its_tactic", ability=name, model=model.name)
    elif pick.is_ours and ability.name in _WITH_THE_LEADER and pick.on in (whose or ()):
        yield refusal("KT-29", "needs_a_friend", ability=name)
    elif pick.is_ours and ability.name in _SERVES:
        if not _SERVES[ability.name](match, pick.on):
            yield refusal("KT-29", f"needs.{spelling(ability.name)}", ability=name, model=model.name)
    elif strikes_at(ability, "out_of_action") or bears(ability, ("last_attack_on", "splits")):
        if not (model.out_of_action and model.injured):
            yield refusal("KT-31", "needs.martyr", ability=name, model=model.name)
    elif model.out_of_action:
        yield refusal("KT-8", "out_of_action", model=model.name)
    elif model.shaken and pick.is_ours and not ability.whole_team:
        yield refusal("KT-18", "shaken", model=model.name)


def _is_its_moment(match: Match, pick: Pick) -> bool:
    """A blow's is as a charge ends, unless the charge has rolled for it; in the Psychic phase; or in a fight."""
    fighting = match.phase == "fight" and bool(in_combat(match, pick.on))
    moments = {
        "charge": match.phase == "movement" and pick.ability.chosen and bool(match.model(pick.on).charged),
        "psychic": match.phase == "psychic",
        "fight": fighting,
        "saved_on_6": fighting,
        "missed_on_1": fighting,
        "kill": match.model(pick.on).killed,
    }
    if not all(has_come(match, pick.on) for change, has_come in MOMENTS.items() if bears(pick.ability, [change])):
        return False
    return all(moments.get(effect.strike.at, True) for effect in pick.ability.effects if effect.strike)


def strikes_at(ability: Ability, *moments: str) -> bool:
    return any(effect.strike and effect.strike.at in moments for effect in ability.effects)


def obvious_targets(match: Match, pick: Pick) -> list[Seat]:
    """A blow at the end of a charge, or in a fight, is for the one enemy within 1"."""
    close = strikes_at(pick.ability, "charge", "fight", "saved_on_6", "missed_on_1")
    near = in_combat(match, pick.on) if close else []
    return near if len(near) == 1 and not pick.ability.whole_team else []


def aims_at_enemies(match: Match, pick: Pick) -> bool:
    ability = pick.ability
    return (
        ability.against_datasheet
        or (bears(ability, ["strike"]) and happens_now(match, pick))
        or ability.name in _AT_ENEMIES
    )
