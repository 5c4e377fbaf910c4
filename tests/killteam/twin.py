"""The slow, obvious twin of Kill Team's odds: every face of every die. It shares no code with the package."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple


class State(NamedTuple):
    wounds_left: int
    flesh_wounds: int
    injuries: int
    injury_dice: int
    drones_left: int
    drone_flesh: int
    attacker_reroll: bool
    defender_reroll: bool
    attacker_wounds_left: int
    attacker_flesh_wounds: int
    overheated: bool = False


FIELDS = ("wounds_left", "flesh_wounds", "injuries", "injury_dice", "drones_left")
BEARER_FIELDS = ("attacker_wounds_left", "attacker_flesh_wounds")
END = ("end",)
FACES = range(1, 7)


def values(amount):
    """Every equally likely value of 2, "D3" or "2D6"."""
    if "D" not in str(amount):
        return [int(amount)]
    dice, sides = amount.split("D")
    return [sum((f + 1) // 2 if sides == "3" else f for f in faces) for faces in product(FACES, repeat=int(dice or 1))]


def mean(distributions):
    distributions = list(distributions)
    total = Counter()
    for distribution in distributions:
        for outcome, chance in distribution.items():
            total[outcome] += chance / len(distributions)
    return total


def score(distribution):
    return (
        sum(chance for state, chance in distribution.items() if state.wounds_left == 0),
        sum(chance * state.flesh_wounds for state, chance in distribution.items()),
        sum(chance * -state.wounds_left for state, chance in distribution.items()),
        sum(chance for state, chance in distribution.items() if state.attacker_wounds_left),
    )


def best(player, declined, taken):
    better = score(taken) > score(declined) if player == "attacker" else score(taken) < score(declined)
    return taken if better else declined


def fires(trigger, face, modifier):
    """Whether a roll is the "6+" or the "unmodified 6" that an ability asks for."""
    return trigger is not None and face + (0 if trigger.get("unmodified") else modifier) >= trigger.get("on", 6)


class Twin:
    """`run(state, todo)` gives the final states' chances. `todo` lists the things still to do, first things first."""

    def __init__(self, question):
        self.attacker, self.weapons, self.target = question["attacker"], question["weapons"], question["target"]
        self.melee = self.weapons[0]["type"] == "Melee"
        situation = question.get("situation", {})
        self.modifier = situation.get("hit_modifier", 0)
        self.situation = {} if self.melee else situation
        self.order = question.get("readings", {}).get("order", "one_by_one")
        self.shielding = question.get("readings", {}).get("shield", "before_save")
        self.lost_shots = question.get("readings", {}).get("lost_shots", "rolled")
        self.run = cache(self.run)

    def odds(self):
        target = self.target
        start = State(
            target.get("wounds_left", target["wounds"]),
            target.get("flesh_wounds", 0),
            0,
            0,
            target.get("drones", 0),
            0,
            self.attacker.get("reroll", False),
            target.get("reroll", False),
            self.attacker.get("wounds", 1),
            self.attacker.get("flesh_wounds", 0),
        )
        weapons = [("weapon", at) for at in range(len(self.weapons))]
        shooting = [task for at, weapon in enumerate(weapons) for task in (weapon, END, ("overheat", at))]
        odds = defaultdict(Counter)
        for state, chance in self.run(start, tuple([*weapons, END] if self.melee else shooting)).items():
            result = {field: getattr(state, field) for field in FIELDS} | {"out_of_action": not state.wounds_left}
            if any("overheats" in weapon for weapon in self.weapons):
                result |= {field: getattr(state, field) for field in BEARER_FIELDS}
                result["attacker_out_of_action"] = not state.attacker_wounds_left
            for field, value in result.items():
                odds[field][str(value).lower()] += chance
        return {field: {value: str(chance) for value, chance in each.items()} for field, each in odds.items()}

    def run(self, state, todo):
        if not todo:
            return {state._replace(drone_flesh=0, attacker_reroll=False, defender_reroll=False): Fraction(1)}
        (task, *arguments), rest = todo[0], todo[1:]
        return getattr(self, task)(state, rest, *arguments)

    def end(self, state, rest):
        return self.run(state, rest)

    def weapon(self, state, rest, at):
        weapon = self.weapons[at]
        if not state.wounds_left or not state.attacker_wounds_left:
            return self.run(state, ())
        if self.melee:
            counts = [weapon.get("attacks", self.attacker.get("attacks", 1))]
        else:
            kind, shots = weapon["type"].rsplit(" ", 1)
            doubled = kind == "Rapid Fire" and not self.situation.get("long_range")
            counts = [count * (2 if doubled else 1) for count in values(shots)]
        return mean(self.run(state, (("hit", at),) * count + rest) for count in counts)

    def roll(self, state, player, then, failed, automatic=lambda face: False):
        """One die. `then(state, face)` goes on from its final face."""

        def again(state):
            return mean(then(state, face) for face in FACES)

        def first(face):
            if automatic(face):
                return again(state)
            if failed(face) and getattr(state, f"{player}_reroll"):
                return best(player, then(state, face), again(state._replace(**{f"{player}_reroll": False})))
            return then(state, face)

        return mean(map(first, FACES))

    def hit(self, state, rest, at, lost=False):
        """A `lost` shot has no target left, and is rolled only to see whether the weapon overheats."""
        weapon, skill = self.weapons[at], self.attacker["skill"]
        if weapon.get("auto_hit"):
            return self.wound(state, rest, at)
        modifier = self.modifier - state.attacker_flesh_wounds - self.situation.get("obscured", False)
        if self.situation.get("long_range") and not weapon["type"].startswith("Grenade"):
            modifier -= 1

        def misses(face, modifier=modifier):
            return face == 1 or (face < 6 and face + modifier < skill)

        automatic = {None: lambda f: False, "ones": lambda f: f == 1, "failed": lambda f: misses(f, 0)}

        def then(state, face):
            if face == 1 and "overheats" in weapon:
                return self.run(state._replace(overheated=True), rest)
            if lost or misses(face):
                return self.run(state, rest)
            first = ("wounded", at, False) if fires(weapon.get("auto_wound"), face, modifier) else ("wound", at)
            extra = weapon["extra_hits"].get("count", 1) if fires(weapon.get("extra_hits"), face, modifier) else 0
            return self.run(state, (first, *[("wound", at)] * extra, *rest))

        return self.roll(state, "attacker", then, misses, automatic[weapon.get("reroll_hits")])

    def wound(self, state, rest, at):
        weapon, toughness, own = self.weapons[at], self.target["toughness"], self.attacker.get("strength", 0)
        strength = {"User": own, "+1": own + 1, "x2": own * 2}.get(weapon["strength"], weapon["strength"])
        ratio = Fraction(strength, toughness)
        need = 2 if ratio >= 2 else 3 if ratio > 1 else 4 if ratio == 1 else 5 if ratio > 0.5 else 6
        automatic = {None: lambda f: False, "ones": lambda f: f == 1, "failed": lambda f: f < need}

        def then(state, face):
            if face < need:
                return self.run(state, rest)
            mortals = "mortals" in weapon and face >= weapon["mortals"]["on"]
            return self.run(state, (("wounded", at, mortals), *rest))

        return self.roll(state, "attacker", then, lambda face: face < need, automatic[weapon.get("reroll_wounds")])

    def wounded(self, state, rest, at, mortals):
        first = [("mortals", at)] if mortals else []
        second = [] if mortals and self.weapons[at]["mortals"].get("instead") else [("save", at)]
        if self.order == "mortals_together":
            end = rest.index(END)
            pooled = [*rest[:end], *first, *second]
            todo = (*sorted(pooled, key=lambda task: {"mortals": 1, "save": 2}.get(task[0], 0)), *rest[end:])
        else:
            todo = (*second, *first, *rest) if self.order == "damage_first" else (*first, *second, *rest)
        return self.maybe_shield(state, rest, "before_save", self.run(state, todo))

    def maybe_shield(self, state, rest, moment, unshielded):
        if moment != self.shielding or not state.drones_left:
            return unshielded

        def falls(face):
            return state.drone_flesh == 3 or face + state.drone_flesh >= 4

        def then(state, face):
            if falls(face):
                return self.run(state._replace(drones_left=state.drones_left - 1, drone_flesh=0), rest)
            return self.run(state._replace(drone_flesh=state.drone_flesh + 1), rest)

        shielded = then(state, 6) if state.drone_flesh == 3 else self.roll(state, "defender", then, falls)
        return best("defender", unshielded, shielded)

    def mortals(self, state, rest, at):
        counts = values(self.weapons[at]["mortals"].get("count", 1))
        return mean(self.run(state, (("lose", 1),) * count + rest) for count in counts)

    def save(self, state, rest, at):
        weapon = self.weapons[at]
        need = min(self.target.get("save", 7) - weapon.get("ap", 0), self.target.get("invulnerable", 7))

        def fails(face):
            return face == 1 or face < need

        def then(state, face):
            return self.run(state, (("unsaved", at), *rest) if fails(face) else rest)

        return then(state, 1) if need > 6 else self.roll(state, "defender", then, fails)

    def unsaved(self, state, rest, at):
        damages = values(self.weapons[at].get("damage", 1))
        return self.maybe_shield(
            state, rest, "after_save", mean(self.run(state, (("lose", d), *rest)) for d in damages)
        )

    def lose(self, state, rest, damage):
        return self.ignore(state, rest, damage, damage, 0)

    def ignore(self, state, rest, damage, to_roll, lost):
        if to_roll:
            need = self.target.get("ignore_wounds", 7)
            return mean(self.run(state, (("ignore", damage, to_roll - 1, lost + (f < need)), *rest)) for f in FACES)
        if lost < state.wounds_left:
            return self.run(state._replace(wounds_left=state.wounds_left - lost), rest)
        end = rest.index(END)
        shots = [task for task in rest[:end] if task[0] == "hit" and self.rolls_lost_shots(self.weapons[task[1]])]
        todo = (*[(*shot, True) for shot in shots], ("injury", damage), *rest[end:])
        return self.run(state._replace(injuries=state.injuries + 1), todo)

    def rolls_lost_shots(self, weapon):
        return "overheats" in weapon and not weapon.get("auto_hit") and self.lost_shots == "rolled"

    def overheat(self, state, rest, at):
        if not state.overheated:
            return self.run(state, rest)
        state = state._replace(overheated=False)
        if self.weapons[at]["overheats"] == "out_of_action":
            return self.run(state._replace(attacker_wounds_left=0), rest)
        need = self.attacker.get("ignore_wounds", 7)
        return mean(self.run(state, rest if face >= need else (("burn",), *rest)) for face in FACES)

    def burn(self, state, rest):
        """The bearer's mortal wound. Its own player makes the injury roll."""
        flesh = state.attacker_flesh_wounds
        if state.attacker_wounds_left > 1 or flesh == 3:
            return self.run(state._replace(attacker_wounds_left=state.attacker_wounds_left - 1), rest)

        def falls(face):
            return face + flesh >= 4

        def then(state, face):
            hurt = {"attacker_wounds_left": 0} if falls(face) else {"attacker_flesh_wounds": flesh + 1}
            return self.run(state._replace(**hurt), rest)

        return self.roll(state, "attacker", then, falls)

    def injury(self, state, rest, dice):
        reanimation, flesh = self.target.get("reanimation"), state.flesh_wounds
        if flesh == 3 and not reanimation:
            return self.run(state._replace(wounds_left=0), rest)
        cover = self.situation.get("obscured", False) and self.situation.get("near_cover", False)

        def after(state, face):
            state = state._replace(injury_dice=dice)
            if reanimation and face == 6:
                return state._replace(wounds_left=1, flesh_wounds=0)
            if flesh == 3 or face + flesh - cover >= 4:
                return state._replace(wounds_left=0)
            return state._replace(wounds_left=1, flesh_wounds=flesh + 1)

        def highest(then):
            total = Counter()
            for face, ways in highest_faces(dice).items():
                for outcome, chance in then(face).items():
                    total[outcome] += chance * Fraction(ways, 6**dice)
            return total

        def first(face):
            kept = self.run(after(state, face), rest)
            if not (state.attacker_reroll and after(state, face).wounds_left):
                return kept
            spent = state._replace(attacker_reroll=False)
            return best("attacker", kept, highest(lambda face: self.run(after(spent, face), rest)))

        return highest(first)


@cache
def highest_faces(dice):
    return Counter(map(max, product(FACES, repeat=dice)))


def random_attack(rng, shots=(1, 1, 2, 2, 3, "D3")):
    """A legal attack made of the interface's core fields."""

    def some(chance, **fields):
        return {name: rng.choice(options) for name, options in fields.items() if rng.random() < chance}

    def weapon(kind):
        fields = {"type": kind, "strength": rng.choice([3, 4, 5, 8, "User", "+1", "x2"])}
        fields |= some(0.6, ap=[0, -1, -2, -4], damage=[1, 2, 3, "D3", "D3", "D6"])
        fields |= some(0.2, auto_hit=[True], reroll_hits=["ones", "failed"], reroll_wounds=["ones", "failed"])
        if rng.random() < 0.4:
            fields["mortals"] = {"on": rng.choice([4, 5, 6, 6]), **some(0.5, count=[1, 2, "D3"], instead=[True])}
        return fields

    attacker = {"skill": rng.randint(2, 6), "strength": rng.randint(2, 5)}
    attacker |= some(0.35, reroll=[True], flesh_wounds=[1, 2, 3])
    count = rng.choice([1, 1, 2])
    if rng.random() < 0.3:
        weapons = [weapon("Melee") | {"attacks": rng.randint(1, 2)} for _ in range(count)]
        attacker["attacks"] = sum(each["attacks"] for each in weapons)
    else:
        kind = rng.choice(["Rapid Fire", "Assault", "Heavy", "Pistol", "Grenade"])
        numbers = [1] if kind == "Rapid Fire" else shots
        weapons = [weapon(f"{kind} {rng.choice(numbers)}") for _ in range(1 if kind == "Grenade" else count)]
    target = {"toughness": rng.randint(2, 8), "wounds": rng.randint(1, 4), "save": rng.randint(2, 7)}
    target |= some(0.3, invulnerable=[4, 5], ignore_wounds=[5, 6], reanimation=[True], reroll=[True], drones=[1, 2])
    target |= some(0.3, flesh_wounds=[1, 2, 3], wounds_left=[1])
    return {
        "ask": "killteam.attack",
        "mode": "odds",
        "attacker": attacker,
        "weapons": weapons,
        "target": target,
        "situation": some(0.4, long_range=[True], obscured=[True], near_cover=[True], hit_modifier=[-1, 1, 2]),
        "readings": some(0.6, order=["mortals_together", "damage_first"], shield=["after_save"]),
    }


def with_high_and_low_hits(question, rng):
    """The same attack, with abilities that hang on the hit roll. Only a gun overheats."""

    def trigger():
        return {"on": rng.choice([4, 5, 6, 6, 7]), "unmodified": rng.random() < 0.4}

    for weapon in question["weapons"]:
        abilities = {"extra_hits": trigger() | {"count": rng.choice([1, 1, 2])}, "auto_wound": trigger()}
        if weapon["type"] != "Melee":
            abilities["overheats"] = rng.choice(["out_of_action", "mortal_wound", "mortal_wound"])
        weapon.update(rng.sample(sorted(abilities.items()), rng.choice([1, 2, 2])))
    question["attacker"] |= rng.choice([{}, {}, {"wounds": 2}, {"ignore_wounds": 5}])
    question["readings"] |= rng.choice([{}, {}, {"lost_shots": "not_rolled"}])
    return question
