"""Reading Warhammer rosters, as XML and as JSON."""

from arbitro.whfb import parse_army
from benchmarks.measure import peak_megabytes, report, timed
from tests.armies.writing import as_json
from tests.whfb.rosters import models, option, roster, special, stats, unit


def regiment(number):
    rules = [special(f"Custom {number}.{each}", "It may re-roll its misses in close combat. " * 8) for each in range(4)]
    horse = option("Horse", stats("Horse", "8 3 0 3 3 1 3 1 5"), "Barding")
    chief = option("Chief", stats("Chief", "4 3 3 3 3 1 3 2 7"))
    gear = "Hand Weapon", "Lance", "Heavy Armour", "Shield", "Musician", "Standard Bearer"
    return unit(f"Riders {number}", stats("Rider"), models("Rider", 10), horse, chief, *gear, *rules)


def main():
    parse_army(roster(regiment(0)), "first.ros")
    for units in (20, 200):
        data = roster(*map(regiment, range(units)))
        for kind, content in (("XML", data), ("JSON", as_json(data))):
            seconds, _ = timed(lambda content=content: parse_army(content, "army"), 3)
            report(f"reading a roster of {units} units, as {kind}", seconds * 1000, "ms")
    report("peak memory", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
