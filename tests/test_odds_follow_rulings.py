"""In every game, the odds are what the rulings give when each face is fed to whatever `needs` asks for."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pytest

import arbitro
from arbitro.chance.throws import Throw
from arbitro.engine import registry
from arbitro.referee import find_question, question_names
from arbitro.saves import Saves
from tests.playthroughs.record import ROLLED, script
from tests.samples import WITH_DICE, WITHOUT_DICE, questions, with_more

GAMES = [name for name in registry.NAMES if any(form.rolls for form in registry.game(name).play.actions.values())]
# Few enough dice to try them all, in the first game of each playthrough. The last action is the one that is tried.
SMALL_ACTIONS = {
    "warpath": [
        [
            {"do": "correct", "unit": "Alfa", "set": {"hit": 4}},
            {"do": "charge", "unit": "Alfa", "target": "Hidra"},
            {"do": "fight", "unit": "Alfa", "models": 2},
        ]
    ],
    "whfb": [
        [
            {"do": "correct", "unit": "Arqueros", "set": {"missile": "bow", "ballistic_skill": 4}},
            {"do": "correct", "unit": "Goblins", "set": {"toughness": 3, "save": 6}},
            {"do": "shoot", "unit": "Arqueros", "target": "Goblins", "situation": {"shooters": 1}},
        ]
    ],
    "killteam": [
        [{"do": "shoot", "attacker": "Robot #1", "target": "Ika", "situation": {"long_range": True}, "rerolls": False}],
        [{"do": "mortals", "target": "Orla", "count": "D3", "source": "fall"}],
    ],
    "dungeonsaga": [[{"do": "interrupt", "model": "s2", "target": "B", "dice": {"defence": [2, 5, 3]}}]],
    "exo": [
        [{"do": "scan", "who": "Sabela", "dice": {"against": [5, 4, 6]}}],
        [{"do": "begin"}, {"do": "pass", "everyone": True}, {"do": "fire", "who": "Tula", "weapons": ["Aguijón"]}],
    ],
}
MOST_FALLS = 10_000


class Questions:
    def ruling(self, question):
        return arbitro.ask(question)

    def odds(self, question):
        return arbitro.ask(question | {"mode": "odds"})


class Actions(NamedTuple):
    play: Any
    state: Any

    def ruling(self, action):
        answer = self.play.act(self.state, action)[1].to_data("en")
        # In Warhammer the odds end with the break tests, and the result goes on to the pursuit.
        for unit in answer.get("result", {}).get("units", ()) if action["do"] == "fight" else ():
            unit["outcome"] = "breaks" if unit["outcome"] in ("escapes", "caught") else unit["outcome"]
        # In Exo the result lists the shots, and the odds are those of the first.
        shots = answer.get("result", {}).get("shots")
        return answer | {"result": shots[0]} if shots else answer

    def odds(self, action):
        """A question about the table may come before any odds. Once their dice have fallen, any way on will do."""
        answer = self.play.odds(self.state, action).to_data("en")
        if "odds" not in answer and "choice" in answer.get("needs", ()):
            return self.odds(after_the_best(action, answer["needs"]))
        return answer if "odds" in answer else self.ruling(action | {"seed": 0})


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path, data


def chances(answer):
    """The chance of each field's value, from odds or from a result."""
    if "odds" in answer:
        return Counter({path: Fraction(chance) for path, chance in leaves(answer["odds"])})
    spelt = {True: "true", False: "false", None: "null"}
    return Counter(
        (*path, spelt[value] if value is None or isinstance(value, bool) else str(value))
        for path, value in leaves(answer["result"])
    )


def mean(each):
    return Counter({key: Fraction(total, len(each)) for key, total in sum(each, Counter()).items()})


def after_each_fall(asked, needs, count):
    falls = product(range(1, needs["sides"] + 1), repeat=count)
    return [with_more(asked, "dice", needs["roll"], faces) for faces in falls]


def after_the_best(asked, needs):
    """A choice that bears on no odds has no best option."""
    return with_more(asked, "choices", needs["choice"], [needs.get("best", needs["options"][0]["value"])])


def by_rulings(referee, asked):
    """The chances from rulings alone: every way for the dice to fall, and the best of each choice."""
    ruling = referee.ruling(asked)
    if not (needs := ruling.get("needs")):
        return chances(ruling)
    if "choice" in needs:
        return by_rulings(referee, after_the_best(asked, needs))
    return mean([by_rulings(referee, each) for each in after_each_fall(asked, needs, needs["count"])])


def compare(odds, expected):
    """An action's odds and its result may each have fields of their own. Says whether they had any in common."""
    fields = {key[:-1] for key in odds} & {key[:-1] for key in expected}
    assert only(fields, odds) == only(fields, expected)
    return bool(fields)


def only(fields, chances):
    return {key: chance for key, chance in chances.items() if key[:-1] in fields}


def assert_each_die_keeps_the_odds(referee, asked, used):
    """Along one ruling, the odds before each die are the mean of those after it. It suits any number of dice."""
    left = {kind: {name: iter(values) for name, values in lists.items()} for kind, lists in used.items()}
    compared = 0
    while needs := referee.ruling(asked).get("needs"):
        kind, name = ("choices", needs["choice"]) if "choice" in needs else ("dice", needs["roll"])
        ways = [after_the_best(asked, needs)] if "choice" in needs else after_each_fall(asked, needs, 1)
        compared += compare(chances(referee.odds(asked)), mean([chances(referee.odds(each)) for each in ways]))
        asked = with_more(asked, kind, name, [next(left[kind][name])])
    compare(chances(referee.odds(asked)), chances(referee.ruling(asked)))
    assert compared


def bare(asked):
    return {field: value for field, value in asked.items() if field not in ROLLED}


def test_every_question_with_odds_has_a_sample():
    fields = {ask: find_question(ask).form.model_json_schema()["properties"] for ask in question_names()}
    with_odds = {ask for ask in fields if "odds" in fields[ask]["mode"].get("enum", ())}
    assert set(WITH_DICE) == {ask for ask in with_odds if "dice" in fields[ask]}
    # The rest are advice, which takes no dice and has no ruling to drift from.
    for ask in with_odds - set(WITH_DICE):
        question = {"ask": ask} | WITHOUT_DICE[ask][0]
        assert arbitro.ask(question | {"mode": "odds"}) == arbitro.ask(question)


@pytest.mark.parametrize("question", questions(WITH_DICE), ids=lambda question: question["ask"])
def test_a_questions_odds_are_those_of_all_its_rulings(question):
    assert chances(Questions().odds(question)) == by_rulings(Questions(), question)


@pytest.mark.parametrize("question", questions(WITH_DICE), ids=lambda question: question["ask"])
def test_each_die_of_a_question_keeps_its_odds(question):
    question = bare(question)
    assert_each_die_keeps_the_odds(Questions(), question, arbitro.ask(question | {"seed": 1})["used"])


@pytest.mark.parametrize("name", GAMES)
def test_an_actions_odds_are_those_of_all_its_rulings(name):
    for *before, action in SMALL_ACTIONS[name]:
        game = Saves().new(next(line for line in script(name) if isinstance(line, dict)))
        assert all(game.do(each)["legal"] for each in before)
        referee = Actions(registry.game(name).play, game.position().state)
        assert compare(chances(game.odds(action)), by_rulings(referee, action))


@cache
def played(name):
    """A playthrough's actions that took dice, each with its state and what it used; and the throws that were made."""
    rolled, throws = [], {}

    def noting(outcome):
        def noted(throw, hands):
            throws.setdefault(id(throw), (throw, hands))
            return outcome(throw, hands)

        return noted

    with TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        for kind in kinds_of(Throw):
            if "outcome" in vars(kind):
                patch.setattr(kind, "outcome", noting(kind.outcome))
        for line in (line for line in script(name) if isinstance(line, dict)):
            if "game" in line:
                game = Saves(home).new(line)
            elif "call" in line:
                getattr(game, line["call"])()
            else:
                before = game.position()
                try:
                    used = game.do(line).get("used")
                except arbitro.ArbitroError:
                    continue
                if used and used["dice"]:
                    rolled.append((before.state, bare(before.waiting[0] if before.waiting else line), used))
    return rolled, list(throws.values())


def kinds_of(kind):
    return {each for child in kind.__subclasses__() for each in (child, *kinds_of(child))}


@pytest.mark.parametrize("name", GAMES)
def test_each_die_of_each_kind_of_action_keeps_its_odds(name):
    """Of each kind in the playthrough, the action with the most kinds of roll."""
    by_rolls = sorted(played(name)[0], key=lambda each: len(each[2]["dice"]))
    richest = {action["do"]: (state, action, used) for state, action, used in by_rolls}
    assert richest
    for state, action, used in richest.values():
        assert_each_die_keeps_the_odds(Actions(registry.game(name).play, state), action, used)


def shares(ways):
    total = sum(ways.values())
    return {outcome: Fraction(count, total) for outcome, count in ways.items() if count}


def known_faces(throw, hands, rng):
    """No faces known, and some. Where the dice are too many to try, as few are known as will do."""
    for counts in ([0] * len(hands), [rng.randint(0, len(hand)) for hand in hands]):
        while prod(roll.sides ** (dice - n) for (roll, dice), n in zip(throw.parts, counts, strict=True)) > MOST_FALLS:
            counts[max(range(len(hands)), key=lambda at: len(hands[at]) - counts[at])] += 1
        yield tuple(hand[:count] for hand, count in zip(hands, counts, strict=True))


@pytest.mark.parametrize("name", GAMES)
def test_each_throws_spread_counts_its_outcomes(name):
    rng, tried = random.Random(0), set()
    for throw, hands in played(name)[1]:
        spread = throw.spread(((),) * len(hands))
        if (kind := (type(throw), tuple(map(len, hands)), frozenset(spread.items()))) in tried:
            continue
        tried.add(kind)
        for known in known_faces(throw, hands, rng):
            falls = [
                [(*faces, *rest) for rest in product(range(1, roll.sides + 1), repeat=dice - len(faces))]
                for (roll, dice), faces in zip(throw.parts, known, strict=True)
            ]
            assert shares(throw.spread(known)) == shares(Counter(map(throw.outcome, product(*falls)))), (throw, known)
    assert tried
