"""The chance that an attack takes each of many targets out of action, with all that they have in common done once.

Each part of a shot is worked out once for the attacks and targets that are alike to it. Shots that then differ only in
the chances of their hit, wound and save dice have one shape, which is explored once.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from operator import mul
from typing import Any, NamedTuple

from arbitro.chance import Amount, Explorer
from arbitro.chance.odds.shapes import Blank, Filling, HasChoices, Shape, Shapes
from arbitro.chance.odds.sums import chance_that, chances
from arbitro.chance.work import WORK
from arbitro.games.killteam.advice.aspects import Targets, aspect_of
from arbitro.games.killteam.rules.abilities import meet
from arbitro.games.killteam.rules.attacks.engagement import Engagement, best_play
from arbitro.games.killteam.rules.attacks.sequence import AP, STRENGTH, victim_of
from arbitro.games.killteam.rules.attacks.shots import SAVE, Harm, Hit, Save, ToHit, ToSave, ToWound, Wound
from arbitro.games.killteam.rules.dice import DieTest, Rerolls, measure
from arbitro.games.killteam.rules.skirmish import Skirmish
from arbitro.games.killteam.state.declarations import Attack
from arbitro.games.killteam.state.profiles import Readings

# The fields of a shot that its parts give, in their order.
_FIELDS = "to_hit", "to_hit_again", "to_wound", "harms", "victim"
# Each further hit that one roll gives multiplies the paths of a shape.
_MOST_FURTHER = 3
# The work of a part, of a cell, and of an engagement.
_PART, _CELL, _ENGAGEMENT = 30, 5, 100
_NO_REROLLS: Rerolls = frozenset()


class _Part(NamedTuple):
    """The `number` of some fields of a shot, with blanks for their dice, and what fills those."""

    number: int
    filling: Filling = ()


def _falls(skirmish: Skirmish) -> bool:
    return skirmish.targets[0].out_of_action


class Cells:
    """All in one situation. A cell with choices, or whose shots may change, has no shape and is explored alone."""

    def __init__(self, readings: Readings) -> None:
        self.readings, self.explorer, self.shapes = readings, Explorer(), Shapes()
        self.numbers: dict[Hashable, int] = {}
        self.fields: list[Any] = []
        self.known: dict[tuple[int, ...], Shape[Skirmish] | None] = {}
        self.lines: dict[Hashable, list[_Part | None]] = {}
        self.by_essence: dict[Hashable, Fraction] = {}
        self.blank, self.die = cache(Blank), cache(self._die)
        self.hit, self.wound, self.harm = cache(self._hit), cache(self._wound), cache(self._harm)

    def row(self, attack: Attack, targets: Targets) -> list[Fraction]:
        """The attack is with one weapon, or with copies of it."""
        engagement, weapon = cache(partial(self._engagement, attack, targets)), attack.weapons[0]
        is_random = weapon.strength.plus.dice or weapon.ap.dice
        if is_random and all(len(engagement(at).shots) == 1 for at in targets.like["frame"]):
            rolled, shares = zip(*_as_rolled(attack), strict=True)
            columns = zip(*(self.row(each, targets) for each in rolled), strict=True)
            return [sum(map(mul, shares, each), Fraction()) for each in columns]

        WORK.spend(_CELL * len(targets.each))
        row = []
        for at, (frame, hit, wound, harm, victim) in enumerate(self._parts(attack, targets, engagement)):
            if frame and hit and wound and harm and victim:
                key = frame.number, hit.number, wound.number, harm.number, victim.number
                if key not in self.known:
                    self.known[key] = self._shape(engagement(targets.like["frame"][at]), key[1:])
                if shape := self.known[key]:
                    row.append(shape.chances(hit.filling + wound.filling + harm.filling)[targets.start[at]])
                    continue
            row.append(self._alone(engagement(at)))
        return row

    def _engagement(self, attack: Attack, targets: Targets, at: int) -> Engagement:
        WORK.spend(_ENGAGEMENT)
        return Engagement([attack], [targets.each[at]], self.readings)

    def _alone(self, engagement: Engagement) -> Fraction:
        if (essence := engagement.essence()) not in self.by_essence:
            self.by_essence[essence] = chance_that(_falls, engagement.play, best_play(engagement.start), self.explorer)
        return self.by_essence[essence]

    def _parts(
        self, attack: Attack, targets: Targets, engagement: Callable[[int], Engagement]
    ) -> Iterator[tuple[_Part | None, ...]]:
        """Those of each target."""
        attacker, weapon = attack.attacker, attack.weapons[0]
        matchup = cache(lambda at: meet(attacker, weapon, targets.each[at], attack.situation))

        def hit(at: int) -> _Part | None:
            to_hit = ToHit(matchup(at), attacker.flesh_wounds, _NO_REROLLS, None)
            return self.hit(to_hit.test, to_hit.further)

        parts: dict[str, Callable[[int], _Part | None]] = {
            "hit": hit,
            "wound": lambda at: self.wound(ToWound(matchup(at), weapon.strength.plus.least, _NO_REROLLS, None).test),
            "harm": lambda at: self.harm(ToSave(matchup(at), weapon.ap.least, _NO_REROLLS, None).harms),
            "victim": lambda at: self._part((victim_of(matchup(at), "", _NO_REROLLS), targets.starts[at])),
        }
        lines = [list(map(cache(lambda at: self._frame(engagement(at))), targets.like["frame"]))]
        for name, part in parts.items():
            key, like = (name, aspect_of(attack, name), targets), targets.like[name]
            if (line := self.lines.get(key)) is None:
                WORK.spend(_PART * len(set(like)))
                line = self.lines[key] = list(map(cache(part), like))
            lines.append(line)
        return zip(*lines, strict=True)

    def _part(self, fields: Hashable, filling: Filling = ()) -> _Part:
        number = self.numbers.setdefault(fields, len(self.numbers))
        if number == len(self.fields):
            self.fields.append(fields)
        return _Part(number, filling)

    def _die(self, number: int, test: DieTest[Any] | None) -> tuple[Blank[Any] | None, tuple[int, ...]]:
        """Its blank, and what fills it."""
        if test is None:
            return None, ()
        weights = {outcome: weight for (outcome, _), weight in self.explorer.whole(test.take).weights.items()}
        outcomes = tuple(dict.fromkeys(test.meanings))
        return self.blank(number, test.roll, outcomes), tuple(weights.get(each, 0) for each in outcomes)

    def _frame(self, engagement: Engagement) -> _Part | None:
        if engagement.rerolls or not engagement.is_fixed:
            return None
        blanked: dict[str, Any] = dict.fromkeys(_FIELDS)
        return self._part((engagement.frame(), *(shot._replace(**blanked) for shot in engagement.shots)))

    def _hit(self, test: DieTest[Hit] | None, further: DieTest[Hit] | None) -> _Part | None:
        if test and (test.spares or any(hit.extra_hits + hit.more_attacks > _MOST_FURTHER for hit in test.meanings)):
            return None
        (first, weights), (again, more_weights) = self.die(0, test), self.die(1, further)
        return self._part((first, again), (weights, more_weights))

    def _wound(self, test: DieTest[Wound]) -> _Part | None:
        if test.spares:
            return None
        blank, weights = self.die(2, test)
        return self._part((blank,), (weights,))

    def _harm(self, harms: Sequence[Harm]) -> _Part:
        blanked, filling = [], []
        for number, harm in enumerate(harms, 3):
            # To have no save is to fail it always, which gives fewer shapes.
            blank: Any = self.blank(number, SAVE, (Save(False), Save(True)))
            blank, weights = self.die(number, harm.save) if harm.save else (blank, (1, 0))
            blanked.append(harm._replace(save=blank))
            filling.append(weights)
        return self._part((tuple(blanked),), tuple(filling))

    def _shape(self, engagement: Engagement, numbers: Sequence[int]) -> Shape[Skirmish] | None:
        *values, healths = (value for number in numbers for value in self.fields[number])
        fields = dict(zip(_FIELDS, values, strict=True))
        stages = [stage for sequence in engagement.sequences for stage in sequence.varied(fields).stages()]
        try:
            return Shape([engagement.start.with_target(0, each) for each in healths], stages, _falls, self.shapes)
        except HasChoices:
            return None


def _as_rolled(attack: Attack) -> Iterator[tuple[Attack, Fraction]]:
    """The attack with each Strength and AP that its weapon may roll, and their chance."""
    [weapon] = attack.weapons
    strengths = chances(partial(measure, roll=STRENGTH, amount=weapon.strength.plus))
    aps = chances(partial(measure, roll=AP, amount=weapon.ap))
    for plus, ap in product(strengths, aps):
        rolled = weapon.model_copy(update={"strength": weapon.strength._replace(plus=Amount(plus)), "ap": Amount(ap)})
        yield attack.model_copy(update={"weapons": (rolled,)}), strengths[plus] * aps[ap]
