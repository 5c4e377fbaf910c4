"""The branching table against its slow twin: playing every sequence of faces on the table that takes real dice."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitro.chance.notation import Amount, parse_amount
from arbitro.chance.odds.sums import chances, means_along
from arbitro.chance.playing import ChoiceNeeded, DiceNeeded, Playing
from arbitro.chance.questions import Rolled
from arbitro.chance.rulings import rule_on
from arbitro.chance.table import Aim, Choice, Procedure, Sequenced, Stage
from arbitro.chance.throws import Faces, Highest, Lowest, Roll, Successes, Total, die
from arbitro.chance.tray import EMPTY, Tray
from arbitro.core.budget import allowing
from arbitro.core.errors import ArbitroError, TooMuchWork
from arbitro.core.language import Text

WORDS = Text("chance.exact")
D3, D6 = Roll("small", "a", "X-1", WORDS, sides=3), Roll("die", "a", "X-1", WORDS)


def by_playing(rule, aim=None, tray=EMPTY):
    try:
        return {rule(Playing(tray)): Fraction(1)}
    except DiceNeeded as missing:
        total = Counter()
        for face in range(1, missing.roll.sides + 1):
            for outcome, chance in by_playing(rule, aim, tray.plus({missing.roll.name: [face]}, {})).items():
                total[outcome] += chance / missing.roll.sides
        return dict(total)
    except ChoiceNeeded as missing:
        choice = missing.choice
        options = [by_playing(rule, aim, tray.plus({}, {choice.name: [option]})) for option in choice.options]
        return (max if choice.by == aim.player else min)(options, key=lambda odds: expected(odds, aim))


def expected(odds, aim):
    return [sum(p * aim.scores(outcome)[at] for outcome, p in odds.items()) for at in range(2)]


def random_move(rng, *, choices):
    moves = [[rng.choice([state, rng.randrange(5)]) for _ in range(3)] for state in range(5)]
    swap, player = [rng.randrange(5) for _ in range(5)], rng.choice("ab")
    offered = rng.sample(range(5), 2) if choices else []
    once, renewing = rng.random() < 0.5, rng.randrange(10)

    def move(table, state):
        state = table.roll(die(D3, moves[state]))
        offer = Choice("swap", player, "X-1", WORDS, {False: WORDS, True: WORDS})
        if state in offered and not table.has_used(player) and table.choose(offer):
            if once:
                table.use(player)
            return swap[state]
        if state == renewing:
            table.renew()
        return state

    def then(table, state, rolled):
        return move(table, state) if rolled == swap[0] else (state + rolled) % 5

    wrappers = [
        move,
        lambda t, s: t.call(move, s),
        lambda t, s: t.sequence(s, (Stage(move),)),
        lambda t, s: then(t, s, t.call(move, s % 2)),
    ]
    return rng.choice(wrappers)


def random_game(rng, *, choices):
    """A race over five states, with random moves, nested rules, random repeats and, perhaps, both players' choices.

    It is one sequence, or a sequence and then a last move.
    """

    def some(table, state):
        return table.roll(die(D3, [state % 2, 1, 2]))

    counts = [rng.choice([1, 2, 3, some]), rng.choice([0, 1, some])]
    stages = tuple(
        Stage(random_move(rng, choices=choices), times, rng.choice([None, lambda state: state == 4]))
        for times in counts
    )
    last = random_move(rng, choices=choices)
    return rng.choice([Sequenced(0, (*stages, Stage(last))), lambda table: last(table, table.sequence(0, stages))])


@pytest.mark.parametrize("seed", range(110))
def test_odds_equal_playing_every_face(seed):
    rng = random.Random(seed)
    rule = random_game(rng, choices=seed % 2)
    aim = Aim("a", lambda state: (state % 2, state // 3))
    given_dice = {"small": [rng.randint(1, 3) for _ in range(rng.choice([0, 0, 1, 3]))]}
    tray = Tray(given_dice, {"swap": [True] * rng.choice([0, 0, 1])})
    assert chances(rule, aim, tray=tray) == by_playing(rule, aim, tray)


@pytest.mark.parametrize("seed", range(30))
def test_the_means_along_a_sequence_equal_those_of_its_whole_history(seed):
    rng = random.Random(seed)
    moves = [random_move(rng, choices=seed % 3) for _ in range(3)]
    aim = Aim("a", lambda state: (state % 2, state // 3))
    tray = Tray({"small": [rng.randint(1, 3)] * (seed % 2)}, {})

    def history(table):
        states = [0]
        for move in moves:
            states.append(move(table, states[-1]))
        return tuple(states[1:])

    histories = by_playing(history, Aim("a", lambda states: aim.scores(states[-1])), tray)
    means = means_along(Sequenced(0, tuple(map(Stage, moves))), lambda state: state % 2, aim, tray)
    assert means == [sum(p * (states[at] % 2) for states, p in histories.items()) for at in range(3)]


class Race(Rolled):
    rolls: ClassVar = {"small": 3}


@pytest.mark.parametrize("seed", range(110))
def test_a_seed_makes_each_choice_as_playing_every_face_would(seed):
    rng = random.Random(seed)
    rule = random_game(rng, choices=True)
    aim = Aim("a", lambda state: (state % 2, state // 3))
    tray = Tray({"small": [rng.randint(1, 3) for _ in range(rng.choice([0, 0, 1, 3]))]}, {})

    def decide(table, choice):
        so_far = tray.plus(table.rolled, table.decided)
        odds = {option: by_playing(rule, aim, so_far.plus({}, {"swap": [option]})) for option in choice.options}
        return (max if choice.by == aim.player else min)(odds, key=lambda option: expected(odds[option], aim))

    slow = Playing(tray, random.Random(seed), decide)
    rule(slow)
    procedure = Procedure(rule, lambda _: {}, "X-1", aim=aim)
    _, answer = rule_on(lambda table: table.resolve(procedure), Race(seed=seed, dice=tray.dice))
    assert answer.extra["used"] == {"dice": slow.dice, "choices": slow.choices}


@given(st.integers(1, 4), st.integers(0, 8), st.lists(st.integers(1, 6), max_size=4), st.sampled_from([3, 6]))
def test_each_throw_counts_its_faces(count, need, known, sides):
    known = tuple(known[:count])
    for throw in (
        Highest(D6, count, "aabbcd"),
        Lowest(D6, count, "aabbcd"),
        Successes(D6, count, need),
        Total(D6, Amount(need, count, sides)),
        Faces(D6, count, min),
    ):
        hands = [(*known, *rest) for rest in product(range(1, 7), repeat=count - len(known))]
        assert throw.spread((known,)) == Counter(throw.outcome((hand,)) for hand in hands)


def test_a_d3_is_a_d6_halved_and_rounded_up():
    assert [Total(D6, Amount(0, 1, 3)).outcome(((face,),)) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]


def test_what_is_left_of_a_handful_is_dropped_when_its_roll_is_over():
    def rule(table):
        return tuple(table.roll(die(D6._replace(handful=each), range(1, 7))) for each in "aab")

    assert rule(Playing(Tray({"die": [[1, 2, 3], [4]]}, {}))) == (1, 2, 4)
    assert rule(Playing(Tray({"die": [1, 2, 3, 4]}, {}))) == (1, 2, 3)
    assert chances(rule, tray=Tray({"die": [[1, 2, 3]]}, {})) == {(1, 2, n): Fraction(1, 6) for n in range(1, 7)}


def test_a_rule_with_too_many_branches_is_refused():
    with pytest.raises(TooMuchWork), allowing(0.1):
        chances(lambda table: tuple(table.roll(die(D6, range(6))) for _ in range(30)))


def test_a_procedure_goes_on_with_the_dice_that_the_one_before_left():
    first = Procedure(lambda table: table.roll(die(D3, "abc")), lambda _: {}, "X-1")
    second = Procedure(lambda table: table.roll(Total(D3, Amount(0, 2, 3))), lambda total: {"total": total}, "X-1")
    _, answer = rule_on(lambda table: (table.resolve(first), table.resolve(second)), Race(dice={"small": [[1, 3]]}))
    assert answer.outlook().odds == {"total": {"4": "1/3", "5": "1/3", "6": "1/3"}}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(3, "3"), ("3", "3"), (3.0, "3"), ("d3", "D3"), ("1D3", "D3"), (" 2 d6 + 1", "2D6+1"), ("1+D3", "D3+1")],
)
def test_amounts_as_typed(typed, meant):
    assert str(parse_amount(typed, 1, 20)) == meant


@pytest.mark.parametrize("typed", ["D7", "0D6", "D", "d6x", "4D6", "D3−1", 0, 21, 1.5, True, None, [], "", "9" * 5000])
def test_amounts_that_are_refused(typed):
    with pytest.raises(ArbitroError):
        parse_amount(typed, 1, 20)
