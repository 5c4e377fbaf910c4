"""Warhammer's close combat: exact odds for one round and for three, and beside icepool's for plain troops."""

import statistics
from fractions import Fraction
from functools import cache, partial

import icepool
from icepool import d6

import arbitro
from benchmarks.measure import peak_megabytes, report, timed

FIELDS = ("a_casualties", "b_casualties", "winner", "outcome")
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


def _rolls(unit, enemy):
    skill, against = unit["weapon_skill"], enemy["weapon_skill"]
    hit = d6 >= (3 if skill > against else 5 if against > 2 * skill else 4)
    wound = d6 >= min(max(4 + enemy["toughness"] - unit["strength"], 2), 6)
    return hit, wound, d6 < max(enemy["save"] + max(unit["strength"] - 3, 0), 2)


def _attacks(unit, fallen):
    return max(unit["fighting"] * (2 if unit.get("weapon") == "spear" else 1) - fallen, 0) * unit.get("attacks", 1)


def _lead(a, b, lost, dead):
    def static(unit):
        ranks, rest = divmod(unit["models"], unit["frontage"])
        return min(ranks + (rest >= 4) - 1, 3) + unit.get("standard", 0)

    more = (a["models"] - lost) - (b["models"] - dead)
    return dead - lost + static(a) - static(b) + (more > 0) - (more < 0)


def _spelt(fields):
    return {
        field: {str(value): str(Fraction(ways, die.denominator())) for value, ways in die.items() if ways}
        for field, die in fields.items()
    }


def direct_icepool(question):
    """A program that follows the rules in their order, on one die of whole outcomes."""
    a, b = question["a"], question["b"]

    def kills(unit, enemy, fallen):
        hit, wound, unsaved = _rolls(unit, enemy)
        return (((_attacks(unit, fallen) @ hit) @ wound) @ unsaved.if_else(1, 0)).clip(0, enemy["models"])

    def conclude(lost, dead):
        if not (lead := _lead(a, b, lost, dead)):
            return lost, dead, "none", "draw"
        breaks = 2 @ d6 + abs(lead) > (b if lead > 0 else a)["leadership"]
        outcome = breaks.if_else((5 @ d6 >= 5 @ d6).if_else("caught", "escapes"), "holds")
        return outcome.map(lambda each: (lost, dead, "a" if lead > 0 else "b", each))

    orders = []
    if a["initiative"] >= b["initiative"]:
        orders.append(kills(a, b, 0).map(lambda dead: kills(b, a, dead).map(lambda lost: (lost, dead))))
    if b["initiative"] >= a["initiative"]:
        orders.append(kills(b, a, 0).map(lambda lost: kills(a, b, lost).map(lambda dead: (lost, dead))))
    whole = icepool.Die(orders).map(conclude, star=True)
    return _spelt({field: whole.marginals[at] for at, field in enumerate(FIELDS)})


def tuned_icepool(question):
    """The same four fields, as a practised user would write it: one die per attack, and nothing worked out twice."""
    a, b = question["a"], question["b"]

    def kills(unit, enemy):
        hit, wound, unsaved = _rolls(unit, enemy)
        attack = (hit & wound & unsaved).simplify()
        return cache(lambda fallen: (_attacks(unit, fallen) @ attack).clip(0, enemy["models"]))

    by_a, by_b = kills(a, b), kills(b, a)
    orders = []
    if a["initiative"] >= b["initiative"]:
        orders.append(by_a(0).map(lambda dead: by_b(dead).map(lambda lost: (lost, dead))))
    if b["initiative"] >= a["initiative"]:
        orders.append(by_b(0).map(lambda lost: by_a(lost).map(lambda dead: (lost, dead))))
    losses = icepool.Die(orders)

    test, chase = 2 @ d6, (5 @ d6 >= 5 @ d6).if_else("caught", "escapes")

    def outcome(lead):
        return (test + abs(lead) > (b if lead > 0 else a)["leadership"]).if_else(chase, "holds") if lead else "draw"

    leads = losses.map(partial(_lead, a, b), star=True)
    winner = leads.map(lambda lead: "a" if lead > 0 else "b" if lead else "none")
    return _spelt(
        dict(zip(FIELDS, (losses.marginals[0], losses.marginals[1], winner, leads.map(outcome)), strict=True))
    )


def milliseconds(question, repeats=3):
    return 1000 * timed(lambda: arbitro.ask(question), repeats)[0]


def main():
    times = {arbitro.ask: [], tuned_icepool: [], direct_icepool: []}
    for question in plain_fights():
        expected = {field: arbitro.ask(question)["odds"][field] for field in FIELDS}
        for program, taken in times.items():
            seconds, odds = timed(partial(program, question), 5)
            assert program is arbitro.ask or odds == expected
            taken.append(seconds)
    ours, tuned, direct = map(statistics.geometric_mean, times.values())
    report("Plain troops, geometric mean of 5 fights", 1000 * ours, "ms")
    report("  times faster than icepool, tuned by hand for these troops", tuned / ours, "×", at_least=20)
    report("  times faster than icepool, following the rules in order", direct / ours, "×", at_least=20)
    one, three = {"ask": "whfb.fight", "mode": "odds"}, {"ask": "whfb.rounds", "rounds": 3}
    for what, more in (("", {}), (", in a challenge", {"challenger": 1}), (", all four targeted", AIMED)):
        sides = regiments(**LED, **more)
        report(f"25 against 25, a champion and a character each{what}", milliseconds(one | sides), "ms", at_most=200)
    report(
        "Three rounds, a champion and a character each", milliseconds(three | regiments(**LED), 1), "ms", at_most=2000
    )
    challenge = three | regiments(**LED, challenger=1) | {"rounds": 2, "effort": 10}
    report("Two rounds of the same, in a challenge", milliseconds(challenge, 1), "ms")
    deep = regiments(**LED, models=250)
    report("250 against 250, 5 wide", milliseconds(one | deep), "ms")
    report("250 against 250, 5 wide, three rounds", milliseconds(three | deep, 1), "ms")
    report("250 against 250, 50 wide", milliseconds(one | regiments(10, **LED), 1), "ms")
    report("Peak memory", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
