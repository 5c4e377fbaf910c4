"""A unit apart from its place: its figures, its weapons and its special rules. And the values that stand in."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from arbitro.chance.notation import Amount, amount
from arbitro.core import ArbitroError, Text
from arbitro.inputs import Flag, Form, Name, fold, real, whole, word
from arbitro.inputs.fields import to_roll

MOST_MODELS = 300
MOST_WEAPONS = 60
MOST_UNAPPLIED = 100

Kind = Literal["infantry", "hero", "ordnance", "armour"]
UnitRule = Literal[
    "fast", "lumbering", "immobile", "jump_troops", "hoverer", "bulky", "open_top", "stealthy", "elite", "vicious"
]
WeaponRule = Literal["saturation", "sniper", "reload"]

_KINDS = word(
    *get_args(Kind), infantería="infantry", héroe="hero", artillería="ordnance", blindado="armour", armor="armour"
)
_UNIT_RULES = word(
    *get_args(UnitRule),
    rápido="fast",
    pesado="lumbering",
    inmóvil="immobile",
    tropas_de_salto="jump_troops",
    gravítico="hoverer",
    voluminoso="bulky",
    descubierto="open_top",
    sigiloso="stealthy",
    despiadado="vicious",
)
WEAPON_RULES = word(
    *get_args(WeaponRule), zap="saturation", saturación="saturation", francotirador="sniper", recarga="reload"
)

Count = Annotated[int, whole(0, MOST_MODELS)]
Inches = Annotated[float, real(0, 3000)]
_Bonus = Annotated[int, whole(0, 200)]
_Unapplied = Annotated[tuple[Name, ...], Field(max_length=MOST_UNAPPLIED)]


class Weapon(Form):
    """`models` is how many carry it. Without it, it is the weapon of all those who carry no other."""

    name: Name
    models: Count | None = None
    fire: Annotated[int, whole(1, 200)] = 1
    range: Annotated[float, real(0.1, 2000)]
    piercing: _Bonus = 0
    blast: Annotated[Amount, amount(1, 300)] | None = None
    rules: Annotated[tuple[Annotated[WeaponRule, WEAPON_RULES], ...], Field(max_length=20)] = ()
    unapplied: _Unapplied = ()


class MeleeWeapon(Form):
    """Its `models`, counted as a weapon's are, have `extra` Attacks, and its Crushing Strength if that is higher."""

    name: Name
    models: Count | None = None
    extra: _Bonus = 0
    crushing: _Bonus = 0
    vicious: Flag = False


class Profile(Form):
    """Without a `hit`, the players roll its dice themselves. `damage` is what a Tough model has taken so far."""

    speed: Annotated[float, real(0, 200)] = 5.0
    kind: Annotated[Kind, _KINDS] = "infantry"
    hit: Annotated[int, to_roll(1, 60)] | None = None
    attacks: Annotated[Amount, amount(0, 200)] = Amount(1)
    defence: Annotated[int, to_roll(1, 200)] = 4
    crushing: _Bonus = 0
    tough: Annotated[int, whole(1, 200)] = 1
    damage: _Bonus = 0
    nerve: Name | None = None
    capacity: Annotated[int, whole(0, 2000)] = 0
    rules: Annotated[tuple[Annotated[UnitRule, _UNIT_RULES], ...], Field(max_length=20)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    melee: Annotated[tuple[MeleeWeapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    unapplied: _Unapplied = ()

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.damage >= self.tough:
            raise ArbitroError("damage", Text("warpath-dice.damage_under_tough", tough=self.tough))
        if self.capacity and self.kind != "armour":
            raise ArbitroError("capacity", Text("warpath-dice.only_armour_carries"))
        names = [fold(weapon.name) for weapon in self.weapons]
        for at, weapon in enumerate(self.weapons):
            if names[at] in names[:at]:
                raise ArbitroError(f"weapons.{at}.name", Text("warpath-dice.weapon_twice", name=weapon.name))
        return self

    @property
    def carried(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.models != 0]

    @property
    def most_crushing(self) -> int:
        return max([self.crushing, *(weapon.crushing for weapon in self.melee if weapon.models != 0)])


class Troop(Profile):
    """A unit with no place on a table."""

    name: Name | None = None
    models: Annotated[int, whole(1, MOST_MODELS)] = 1


class Tables(Form):
    """The players' values for WP-24's stand-ins. A shot is long past `long_beyond` per cent of its range."""

    long_range: Annotated[int, whole(-20, 0)] | None = None
    long_beyond: Annotated[int, whole(1, 100)] | None = None
    cover: Annotated[int, whole(-20, 0)] | None = None


STAND_INS = {"long_range": -1, "long_beyond": 50, "cover": -1}
