"""What the dice need to know of a unit: its profile, equipment, rules, champion and characters."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from arbitro.core import ArbitroError, Text
from arbitro.games.whfb.state.forms import Base, Count, Movement, check_frontage
from arbitro.inputs import Flag, Form, Name, parse_flag, whole, word
from arbitro.inputs.fields import to_roll

NO_SAVE = 7
# The characteristics after Movement, as English and Spanish profiles head them.
HEADINGS = {
    "weapon_skill": ("ws", "ha"),
    "ballistic_skill": ("bs", "hp"),
    "strength": ("s", "f"),
    "toughness": ("t", "r"),
    "wounds": ("w", "h"),
    "initiative": ("i",),
    "attacks": ("a",),
    "leadership": ("ld", "l"),
}
MOST_HEROES = 40
MOST_UNAPPLIED = 200

WEAPONS = ("hand", "two_hands", "halberd", "great", "flail", "morning_star", "lance", "spear", "pistol")
MISSILES = (
    "short_bow",
    "bow",
    "long_bow",
    "crossbow",
    "handgun",
    "pistol",
    "sling",
    "javelin",
    "throwing_axe",
    "bolt_thrower",
)
# What an item or rule that is not modelled could change: the unit's own shots, those at it, and so on.
TOPICS = ("shooting", "shot_at", "combat", "leadership", "movement")

Weapon = Annotated[
    str,
    word(
        *WEAPONS,
        arma_de_mano="hand",
        dos_armas="two_hands",
        alabarda="halberd",
        arma_a_dos_manos="great",
        mayal="flail",
        mangual="morning_star",
        lanza_de_caballería="lance",
        lanza="spear",
        pistola="pistol",
    ),
]
Missile = Annotated[
    str,
    word(
        *MISSILES,
        arco_corto="short_bow",
        arco="bow",
        arco_largo="long_bow",
        ballesta="crossbow",
        arcabuz="handgun",
        pistola="pistol",
        honda="sling",
        jabalina="javelin",
        hacha_arrojadiza="throwing_axe",
        lanzavirotes="bolt_thrower",
    ),
]
Armour = Annotated[
    Literal["none", "light", "heavy"], word("none", "light", "heavy", ninguna="none", ligera="light", pesada="heavy")
]
Bulk = Annotated[
    Literal["man", "ogre", "monster", "war_machine"],
    word("man", "ogre", "monster", "war_machine", humano="man", ogro="ogre", monstruo="monster", máquina="war_machine"),
]
Characteristic = Annotated[int, whole(0, 100)]
Wounds = Annotated[int, whole(1, 100)]
Save = Annotated[int, to_roll(0, NO_SAVE)]
Ward = Annotated[int, to_roll(2, NO_SAVE)]
Bonus = Annotated[int, whole(-100, 100)]


class Mount(Form):
    """A steed, or all the beasts that draw a chariot."""

    name: Name | None = None
    weapon_skill: Characteristic | None = None
    strength: Characteristic | None = None
    initiative: Characteristic | None = None
    attacks: Characteristic = 1
    poison: Flag = False


class Modifiers(Form):
    """The effect of items and rules that are not modelled, as players enter it. More is better for their owner.

    `save` is on top of the equipment, as for a scaly skin, and `result` is added to the combat result.
    """

    hit: Bonus = 0
    shoot: Bonus = 0
    wound: Bonus = 0
    strength: Bonus = 0
    attacks: Bonus = 0
    save: Bonus = 0
    leadership: Bonus = 0
    result: Bonus = 0
    reroll_hits: Flag = False
    reroll_wounds: Flag = False
    no_armour_save: Flag = False


class Fighter(Form):
    """One kind of model. A rule that needs a characteristic that is missing says so.

    `save` is all its armour, shield and mount included. Without it the save is worked out from the equipment, if
    `armour`, `shield` or `barding` is given. `weapon` is the one in use, and `weapons` those that it may choose.
    `bears_on` says what each of `unapplied` could change; one that it leaves out could change anything.
    """

    weapon_skill: Characteristic | None = None
    ballistic_skill: Characteristic | None = None
    strength: Characteristic | None = None
    toughness: Characteristic | None = None
    wounds: Wounds = 1
    initiative: Characteristic | None = None
    attacks: Characteristic = 1
    leadership: Characteristic | None = None
    wounds_lost: Characteristic = 0

    size: Bulk = "man"
    unit_strength: Annotated[int, whole(1, 200)] | None = None
    mount: Mount | None = None

    save: Save | None = None
    ward: Ward | None = None
    armour: Armour | None = None
    shield: Flag = False
    barding: Flag = False
    weapon: Weapon = "hand"
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=len(WEAPONS))] = ()
    missile: Missile | None = None

    poison: Flag = False
    killing_blow: Flag = False
    armour_piercing: Flag = False
    flaming: Flag = False
    always_first: Flag = False
    regeneration: Flag = False
    frenzy: Flag = False
    hatred: Flag = False

    stubborn: Flag = False
    unbreakable: Flag = False
    undead: Flag = False
    cold_blooded: Flag = False
    immune_to_psychology: Flag = False
    stupidity: Flag = False
    fear: Flag = False
    terror: Flag = False

    modifiers: Modifiers | None = None
    unapplied: Annotated[tuple[Name, ...], Field(max_length=MOST_UNAPPLIED)] = ()
    bears_on: Annotated[
        Mapping[Name, tuple[Annotated[str, word(*TOPICS)], ...]], Field(max_length=MOST_UNAPPLIED, default_factory=dict)
    ]

    @model_validator(mode="after")
    def _is_alive(self) -> Self:
        if self.wounds_lost >= self.wounds:
            raise ArbitroError("wounds_lost", Text("whfb-dice.too_many_wounds", most=self.wounds - 1))
        return self


class Champion(Form):
    """How a champion differs from the rank and file. Unless `attacks` says otherwise, by one Attack more."""

    name: Name | None = None
    weapon_skill: Characteristic | None = None
    ballistic_skill: Characteristic | None = None
    strength: Characteristic | None = None
    initiative: Characteristic | None = None
    attacks: Characteristic | None = None
    leadership: Characteristic | None = None
    wounds_lost: Characteristic = 0


class Hero(Fighter):
    """A character in a unit. It takes nothing from the unit's profile, but tests as the unit does."""

    name: Name | None = None
    general: Flag = False
    battle_standard: Flag = False


def _champion(given: Any) -> Any:
    """`true` is an ordinary champion."""
    if given is None or isinstance(given, Mapping | Champion):
        return given
    return {} if parse_flag(given) else None


class Profile(Fighter):
    """A unit's rank and file, its rules, and who leads it. The champion and the heroes are among its models.

    `battle_standard` says that one is within reach, and `general_leadership` is that of a general within reach.
    `general` and `bears_battle_standard` are for a character who is a unit alone.
    """

    standard: Flag = False
    musician: Flag = False
    champion: Annotated[Champion | None, BeforeValidator(_champion)] = None
    heroes: Annotated[tuple[Hero, ...], Field(max_length=MOST_HEROES)] = ()
    character: Flag = False
    general: Flag = False
    bears_battle_standard: Flag = False
    battle_standard: Flag = False
    general_leadership: Characteristic | None = None

    lance: Flag = False
    fast_cavalry: Flag = False
    skirmishers: Flag = False
    chariot: Flag = False
    scythes: Flag = False
    # The Strength of a chariot's impact hits, where `strength` is its crew's.
    impact_strength: Characteristic | None = None
    # Where the models are a crew, the war machines that they serve.
    machines: Count | None = None
    large_target: Flag = False


class Troop(Profile):
    """A unit as the dice see it. Without a `frontage` it stands in one rank."""

    name: Name | None = None
    models: Count
    frontage: Count | None = None
    move: Movement | None = None
    base: Base = (20.0, 20.0)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        check_frontage(self.frontage, self.models, "frontage")
        if (leaders := len(self.heroes) + bool(self.champion)) > self.models:
            raise ArbitroError("models", Text("whfb.too_many_leaders", leaders=leaders, count=self.models))
        return self
