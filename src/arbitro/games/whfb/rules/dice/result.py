"""Who won a round, and what that asks of each loser (WH-26, WH-27)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from arbitro.core import Step, Text
from arbitro.games.whfb.rules.blocks import LANCE_FRONTAGE
from arbitro.games.whfb.rules.dice import explanations, leadership
from arbitro.games.whfb.rules.dice.combat import Combat, Standing
from arbitro.games.whfb.rules.dice.equipment import Sum, terms, total
from arbitro.games.whfb.rules.dice.leadership import Test
from arbitro.games.whfb.rules.dice.parties import Left, Muster

MOST_RANKS, FULL_RANK = 3, 4
# The unit strength from which an attack on a flank or the rear counts.
THREAT = 5


class Remnant(NamedTuple):
    """A unit as a round ends. Its `nerve` is its Leadership, or what becomes of it instead of a break test.

    It has something `at_stake` if a defeat would cost it its frenzy or its obstacle.
    """

    unit: int
    strength: int
    nerve: str | Sum
    battle_standard: bool
    feared: Sequence[int]
    at_stake: bool


@dataclass(eq=False, slots=True)
class Report:
    """A side as a round ends: the `wounds` and `overkill` that it suffered, and the bonuses that it `claims`."""

    left: Left
    wounds: int
    overkill: int
    strength: int
    musician: bool
    claims: Sum
    units: Sequence[Remnant]


@dataclass(eq=False, slots=True)
class Result:
    """For each unit, `fates` has what becomes of it, or the break test that will say."""

    after: Standing
    margin: int
    scores: Sequence[Sum]
    fates: tuple[str | Test, ...]


def rank_bonus(combat: Combat, left: Left) -> tuple[int, ...]:
    """Each side's, from its best unit as the round starts."""
    musters = combat.musters(left)
    return tuple([max(_ranks(combat, unit, musters) for unit in units) for units in combat.members.values()])


def _ranks(combat: Combat, unit: int, musters: Sequence[Muster]) -> int:
    troop, models = combat.parties[unit].troop, musters[unit].models
    frontage = combat.frontage(unit, models)
    full = LANCE_FRONTAGE if troop.lance and frontage == LANCE_FRONTAGE else FULL_RANK
    if frontage < full or troop.fast_cavalry or troop.skirmishers:
        return 0
    if any(front.own != "front" and musters[front.enemy].strength >= THREAT for front in combat.fronts[unit]):
        return 0
    ranks, rest = divmod(models, frontage)
    return min(ranks + (rest >= full) - 1, MOST_RANKS)


def report(combat: Combat, side: str, before: Left, lost: Left) -> Report:
    """From the wounds that a side's groups had, and those that they lost."""
    left = tuple([max(had - taken, 0) for had, taken in zip(before, lost, strict=True)])
    first = combat.halves[side].start
    own = {
        unit: left[combat.spans[unit].start - first : combat.spans[unit].stop - first] for unit in combat.members[side]
    }
    musters = {unit: combat.parties[unit].muster(own[unit]) for unit in own}
    standing = [combat.parties[unit] for unit, muster in musters.items() if muster.models]
    attacked = {front.their for unit in own if musters[unit].strength >= THREAT for front in combat.fronts[unit]}
    claims = terms(
        standard=any(muster.standard for muster in musters.values()),
        high_ground=any(party.troop.high_ground for party in standing),
        flank="flank" in attacked,
        rear=2 * ("rear" in attacked),
        modifier=sum(
            group.modifiers.result for party in standing for group in party.groups if group.role != "champion"
        ),
    )
    wounds = sum(before) - sum(left)
    return Report(
        left,
        wounds,
        overkill=sum(lost) - wounds,
        strength=sum(muster.strength for muster in musters.values()),
        musician=any(muster.musician for muster in musters.values()),
        claims=claims,
        units=[_remnant(combat, unit, own, musters[unit]) for unit in own],
    )


def _remnant(combat: Combat, unit: int, own: Mapping[int, Left], muster: Muster) -> Remnant:
    """WH-27: what a defeat would ask of a unit. Its frenzy would be gone by then."""
    party, left = combat.parties[unit], own[unit]
    troop, enemies = party.troop, [front.enemy for front in combat.fronts[unit]]
    feared = [enemy for enemy in enemies if leadership.dread(troop, combat.parties[enemy].troop, beaten=True)]
    at_stake = troop.obstacle or any(group.profile.frenzy for group in party.groups)

    def has_fallen(office: str) -> bool:
        units = [(combat.parties[each], wounds) for each, wounds in own.items()]
        return any(each.has(each.left, office) and not each.has(wounds, office) for each, wounds in units)

    nerve: str | Sum
    if not muster.models or troop.undead or troop.unbreakable:
        nerve = "wiped_out" if not muster.models else "crumbles" if troop.undead else "unbreakable"
    else:
        nerve = leadership.leadership(party, left, general=bool(troop.general_leadership) and not has_fallen("general"))
    banner = party.has(left, "battle_standard") or (troop.battle_standard and not has_fallen("battle_standard"))
    return Remnant(unit, muster.strength, nerve, banner, feared, at_stake)


def score(own: Report, enemy: Report, ranks: int) -> Sum:
    """A side's result, line by line."""
    outnumbers = int(own.strength > enemy.strength)
    return (
        ("wounds", enemy.wounds),
        ("ranks", ranks),
        ("outnumber", outnumbers),
        *own.claims,
        ("overkill", enemy.overkill),
    )


def judge(combat: Combat, beaten: frozenset[int], ranks: Sequence[int], one: Report, other: Report) -> Result:
    scores = [score(one, other, ranks[0]), score(other, one, ranks[1])]
    lead = total(scores[0]) - total(scores[1])
    if bool(one.strength) != bool(other.strength):
        # A side that is wiped out loses, whatever it scored.
        first_wins = bool(one.strength)
    elif lead:
        first_wins = lead > 0
    elif one.musician != other.musician:
        first_wins, lead = one.musician, 1 if one.musician else -1
        scores[not first_wins] += (("musician", 1),)
    else:
        fates = tuple(["draw" if each.strength else "wiped_out" for each in sorted((*one.units, *other.units))])
        return Result(Standing(one.left + other.left, None, beaten), 0, scores, fates)
    winner, margin = combat.sides[not first_wins], max(lead if first_wins else -lead, 0)
    won, lost = (one, other) if first_wins else (other, one)
    return _defeat(combat, Standing(one.left + other.left, winner, beaten), margin, scores, won, lost)


def _defeat(combat: Combat, after: Standing, margin: int, scores: Sequence[Sum], won: Report, lost: Report) -> Result:
    """WH-27, for each unit of the side that lost."""
    fates: list[str | Test] = ["wiped_out"] * len(combat.parties)
    for each in won.units:
        if each.strength:
            fates[each.unit] = "wins"
    for unit, strength, nerve, banner, feared, at_stake in lost.units:
        if at_stake and strength:
            after = after._replace(beaten=after.beaten | {unit})
        if nerve == "crumbles":
            left, span = after.left, combat.spans[unit]
            after = after._replace(left=(*left[: span.start], *_crumbled(left[span], margin), *left[span.stop :]))
            fates[unit] = "crumbles" if any(after.left[span]) else "wiped_out"
        elif isinstance(nerve, str):
            fates[unit] = nerve
        elif feared and any(_feared_strength(combat, unit, enemy, after.left) > strength for enemy in feared):
            fates[unit] = "overawed"
        else:
            fates[unit] = leadership.to_hold(combat.parties[unit], nerve, margin, battle_standard=banner)
    return Result(after, margin, scores, tuple(fates))


def _feared_strength(combat: Combat, unit: int, enemy: int, left: Left) -> int:
    return leadership.feared_strength(combat.parties[unit].troop, combat.parties[enemy], left[combat.spans[enemy]])


def _crumbled(left: Left, wounds: int) -> Iterator[int]:
    """The rank and file go first, then the champion, then the heroes."""
    for had in left:
        yield max(had - wounds, 0)
        wounds = max(wounds - had, 0)


def names(combat: Combat, side: str) -> list[Text | str]:
    return [combat.parties[unit].name for unit in combat.members[side]]


def lines(combat: Combat, result: Result) -> Iterator[dict[str, Any]]:
    """Each side's score, for the answer."""
    for side, points in zip(combat.sides, result.scores, strict=True):
        each = [
            {"reason": word, "text": explanations.reason(word), "points": amount} for word, amount in points if amount
        ]
        yield {"side": side, "units": names(combat, side), "total": total(points), "lines": each}


def working(combat: Combat, before: Standing, lost: Left, result: Result) -> Iterator[Step]:
    for group, had, taken in zip(combat.groups, before.left, lost, strict=True):
        yield from explanations.losses(group, had, max(had - taken, 0))
    for side, points in zip(combat.sides, result.scores, strict=True):
        yield scored(combat, side, points, "whfb-dice.score")
    yield Step("WH-26", verdict(combat, result.after.winner, result.margin))
    for unit, party in enumerate(combat.parties):
        fate, span = result.fates[unit], combat.spans[unit]
        if unit in result.after.beaten - before.beaten and any(group.profile.frenzy for group in party.groups):
            yield Step("WH-30", Text("whfb-dice.frenzy_lost", unit=party.name))
        survived = any(had > taken for had, taken in zip(before.left[span], lost[span], strict=True))
        if party.troop.undead and survived and result.after.winner not in (None, party.side):
            yield Step("WH-27", Text("whfb-dice.crumbles", unit=party.name, count=result.margin))
        if fate in ("unbreakable", "overawed"):
            yield Step("WH-27", Text(f"whfb-dice.{fate}", unit=party.name))


def scored(combat: Combat, side: str, points: Sum, words: str) -> Step:
    points = tuple(each for each in points if each[1])
    values = {"units": names(combat, side), "total": total(points), "terms": explanations.signed(points)}
    return Step("WH-26", Text(words if points else f"{words}_none", **values))


def verdict(combat: Combat, winner: str | None, margin: int) -> Text:
    if winner is None:
        return Text("whfb-dice.draw")
    return Text("whfb-dice.wins" if margin else "whfb-dice.wins_outright", units=names(combat, winner), margin=margin)
