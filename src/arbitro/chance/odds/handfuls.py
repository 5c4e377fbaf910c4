"""The odds of a handful of like dice, from those of one."""

from math import comb

from arbitro.chance.odds.trees import Key, Mix
from arbitro.chance.work import WORK


def added_up(one: Mix, dice: int) -> Mix:
    """The sum of so many dice, each of whose outcomes is a tuple of counts. It is a multinomial."""
    *others, ((last, behind), last_weight) = one.weights.items()
    total = one.total**dice
    # Each weight takes powers and a binomial coefficient of about the total's length.
    bits = total.bit_length()
    WORK.spend(comb(dice + len(others), len(others)) * (2 + bits / 50 + bits**2 / 1e6))
    # All the dice start with the last outcome, and each other outcome takes some of those that still have it.
    shares = [(tuple([count * dice for count in last]), dice, 1)]
    for (counts, _), weight in others:
        change = [new - old for new, old in zip(counts, last, strict=True)]
        shares = [
            (
                tuple([count + taken * step for count, step in zip(so_far, change, strict=True)]),
                left - taken,
                ways * comb(left, taken) * weight**taken,
            )
            for so_far, left, ways in shares
            for taken in range(left + 1)
        ]
    weights: dict[Key, int] = {}
    for counts, left, ways in shares:
        weights[counts, behind] = weights.get((counts, behind), 0) + ways * last_weight**left
    return Mix(weights, total)
