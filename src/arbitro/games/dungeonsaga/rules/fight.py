"""DS-3 to DS-7: one fight, from the dice that each side rolls to the damage."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from arbitro.chance import Roll, Table
from arbitro.chance.pools import Pair, PairsWon
from arbitro.chance.throws import Hands
from arbitro.core import Step, Text
from arbitro.games.dungeonsaga.rulebook import ARMOUR, ENGAGE, FREE_STRIKE
from arbitro.games.dungeonsaga.rules.damage import Damage, Kind
from arbitro.inputs import Flag, Form, reading, whole

MOST_DICE = 120
MOST_ARMOUR = 100
# The work budget, which is enough for 100 dice against 100.
SECONDS = 5
ROLLS = {"attack": 6, "defence": 6}
SPANISH = {"ataque": "attack", "defensa": "defence"}

# The names of two fighters that have none.
ATTACKER, DEFENDER = Text("dungeonsaga.the_attacker"), Text("dungeonsaga.the_defender")

_ATTACK = Roll("attack", "attacker", "DS-3", Text("dungeonsaga.roll.attack"))
_DEFENCE = Roll("defence", "defender", "DS-3", Text("dungeonsaga.roll.defence"))
_FEWEST_DICE = 2
_LOWEST_ARMOUR = 1

CombatValue = Annotated[int, whole(1, MOST_DICE)]
Armour = Annotated[int, whole(_LOWEST_ARMOUR, MOST_ARMOUR)]


class Readings(Form):
    armour: Annotated[Literal["exceed", "equal"], reading(ARMOUR)] = "exceed"
    engage: Annotated[Literal["enemy_arc", "any_square"], reading(ENGAGE)] = "enemy_arc"
    free_strike: Annotated[Literal["arc", "square"], reading(FREE_STRIKE)] = "arc"
    large_outnumbers: Flag = False


class Fighter(NamedTuple):
    """One side of a fight. `from_rear` is for a defender with the attacker wholly in its rear arc.

    `deed` is what its dice are for, and `cover` how many of them a shot loses.
    """

    name: Text | str
    dice: int
    injured: bool = False
    outnumbered: bool = False
    from_rear: bool = False
    deed: Literal["fight", "shoot", "cast", "dodge", "door"] = "fight"
    cover: int = 0

    @property
    def rule(self) -> str:
        return {"fight": "DS-3", "door": "DS-15"}.get(self.deed, "DS-14")

    @property
    def penalties(self) -> list[str]:
        return [name for name in ("injured", "outnumbered", "from_rear") if getattr(self, name)]

    def pool(self) -> tuple[int, int]:
        """The dice that it rolls, and how many it was short of the minimum."""
        left = self.dice - self.injured - self.outnumbered - self.from_rear - self.cover
        return (left, 0) if left >= _FEWEST_DICE else (_FEWEST_DICE, _FEWEST_DICE - left)


class Blow(NamedTuple):
    hits: int
    damage: Damage


class _Hits(PairsWon):
    """Players who have paired their own dice off can just tell the hits."""

    def examples(self) -> dict[int, Hands]:
        (_, attack), (_, defence) = self.parts
        return {hits: ((6,) * hits + (1,) * (attack - hits), (1,) * defence) for hits in range(attack + 1)}


def _hits_in_words(hits: int) -> Text:
    return Text("dungeonsaga.told_hits", count=hits)


class Fight:
    def __init__(self, attacker: Fighter, defender: Fighter, armour: int, kind: Kind, readings: Readings) -> None:
        self.attacker, self.defender, self.full_armour, self.kind = attacker, defender, armour, kind
        self.attack_dice, _ = attacker.pool()
        self.defence_dice, short = defender.pool()
        self.armour = max(armour - short, _LOWEST_ARMOUR)
        # A 6 is always kept, and a 1 never is.
        self.need = min(max(self.armour + (readings.armour == "exceed"), 2), 6)
        attack, defence = _ATTACK, _DEFENCE
        if defender.deed != "fight":
            attack, defence = attack._replace(rule=attacker.rule), defence._replace(rule=defender.rule)
        # Players who only tell the hits are never asked for the defence, so the attack names its dice too.
        if attacker.name is ATTACKER:
            attack = attack._replace(about=Text("dungeonsaga.roll.opposed", dice=self.defence_dice))
        else:
            names = {"who": attacker.name, "target": defender.name}
            attack = attack._replace(about=Text("dungeonsaga.roll.opposed_by", dice=self.defence_dice, **names))
            defence = defence._replace(about=Text("dungeonsaga.roll.defence_of", who=defender.name))
        self.throw = _Hits((attack, self.attack_dice), (defence, self.defence_dice), self.need).worded(_hits_in_words)

    def resolve(self, table: Table, **shown: Any) -> Blow:
        """`shown` is added to the fight as a screen gets it."""

        def telling(faces: tuple[int, ...], hits: int) -> Iterator[Step]:
            pairs = self.throw.pairs((faces[: self.attack_dice], faces[self.attack_dice :]))
            table.show(fights=[self._laid_out(pairs, hits) | shown])
            return self._after(pairs, hits)

        hits = table.roll(self.throw, telling)
        return Blow(hits, self.kind.damage(hits))

    def working(self) -> Iterator[Step]:
        """What is settled before the dice are rolled."""
        for fighter in self.attacker, self.defender:
            (dice, short), name, penalties = fighter.pool(), fighter.name, fighter.penalties
            if fighter.deed != "fight":
                id = f"dungeonsaga.dice_for.{'covered' if fighter.cover else fighter.deed}"
                yield Step(fighter.rule, Text(id, who=name, value=fighter.dice, cover=fighter.cover, dice=dice))
            elif penalties:
                lost = [Text(f"dungeonsaga.penalty.{each}") for each in penalties]
                yield Step("DS-3", Text("dungeonsaga.dice_less", who=name, value=fighter.dice, lost=lost, dice=dice))
            else:
                yield Step("DS-3", Text("dungeonsaga.dice", who=name, value=fighter.dice, dice=dice))
            if short and fighter is self.attacker:
                yield Step("DS-4", Text("dungeonsaga.minimum", who=name))
            elif short:
                before, after = self.full_armour, self.armour
                yield Step("DS-4", Text("dungeonsaga.minimum_armour", who=name, count=short, was=before, now=after))
        id = "dungeonsaga.armour_six" if self.need == 6 else "dungeonsaga.armour"
        yield Step("DS-5", Text(id, armour=self.armour, need=self.need))

    def _after(self, pairs: Sequence[Pair], hits: int) -> Iterator[Step]:
        attack = [pair.first for pair in pairs if pair.first]
        defence = [pair.second for pair in pairs if pair.second]
        yield Step("DS-6", Text("dungeonsaga.sorted", attack=attack, defence=defence))
        if discarded := [face for face in attack if face < self.need]:
            yield Step("DS-5", Text("dungeonsaga.discarded", count=len(discarded), faces=discarded))
        for pair in pairs:
            if (verdict := self._verdict(pair)) in ("hit", "blocked"):
                id = f"dungeonsaga.pair.{verdict if pair.second else 'unopposed'}"
                yield Step("DS-6", Text(id, attack=pair.first, defence=pair.second))
        kind, name, damage = self.kind.text, self.defender.name, self.kind.damage(hits)
        yield Step("DS-7", Text("dungeonsaga.hits", count=hits, who=name, kind=kind, damage=damage.text))

    def _verdict(self, pair: Pair) -> str:
        if pair.first is None:
            return "unused"
        return "hit" if pair.won else "discarded" if pair.first < self.need else "blocked"

    def _laid_out(self, pairs: Sequence[Pair], hits: int) -> dict[str, Any]:
        damage = self.kind.damage(hits)
        return {
            "attacker": self.attacker.name,
            "defender": self.defender.name,
            "need": self.need,
            "pairs": [{"attack": p.first, "defence": p.second, "outcome": self._verdict(p)} for p in pairs],
            "hits": hits,
            "effect": damage.effect,
            "wounds": damage.wounds,
        }
