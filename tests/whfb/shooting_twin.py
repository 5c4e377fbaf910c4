"""A volley again, slowly, from the words of WH-19 to WH-22 and WH-28: one shot at a time, one face at a time."""

from collections import Counter
from fractions import Fraction

FACES, SIXTH = range(1, 7), Fraction(1, 6)
# Range in inches, and Strength. A thrown weapon's is added to its user's.
WEAPONS = {
    "short_bow": (16, 3),
    "bow": (24, 3),
    "long_bow": (30, 3),
    "crossbow": (30, 4),
    "handgun": (24, 4),
    "pistol": (8, 4),
    "sling": (18, 3),
    "javelin": (8, 0),
    "throwing_axe": (6, 1),
    "bolt_thrower": (48, 6),
}


def chance(need):
    """A natural 1 fails."""
    return SIXTH * sum(face > 1 and face >= need for face in FACES)


class Twin:
    """A `shooter` at a `target`, neither with leaders, at a `distance` in inches."""

    def __init__(self, shooter, target, situation):
        self.target, self.situation, self.poison = target, situation, shooter.get("poison")
        self.weapon, self.flaming = shooter["missile"], shooter.get("flaming")
        reach, self.strength = WEAPONS[self.weapon]
        thrown, far = self.weapon in ("javelin", "throwing_axe"), situation["distance"] > reach / 2
        self.strength += shooter["strength"] if thrown else 0
        self.legal = situation["distance"] <= reach or bool(situation.get("stand_and_shoot"))
        self.legal &= not (situation.get("moved") and self.weapon in ("crossbow", "handgun"))
        ranks = 100 if target.get("large_target") else 2 if situation.get("hill") else 1
        twice = self.weapon == "sling" and not far
        self.shots = min(shooter["models"], ranks * shooter["frontage"]) * (2 if twice else 1)
        harder = [situation.get("moved") and not thrown, far and not thrown, situation.get("stand_and_shoot")]
        harder += [twice, target.get("skirmishers")]
        self.need = 7 - shooter["ballistic_skill"] + sum(map(bool, harder)) - bool(target.get("large_target"))
        self.need += {"none": 0, "soft": 1, "hard": 2}[situation["cover"]]
        self.room = target["models"] * target["wounds"]

    def hits(self):
        """The chances of an ordinary hit and of a poisoned one."""
        if self.need > 6:
            return SIXTH * chance({7: 4, 8: 5, 9: 6}.get(self.need, 7)), 0
        return (chance(self.need) - SIXTH, SIXTH) if self.poison else (chance(self.need), 0)

    def wounds(self, strength):
        over = self.target["toughness"] - strength
        return Fraction(0) if over >= 4 else chance(6 if over >= 2 else 4 + over)

    def unsaved(self):
        save = self.target["save"] + max(self.strength - 3, 0) + (self.weapon in ("handgun", "pistol"))
        return (1 if self.weapon == "bolt_thrower" else 1 - chance(save)) * (1 - chance(self.target["ward"]))

    def shot(self, lost):
        """Each total of wounds lost after one more shot, with its chance."""
        plain, poisoned = self.hits()
        yield from self.strike(lost, (plain * self.wounds(self.strength) + poisoned) * self.unsaved(), 1)

    def strike(self, lost, wounding, rank):
        yield lost, 1 - wounding
        if self.weapon != "bolt_thrower":
            yield min(lost + 1, self.room), wounding
            return
        each, ranks = self.target["wounds"], -(-self.target["models"] // self.target["frontage"])
        ranks = self.target["frontage"] if self.situation["side"] == "flank" else ranks
        for rolled in (1, 2, 3):
            after = min(lost + min(rolled, each), self.room)
            if (
                after // each == lost // each
                or rank == ranks
                or self.target.get("skirmishers")
                or rank == self.strength
            ):
                yield after, wounding / 3
            else:
                deeper = self.strike(after, self.wounds(self.strength - rank) * self.unsaved(), rank + 1)
                yield from ((end, wounding / 3 * share) for end, share in deeper)

    def odds(self):
        totals = {0: Fraction(1)}
        for _ in range(self.shots):
            totals = added((after, share * more) for lost, share in totals.items() for after, more in self.shot(lost))
        if self.target.get("regeneration") and not self.flaming:
            totals = added((kept, share * more) for lost, share in totals.items() for kept, more in regenerated(lost))
        models, each = self.target["models"], self.target["wounds"]
        fields = {
            "wounds": lambda lost: lost,
            "casualties": lambda lost: lost // each,
            "panic_test": lambda lost: models / 4 <= lost // each < models and not self.target.get("undead"),
        }
        spreads = {name: added((of(lost), share) for lost, share in totals.items()) for name, of in fields.items()}
        return {name: {str(key).lower(): str(share) for key, share in each.items()} for name, each in spreads.items()}


def regenerated(lost):
    totals = {lost: Fraction(1)}
    for _ in range(lost):
        totals = added((kept - (face >= 4), share * SIXTH) for kept, share in totals.items() for face in FACES)
    return totals.items()


def added(pairs):
    totals = Counter()
    for key, share in pairs:
        totals[key] += share
    return +totals
