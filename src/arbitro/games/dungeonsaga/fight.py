"""DS-3 to DS-7: one fight, from the dice that each side rolls to the damage."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from arbitro.chance.pools import Pair, PairsWon
from arbitro.chance.table import Table
from arbitro.chance.throws import Roll
from arbitro.core.answers import Step
from arbitro.core.language import Text
from arbitro.games.dungeonsaga.damage import Damage, Kind
from arbitro.games.dungeonsaga.rulebook import ARMOUR, ENGAGE, FREE_STRIKE
from arbitro.inputs.fields import reading, whole
from arbitro.inputs.forms import Form

MOST_DICE = 120
MOST_ARMOUR = 100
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


class Fighter(NamedTuple):
    """One side of a fight. `from_rear` is for a defender with the attacker wholly in its rear arc."""

    name: Text | str
    dice: int
    injured: bool = False
    outnumbered: bool = False
    from_rear: bool = False

    @property
    def penalties(self) -> list[str]:
        return [name for name in ("injured", "outnumbered", "from_rear") if getattr(self, name)]

    def pool(self) -> tuple[int, int]:
        """The dice that it rolls, and how many it was short of the minimum."""
        left = self.dice - self.injured - self.outnumbered - self.from_rear
        return (left, 0) if left >= _FEWEST_DICE else (_FEWEST_DICE, _FEWEST_DICE - left)


class Blow(NamedTuple):
    """How a fight went. `pairs` is empty when nobody will look at the dice."""

    hits: int
    damage: Damage
    pairs: tuple[Pair, ...]


class Fight:
    def __init__(self, attacker: Fighter, defender: Fighter, armour: int, kind: Kind, readings: Readings) -> None:
        self.attacker, self.defender, self.full_armour, self.kind = attacker, defender, armour, kind
        self.attack_dice, _ = attacker.pool()
        self.defence_dice, short = defender.pool()
        self.armour = max(armour - short, _LOWEST_ARMOUR)
        # A 6 is always kept, and a 1 never is.
        self.need = min(max(self.armour + (readings.armour == "exceed"), 2), 6)
        attack, defence = _ATTACK, _DEFENCE
        if attacker.name is not ATTACKER:
            attack = attack._replace(about=Text("dungeonsaga.roll.attack_of", who=attacker.name))
            defence = defence._replace(about=Text("dungeonsaga.roll.defence_of", who=defender.name))
        self.throw = PairsWon((attack, self.attack_dice), (defence, self.defence_dice), self.need)

    def resolve(self, table: Table) -> Blow:
        hits = table.roll(self.throw)
        damage = self.kind.damage(hits)
        if not table.telling:
            return Blow(hits, damage, ())
        pairs = self.throw.pairs((table.faces[: self.attack_dice], table.faces[self.attack_dice :]))
        blow = Blow(hits, damage, tuple(pairs))
        for step in self._after(blow):
            table.say(*step)
        return blow

    def working(self) -> Iterator[Step]:
        """What is settled before the dice are rolled."""
        for fighter in self.attacker, self.defender:
            (dice, short), name, penalties = fighter.pool(), fighter.name, fighter.penalties
            if penalties:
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

    def _after(self, blow: Blow) -> Iterator[Step]:
        attack = [pair.first for pair in blow.pairs if pair.first]
        defence = [pair.second for pair in blow.pairs if pair.second]
        yield Step("DS-6", Text("dungeonsaga.sorted", attack=attack, defence=defence))
        if discarded := [face for face in attack if face < self.need]:
            yield Step("DS-5", Text("dungeonsaga.discarded", count=len(discarded), faces=discarded))
        for pair in blow.pairs:
            if (verdict := self._verdict(pair)) in ("hit", "blocked"):
                id = f"dungeonsaga.pair.{verdict if pair.second else 'unopposed'}"
                yield Step("DS-6", Text(id, attack=pair.first, defence=pair.second))
        kind, name = self.kind.text, self.defender.name
        yield Step("DS-7", Text("dungeonsaga.hits", count=blow.hits, who=name, kind=kind, damage=blow.damage.text))

    def _verdict(self, pair: Pair) -> str:
        if pair.first is None:
            return "unused"
        return "hit" if pair.won else "discarded" if pair.first < self.need else "blocked"

    def shown(self, blow: Blow) -> dict[str, Any]:
        """The fight as a screen lays it out."""
        return {
            "attacker": self.attacker.name,
            "defender": self.defender.name,
            "need": self.need,
            "pairs": [{"attack": p.first, "defence": p.second, "outcome": self._verdict(p)} for p in blow.pairs],
            "hits": blow.hits,
            "effect": blow.damage.effect,
            "wounds": blow.damage.wounds,
        }
