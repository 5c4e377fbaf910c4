from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitro.chance.pools import PairsWon
from arbitro.chance.throws import Roll
from arbitro.chance.work import WORK
from arbitro.core.budget import allowing
from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text
from arbitro.dungeonsaga import fight


def throw(ours, theirs, need, sides=6):
    roll = Roll("any", "anyone", "X-1", Text("chance.exact"), sides)
    return PairsWon((roll, ours), (roll, theirs), need)


@given(st.data(), st.integers(2, 6), st.integers(1, 8), st.integers(0, 3), st.integers(0, 2))
def test_the_spread_is_that_of_trying_every_roll_of_the_unknown_dice(data, sides, need, ours, theirs):
    known = tuple(tuple(data.draw(st.lists(st.integers(1, sides), max_size=4))) for _ in "ab")
    expected = Counter()
    for rest in product(range(1, sides + 1), repeat=ours + theirs):
        first, second = sorted(known[0] + rest[:ours])[::-1], sorted(known[1] + rest[ours:])[::-1]
        expected[sum(face >= need and (at >= len(second) or face > second[at]) for at, face in enumerate(first))] += 1
    assert throw(ours + len(known[0]), theirs + len(known[1]), need, sides).spread(known) == expected


def test_pairs_are_sorted_and_a_tie_is_not_won():
    pairs = throw(4, 2, 3).pairs(((2, 5, 6, 3), (5, 5)))
    assert pairs == [(6, 5, True), (5, 5, False), (3, None, True), (2, None, False)]


def test_the_cost_is_known_before_the_work_and_only_unknown_dice_count():
    with allowing(fight.seconds):
        WORK.require(throw(100, 100, 2).work(((), ())))
        WORK.require(throw(120, 120, 2).work(((6,) * 120, ())))
        with pytest.raises(TooMuchWork):
            throw(120, 120, 2).count_ways()
