"""The actions of a saved game of Warhammer, each with the view that follows it, in random play."""

import random
import statistics
from functools import partial

from arbitro.games.whfb.play import PLAY
from benchmarks.measure import peak_megabytes, report, timed

MEN = {"weapon_skill": 3, "ballistic_skill": 3, "strength": 3, "toughness": 3, "initiative": 3, "leadership": 7}
ACTIONS = 150


def two_lines(count, mapped):
    """They face each other within a charge's reach."""
    units = []
    for number in range(count):
        file, side = divmod(number, 2)
        place = {"at": [10 + 16 * file, 50 + 16 * side], "facing": 180 * side} if mapped else {}
        own = {"name": f"Unit {number}", "side": "AB"[side], "missile": "bow" if file % 3 == 0 else None}
        units.append({"models": 20, "frontage": 5, "move": 10, "champion": True, **MEN, **own, **place})
    return {"table": {"size": [8 * count + 10, 120], "units": units}}


def shown(state, action):
    after = PLAY.act(state, action)[0]
    PLAY.view(after)
    PLAY.now(after)
    return after


def main():
    for count in (20, 200):
        for mapped in (False, True):
            rng, state, times = random.Random(1), PLAY.start(two_lines(count, mapped), None), []
            for _ in range(ACTIONS):
                seconds, state = timed(partial(shown, state, PLAY.suggest(state, rng)))
                times.append(1000 * seconds)
            what = f"An action among {count} units, {'on a map' if mapped else 'with no map'}"
            report(f"{what}: median", statistics.median(times), "ms")
            report(f"{what}: slowest", max(times), "ms")
    report("Peak memory", peak_megabytes(), "MB", at_most=300)


if __name__ == "__main__":
    main()
