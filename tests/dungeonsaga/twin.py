"""The rules again, slowly and obviously, sharing no code with the product. The map has whole-square walls only."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import factorial, floor, prod

AHEAD = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def hits(attack, defence, armour, equal=False):
    kept = sorted((f for f in attack if f == 6 or f > armour or (equal and f == armour and f > 1)), reverse=True)
    partners = sorted(defence, reverse=True) + [0] * len(kept)
    return sum(face > partner for face, partner in zip(kept, partners, strict=False))


def hands(dice):
    for hand in combinations_with_replacement(range(1, 7), dice):
        yield hand, factorial(dice) // prod(map(factorial, Counter(hand).values()))


@cache
def hit_odds(attack, defence, armour, equal=False):
    ways = Counter()
    for (ours, one), (theirs, other) in product(hands(attack), hands(defence)):
        ways[hits(ours, theirs, armour, equal)] += one * other
    return {count: Fraction(each, 6 ** (attack + defence)) for count, each in ways.items()}


def pool(dice, armour, penalties):
    for _ in range(penalties):
        if dice > 2:
            dice -= 1
        elif armour > 1:
            armour -= 1
    return dice, armour


def sees(start, end, blocked, walled):
    """Tries every line that all but passes through two corners of the grid, and walks it square by square."""
    xs, ys = (range(min(a, b), max(a, b) + 2) for a, b in zip(start, end, strict=True))
    tiny = Fraction(1, 1000)
    for (x, y), (u, v) in combinations(product(xs, ys), 2):
        for one, two in product((tiny, -tiny), (2 * tiny / 3, -2 * tiny / 3)):
            p, q = (x - one * (v - y), y + one * (u - x)), (u - two * (v - y), v + two * (u - x))
            walk = _crossed(p, q, xs, ys)
            if start in walk and end in walk:
                first, last = sorted((walk.index(start), walk.index(end)))
                way = walk[first : last + 1]
                if not blocked & set(way[1:-1]) and not any(
                    {a, b} in walled or (a[0] != b[0] and a[1] != b[1]) for a, b in pairwise(way)
                ):
                    return True
    return False


def _crossed(p, q, xs, ys):
    (x, y), dx, dy = p, q[0] - p[0], q[1] - p[1]
    times = sorted({(each - x) / dx for each in xs} | {(each - y) / dy for each in ys})
    return [(floor(x + dx * (a + b) / 2), floor(y + dy * (a + b) / 2)) for a, b in pairwise(times)]


def name(square):
    return f"{chr(65 + square[0])}{square[1] + 1}"


class Room:
    """`floor` is a set of (x, y). A model is a dict with `xy`, `size`, `facing`, `side` and its profile."""

    def __init__(self, floor, models):
        self.floor, self.models = floor, models

    def put(self, mark, **changes):
        return Room(self.floor, {**self.models, mark: self.models[mark] | changes})

    def squares(self, mark):
        (x, y), size = self.models[mark]["xy"], self.models[mark]["size"]
        return set(product(range(x, x + size), range(y, y + size)))

    def arcs(self, mark):
        own, (dx, dy) = self.squares(mark), AHEAD[self.models[mark]["facing"]]
        around = {(u, v) for (x, y), (u, v) in product(own, self.floor - own) if max(abs(x - u), abs(y - v)) == 1}
        back = min(x * dx + y * dy for x, y in own)
        rear = {(x, y) for x, y in around if x * dx + y * dy < back}
        return around - rear, rear

    def foes(self, mark):
        return [other for other, model in self.models.items() if model["side"] != self.models[mark]["side"]]

    def targets(self, mark):
        return {other for other in self.foes(mark) if self.squares(other) & self.arcs(mark)[0]}

    def threats(self, mark):
        return {other for other in self.foes(mark) if mark in self.targets(other)}

    def behind(self, mark, other):
        front, rear = self.arcs(other)
        return bool(self.squares(mark) & rear) and not self.squares(mark) & front

    def fits(self, mark, xy):
        taken = set().union(*(self.squares(other) for other in self.models if other != mark))
        return self.put(mark, xy=xy).squares(mark) <= self.floor - taken

    def walks(self, mark, path=()):
        """Every legal path, however silly."""
        yield path
        x, y = path[-1] if path else self.models[mark]["xy"]
        if len(path) < self.models[mark]["move"] and not (path and self.put(mark, xy=(x, y)).threats(mark)):
            for u, v in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if (
                    (u, v) != (x, y)
                    and self.fits(mark, (u, v))
                    and (self.fits(mark, (x, v)) or self.fits(mark, (u, y)))
                ):
                    yield from self.walks(mark, (*path, (u, v)))

    def strikers(self, mark, path):
        return self.threats(mark) - self.put(mark, xy=path[0]).threats(mark) if path else set()

    def attacks(self, mark):
        """For each square, facing and target, the fewest free strikes on the way."""
        fewest = {}
        for path in self.walks(mark):
            xy, strikers = path[-1] if path else self.models[mark]["xy"], self.strikers(mark, path)
            fewest[xy] = min(fewest.get(xy, strikers), strikers, key=len)
        return {
            (xy, facing, target): strikers
            for (xy, strikers), facing in product(fewest.items(), AHEAD)
            for after in [self.put(mark, xy=xy, facing=facing)]
            if self.targets(mark) or after.threats(mark)
            for target in after.targets(mark)
        }

    def fight(self, mark, other):
        one, two = self.models[mark], self.models[other]
        attack, _ = pool(one["dice"], 1, (one["wounds"] >= 3) + (len(self.threats(mark)) > 1))
        penalties = (two["wounds"] >= 3) + (len(self.threats(other)) > 1) + self.behind(mark, other)
        return hit_odds(attack, *pool(two["dice"], two["armour"], penalties))

    def chance_to_fell(self, mark, strikers, xy, facing, target):
        """For a hero that attacks a skeleton."""
        wounds = self.models[mark]["wounds"]
        if wounds >= 5:
            return 0
        if not strikers:
            odds = self.put(mark, xy=xy, facing=facing).fight(mark, target)
            return sum(chance for count, chance in odds.items() if count >= 2)
        miss = self.fight(strikers[0], mark).get(0, 0)
        rest = (strikers[1:], xy, facing, target)
        hurt = self.put(mark, wounds=wounds + 1)
        return miss * self.chance_to_fell(mark, *rest) + (1 - miss) * hurt.chance_to_fell(mark, *rest)
