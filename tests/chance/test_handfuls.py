"""Handfuls: each quick count agrees with trying every face."""

from fractions import Fraction

import pytest

from arbitro.chance.counts import Counted, Totals
from arbitro.chance.odds.sums import chances
from arbitro.chance.throws import Roll, Throw
from arbitro.chance.tray import Tray
from arbitro.core import Text

HIT, SAVE = (Roll(name, "a", "WH-24", Text("chance.exact")) for name in ("hit", "save"))


@pytest.mark.parametrize("known", [(), (6,), (2, 5)])
@pytest.mark.parametrize("sixes", [False, True])
@pytest.mark.parametrize("need", [2, 4, 6])
def test_counted_dice(need, sixes, known):
    throw = Counted(HIT, 4, need, HIT.about, sixes=sixes)
    assert throw.spread((known,)) == Throw.spread(throw, (known,))


def test_totals_and_their_examples():
    throw = Totals([(HIT, 2), (SAVE, 3)], lambda one, other: one - other)
    assert throw.spread(((), (4,))) == Throw.spread(throw, ((), (4,)))
    assert throw.examples().keys() == throw.spread(((), ())).keys()
    assert all(1 <= face <= 6 for hands in throw.examples().values() for hand in hands for face in hand)


def volley(table, need, dice):
    hits, sixes = table.roll(Counted(HIT, dice, need, HIT.about, sixes=True))
    return hits - sixes - table.roll(Counted(SAVE, hits - sixes, 5, HIT.about))[0], sixes


@pytest.mark.parametrize("given", [{}, {"hit": [6, 3]}, {"save": [5]}, {"other": [1]}])
@pytest.mark.parametrize("dice", [0, 1, 5])
def test_like_dice_add_up_to_the_whole_handful(dice, given):
    apart = chances(lambda table: table.each(volley, 3, dice), tray=Tray(given, {}))
    assert apart == chances(lambda table: volley(table, 3, dice), tray=Tray(given, {}))
    assert sum(apart.values()) == Fraction(1)
