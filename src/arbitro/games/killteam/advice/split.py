"""The best way to share one model's shots or blows between several targets (KT-12 and KT-13)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, islice, product
from math import prod
from typing import Annotated, Any

from pydantic import Field

from arbitro.chance import Amount, within_budget
from arbitro.core import Answer, ArbitroError, Step, Text, TooMuchWork
from arbitro.engine import asks
from arbitro.games.killteam.advice.outlook import Analysis, Outlook, outlook
from arbitro.games.killteam.rules.attacks.declaring import Wielded
from arbitro.games.killteam.rules.attacks.engagement import Engagement, named
from arbitro.games.killteam.rules.explanations import explain_unapplied
from arbitro.games.killteam.state.characteristics import WeaponType
from arbitro.games.killteam.state.declarations import Attack, SituatedAttack, check_toughness
from arbitro.games.killteam.state.profiles import MOST_TARGETS, AnyTarget, Weapon, weapon_name

# For each unit of effort: with independent targets, and with targets whose fates are linked.
MOST_SPLITS, MOST_LINKED_SPLITS = 10_000, 400
_MOST_SHOWN = 10

# A weapon's attacks on each target, and a split for each weapon.
Split = tuple[int, ...]
Plan = tuple[Split, ...]


class SplitQuestion(SituatedAttack, Analysis):
    """A weapon that has a `split` keeps it."""

    targets: Annotated[tuple[AnyTarget, ...], Field(min_length=2, max_length=MOST_TARGETS)]


def splits(declared: Wielded, targets: int) -> Iterator[Split]:
    """Every way to assign a fixed number of attacks. That number may depend on which targets get any."""
    if declared.weapon.split:
        yield (*declared.weapon.split, *[0] * (targets - len(declared.weapon.split)))
        return
    most = max(declared.bounds([at])[1] for at in range(targets))
    for size in range(1, min(targets, most) + 1):
        for chosen in combinations(range(targets), size):
            total = declared.bounds(chosen)[1]
            for cuts in combinations(range(1, total), size - 1):
                counts = {at: end - begin for at, begin, end in zip(chosen, (0, *cuts), (*cuts, total), strict=True)}
                yield tuple(counts.get(at, 0) for at in range(targets))


def _once_rolled(question: SplitQuestion) -> list[tuple[int | None, SplitQuestion]]:
    """A random number of attacks is rolled before they are assigned, so each result has its own best split."""
    weapons, attacker = question.weapons, question.attacker

    def armed(at: int, **changes: Any) -> dict[str, Any]:
        return {"weapons": (*weapons[:at], weapons[at].model_copy(update=changes), *weapons[at + 1 :])}

    rolls: list[list[tuple[int, dict[str, Any]]]] = []
    if weapons[0].melee and attacker.attacks.dice:
        rolls.append(
            [(n, {"attacker": attacker.model_copy(update={"attacks": Amount(n)})}) for n in _range(attacker.attacks)]
        )
    for at, weapon in enumerate(weapons):
        if weapon.type.shots.dice:
            rolls.append(
                [(n, armed(at, type=weapon.type._replace(shots=Amount(n)))) for n in _range(weapon.type.shots)]
            )
        if weapon.extra_attacks and weapon.extra_attacks.dice:
            rolls.append([(n, armed(at, extra_attacks=Amount(n))) for n in _range(weapon.extra_attacks)])
    if len(rolls) > 1:
        raise ArbitroError("weapons", Text("killteam-analysis.roll_first"))
    return [(n, question.model_copy(update=changes)) for n, changes in rolls[0]] if rolls else [(None, question)]


def _range(amount: Amount) -> range:
    return range(amount.least, amount.most + 1)


def _engage(question: SplitQuestion, weapons: Sequence[Weapon]) -> Engagement:
    return Engagement([question.model_copy(update={"weapons": tuple(weapons)})], question.targets, question.readings)


def _independent(engagement: Engagement) -> bool:
    """Whether each target's fate depends only on the attacks assigned to it.

    It does not if a later weapon may pick a new target, if the targets compete for a Tactical Re-roll, or if an ability
    has a say in the attacks.
    """
    return len(engagement.sequences) == 1 and not (engagement.rerolls or engagement.applied)


def _plans(engagement: Engagement, most: int) -> list[Plan]:
    """A weapon that shoots twice is declared again after the others, and keeps its split."""
    [attack] = engagement.attacks
    declared = [each for sequence in engagement.sequences for each in sequence.weapons][: len(attack.weapons)]
    ways = [list(islice(splits(each, len(engagement.targets)), most + 1)) for each in declared]
    if prod(map(len, ways)) > most:
        raise TooMuchWork("effort", Text("killteam-analysis.too_many_splits"))
    return list(product(*ways))


class _Weigher:
    def __init__(self, question: SplitQuestion) -> None:
        self.question = question
        self.alone = cache(self._alone)

    def ranked(self, case: SplitQuestion, plans: Sequence[Plan], independent: bool) -> list[tuple[Plan, Outlook]]:
        if independent:
            found = {plan: self._added_up(plan) for plan in plans}
        else:
            found = {plan: self._together(case, plan) for plan in within_budget(plans)}
        return sorted(((plan, found[plan]) for plan in plans), key=lambda each: each[1].scores, reverse=True)

    def _together(self, case: SplitQuestion, plan: Plan) -> Outlook:
        weapons = [each.model_copy(update={"split": split}) for each, split in zip(case.weapons, plan, strict=True)]
        return outlook(_engage(case, weapons).play)

    def _added_up(self, plan: Plan) -> Outlook:
        parts = [self.alone(at, counts) for at, counts in enumerate(zip(*plan, strict=True))]
        scores = tuple(sum(column, Fraction()) for column in zip(*(part.scores[:3] for part in parts), strict=True))
        return Outlook(scores, tuple(part.out_of_action[0] for part in parts), Fraction())

    def _alone(self, at: int, counts: tuple[int, ...]) -> Outlook:
        """One target, against each weapon making exactly its count of attacks."""
        question, none = self.question, Fraction()
        target = question.targets[at]
        if not any(counts):
            return Outlook((none, Fraction(target.flesh_wounds), none), (none,), none)
        weapons = tuple(_making(each, count) for each, count in zip(question.weapons, counts, strict=True) if count)
        attacker = question.attacker.model_copy(update={"attacks": Amount(sum(counts))})
        situation = question.situations[at] if question.situations else question.situation
        attack = Attack.model_construct(attacker=attacker, weapons=weapons, situation=situation)
        return outlook(Engagement([attack], [target], question.readings).play)


def _making(weapon: Weapon, count: int) -> Weapon:
    fixed: dict[str, Any] = {"split": (), "target": 0, "extra_attacks": None, "most_attacks": None}
    if weapon.melee:
        return weapon.model_copy(update=fixed | {"attacks": count})
    # Rapid Fire's doubling is already in the count, and that is all that sets it apart from Assault here.
    kind = "assault" if weapon.type.kind == "rapid_fire" else weapon.type.kind
    return weapon.model_copy(update=fixed | {"type": WeaponType(kind, Amount(count))})


def _option(plan: Plan, found: Outlook) -> dict[str, Any]:
    return {"split": plan, "expected_out": found.scores[0], "out_of_action": found.out_of_action}


def _advice(question: SplitQuestion, plan: Plan, rolled: int | None) -> Iterator[Step]:
    names = [named(target, "target", at, len(question.targets)) for at, target in enumerate(question.targets)]
    for weapon, split in zip(question.weapons, plan, strict=True):
        shares = [
            Text("killteam-analysis.share", count=n, target=name) for name, n in zip(names, split, strict=True) if n
        ]
        said = "killteam-analysis.best_split" if rolled is None else "killteam-analysis.best_split_if"
        yield Step(
            "KT-13" if weapon.melee else "KT-12", Text(said, weapon=weapon_name(weapon), shares=shares, rolled=rolled)
        )


@asks(SplitQuestion)
def best_split(question: SplitQuestion) -> Answer:
    for at, target in enumerate(question.targets):
        check_toughness(target, f"targets.{at}")
    cases = [(rolled, case, _engage(case, case.weapons)) for rolled, case in _once_rolled(question)]
    unapplied, independent = cases[0][2].unapplied, _independent(cases[0][2])
    room, weigher = (MOST_SPLITS if independent else MOST_LINKED_SPLITS) * question.effort, _Weigher(question)
    plans: list[list[Plan]] = []
    for _, _, engagement in cases:
        plans.append(_plans(engagement, room - sum(map(len, plans))))
    rule = "KT-13" if question.weapons[0].melee else "KT-12"
    compared = Text("killteam-analysis.splits_compared", count=sum(map(len, plans)))
    steps, options = [*explain_unapplied(unapplied), Step(rule, compared)], []
    for (rolled, case, _), each_plan in zip(cases, plans, strict=True):
        ranked = weigher.ranked(case, each_plan, independent)
        steps += _advice(case, ranked[0][0], rolled)
        options += [{"rolled": rolled} | _option(*each) for each in ranked[: _MOST_SHOWN if rolled is None else 1]]
    return Answer(steps, result={"options": options}, extra={"unapplied": unapplied})
