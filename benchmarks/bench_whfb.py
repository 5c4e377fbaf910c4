"""Warhammer: checking a move, and planning one on open ground and on a crowded table."""

import math
import random
import statistics

import arbitro
from benchmarks.measure import peak_megabytes, report, timed

ORDERS = [{"turn": "right"}, {"wheel": 1}, {"advance": 2}, {"turn": "left"}]
KINDS = ("impassable", "impassable", "impassable", "difficult", "very_difficult", "obstacle")


def crowded_table(rng, pieces, size):
    """As many pieces of terrain as units, strewn at random."""

    def spot():
        return [rng.uniform(8, side - 8) for side in size]

    def piece():
        (x, y), corners = spot(), rng.randint(4, 8)
        if rng.random() < 0.3:
            return {"kind": rng.choice(KINDS), "circle": [x, y, rng.uniform(2, 7)]}
        spokes = [(rng.uniform(3, 9), math.tau * at / corners) for at in range(corners)]
        return {"kind": rng.choice(KINDS), "polygon": [[x + r * math.cos(a), y + r * math.sin(a)] for r, a in spokes]}

    def unit():
        side = rng.choice(("friend", "friend", "enemy"))
        return {"models": rng.randint(5, 25), "frontage": 5, "at": spot(), "facing": rng.uniform(0, 360), "side": side}

    return {"size": size, "terrain": [piece() for _ in range(pieces)], "units": [unit() for _ in range(pieces)]}


def standing(rng, table, near=None):
    """A unit somewhere that it fits."""
    while True:
        at = [each + rng.uniform(-20, 20) for each in near] if near else [rng.uniform(0, s) for s in table["size"]]
        unit = {"models": 20, "frontage": 5, "move": 15, "at": at, "facing": rng.uniform(0, 360)}
        try:
            arbitro.ask({"ask": "whfb.move", "unit": unit, "table": table, "orders": []})
        except arbitro.ArbitroError:
            continue
        return unit


def open_plans(rng, models, count, **traits):
    """Half of the goals are where some orders lead, and half are anywhere near."""
    for at in range(count):
        unit = {"models": models, "frontage": rng.choice((4, 5, 7)) * math.isqrt(models // 20), "move": 20} | traits
        orders = [
            {"wheel": rng.uniform(-5, 5) * min(40 / unit["frontage"], 1)},
            {"turn": rng.choice(("left", "about"))},
            {"advance": rng.uniform(0, 5)},
        ]
        end = arbitro.ask({"ask": "whfb.move", "unit": unit, "orders": orders})["result"]
        if at % 2:
            end |= {"at": [rng.uniform(-25, 25), rng.uniform(-25, 25)], "facing": rng.uniform(0, 360)}
        fields = rng.choice((("at",), ("at", "facing"), ("at", "facing", "frontage"), ("facing", "frontage")))
        yield {"ask": "whfb.plan", "unit": unit, "goal": {field: end[field] for field in fields}}


def table_plans(rng, pieces, size, count):
    """Half of the goals are near, and half anywhere on the table."""
    for at in range(count):
        table = crowded_table(rng, pieces, size)
        unit = standing(rng, table)
        end = standing(rng, table, near=unit["at"] if at % 2 else None)
        goal = {field: end[field] for field in ("at", "facing", "frontage")}
        yield {"ask": "whfb.plan", "unit": unit, "table": table, "goal": goal, "march": at % 3 == 0}


def hopeless_plans(rng, count):
    """The goal lies beyond a wall from edge to edge, so every search runs out of work."""
    for _ in range(count):
        table = crowded_table(rng, 20, [180, 120])
        table["terrain"][0] = {"kind": "impassable", "polygon": [[90, 0], [91, 0], [91, 120], [90, 120]]}
        unit = standing(rng, table, near=[65, 60])
        goal = {"at": standing(rng, table, near=[115, 60])["at"]}
        yield {"ask": "whfb.plan", "unit": unit, "table": table, "goal": goal, "march": True}


def measure(what, questions, at_most=None):
    questions = list(questions)
    arbitro.ask(questions[0])
    runs = [timed(lambda question=question: arbitro.ask(question)) for question in questions]
    report(f"{what}: median of {len(runs)}", 1000 * statistics.median(time for time, _ in runs), "ms")
    report(f"{what}: slowest", 1000 * max(time for time, _ in runs), "ms", at_most=at_most)
    return [answer for _, answer in runs]


def main():
    rng = random.Random(6)
    for models, frontage, goal in ((700, 14, 5), (7000, 70, None)):
        question = {"ask": "whfb.move", "unit": {"models": models, "frontage": frontage, "move": 15}, "orders": ORDERS}
        assert all(answer["legal"] for answer in measure(f"Check 4 orders, {models} models", [question] * 20, goal))
    table = crowded_table(rng, 20, [180, 120])
    checks = ({"ask": "whfb.move", "unit": standing(rng, table), "table": table, "orders": ORDERS} for _ in range(20))
    measure("Check among 20 pieces and 20 units, legal or not", checks)
    measure("Plan on open ground, 20 models", open_plans(rng, 20, 100), 100)
    measure("Plan on open ground, 200 models", open_plans(rng, 200, 40), 100)
    cavalry = open_plans(rng, 12, 40, frontage=4, base=[25, 50], fast_cavalry=True)
    measure("Plan on open ground, 12 fast cavalry", cavalry, 100)
    for frontage in (1, 700):
        measure(f"Plan on open ground, 700 models, {frontage} wide", open_plans(rng, 700, 20, frontage=frontage), 100)
    for pieces, size, count, goal in ((20, [180, 120], 24, 2000), (200, [570, 380], 12, None)):
        what = f"Plan among {pieces} pieces and {pieces} units"
        results = [answer["result"] for answer in measure(what, table_plans(rng, pieces, size, count), goal)]
        found = sum(bool(result["reachable"] or result["turns"]) for result in results)
        report(f"{what}: a way was found", 100 * found / count, "%")
    measure("Plan among 20 pieces and 20 units, when there is no way", hopeless_plans(rng, 5), 2000)
    areas = ({"ask": "whfb.reach", "unit": standing(rng, table), "table": table} for _ in range(6))
    measure("The area within reach among 20 pieces and 20 units", areas)
    report("Peak memory", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
