"""A volley's result model by model, and which models each of its sequences touches."""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from arbitro.chance.table import Gone, Local, Stage
from arbitro.games.killteam.rules.attacks.engagement import Engagement
from arbitro.games.killteam.rules.skirmish import Health, Skirmish

# How many injury rolls a model has had, and the dice of the last.
Injuries = tuple[int, int]


def bodily(health: Health) -> dict[str, Any]:
    return {
        "out_of_action": health.out_of_action,
        "wounds_left": health.wounds_left,
        "flesh_wounds": health.flesh_wounds,
    }


def target_result(health: Health, engagement: Engagement | None = None) -> dict[str, Any]:
    """Marks are given only for weapons that leave any."""
    fields = bodily(health)
    fields |= {"injuries": health.injuries, "injury_dice": health.injury_dice, "drones_left": health.drones_left}
    for weapon in engagement.marking if engagement else ():
        fields |= {"markerlights": health.markerlights} if weapon.markerlight else {"afflicted": health.afflicted}
    return fields


class Volley:
    """Its parts are the targets, and then the attackers if a weapon can hurt any. Its turns are the sequences."""

    def __init__(self, engagement: Engagement) -> None:
        self.engagement, self.sequences = engagement, engagement.sequences
        self.watched, self.turns = len(engagement.targets), len(engagement.sequences)
        self.start = self.parts_of(engagement.start)
        self._local = cache(self._narrowed)
        # Sequences that play alike share their stages, and so what is explored of them.
        self._alike: dict[Hashable, tuple[Stage[Skirmish], ...]] = {}

    def state(self, parts: Sequence[Any]) -> Skirmish:
        return Skirmish(tuple(parts[: self.watched]), tuple(parts[self.watched :]))

    def parts_of(self, state: Skirmish) -> Sequence[Health | None]:
        return (*state.targets, *state.attackers) if any(state.attackers) else state.targets

    def is_gone(self, part: Health) -> bool:
        return part.out_of_action

    def turn(self, number: int, gone: Gone) -> Local:
        weapons = self.sequences[number].weapons
        hit = {at for each in weapons for at, _ in each.aims_past(gone)}
        if len(hit) > 1 or not all(each.aims_past(gone) for each in weapons):
            hit.update(at for each in weapons for at in each.aims)
        return self._local(number, tuple(sorted(hit)))

    def _narrowed(self, number: int, targets: tuple[int, ...]) -> Local:
        sequence, count = self.sequences[number], len(targets)
        narrowed = sequence.among(targets)
        stages = tuple(stage for stage in narrowed.stages() if stage.times)
        if narrowed.is_fixed:
            stages = self._alike.setdefault((narrowed.frame(), *narrowed.shots.values()), stages)
        if not sequence.bearer.at_risk:
            return Local(targets, stages, lambda parts: Skirmish(tuple(parts), (None,)), lambda state: state.targets)
        parts = (*targets, self.watched + sequence.bearer.at)
        return Local(parts, stages, lambda parts: Skirmish(tuple(parts[:count]), tuple(parts[count:])), self.parts_of)

    def ends(self, number: int) -> int:
        return list(accumulate(1 + len(list(each.stages())) for each in self.sequences))[number]

    def steering(self, part: Health | None) -> Health | None:
        return part._replace(injuries=0, injury_dice=0) if part and part.injuries else part

    def report(self, part: Health) -> Injuries | None:
        return (part.injuries, part.injury_dice) if part.injuries else None

    def reported(self, earlier: Injuries, later: Injuries) -> Injuries:
        return earlier[0] + later[0], later[1] or earlier[1]

    def with_report(self, part: Health, report: Injuries | None) -> Health:
        return part._replace(injuries=report[0], injury_dice=report[1]) if report else part

    def result(self, gone: Gone) -> dict[Any, Any]:
        return {"targets_out": len(gone)}

    def result_of(self, at: int, part: Health | None) -> dict[Any, Any]:
        if part and at < self.watched:
            return {("targets", at, field): value for field, value in target_result(part, self.engagement).items()}
        number = at - self.watched
        health = part or Health.of(self.engagement.attacks[number].attacker)
        return {("attackers", number, field): value for field, value in bodily(health).items()}

    def whole_result(self, skirmish: Skirmish) -> dict[Any, Any]:
        fields = self.result(frozenset(at for at, each in enumerate(skirmish.targets) if each.out_of_action))
        for at, part in enumerate(self.parts_of(skirmish)):
            fields |= self.result_of(at, part)
        return fields
