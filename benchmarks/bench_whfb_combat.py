"""Warhammer's close combat: exact odds for one round and for three, and beside icepool's for plain troops."""

import statistics
from fractions import Fraction
from functools import cache

import icepool
from icepool import d6

import arbitro
from benchmarks.measure import peak_megabytes, report, timed

SOLDIER = {"weapon_skill": 3, "strength": 3, "toughness": 3, "initiative": 3, "leadership": 7}
CAPTAIN = {"weapon_skill": 5, "strength": 4, "toughness": 4, "wounds": 2, "initiative": 5, "attacks": 3}
CAPTAIN |= {"leadership": 8, "armour": "heavy", "shield": True, "ward": 5}
LED = {"champion": True, "heroes": [CAPTAIN], "standard": True, "musician": True}
AIMED = {"assign": [{"at": "champion", "count": 1}, {"at": 1, "count": 1}, {"by": 1, "at": 1}]}


def regiments(times=1, **both):
    """25 swordsmen against 25 tough spearmen, or so many `times` the models and the frontage."""
    block = SOLDIER | {"models": 25 * times, "frontage": 5 * times, "move": 10} | both
    return {
        "a": block | {"weapon_skill": 4, "save": 4},
        "b": block | {"toughness": 4, "save": 5, "weapon": "spear"},
    }


def plain_fights():
    """Troops with no leaders, from one attack each to three."""
    for frontage, attacks, initiative in ((5, 1, 3), (5, 1, 4), (6, 2, 3), (8, 1, 4), (7, 3, 3)):
        sides = regiments(frontage=frontage, fighting=frontage)
        a = sides["a"] | {"attacks": attacks, "initiative": initiative, "standard": True}
        yield {"ask": "whfb.fight", "mode": "odds", "a": a, "b": sides["b"]}


def with_icepool(question):
    """The same four fields, as a practised user would write it: one die per attack, and nothing worked out twice."""
    a, b = question["a"], question["b"]

    def one_attack(unit, enemy):
        skill, against = unit["weapon_skill"], enemy["weapon_skill"]
        hit = d6 >= (3 if skill > against else 5 if against > 2 * skill else 4)
        wound = d6 >= min(max(4 + enemy["toughness"] - unit["strength"], 2), 6)
        unsaved = d6 < max(enemy["save"] + max(unit["strength"] - 3, 0), 2)
        return (hit & wound & unsaved).simplify()

    def kills(unit, enemy):
        attack, fighting = one_attack(unit, enemy), unit["fighting"] * (2 if unit.get("weapon") == "spear" else 1)
        return cache(
            lambda fallen: (max(fighting - fallen, 0) * unit.get("attacks", 1) @ attack).clip(0, enemy["models"])
        )

    def static(unit):
        ranks, rest = divmod(unit["models"], unit["frontage"])
        return min(ranks + (rest >= 4) - 1, 3) + unit.get("standard", 0)

    by_a, by_b = kills(a, b), kills(b, a)
    orders = []
    if a["initiative"] >= b["initiative"]:
        orders.append(by_a(0).map(lambda dead: by_b(dead).map(lambda lost: (lost, dead))))
    if b["initiative"] >= a["initiative"]:
        orders.append(by_b(0).map(lambda lost: by_a(lost).map(lambda dead: (lost, dead))))
    losses = icepool.Die(orders)

    def lead(lost, dead):
        more = (a["models"] - lost) - (b["models"] - dead)
        return dead - lost + static(a) - static(b) + (more > 0) - (more < 0)

    test, chase = 2 @ d6, (5 @ d6 >= 5 @ d6).if_else("caught", "escapes")

    def outcome(lead):
        return (test + abs(lead) > (b if lead > 0 else a)["leadership"]).if_else(chase, "holds") if lead else "draw"

    leads = losses.map(lead, star=True)
    fields = {
        "a_casualties": losses.marginals[0],
        "b_casualties": losses.marginals[1],
        "winner": leads.map(lambda lead: "a" if lead > 0 else "b" if lead else "none"),
        "outcome": leads.map(outcome),
    }
    return {
        field: {str(value): str(Fraction(ways, die.denominator())) for value, ways in die.items() if ways}
        for field, die in fields.items()
    }


def milliseconds(question, repeats=3):
    return 1000 * timed(lambda: arbitro.ask(question), repeats)[0]


def main():
    ratios = []
    for question in plain_fights():
        ours, answer = timed(lambda question=question: arbitro.ask(question), 9)
        theirs, odds = timed(lambda question=question: with_icepool(question), 5)
        assert odds == {field: answer["odds"][field] for field in odds}
        a = question["a"]
        what = f"Plain troops, {a['frontage']} wide, Attacks {a['attacks']}, Initiative {a['initiative']} against 3"
        report(what, 1000 * ours, "ms")
        report(f"{what}: icepool", 1000 * theirs, "ms")
        ratios.append(theirs / ours)
    report("Plain troops: times faster than icepool, median", statistics.median(ratios), "×", at_least=20)
    one, three = {"ask": "whfb.fight", "mode": "odds"}, {"ask": "whfb.rounds", "rounds": 3}
    for what, more in (("", {}), (", in a challenge", {"challenger": 1}), (", all four targeted", AIMED)):
        sides = regiments(**LED, **more)
        report(f"25 against 25, a champion and a character each{what}", milliseconds(one | sides), "ms", at_most=200)
    report("Three rounds of the same", milliseconds(three | regiments(**LED), 1), "ms", at_most=2000)
    challenge = three | regiments(**LED, challenger=1) | {"effort": 5}
    report("Three rounds of the same, in a challenge", milliseconds(challenge, 1), "ms", at_most=2000)
    deep = regiments(**LED, models=250)
    report("250 against 250, 5 wide", milliseconds(one | deep), "ms")
    report("250 against 250, 5 wide, three rounds", milliseconds(three | deep, 1), "ms")
    report("250 against 250, 50 wide", milliseconds(one | regiments(10, **LED), 1), "ms")
    report("Peak memory", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
