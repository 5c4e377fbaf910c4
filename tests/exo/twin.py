"""Exo's dice, worked out the slow and obvious way: every face of every die."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

ROLLS = list(product(range(1, 11), repeat=3))
LOCATIONS = ["cabin", *["structure"] * 3, *["weapons"] * 2, *["cargo"] * 2, *["engines"] * 2]


def low_contest(roll_a, limit_a, roll_b, limit_b):
    """The winner and its grades under the reading `low_grades`."""

    def rank(roll, limit):
        low = roll[1] + roll[2] <= 4
        return grade(roll, limit), {2: not low, 1: low}.get(grade(roll, limit), False), -abs(sum(roll) - limit)

    a, b = rank(roll_a, limit_a), rank(roll_b, limit_b)
    return "a" if a > b else "b" if b > a else "none", abs(a[0] - b[0])


def grade(roll, limit):
    triple = len(set(roll)) == 1
    return (3 if triple else 2) if sum(roll) <= limit else (0 if triple else 1)


@cache
def contest(limit_a, limit_b):
    """The chance of each (winner, grades). A limit of None does not roll."""

    def side(limit):
        if limit is None:
            return {(1, None): 1000}
        return Counter((grade(roll, limit), abs(sum(roll) - limit)) for roll in ROLLS)

    outcomes = Counter()
    for ((a, gap_a), ways_a), ((b, gap_b), ways_b) in product(side(limit_a).items(), side(limit_b).items()):
        far = 10**6
        rank_a, rank_b = (a, -(far if gap_a is None else gap_a)), (b, -(far if gap_b is None else gap_b))
        winner = (
            "a" if rank_a > rank_b and gap_a is not None else "b" if rank_b > rank_a and gap_b is not None else None
        )
        outcomes[(winner, abs(a - b)) if winner else ("none", 0)] += Fraction(ways_a * ways_b, 10**6)
    return outcomes


def shot(roll, limit, kind, armour, picked, spill):
    odd, high, low = roll[0], max(roll[1:]), min(roll[1:])
    hit = sum(roll) <= limit
    damage = [low, high, high + low, 2 * (high + low)][kind] if hit else 0
    inside = max(0, damage - armour) if spill or not armour else 0
    internal = 0 if not inside else 1 if inside <= 4 else 2 if inside <= 8 else 3
    places = [picked or LOCATIONS[odd - 1], LOCATIONS[high - 1], LOCATIONS[low - 1]][:internal]
    left = max(0, armour - damage)
    return {"hit": hit, "damage": damage, "armour_left": left, "internal": internal, "locations": "+".join(places)}


def ram(known, limits, armours, head_on):
    """The odds of a ram whose pilot has rolled the `known` faces. Each pair has the ramming ship first."""

    def rank(roll, limit):
        return (1, -1000) if roll is None else (grade(roll, limit), -abs(sum(roll) - limit))

    ours = [(roll, rank(roll, limits[0])) for roll in ROLLS if roll[: len(known)] == known]
    theirs = [(roll, rank(roll, limits[1])) for roll in (ROLLS if limits[1] else [None])]
    crashes = Counter(
        (True, a) if rank_a > rank_b else (False, b) if head_on and rank_b > rank_a else (False, None)
        for (a, rank_a), (b, rank_b) in product(ours, theirs)
    )
    weighted = []
    for (won, roll), ways in crashes.items():
        result = {"success": won, "collision": roll is not None}
        for prefix, armour, kind in (("own_", armours[0], 1 if won else 2), ("", armours[1], 2 if won else 1)):
            hit = shot(roll or ROLLS[0], 30 if roll else 0, kind, armour, None, True)
            result |= {prefix + field: hit[field] for field in ("damage", "internal")}
        weighted.append((result, Fraction(ways, crashes.total())))
    return spelt(weighted)


def spelt(weighted):
    """(result, chance) pairs as an answer's odds."""
    odds = {}
    for result, chance in weighted:
        for field, value in result.items():
            odds.setdefault(field, Counter())[str(value).lower()] += chance
    return {field: {value: str(chance) for value, chance in chances.items()} for field, chances in odds.items()}


def escape(runner, chaser, distance, turns, runner_first, way=None, done=0):
    """Searches every tactic and every use of every level. A pilot is (skill, manoeuvre); `way` is debris or planet.

    The runner has `done` levels towards it.
    """
    needed = {"debris": 3, "planet": 5, None: 0}[way]
    tactics = [(gd, gd) for gd in range(6)] + [(1, 0), None]

    def limit(own, other, tactic, done):
        debris = way == "debris" and done < needed
        return tactic and own[0] - 5 * (tactic[0] + debris - max(0, own[1] - other[1]))

    @cache
    def after(distance, ours, theirs, left, levels, dive):
        if distance == 4:
            return 1
        if levels:
            step = 1 if levels > 0 else -1
            moves = [(distance + 1, ours, theirs), (max(0, distance - 1), ours, theirs), (distance, ours, theirs)]
            moves.append(
                (distance, min(needed, ours + 1), theirs) if step > 0 else (distance, ours, min(needed, theirs + 1))
            )
            return (max if step > 0 else min)(after(*move, left, levels - step, dive) for move in moves)
        best = turn(distance, ours, theirs, left - 1)
        if way == "planet" and ours == needed and dive is not None:
            chance = Fraction(sum(sum(roll) <= runner[0] + 5 - dive for roll in ROLLS), 1000)
            best = max(best, chance + (1 - chance) * turn(max(0, distance - 1), ours, theirs, left - 1))
        return best

    @cache
    def turn(distance, ours, theirs, left):
        def worth(a, b):
            dive = 0 if a is None else 5 if a == (0, 0) else None
            total = 0
            for (winner, grades), chance in contest(
                limit(runner, chaser, a, ours), limit(chaser, runner, b, theirs)
            ).items():
                levels = grades and min(12, grades * 2 ** (a if winner == "a" else b)[1]) * (1 if winner == "a" else -1)
                total += chance * after(distance, ours, theirs, left, levels, dive)
            return total

        if not left:
            return 0
        if runner_first:
            return max(min(worth(a, b) for b in tactics) for a in tactics)
        return min(max(worth(a, b) for a in tactics) for b in tactics)

    return turn(distance, done, 0, turns)


def pack_escape(pilots, distances, declaring, turns, way=None, done=0):  # noqa: C901 (one search)
    """The first pilot runs from all the others. A pilot is (skill, manoeuvre, coordination, atmospheric).

    Tries every declaration, choice of rival and use of a level. Each has `done` levels towards the `way`.
    """
    needed = {"debris": 3, "planet": 5, None: 0}[way]
    tactics = [(gd, gd) for gd in range(3)] + [(1, 0), None]
    chasers = range(1, len(pilots))

    def put(values, at, value):
        return (*values[:at], value, *values[at + 1 :])

    def extra(ship, actions):
        return (actions - 1) * max(1, 5 - pilots[ship][2])

    def limit(ship, rival, tactic, progress, actions):
        debris = way == "debris" and progress[ship] < needed
        nimbler = max(0, pilots[ship][1] - pilots[rival][1])
        return tactic and pilots[ship][0] - 5 * (tactic[0] + debris - nimbler) - extra(ship, actions)

    @cache
    def declare(far, progress, left, said):
        if all(far[each] == 4 for each in chasers):
            return 1
        if not left:
            return 0
        if len(said) == len(pilots):
            plans = tuple(said[declaring.index(ship)] for ship in range(len(pilots)))
            return choose(far, progress, left, plans, tuple(reversed(declaring)), 0)
        ship = declaring[len(said)]
        prefer = min if ship else max
        return prefer(
            declare(far, progress, left, (*said, each)) for each in ([None] if ship and far[ship] == 4 else tactics)
        )

    @cache
    def choose(far, progress, left, plans, queue, rolled):
        if not queue:
            best = declare(far, progress, left - 1, ())
            if way == "planet" and progress[0] == needed and plans[0] in (None, (0, 0)):
                passes = Fraction(sum(sum(roll) <= pilots[0][0] + 5 - extra(0, rolled + 1) for roll in ROLLS), 1000)
                below = tuple(each if pilot[3] else 4 for each, pilot in zip(far, pilots, strict=True))
                closer = tuple(each if each == 4 else max(0, each - 1) for each in far)
                dive = passes * declare(below, progress, left - 1, ())
                best = max(best, dive + (1 - passes) * declare(closer, progress, left - 1, ()))
            return best
        ship, near = queue[0], [each for each in chasers if far[each] < 4]
        passing = choose(far, progress, left, plans, queue[1:], rolled)
        if plans[ship] is None or not near or (ship and ship not in near):
            return passing
        checks = [check(far, progress, left, plans, queue, rolled, each) for each in ([ship] if ship else near)]
        return min(passing, *checks) if ship else max(checks)

    def check(far, progress, left, plans, queue, rolled, chaser):
        rolled += plans[0] is not None
        limits = limit(0, chaser, plans[0], progress, rolled), limit(chaser, 0, plans[chaser], progress, 1)
        rest = left, plans, tuple(each for each in queue if each not in (0, chaser)), rolled
        total = 0
        for (winner, grades), chance in contest(*limits).items():
            ship = 0 if winner == "a" else chaser
            total += chance * spend(far, progress, ship, chaser, grades and grades * 2 ** plans[ship][1], rest)
        return total

    @cache
    def spend(far, progress, ship, chaser, levels, rest):
        stay = choose(far, progress, *rest)
        if not levels or far[chaser] == 4:
            return stay
        moved = put(far, chaser, max(0, far[chaser] - 1) if ship else far[chaser] + 1)
        onwards = put(progress, ship, min(needed, progress[ship] + 1)) if way == "debris" or not ship else progress
        ends = [spend(*each, ship, chaser, levels - 1, rest) for each in ((moved, progress), (far, onwards))]
        return (min if ship else max)(stay, *ends)

    return declare((4, *distances), (done,) * len(pilots), turns, ())
