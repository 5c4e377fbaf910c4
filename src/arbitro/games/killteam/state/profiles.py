"""The forms for who attacks, with what, at whom, and how things stand."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from arbitro.chance import Amount
from arbitro.chance.notation import amount
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.rulebook import LOST_SHOTS, ORDER, SHIELD
from arbitro.games.killteam.state import shorthand
from arbitro.games.killteam.state.abilities import Abilities, Ability
from arbitro.games.killteam.state.characteristics import (
    MOST_AP,
    MOST_ATTACKS,
    MOST_STRENGTH,
    ONE,
    ApField,
    Damage,
    Inches,
    Modifier,
    Names,
    Need,
    SpecialismField,
    Strength,
    StrengthField,
    TypeField,
    WeaponType,
)
from arbitro.games.killteam.state.effects import Critical, ExtraHits, Mortals, Rerolled, Trigger
from arbitro.inputs import Flag, Form, Name, reading, whole, word
from arbitro.inputs.fields import to_roll

MOST_WOUNDS = 200
MOST_FLESH_WOUNDS = 3
MOST_DRONES = 200
MOST_TARGETS = 100
MOST_MODELS = 200

Wounds = Annotated[int, whole(1, MOST_WOUNDS)]
FleshWounds = Annotated[int, whole(0, MOST_FLESH_WOUNDS)]
Source = Annotated[
    Literal["psychic", "fall", "terrain", "shooting", "fighting"],
    word(
        *("psychic", "fall", "terrain", "shooting", "fighting"),
        psiquico="psychic",
        poder="psychic",
        caida="fall",
        terreno="terrain",
        disparo="shooting",
        combate="fighting",
    ),
]
# The names of abilities that could change the odds and are not modelled. The answer repeats them.
Unapplied = Annotated[tuple[Name, ...], Field(max_length=200)]


class HalfRange(Form):
    """Unless at long range: more Strength, more AP, another Damage, or the better of two damage rolls."""

    extra_strength: Modifier = 0
    extra_ap: Annotated[int, whole(0, MOST_AP)] = 0
    damage: Damage | None = None
    best_of_two: Flag = False


class AgainstArmour(Form):
    """Another Damage against a Save of `save` or better."""

    save: Need
    damage: Damage


class Weapon(Form):
    name: Name | None = None
    type: TypeField
    strength: StrengthField
    ap: ApField = Amount(0)
    damage: Damage = ONE
    range: Annotated[int, whole(0, 1000)] | None = None

    # Its share of the bearer's Attacks; then, among several targets, the one it aims at or how many attacks each gets.
    attacks: Annotated[int, whole(0, MOST_ATTACKS)] | None = None
    target: Annotated[int, whole(0, MOST_TARGETS - 1)] = 0
    split: Annotated[tuple[Annotated[int, whole(0, 2 * MOST_ATTACKS)], ...], Field(max_length=MOST_TARGETS)] = ()

    extra_attacks: Annotated[Amount, amount(1, MOST_ATTACKS)] | None = None
    most_attacks: Annotated[int, whole(0, MOST_ATTACKS)] | None = None
    # How many hit rolls each attack makes.
    hit_rolls: Annotated[Amount, amount(1, 30)] | None = None
    # The combi-weapon that this is one half of: firing both halves is -1 to hit.
    combi: Name | None = None
    auto_hit: Flag = False
    hit_modifier: Modifier = 0
    # Added to the hit roll when the target is obscured.
    obscured_modifier: Modifier = 0
    reroll_hits: Rerolled | None = None
    overwatch_rerolls: Flag = True
    extra_hits: ExtraHits | None = None
    auto_wound: Trigger | None = None
    wounds_on: Annotated[int, to_roll(2, 6)] | None = None
    wound_modifier: Modifier = 0
    obscured_wound_modifier: Modifier = 0
    # It wounds against the lower of the target's Strength and Toughness.
    against_weaker: Flag = False
    reroll_wounds: Rerolled | None = None
    mortals: Mortals | None = None
    critical: Critical | None = None
    half_range: HalfRange | None = None
    against_armour: AgainstArmour | None = None
    # Its Damage in the Shooting phase if the bearer has not moved, and whether it can fire only then.
    stationary_damage: Damage | None = None
    stationary_only: Flag = False
    ignores_moved: Flag = False
    ignores_advanced: Flag = False
    ignores_intervening_terrain: Flag = False
    ignores_long_range: Flag = False
    ignores_obscured: Flag = False
    ignores_cover: Flag = False
    ignores_invulnerable: Flag = False
    # What a natural 1 to hit does to the bearer.
    overheats: (
        Annotated[
            Literal["out_of_action", "mortal_wound"],
            word("out_of_action", "mortal_wound", plasma="out_of_action", ion="mortal_wound"),
        ]
        | None
    ) = None
    # Its hits do no damage. Each leaves a Markerlight counter (KT-30), or the target is left with what it `afflicts`
    # if it has one of that ability's `keywords`.
    markerlight: Flag = False
    afflicts: Ability | None = None
    abilities: Abilities = ()
    unapplied: Unapplied = ()

    @model_validator(mode="before")
    @classmethod
    def _harmless(cls, data: Any) -> Any:
        marks = isinstance(data, dict) and (data.get("markerlight") or data.get("afflicts"))
        return {"strength": 1} | data if marks else data

    @property
    def marks(self) -> bool:
        return self.markerlight or self.afflicts is not None

    @property
    def melee(self) -> bool:
        return self.type.kind == "melee"


class Body(Form):
    """What matters when a model loses wounds."""

    name: Name | None = None
    wounds: Wounds = 1
    wounds_left: Wounds | None = None
    flesh_wounds: FleshWounds = 0
    shaken: Flag = False
    ignore_wounds: Need | None = None
    reanimation: Flag = False
    # Added to the injury rolls made against it.
    injury_modifier: Modifier = 0
    # Whether its player has a Tactical Re-roll.
    reroll: Flag = False
    keywords: Names = ()
    specialism: SpecialismField | None = None
    level: Annotated[int, whole(1, 40)] = 1
    leadership: Annotated[int, whole(0, 100)] | None = None
    abilities: Abilities = ()
    # The Tactics and chosen abilities that are on for this model alone, and the single re-rolls that it has `spent`.
    using: Names = ()
    spent: Names = ()
    unapplied: Unapplied = ()

    @model_validator(mode="after")
    def _within_its_wounds(self) -> Self:
        if self.wounds_left and self.wounds_left > self.wounds:
            raise ArbitroError("wounds_left", Text("killteam.more_than_wounds", wounds=self.wounds))
        return self


class Attacker(Body):
    skill: Need | None = None
    strength: Annotated[int, whole(1, MOST_STRENGTH)] | None = None
    attacks: Annotated[Amount, amount(1, MOST_ATTACKS)] = ONE
    # Whether its team is broken.
    broken: Flag = False
    transhuman: Flag = False
    ignores_flesh_wounds: Flag = False


class Target(Body):
    toughness: Annotated[int, whole(1, MOST_STRENGTH)] | None = None
    wounds: Wounds
    save: Need = 7
    invulnerable: Need | None = None
    strength: Annotated[int, whole(1, MOST_STRENGTH)] | None = None
    all_is_dust: Flag = False
    # Added to its armour saves, and whether AP -1 counts as AP 0 against it.
    armour_modifier: Modifier = 0
    ignores_light_ap: Flag = False
    # Added to the hit and wound rolls made against it.
    hit_modifier: Modifier = 0
    wound_modifier: Modifier = 0
    # Added to the hit rolls of shots at it when it is obscured.
    obscured_modifier: Modifier = 0
    drones: Annotated[int, whole(0, MOST_DRONES)] = 0
    # Those of the drone that shields first, and of each one after it.
    drone_flesh_wounds: FleshWounds = 0
    later_drones: Annotated[tuple[FleshWounds, ...], Field(max_length=MOST_DRONES)] = ()
    # In place of those three: the drones themselves, in the order in which they shield.
    shields: Annotated[tuple[Body, ...], Field(max_length=MOST_DRONES)] = ()

    @property
    def is_shielded(self) -> bool:
        return bool(self.drones or self.shields)


class Situation(Form):
    """How things stand for the attacker, unless a field says `target`."""

    # With a weapon's range, it settles `long_range`.
    distance: Inches | None = None
    long_range: Flag = False
    obscured: Flag = False
    near_cover: Flag = False
    moved: Flag = False
    advanced: Flag = False
    overwatch: Flag = False
    intervening_terrain: Flag = False
    hit_modifier: Modifier = 0
    wound_modifier: Modifier = 0
    injury_modifier: Modifier = 0
    charged: Flag = False
    was_charged: Flag = False
    readied: Flag = False
    # It Fell Back or Retreated.
    fell_back: Flag = False
    target_charged: Flag = False
    target_readied: Flag = False
    target_moved: Flag = False
    target_advanced: Flag = False
    round: Annotated[int, whole(1, 1000)] = 1
    # The counters on the target.
    markerlights: Annotated[int, whole(0, 1000)] = 0
    # The Tactics, auras and chosen abilities that are on, for either model.
    using: Names = ()

    @property
    def cover(self) -> bool:
        return self.obscured and self.near_cover


class Readings(Form):
    order: Annotated[str, reading(ORDER)] = str(ORDER.options[0])
    shield: Annotated[str, reading(SHIELD)] = str(SHIELD.options[0])
    lost_shots: Annotated[str, reading(LOST_SHOTS)] = str(LOST_SHOTS.options[0])


def _typed_weapon(value: Any) -> Any:
    return shorthand.parse_weapon(value) if isinstance(value, str) else value


def _typed_model(value: Any) -> Any:
    return shorthand.parse_model(value) if isinstance(value, str) else value


# In a question, a weapon or a target may also be one line of shorthand.
AnyWeapon = Annotated[Weapon, BeforeValidator(_typed_weapon, json_schema_input_type=Weapon | str)]
AnyTarget = Annotated[Target, BeforeValidator(_typed_model, json_schema_input_type=Target | str)]


def weapon_name(weapon: Weapon) -> str | Text:
    return weapon.name or weapon.type.text


def unarmed() -> Weapon:
    """KT-19: how a model without a melee weapon fights."""
    return Weapon(type=WeaponType("melee", ONE), strength=Strength(1, Amount(0)))


# Forms never change, so one default serves every question.
PLAIN, USUAL_READINGS = Situation.model_construct(), Readings.model_construct()
