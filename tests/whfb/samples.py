"""Units, orders and tables for the tests."""

import math

import arbitro
from arbitro.games.whfb.rules.blocks import Troops

BLOCK = {"models": 20, "frontage": 5, "move": 10}
KNIGHTS = {"models": 8, "frontage": 4, "move": 18, "base": [25, 50]}


def ask(name, unit=BLOCK, **fields):
    return arbitro.ask({"ask": f"whfb.{name}", "unit": unit, **fields})


def move(orders, unit=BLOCK, **fields):
    return ask("move", unit, orders=orders, **fields)


def said(answer):
    return " ".join(step["text"] for step in answer["steps"])


def rectangle(kind, left, bottom, right, top, **fields):
    return {"kind": kind, "polygon": [[left, bottom], [right, bottom], [right, top], [left, top]], **fields}


def random_unit(rng):
    models = rng.choice([1, 3, 5, 8, 13, 20, rng.randint(1, 45)])
    return {
        "models": models,
        "frontage": rng.randint(1, min(models, 8)),
        "move": rng.choice([8, 10, 15, 18, 22]),
        "base": rng.choice([[20, 20], [25, 25], [25, 50], [40, 40]]),
        "facing": rng.choice([0, rng.uniform(0, 360)]),
    }


def random_order(rng, unit):
    luck, size = rng.random(), rng.choice([0.2, 0.5, 1]) * rng.random()
    if luck < 0.3:
        return {"advance": size * unit["move"]}
    if luck < 0.62:
        return {"wheel": rng.choice([-180, -90, 90, 180]) * size}
    if luck < 0.8:
        return {"turn": rng.choice(["left", "right", "about"])}
    if luck < 0.93:
        change, troops = rng.choice([-2, -1, -1, 1, 1, 2]), Troops(unit["models"], 1, 1, 1)
        named = troops.frontages(troops.ranks(unit["frontage"]) + change)
        return {"ranks": change, "frontage": rng.choice(named)} if named and rng.random() < 0.6 else {"ranks": change}
    return {"reform": {"frontage": rng.randint(1, unit["models"]), "facing": rng.uniform(0, 360)}}


def random_move(rng, count, unit, **fields):
    """Up to `count` legal orders, and their result."""
    orders, result = [], move([], unit, **fields)["result"]
    for _ in range(6 * count):
        longer = [*orders, random_order(rng, unit | {"frontage": result["frontage"]})]
        if len(orders) < count and (answer := move(longer, unit, **fields))["legal"]:
            orders, result = longer, answer["result"]
    return orders, result


def random_piece(rng, kind, centre):
    """A circle, or a star that is often concave."""
    x, y = centre
    if rng.random() < 0.3:
        return {"kind": kind, "circle": [x, y, rng.uniform(1, 6)]}
    corners = rng.randint(4, 9)
    spokes = [(rng.uniform(1, 8), math.tau * (at + rng.random() / 2) / corners) for at in range(corners)]
    return {"kind": kind, "polygon": [[x + r * math.cos(a), y + r * math.sin(a)] for r, a in spokes]}


def on_random_table(rng, kinds):
    """A unit that fits, near the corner of a table with a piece of each kind around it."""
    while True:
        unit = random_unit(rng) | {"at": [rng.uniform(15, 40), rng.uniform(15, 40)]}
        terrain = [random_piece(rng, kind, [each + rng.uniform(-18, 18) for each in unit["at"]]) for kind in kinds]
        other = {"models": 7, "frontage": 4, "side": "friend", "facing": rng.uniform(0, 360)}
        other["at"] = [each + rng.uniform(-25, 25) for each in unit["at"]]
        table = {"size": [100, 100], "terrain": terrain, "units": [other]}
        try:
            move([], unit, table=table)
        except arbitro.ArbitroError:
            continue
        return unit, table
