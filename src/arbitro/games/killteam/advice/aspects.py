"""Which attacks and targets are alike to each part of a shot: its hit roll, its wound roll, its harm and its victim."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from operator import attrgetter

from arbitro.games.killteam.rules.conditions import bears
from arbitro.games.killteam.rules.skirmish import Health
from arbitro.games.killteam.rules.traits import TRAITS
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.effects import ELSEWHERE, FACING, MAKING
from arbitro.games.killteam.state.profiles import Body, Situation, Target, Weapon
from arbitro.inputs import Form

# Each may bear on any step: it settles how things stand, a condition can ask about it, or it serves several rolls.
_ANY_STEP = {
    *("counts_as_obscured", "never_obscured", "seen_as_obscured", "unobscured", "extra_range", "launches_to"),
    *("as_assault", "auto_hit", "wounds_on", "damage", "reroll_one"),
}


def _of_steps(*steps: str) -> set[str]:
    """The fields of profiles, and the changes of abilities, that bear on these steps alone."""
    fields = {trait.field for step in steps for trait in TRAITS[step]}
    return (fields | {change for change, step in (MAKING | FACING).items() if step in steps}) - _ANY_STEP


# What each part reads, besides all that is listed for none. The frame is the rest of an attack.
_READS = {
    "frame": _of_steps("attacks") | {"type", "range"},
    "hit": _of_steps("hit") | {"skill"},
    "wound": _of_steps("wound"),
    "harm": _of_steps("wound", "save", "damage") - {"strength", "toughness", "ignore_wounds", "ignore_mortals"},
    "victim": _of_steps("damage", "injury"),
}
UNREAD = {part: set[str]().union(*_READS.values()) - reads for part, reads in _READS.items()}
_CHANGES = {part: (MAKING | FACING | ELSEWHERE).keys() - unread for part, unread in UNREAD.items()}


@cache
def _fields(form: type[Form], part: str) -> "attrgetter[Hashable]":
    return attrgetter(*(form.model_fields.keys() - UNREAD[part] - {"wounds", "abilities"}))


def _aspect(profile: Body | Weapon, part: str, by_name: bool) -> Hashable:
    """Abilities that players name are told apart `by_name`, whatever they do."""
    abilities = tuple(each for each in profile.abilities if by_name or bears(each, _CHANGES[part]))
    # A model's wounds are only where it starts, unless an ability can ask how many it has lost.
    lost = isinstance(profile, Body) and profile.wounds_left and profile.wounds
    return _fields(type(profile), part)(profile), abilities, lost


def aspect_of(attack: Attack, part: str) -> Hashable:
    """Attacks in one situation that have the same aspect have the same part. Their frames are not compared."""
    weapon, by_name = attack.weapons[0], bool(attack.situation.using or attack.attacker.using)
    reach = attack.situation.distance is not None and weapon.range
    return _aspect(attack.attacker, part, by_name), _aspect(weapon, part, by_name), weapon.type.kind, reach


class Targets:
    """For each part and each target, the place of the first target that is `like` it there."""

    def __init__(self, targets: Sequence[Target], situation: Situation) -> None:
        self.each, self.like = targets, dict[str, list[int]]()
        for part in _READS:
            first: dict[Hashable, int] = {}
            aspects = (_aspect(each, part, bool(situation.using or each.using)) for each in targets)
            self.like[part] = [first.setdefault(each, at) for at, each in enumerate(aspects)]
        # Those that are alike as victims begin in one of a few `starts`.
        starts = defaultdict[int, dict[Health, int]](dict)
        self.start = [
            starts[like].setdefault(Health.of(target), len(starts[like]))
            for like, target in zip(self.like["victim"], targets, strict=True)
        ]
        self.starts = {like: tuple(each) for like, each in starts.items()}
