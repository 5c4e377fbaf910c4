"""Close combat between two units, written from the rules' text: face by face, attack by attack, with fractions."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

FACES = range(1, 7)
SIXTH = Fraction(1, 6)
ENEMY = {"a": "b", "b": "a"}


def then(chances, step):
    after = Counter()
    for state, chance in chances.items():
        for following, share in step(state).items():
            after[following] += chance * share
    return Counter({state: chance for state, chance in after.items() if chance})


@cache
def totals(dice):
    return then(totals(dice - 1), lambda so_far: {so_far + face: SIXTH for face in FACES}) if dice else {0: Fraction(1)}


def share(test):
    return sum(SIXTH for face in FACES if test(face))


@cache
def one_attack(to_hit, hatred, poison, strength, toughness, killing, save, ward):
    """The chances of `wound`, `kill` and None. With no number to hit, it hits by itself."""
    to_wound = {-1: 3, 0: 4, 1: 5, 2: 6, 3: 6}.get(toughness - strength, 2 if strength > toughness else 7)
    warded, saved = share(lambda face: face >= ward), share(lambda face: face > 1 and face >= save)
    ends = Counter()
    for first, second, wounding in product(FACES, repeat=3):
        hit = second if hatred and first < (to_hit or 0) else first
        if to_hit and hit < to_hit:
            continue
        poisoned = to_hit and poison and hit == 6
        if not poisoned and killing and wounding == 6 >= to_wound:
            ends["kill"] += SIXTH**3 * (1 - warded)
        elif poisoned or wounding >= to_wound:
            ends["wound"] += SIXTH**3 * (1 - saved) * (1 - warded)
    return {**ends, None: 1 - sum(ends.values())}


class Twin:
    """A state is the wounds left to each body: a unit's `troops`, its `champion` and its one `hero`."""

    def __init__(self, question):
        self.question, self.units, self.profiles, self.start = question, {s: question[s] for s in "ab"}, {}, {}
        for side, unit in self.units.items():
            bodies = {"troops": unit}
            if unit.get("champion"):
                bodies["champion"] = unit | {"attacks": unit.get("attacks", 1) + 1}
            if unit.get("heroes"):
                bodies["hero"] = unit["heroes"][0]
            for body, profile in bodies.items():
                models = unit["models"] - len(bodies) + 1 if body == "troops" else 1
                self.profiles[side, body], self.start[side, body] = profile, models * profile.get("wounds", 1)

    def models(self, left, body):
        return -(-left.get(body, 0) // self.profiles[body].get("wounds", 1)) if body in left else 0

    def count(self, left, side):
        return sum(self.models(left, body) for body in left if body[0] == side)

    def each(self, body):
        profile = self.profiles[body]
        return profile.get("unit_strength", 4 if profile.get("chariot") else 2 if "mount" in profile else 1)

    def strength(self, left, side):
        return sum(self.models(left, body) * self.each(body) for body in left if body[0] == side)

    def duel(self, left):
        pair = [
            (side, "hero" if unit["challenger"] == 1 else "champion")
            for side, unit in self.units.items()
            if "challenger" in unit
        ]
        return dict(zip(pair, pair[::-1], strict=True)) if all(left[body] for body in pair) else {}

    def strikers(self, left, opening, calmed):
        """Each is its place in the order, its body, the models that fight, their attacks, its target and its blow."""
        duel, first_round = self.duel(left), opening and self.question.get("first_round", True)
        for body, profile in self.profiles.items():
            side, unit, weapon = body[0], self.units[body[0]], profile.get("weapon", "hand")
            charging, models = opening and unit.get("charged"), self.count(left, side)
            free = [each for each in left if each[0] != side and left[each] and each not in duel]
            target = duel.get(body) or (free[0] if free else None)
            aimed = ENEMY[side], {1: "hero"}.get(unit.get("aim"), unit.get("aim"))
            if body[1] == "hero" and left.get(aimed):
                target = aimed
            if not left[body] or not target:
                continue
            fighting = 1
            if body[1] == "troops":
                front, wide = min(unit["fighting"], models), min(unit["frontage"], models)
                fighting = front - (models - self.models(left, body))
                facing = side == "a" or self.question.get("side", "front") == "front"
                if weapon == "spear" and "mount" not in unit and not unit.get("chariot") and facing and not charging:
                    fighting += min(front, models - wide)
            victim, strength = self.profiles[target], profile["strength"]
            mounted = "mount" in profile or profile.get("chariot")

            def blow(skill, strength, own, victim=victim, profile=profile, target=target):
                theirs = victim["weapon_skill"]
                to_hit = skill and (3 if skill > theirs else 5 if theirs > 2 * skill else 4)
                rules = [bool(own and profile.get(rule)) for rule in ("hatred", "poison", "killing_blow")]
                save, ward = victim.get("save", 7) + max(strength - 3, 0), victim.get("ward", 7)
                killing = rules[2] and self.each(target) <= 2
                return one_attack(
                    to_hit, rules[0] and first_round, rules[1], strength, victim["toughness"], killing, save, ward
                )

            if charging and profile.get("chariot") and body[1] == "troops":
                yield (0, 0), body, fighting, "D6", target, blow(None, strength, False)
            strength += {"halberd": 1, "great": 2}.get(weapon, 0)
            strength += {"flail": 2, "morning_star": 1}.get(weapon, 0) if first_round else 0
            strength += {"lance": 2, "spear": 1 if mounted else 0}.get(weapon, 0) if charging else 0
            attacks = (
                profile.get("attacks", 1)
                + (weapon == "two_hands")
                + (bool(profile.get("frenzy")) and side not in calmed)
            )
            tier = 1 if profile.get("always_first") else 2 if charging else 4 if weapon == "great" else 3
            yield (
                (tier, -profile["initiative"]),
                body,
                fighting,
                attacks,
                target,
                blow(profile["weapon_skill"], strength, True),
            )
            if mount := profile.get("mount"):
                when = 2 if charging else 3, -mount["initiative"]
                yield (
                    when,
                    body,
                    fighting,
                    mount.get("attacks", 1),
                    target,
                    blow(mount["weapon_skill"], mount["strength"], False),
                )

    def blows(self, left, opening, calmed, first):
        """The chances of the wounds taken by each body, and of those that killing blows took."""
        order = sorted(self.strikers(left, opening, calmed), key=lambda each: (each[0], each[1][0] != first))
        bodies, duel, targets = list(left), self.duel(left), {each[4] for each in order if each[2] > 0}

        def hurt(state, target, end):
            taken, lasting = (dict(zip(bodies, each, strict=True)) for each in state)
            whole, lone = self.profiles[target].get("wounds", 1), self.models(self.start, target) == 1
            for _ in range({None: 0, "wound": 1, "kill": left[target] if lone else whole}[end]):
                body, champion = target, (target[0], "champion")
                if (
                    target[1] == "troops"
                    and taken[target] == left[target]
                    and champion in left.keys() - targets - duel.keys()
                ):
                    body = champion
                taken[body] = min(taken[body] + 1, left[body] + 5 * (body in duel))
                lasting[body] += end == "kill" and bool(self.profiles[body].get("regeneration"))
            return tuple(taken.values()), tuple(lasting.values())

        def strike(state, body, fighting, attacks, target, blow):
            now = {each: max(left[each] - taken, 0) for each, taken in zip(bodies, state[0], strict=True)}
            able = max(fighting - (self.models(left, body) - self.models(now, body)), 0)

            def attack(count):
                chances = {state: 1}
                for _ in range(count):
                    chances = then(chances, lambda each: then(blow, lambda end: {hurt(each, target, end): 1}))
                return chances

            return then(totals(able) if attacks == "D6" else {able * attacks: 1}, attack)

        def regenerate(state, at):
            taken, dice = state[0], min(state[0][at], left[bodies[at]]) - state[1][at]
            back = {0: Fraction(1)}
            for _ in range(dice):
                back = then(back, lambda count: {count: Fraction(1, 2), count + 1: Fraction(1, 2)})
            lost = min(taken[at], left[bodies[at]])
            return then(
                back, lambda count: {((*taken[:at], lost - count, *taken[at + 1 :]) if count else taken, state[1]): 1}
            )

        chances = {((0,) * len(bodies),) * 2: Fraction(1)}
        for _, *striker in order:
            chances = then(chances, lambda state, striker=striker: strike(state, *striker))
        for at, body in enumerate(bodies):
            if self.profiles[body].get("regeneration"):
                chances = then(chances, lambda state, at=at: regenerate(state, at))
        return then(chances, lambda state: {state[0]: 1})

    def score(self, side, before, after, taken):
        unit, enemy, zone = self.units[side], ENEMY[side], self.question.get("side", "front")
        models = self.count(before, side)
        wide = min(unit["frontage"], models)
        ranks = [min(wide, models - start) for start in range(0, models, wide)]
        flanked = side == "b" and zone != "front" and self.strength(before, "a") >= 5
        points = 0 if flanked or unit.get("fast_cavalry") else min(sum(rank >= 4 for rank in ranks[1:]), 3)
        points += sum(wounds for body, wounds in taken.items() if body[0] == enemy)
        points += self.strength(after, side) > self.strength(after, enemy)
        points += bool(unit.get("standard") and after[side, "troops"]) + bool(
            unit.get("high_ground") and self.count(after, side)
        )
        return points + ({"flank": 1, "rear": 2}.get(zone, 0) if side == "a" and self.strength(after, "a") >= 5 else 0)

    def conclude(self, before, taken):
        """The chances of the wounds left, the winner, and the loser's fate."""
        after = {body: max(before[body] - taken[body], 0) for body in before}
        lead = self.score("a", before, after, taken) - self.score("b", before, after, taken)
        music = [bool(self.units[side].get("musician") and after[side, "troops"]) for side in "ab"]
        lead = lead or music[0] - music[1]
        for side in "ab":
            if not self.count(after, side):
                return {(tuple(after.values()), ENEMY[side], "wiped_out"): 1}
        if not lead:
            return {(tuple(after.values()), "none", "draw"): 1}
        winner, loser = "ab" if lead > 0 else "ba"
        unit, enemy, holds = self.units[loser], self.units[winner], 1
        if unit.get("undead"):
            for _ in range(abs(lead)):
                for body in [body for body in after if body[0] == loser and after[body]][:1]:
                    after[body] -= 1
            return {(tuple(after.values()), winner, "holds" if self.count(after, loser) else "wiped_out"): 1}
        if not unit.get("unbreakable"):
            best = max(self.profiles[body]["leadership"] for body in after if body[0] == loser and after[body])
            rolls = [sum(sorted(each)[:2]) for each in product(FACES, repeat=3 if unit.get("cold_blooded") else 2)]
            holds = Fraction(
                sum(roll + (0 if unit.get("stubborn") else abs(lead)) <= best for roll in rolls), len(rolls)
            )
            holds = 1 - (1 - holds) ** (2 if unit.get("battle_standard") else 1)
            feared = (enemy.get("fear") or enemy.get("undead")) and not unit.get("fear")
            holds = 0 if feared and self.strength(after, winner) > self.strength(after, loser) else holds
        return {(tuple(after.values()), winner, "holds"): holds, (tuple(after.values()), winner, "breaks"): 1 - holds}

    def round(self, wounds, opening, last, calmed):
        left = dict(zip(self.start, wounds, strict=True))
        firsts = {last: 1} if last in ENEMY else {"a": Fraction(1, 2), "b": Fraction(1, 2)}
        taken = then(firsts, lambda first: self.blows(left, opening, calmed, first))
        return then(taken, lambda each: self.conclude(left, dict(zip(left, each, strict=True))))

    def first_round(self):
        last = next((side for side, unit in self.units.items() if unit.get("won_last")), None)
        return self.round(tuple(self.start.values()), True, last, ())

    def odds(self):
        inches = self.question.get("units") == "in"
        rolls = {
            side: totals((2 if unit["move"] <= 6 else 3) if inches else 5 if unit["move"] <= 15 else 8)
            for side, unit in self.units.items()
        }
        fields = {field: Counter() for field in ("a_casualties", "b_casualties", "winner", "outcome")}
        caught = {
            side: sum(p * q for far, p in rolls[ENEMY[side]].items() for near, q in rolls[side].items() if near >= far)
            for side in "ab"
        }
        for (wounds, winner, fate), chance in self.first_round().items():
            for side, unit in self.units.items():
                fields[f"{side}_casualties"][
                    unit["models"] - self.count(dict(zip(self.start, wounds, strict=True)), side)
                ] += chance
            fields["winner"][winner] += chance
            ends = {"caught": caught[winner], "escapes": 1 - caught[winner]} if fate == "breaks" else {fate: 1}
            fields["outcome"].update({end: chance * each for end, each in ends.items()})
        return {field: {str(value): str(p) for value, p in each.items() if p} for field, each in fields.items()}

    def after_rounds(self, count):
        """The chance that each side has broken or been wiped out by then."""

        def carried(ends, calmed):
            def carry(end):
                wounds, winner, fate = end
                if fate in ("breaks", "wiped_out"):
                    return {f"{ENEMY[winner]}_{fate}": 1}
                return {(wounds, False, winner, frozenset({*calmed, ENEMY.get(winner)} - {None})): 1}

            return then(ends, carry)

        chances = carried(self.first_round(), ())
        for _ in range(count - 1):
            chances = then(
                chances, lambda each: {each: 1} if isinstance(each, str) else carried(self.round(*each), each[3])
            )
        return then(chances, lambda each: {each if isinstance(each, str) else "goes_on": 1})
