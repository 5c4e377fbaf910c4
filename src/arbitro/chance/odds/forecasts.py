"""The odds of each field of a result, and the best option of a choice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple, TypeVar

from arbitro.chance.odds.apart import Plan
from arbitro.chance.odds.branching import Explorer
from arbitro.chance.odds.sums import tally
from arbitro.chance.odds.trees import Key, Mix
from arbitro.chance.odds.walks import Walk
from arbitro.chance.table import Aim, Choice, Procedure
from arbitro.chance.tray import Tray
from arbitro.core.language import fraction

T = TypeVar("T", bound=Hashable)

# A result's field: a name, or a path such as ("targets", 0, "wounds_left").
Field = str | tuple[str | int, ...]

_LITERALS = {True: "true", False: "false", None: "null"}


class Forecast(NamedTuple):
    odds: dict[str, Any]
    milestones: dict[str, str]
    scores: Sequence[Fraction]
    assumed: Sequence[str]


def forecast(procedure: Procedure[Any], tray: Tray) -> Forecast:
    """The odds of each field of the result, given the tray."""
    if procedure.apart and procedure.aim:
        return _part_by_part(Plan(procedure.apart, procedure.aim, tray), procedure.milestones)
    return _forecast(procedure, Explorer(tray, marking=bool(procedure.milestones)), scoring=False)


def _part_by_part(plan: Plan, milestones: Sequence[str] = ()) -> Forecast:
    """Its scores are counted from those of the start."""
    apart = plan.apart
    parts, gone, passed, total = Walk(plan, milestones).tallies()
    rows = [(apart.result(each), weight) for each, weight in gone.items()]
    rows += [(apart.result_of(at, part), weight) for at, ends in enumerate(parts) for part, weight in ends.items()]
    fields: dict[Field, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
    for row, weight in rows:
        for field, value in row.items():
            fields[field][value] += weight
    reached = {each: _fraction(weight, total) for each, weight in passed.items()}
    gains = [
        [gain * weight for gain in plan.scores(at, part)]
        for at, ends in enumerate(parts)
        for part, weight in ends.items()
    ]
    scores = [Fraction(sum(column), total) for column in zip(*gains, strict=True)]
    return Forecast(_spelt(fields, total), reached, scores, list(plan.explorer.assumed))


def _forecast(procedure: Procedure[Any], explorer: Explorer, *, scoring: bool) -> Forecast:
    tree = explorer.whole(procedure.rule)
    if not (scoring or tree.subtrees or procedure.milestones):
        return Forecast(_spelt(_by_field(procedure.result, tree), tree.total), {}, (), list(explorer.assumed))

    def labels(key: Key) -> list[tuple[Field | None, Any]]:
        trail: Any = key[1]
        return [*procedure.result(key[0]).items(), *((None, each) for each in (trail.milestones if trail else ()))]

    weights, scores, total = tally(tree, labels, procedure.aim)
    fields: dict[Any, dict[Any, int]] = defaultdict(dict)
    for (field, value), weight in weights.items():
        fields[field][value] = weight
    passed = fields.pop(None, {})
    milestones = {each: _fraction(passed.get(each, 0), total) for each in procedure.milestones}
    return Forecast(
        _spelt(fields, total), milestones, [Fraction(score, total) for score in scores], list(explorer.assumed)
    )


class Adviser:
    """Weighs the options of a ruling's choices. What it explores for one serves for the next."""

    def __init__(self, procedure: Procedure[Any], aim: Aim[Any], explorer: Explorer) -> None:
        self.procedure, self.aim, self.explorer = procedure, aim, explorer

    def weigh(self, tray: Tray, choice: Choice[T]) -> tuple[T, dict[T, Forecast]]:
        """The best option of the first choice that the tray leaves open, and what each option leads to."""
        forecasts = {option: self.after(tray.plus({}, {choice.name: [option]})) for option in choice.options}
        return self.best(choice, forecasts), forecasts

    def after(self, tray: Tray) -> Forecast:
        if self.procedure.apart:
            return _part_by_part(Plan(self.procedure.apart, self.aim, tray))
        self.explorer.change_tray(tray)
        return _forecast(self.procedure, self.explorer, scoring=True)

    def best(self, choice: Choice[T], forecasts: Mapping[T, Forecast]) -> T:
        prefer = max if choice.by == self.aim.player else min
        return prefer(forecasts, key=lambda option: list(forecasts[option].scores))


def _by_field(result: Callable[[Any], Mapping[Any, Any]], tree: Mix) -> dict[Field, dict[Any, int]]:
    """The weight of each value of each field."""
    rows = [(result(outcome), weight) for (outcome, _), weight in tree.weights.items()]
    fields: dict[Field, dict[Any, int]] = {}
    for field in rows[0][0]:
        values = fields[field] = {}
        for row, weight in rows:
            value = row[field]
            values[value] = values[value] + weight if value in values else weight
    return fields


def _spelt(fields: Mapping[Field, Mapping[Any, int]], total: int) -> dict[str, Any]:
    """Each value as JSON spells it, but with a string bare, and its chance as a fraction."""
    # Fields that follow from one another share their weights.
    fractions = {total: "1"}
    odds: dict[Field, dict[str, str]] = {}
    for field, values in fields.items():
        chances = odds[field] = {}
        for value in sorted(values, key=_nulls_last) if None in values else sorted(values):
            weight = values[value]
            chance = fractions.get(weight) or fractions.setdefault(weight, _fraction(weight, total))
            chances[_LITERALS[value] if value is None or type(value) is bool else f"{value}"] = chance
    return nested(odds)


def yes_or_no(chance: Fraction) -> dict[str, str]:
    """The odds of a field that is true or false."""
    chances = ("false", 1 - chance), ("true", chance)
    return {value: fraction(each.numerator, each.denominator) for value, each in chances if each}


def _nulls_last(value: Any) -> tuple[bool, Any]:
    return value is None, value


def _fraction(weight: int, total: int) -> str:
    common = gcd(weight, total)
    return fraction(weight // common, total // common)


def nested(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """Paths as nested data, with a list wherever a path has a number."""
    if tuple not in map(type, fields):
        return dict(fields)
    root: dict[str, Any] = {}
    for field, value in fields.items():
        if isinstance(field, str):
            root[field] = value
            continue
        node: Any = root
        for part, following in zip(field, (*field[1:], None), strict=True):
            new = value if following is None else [] if isinstance(following, int) else {}
            if isinstance(part, str):
                node.setdefault(part, new)
            elif part == len(node):
                node.append(new)
            node = node[part]
    return root
