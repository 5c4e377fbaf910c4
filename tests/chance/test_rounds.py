from functools import partial

import pytest

from arbitro.chance.odds.rounds import Extent, NextRound, chances_within, onward
from arbitro.chance.odds.sums import chances
from arbitro.chance.previews import quiet_table
from arbitro.chance.table import Aim, Choice
from arbitro.chance.throws import Roll, die
from arbitro.core.budget import allowing
from arbitro.core.errors import TooMuchWork
from arbitro.core.language import Text

WORDS = Text("chance.exact")
ROLL = Roll("roll", "climber", "X-1", WORDS, sides=3)
SMALL = Extent(states=5, declarations=4, ways=9)


def pick(table, by):
    return table.choose(Choice("bold", by, "X-1", WORDS, {False: WORDS, True: WORDS}))


def climb(table, height):
    return onward(hinder, height, pick(table, "climber"))


def hinder(table, height, bold):
    return onward(roll, height, bold, pick(table, "rival"))


def gain(table, bold, hindered):
    table.assume("X-2")
    return table.roll(die(ROLL, [-1, 0, 3] if bold else [0, 1, 1])) + (hindered and table.roll(die(ROLL, [-1, -1, 2])))


def roll(table, height, bold, hindered):
    return onward(hold_on, max(0, height + table.call(gain, bold, hindered)))


def hold_on(table, height):
    if height == 2 and table.roll(die(ROLL, [True, False, False])):
        return False
    return height >= 4 or NextRound(onward(climb, height))


def played(table, step, rounds):
    """The same rules, one after another, for the explorer that follows every branch."""
    while not isinstance(step, bool):
        if isinstance(step, NextRound):
            rounds -= 1
            step = step.first if rounds else False
        else:
            step = step[0](table, *step[1:])
    return step


def test_the_chances_are_those_of_following_every_branch():
    starts, table = [onward(climb, 0), onward(hinder, 3, True), onward(hold_on, 2), True], quiet_table()
    aim = Aim("climber", lambda won: [won])
    expected = [
        [chances(partial(played, step=start, rounds=rounds), aim).get(True, 0) for start in starts]
        for rounds in (1, 2, 3)
    ]
    assert chances_within(table, 3, starts, "climber", SMALL) == expected
    assert 0 < expected[1][0] < expected[2][0] < 1
    assert list(table.assumed) == ["X-2"]


def test_too_much_is_refused_before_any_rule_is_run():
    with allowing(1), pytest.raises(TooMuchWork):
        chances_within(quiet_table(), 100, [onward(pytest.fail)], "climber", SMALL._replace(states=10_000))


def test_a_rule_that_asks_twice_is_an_error():
    with pytest.raises(TypeError, match="one thing"):
        chances_within(quiet_table(), 1, [onward(gain, True, True)], "climber", SMALL)
