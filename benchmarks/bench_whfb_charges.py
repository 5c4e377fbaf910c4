"""Warhammer: a charge on open ground and on a crowded table."""

import math
import random

import arbitro
from benchmarks.bench_whfb import crowded_table, measure, standing
from benchmarks.measure import peak_megabytes, report


def table_charges(rng, pieces, size, count):
    """Each is at an enemy that the unit sees, from up to a quarter beyond its reach."""
    while count:
        table = crowded_table(rng, pieces, size)
        target = table["units"][0] = table["units"][0] | {"name": "Target", "side": "enemy"}
        unit = standing(rng, table, near=[each + rng.uniform(-12, 12) for each in target["at"]])
        across, up = (there - here for here, there in zip(unit["at"], target["at"], strict=True))
        unit["facing"] = math.degrees(math.atan2(across, up)) + rng.uniform(-40, 40)
        question = {"ask": "whfb.charge", "unit": unit, "table": table, "target": "Target"}
        try:
            legal = "result" in arbitro.ask(question)
        except arbitro.ArbitroError:
            continue
        if legal:
            count -= 1
            yield question


def taped_charges(rng, models, count):
    frontage = 5 * math.isqrt(models // 25)
    for _ in range(count):
        tape = {"distance": rng.uniform(12, 30), "offset": rng.uniform(-12, 12), "angle": rng.uniform(0, 360)}
        block = {"models": models, "frontage": frontage}
        yield {"ask": "whfb.charge", "unit": block | {"move": 18}, "enemy": block, "tape": tape}


def main():
    rng = random.Random(15)
    measure("Charge by the tape, 25 models a side", taped_charges(rng, 25, 40), 200)
    measure("Charge by the tape, 250 models a side", taped_charges(rng, 250, 20))
    for pieces, size, count, goal in ((20, [180, 120], 60, 200), (200, [570, 380], 15, None)):
        what = f"Charge among {pieces} pieces and {pieces} units"
        answers = measure(what, table_charges(rng, pieces, size, count), goal)
        report(f"{what}: it reaches", 100 * sum(each["result"]["reaches"] for each in answers) / count, "%")
    report("Peak memory", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
