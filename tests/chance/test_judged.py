import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from arbitro.chance.judged import Judged, OpposedRoll, WinnersDice, chance_of
from arbitro.chance.throws import Roll, Throw
from arbitro.core.language import Text

ROLL = Roll("roll", "player", "X-1", Text("chance.exact"), sides=4)


def judge(limit, faces):
    """It reads the dice in order, so no two rolls can be taken to be alike."""
    return max(0, limit - 2 * faces[0] + faces[-1])


def compare(a, b):
    lead = (a or 0) - (b or 0)
    return (0 if lead > 0 else 1 if lead < 0 else None), min(2, abs(lead))


@pytest.mark.parametrize("seed", range(30))
def test_a_spread_is_that_of_trying_every_roll(seed):
    rng = random.Random(seed)
    a, b = (Judged(ROLL, rng.randint(1, 3), judge, rng.randint(1, 7)) if rng.random() < 0.8 else None for _ in "ab")
    opposed = OpposedRoll(a, b, compare)
    for throw in filter(None, (a, opposed, WinnersDice(opposed, lambda outcome: outcome[0], max))):
        known = tuple(tuple(rng.choices(range(1, 5), k=rng.randint(0, count))) for _, count in throw.parts)
        assert throw.spread(known) == Throw.spread(throw, known)


def test_only_the_winners_dice_are_kept():
    throw = WinnersDice(OpposedRoll(*[Judged(ROLL, 2, judge, 5)] * 2, compare), lambda outcome: outcome[0], sum)
    assert throw.outcome(((4, 1), (1, 2))) == ((1, 2), 3)
    assert throw.outcome(((1, 2), (1, 2))) == ((None, 0), None)


def test_the_chance_of_an_event():
    passes = Counter(judge(3, faces) > 1 for faces in product(range(1, 5), repeat=2))
    assert chance_of(Judged(ROLL, 2, judge, 3), lambda verdict: verdict > 1) == Fraction(passes[True], 16)
