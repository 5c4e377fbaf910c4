"""Who won a round, and what that asks of each loser (WH-26, WH-27)."""

from collections.abc import Iterator, Sequence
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


class Result(NamedTuple):
    """For each unit, `fates` has what becomes of it, or the break test that will say."""

    after: Standing
    winner: str | None
    margin: int
    scores: tuple[Sum, ...]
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


def score(combat: Combat, side: str, before: Left, lost: Left, ranks: int, musters: Sequence[Muster]) -> Sum:
    """A side's result, line by line. `musters` are the units as the round ends."""
    wounds = overkill = lead = 0
    for group, had, taken in zip(combat.groups, before, lost, strict=True):
        if group.side != side:
            wounds, overkill = wounds + min(taken, had), overkill + max(taken - had, 0)
    standard = high_ground = False
    modifier, sides = 0, set()
    for unit, (party, muster) in enumerate(zip(combat.parties, musters, strict=True)):
        lead += muster.strength if party.side == side else -muster.strength
        if party.side == side and muster.models:
            standard, high_ground = standard or muster.standard, high_ground or party.troop.high_ground
            modifier += sum([group.modifiers.result for group in party.groups if group.role != "champion"])
            if muster.strength >= THREAT:
                sides.update([front.their for front in combat.fronts[unit]])
    return terms(
        wounds=wounds,
        ranks=ranks,
        outnumber=lead > 0,
        standard=standard,
        high_ground=high_ground,
        flank="flank" in sides,
        rear=2 * ("rear" in sides),
        overkill=overkill,
        modifier=modifier,
    )


def judge(combat: Combat, before: Standing, ranks: Sequence[int], lost: Left) -> Result:
    left = tuple([max(had - taken, 0) for had, taken in zip(before.left, lost, strict=True)])
    musters = combat.musters(left)
    scores = [
        score(combat, side, before.left, lost, bonus, musters) for side, bonus in zip(combat.sides, ranks, strict=True)
    ]
    lead = total(scores[0]) - total(scores[1])
    alive, musicians = (
        [any(getattr(musters[unit], what) for unit in units) for units in combat.members.values()]
        for what in ("models", "musician")
    )
    if not lead and all(alive) and musicians[0] != musicians[1]:
        scores[musicians[1]] += terms(musician=1)
        lead = 1 if musicians[0] else -1
    if not lead and alive[0] == alive[1]:
        fates = tuple(["draw" if muster.models else "wiped_out" for muster in musters])
        return Result(Standing(left, None, before.beaten), None, 0, tuple(scores), fates)
    # A side that is wiped out loses, whatever it scored.
    first_wins = lead > 0 if alive[0] == alive[1] else alive[0]
    winner, margin = combat.sides[not first_wins], max(lead if first_wins else -lead, 0)
    return _defeat(combat, Standing(left, winner, before.beaten), margin, tuple(scores), musters)


def _defeat(combat: Combat, after: Standing, margin: int, scores: tuple[Sum, ...], musters: Sequence[Muster]) -> Result:
    left, winner, beaten, _ = after
    fates: list[str | Test] = []
    for unit, party in enumerate(combat.parties):
        troop, span = party.troop, combat.spans[unit]
        if not musters[unit].models or party.side == winner:
            fates.append("wins" if musters[unit].models else "wiped_out")
            continue
        if troop.obstacle or any(group.profile.frenzy for group in party.groups):
            beaten |= {unit}
        if troop.undead:
            left = (*left[: span.start], *_crumbled(left[span], margin), *left[span.stop :])
            fates.append("crumbles" if any(left[span]) else "wiped_out")
        elif troop.unbreakable:
            fates.append("unbreakable")
        elif _overawed(combat, unit, musters):
            fates.append("overawed")
        else:
            fates.append(_break_test(combat, unit, left, margin))
    return Result(Standing(left, winner, beaten), winner, margin, scores, tuple(fates))


def _crumbled(left: Left, wounds: int) -> Iterator[int]:
    """The rank and file go first, then the champion, then the heroes."""
    for had in left:
        yield max(had - wounds, 0)
        wounds = max(wounds - had, 0)


def _overawed(combat: Combat, unit: int, musters: Sequence[Muster]) -> bool:
    """Beaten by an enemy that it fears, and of greater unit strength. Its frenzy has gone by then."""
    for front in combat.fronts[unit]:
        stronger = musters[front.enemy].strength > musters[unit].strength
        if stronger and leadership.dread(combat.parties[unit].troop, combat.parties[front.enemy].troop, beaten=True):
            return True
    return False


def _break_test(combat: Combat, unit: int, left: Left, margin: int) -> Test:
    party, own = combat.parties[unit], left[combat.spans[unit]]
    general = bool(party.troop.general_leadership) and not _has_fallen(combat, party.side, left, "general")
    banner = party.troop.battle_standard and not _has_fallen(combat, party.side, left, "battle_standard")
    value = leadership.leadership(party, own, general=general)
    return leadership.to_hold(party, value, margin, battle_standard=banner or party.has(own, "battle_standard"))


def _has_fallen(combat: Combat, side: str, left: Left, office: str) -> bool:
    """Whether a side's general, or its battle standard, was in this combat and is no more."""
    units = [(combat.parties[unit], left[combat.spans[unit]]) for unit in combat.members[side]]
    return any(party.has(party.left, office) and not party.has(own, office) for party, own in units)


def names(combat: Combat, side: str) -> list[Text | str]:
    return [combat.parties[unit].name for unit in combat.members[side]]


def lines(combat: Combat, result: Result) -> Iterator[dict[str, Any]]:
    """Each side's score, for the answer."""
    for side, points in zip(combat.sides, result.scores, strict=True):
        each = [{"reason": word, "text": explanations.reason(word), "points": amount} for word, amount in points]
        yield {"side": side, "units": names(combat, side), "total": total(points), "lines": each}


def working(combat: Combat, before: Standing, lost: Left, result: Result) -> Iterator[Step]:
    for group, had, taken in zip(combat.groups, before.left, lost, strict=True):
        yield from explanations.losses(group, had, max(had - taken, 0))
    for side, points in zip(combat.sides, result.scores, strict=True):
        yield scored(combat, side, points, "whfb-dice.score")
    yield Step("WH-26", verdict(combat, result.winner, result.margin))
    for unit, (party, fate) in enumerate(zip(combat.parties, result.fates, strict=True)):
        if unit in result.after.beaten - before.beaten and any(group.profile.frenzy for group in party.groups):
            yield Step("WH-30", Text("whfb-dice.frenzy_lost", unit=party.name))
        if party.troop.undead and result.winner not in (None, party.side) and result.margin:
            yield Step("WH-27", Text("whfb-dice.crumbles", unit=party.name, count=result.margin))
        if fate in ("unbreakable", "overawed"):
            yield Step("WH-27", Text(f"whfb-dice.{fate}", unit=party.name))


def scored(combat: Combat, side: str, points: Sum, words: str) -> Step:
    values = {"units": names(combat, side), "total": total(points), "terms": explanations.signed(points)}
    return Step("WH-26", Text(words if points else f"{words}_none", **values))


def verdict(combat: Combat, winner: str | None, margin: int) -> Text:
    if winner is None:
        return Text("whfb-dice.draw")
    return Text("whfb-dice.wins" if margin else "whfb-dice.wins_outright", units=names(combat, winner), margin=margin)
