"""All that an ability can do, by the step that it bears on. The rules, the file reader and the editor share this list.

A number is added, unless it is a roll to make.
"""

from typing import Annotated, Literal

from arbitro.games.killteam.state.characteristics import (
    MOST_AP,
    ONE,
    ApField,
    Damage,
    Inches,
    Modifier,
    Need,
)
from arbitro.inputs import Flag, Form, whole, word
from arbitro.inputs.fields import Several, to_roll

# "failed" is judged before modifiers. With "any" the player may re-roll whatever they like: all that fail after them.
Rerolled = Annotated[
    Literal["ones", "failed", "any"],
    word("ones", "failed", "any", unos="ones", fallos="failed", fallidas="failed", cualquiera="any"),
]


class Trigger(Form):
    """A successful roll of `on` or more: after modifiers ("6+"), or on the bare face if `unmodified`."""

    on: Annotated[int, to_roll(1, 66)] = 6
    unmodified: Flag = False


class Mortals(Trigger):
    """Mortal wounds, as well as the normal damage or `instead` of it."""

    count: Damage = ONE
    instead: Flag = False


class Critical(Trigger):
    """On the wound roll: this AP or Damage in place of the weapon's, or so much more."""

    ap: ApField | None = None
    damage: Damage | None = None
    extra_ap: Annotated[int, whole(0, MOST_AP)] = 0
    extra_damage: Annotated[int, whole(0, 60)] = 0


class ExtraHits(Trigger):
    """On the hit roll: `count` hits besides the first."""

    count: Annotated[int, whole(1, 30)] = 1


class Strike(Form):
    """Outside any attack, a D6 of `on` or more gives mortal wounds to one model so near, or to `each`."""

    at: Literal["charge", "psychic", "fight", "out_of_action", "saved_on_6", "missed_on_1", "kill"]
    on: Annotated[int, to_roll(1, 6)] = 6
    count: Damage = ONE
    within: Inches = 1
    each: Flag = False


class _Attacks(Form):
    attacks: Modifier = 0
    extra_range: Modifier = 0
    # A Grenade reaches this far, and has a long range like any other weapon.
    launches_to: Inches | None = None
    # For a weapon that would fire more than one, after Rapid Fire doubles.
    more_shots: Modifier = 0
    double_shots: Flag = False
    reroll_shots: Flag = False
    best_of_two_shots: Flag = False
    one_shot: Flag = False
    shoots_twice: Flag = False
    rapid_fire_within: Inches | None = None
    # After Advancing it fires the weapon as an Assault weapon, or just as it is.
    as_assault: Flag = False
    fires_after_advancing: Flag = False
    shoots_after_falling_back: Flag = False
    fires_in_combat: Flag = False
    # The weapon is fired once in a battle.
    one_use: Flag = False


class _Hitting(Form):
    unobscured: Flag = False
    seen_as_obscured: Flag = False
    better_skill: Modifier = 0
    hit_modifier: Modifier = 0
    # The bare face that hits, whatever the skill and modifiers.
    hits_on: Need | None = None
    auto_hit: Flag = False
    reroll_hits: Rerolled | None = None
    # A single re-roll, of any one of these, each time that the ability is used.
    reroll_one: Several[Literal["hit", "wound"]] = ()
    extra_hits: ExtraHits | None = None
    # One more attack, which gives no more.
    another_attack: Trigger | None = None
    hit_mortals: Mortals | None = None
    auto_wound: Trigger | None = None
    ignores_a_flesh_wound: Flag = False
    ignores_flesh_wounds: Flag = False
    ignores_broken: Flag = False
    ignores_long_range: Flag = False
    ignores_obscured: Flag = False
    ignores_moved: Flag = False
    ignores_advanced: Flag = False
    ignores_intervening_terrain: Flag = False


class _Wounding(Form):
    # The model's own Strength, and that of the attack.
    strength: Modifier = 0
    extra_strength: Modifier = 0
    enemy_toughness: Modifier = 0
    wound_modifier: Modifier = 0
    wounds_on: Annotated[int, to_roll(2, 6)] | None = None
    reroll_wounds: Rerolled | None = None
    mortals: Mortals | None = None
    critical: Critical | None = None


class _Piercing(Form):
    ap: Annotated[int, whole(-MOST_AP, 0)] | None = None
    extra_ap: Annotated[int, whole(0, MOST_AP)] = 0
    # `extra_ap` takes it no further than this.
    best_ap: Annotated[int, whole(-MOST_AP, -1)] | None = None
    ignores_invulnerable: Flag = False


class _Damaging(Form):
    damage: Damage | None = None
    extra_damage: Annotated[int, whole(0, 60)] = 0
    best_of_two: Flag = False
    reroll_damage: Flag = False
    # After any damage, a D6 above the wounds that are left takes the target out of action.
    slays: Flag = False
    # After any damage, a mortal wound on this roll, another on one more, and so on until a roll fails.
    drills_on: Annotated[int, to_roll(2, 6)] | None = None


class _Injuring(Form):
    to_injure: Modifier = 0
    ignores_cover: Flag = False


class _Attacked(Form):
    enemy_attacks: Modifier = 0


class _Hit(Form):
    counts_as_obscured: Flag = False
    never_obscured: Flag = False
    to_be_hit: Modifier = 0
    # Those that the enemy must re-roll.
    hits_rerolled: Literal["sixes", "successful"] | None = None
    # A hit roll that shows this face fails.
    missed_on: Annotated[int, whole(1, 6)] | None = None


class _Wounded(Form):
    toughness: Modifier = 0
    to_be_wounded: Modifier = 0


class _Saving(Form):
    save: Need | None = None
    armour_modifier: Modifier = 0
    yields_ap: Annotated[int, whole(0, MOST_AP)] = 0
    ignores_light_ap: Flag = False
    invulnerable: Need | None = None
    no_invulnerable: Flag = False
    # It improves an invulnerable save that the model has, up to 3+.
    invulnerable_modifier: Modifier = 0
    reroll_saves: Rerolled | None = None


class _Damaged(Form):
    # To no less than 1; a half is rounded up.
    less_damage: Annotated[int, whole(0, 60)] = 0
    halves_damage: Flag = False
    ignore_wounds: Need | None = None
    ignore_mortals: Need | None = None
    # With a second way to ignore wounds, 1s are re-rolled.
    reroll_ignored_ones: Flag = False
    # On this roll a friend takes each wound for it, as a mortal wound.
    intercepted_on: Need | None = None
    # On this roll a friend is hit in its place.
    diverted_on: Need | None = None


class _Injured(Form):
    # At 0 wounds, this roll gives one back before any injury roll.
    revives_on: Need | None = None
    to_be_injured: Modifier = 0
    one_injury_die: Flag = False
    # One more die, and the lowest counts.
    lowest_injury_die: Flag = False
    no_injury_roll: Flag = False
    no_flesh_wounds: Flag = False
    # Its player may have one injury roll against it made again.
    injury_rerolled: Flag = False


class _Nerve(Form):
    leadership: Modifier = 0
    # In place of its own, if that is lower.
    borrowed_leadership: Annotated[int, whole(1, 100)] | None = None
    nerve_modifier: Modifier = 0
    fearless: Flag = False
    reroll_nerve: Flag = False
    nerve_on_d3: Flag = False
    nerve_passes_on_6: Flag = False
    worse_of_two_nerve: Flag = False
    # Its nerve tests take no modifiers; friends' tests do not count it when it is lost.
    unmodified_nerve: Flag = False
    unmourned: Flag = False
    # Friends' tests never count it as shaken.
    reassuring: Flag = False
    reroll_break: Flag = False
    # It is no part of the team for its break test, and no friend for nerve tests.
    outsider: Flag = False


class _Moving(Form):
    move: Modifier = 0
    advance_modifier: Modifier = 0
    reroll_advance: Flag = False
    # The highest of so many dice, half the die (rounded up), or so many inches with no roll.
    advance_dice: Annotated[int, whole(1, 6)] | None = None
    halves_advance: Flag = False
    advances_by: Annotated[int, whole(1, 60)] | None = None
    never_falls: Flag = False
    # It passes the tests for an edge, and for dangerous ground.
    keeps_its_footing: Flag = False
    sure_footed: Flag = False
    # Infantry within 1" must win a roll-off to Fall Back.
    holds_enemies: Flag = False
    falls_back_further: Damage | None = None
    # It cannot Retreat or Fall Back unless its team has a Commander in play.
    never_leaves: Flag = False


class _Charging(Form):
    charge_modifier: Modifier = 0
    charge_shortened: Damage | None = None
    reroll_charge: Flag = False
    # The highest two of so many.
    charge_dice: Annotated[int, whole(2, 6)] | None = None
    extra_charge_dice: Annotated[int, whole(0, 3)] = 0
    charge_range: Inches | None = None
    reacts_after_falling_back: Flag = False
    no_overwatch: Flag = False
    no_retreat: Flag = False
    # It may fire Overwatch for a charged friend so near.
    supports_within: Inches | None = None


class _Psychic(Form):
    powers: Annotated[int, whole(0, 20)] = 0
    denials: Annotated[int, whole(0, 20)] = 0
    psychic_modifier: Modifier = 0
    deny_modifier: Modifier = 0
    deny_dice: Annotated[int, whole(1, 4)] | None = None
    reroll_psychic: Flag = False
    reroll_psychic_ones: Flag = False
    perils_on_doubles: Flag = False
    # So many more of its team's psykers may try powers in a phase.
    psykers: Annotated[int, whole(0, 20)] = 0
    psychic_ward: Flag = False
    # Psybolt's range, and what is added to that of any power.
    psybolt_range: Inches | None = None
    psychic_range: Modifier = 0
    psybolt_damage: Damage | None = None


class _Round(Form):
    command_points: Modifier = 0
    recovers: Damage | None = None
    counts_as_readied: Flag = False
    fights_first: Flag = False
    counts_as_charged: Flag = False
    fights_twice: Flag = False
    # Taken out of action in the Fight phase before its turn, it still fights.
    last_stand: Flag = False
    # Its Grenade is not the team's one of the phase.
    own_grenade: Flag = False
    # It cannot fire Overwatch or be Readied.
    stunned: Flag = False
    strike: Strike | None = None
    # Each is used at its moment, and those that are `on` a number roll a D6 for it.
    opening_points: Damage | None = None
    point_on: Need | None = None
    points_lapse: Flag = False
    shoots_again_on: Need | None = None
    mends_on: Need | None = None
    last_attack_on: Need | None = None
    # Out of action, it gives way to the first of its datasheet's `remnants`.
    splits: Flag = False


class Changes(
    _Round,
    _Psychic,
    _Charging,
    _Moving,
    _Nerve,
    _Injured,
    _Damaged,
    _Saving,
    _Wounded,
    _Hit,
    _Attacked,
    _Injuring,
    _Damaging,
    _Piercing,
    _Wounding,
    _Hitting,
    _Attacks,
):
    """Any of them together."""


def _by_step(**steps: type[Form]) -> dict[str, str]:
    return {field: step for step, form in steps.items() for field in form.model_fields}


# Each change with its step: in the attacks that a model makes, in those that it faces, and elsewhere.
MAKING = _by_step(attacks=_Attacks, hit=_Hitting, wound=_Wounding, save=_Piercing, damage=_Damaging, injury=_Injuring)
FACING = _by_step(attacks=_Attacked, hit=_Hit, wound=_Wounded, save=_Saving, damage=_Damaged, injury=_Injured)
ELSEWHERE = _by_step(nerve=_Nerve, move=_Moving, charge=_Charging, psychic=_Psychic, round=_Round)
