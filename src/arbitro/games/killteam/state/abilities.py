"""KT-31: an ability is data. It has a name and effects, each with its conditions, and perhaps a limit or a choice."""

from typing import Annotated, Any, Literal

from pydantic import Field

from arbitro.games.killteam.state.characteristics import (
    Inches,
    Names,
    SpecialismField,
)
from arbitro.games.killteam.state.effects import Changes
from arbitro.inputs import Flag, Form, Name, whole
from arbitro.inputs.fields import Several

MOST_EFFECTS = 30

# "shooting" is the Shooting phase, without Overwatch. From "psychic" on, they are causes of mortal wounds.
Occasion = Literal["shooting", "overwatch", "fighting", "psychic", "perils", "fall", "terrain"]
# About the model that has the ability, or its enemy, or the attack.
Fact = Literal[
    "charged",
    "was_charged",
    "charged_or_was_charged",
    "readied",
    "moved",
    "advanced",
    "fell_back",
    "shaken",
    "flesh_wounded",
    "wounded",
    "badly_wounded",
    "enemy_charged",
    "enemy_flesh_wounded",
    "obscured",
    "intervening_terrain",
    "long_range",
    "hits_automatically",
    "poisoned",
    "damage_1",
    "several_targets",
]
# What only the players can see. `within` and `keywords` complete the first two.
Proviso = Literal["near_friend", "near_enemy", "near_terrain", "not_nearest", "unseen", "target_engaged", "other"]
# What a model may be doing, or having done to it. "suffering" is mortal wounds from no attack.
Role = Literal["shooting", "fighting", "shot", "fought", "suffering", "nerve", "moving", "psychic", "command"]
Span = Literal["attack", "phase", "round", "next_round", "battle"]
PhaseName = Literal["initiative", "movement", "psychic", "shooting", "fight", "morale"]


class When(Form):
    """All must hold. One of `during`, `enemy` and `weapon` is enough; a `weapon` is a type or words of its name."""

    during: Several[Occasion] = ()
    given: Several[Fact] = ()
    unless: Several[Fact] = ()
    # The distance to the enemy.
    within: Inches | None = None
    beyond: Inches | None = None
    # Keywords.
    enemy: Names = ()
    enemy_leadership_up_to: Annotated[int, whole(0, 100)] | None = None
    weapon: Names = ()
    from_round: Annotated[int, whole(1, 1000)] = 1
    markerlights: Annotated[int, whole(0, 1000)] = 0


class Effect(Changes):
    """What changes while `when` holds."""

    when: When | None = None

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name in self.model_fields_set if name != "when" and (value := getattr(self, name))}


class Ability(Form):
    """It is always on, unless it is `chosen`: then only while its name is in `using`. Several may share a name.

    Its effects are on the model that has it, or if it `reaches` enemies, on them. A friend's aura is `given_by` them.
    """

    name: Name
    effects: Annotated[tuple[Effect, ...], Field(max_length=MOST_EFFECTS)] = ()
    chosen: Flag = False
    # The name of the choice that it is one option of, such as a kind of ammunition.
    choice: Name | None = None
    reaches: Literal["itself", "enemies"] = "itself"
    given_by: Names = ()
    provided: Proviso | None = None
    within: Inches | None = None
    keywords: Names = ()

    # Once chosen, how long it stays on, whether for the whole team, and how soon it can be chosen again.
    lasts: Span = "attack"
    whole_team: Flag = False
    once_a: Span | None = None
    # It is chosen against one datasheet, and is then on against its models.
    against_datasheet: Flag = False
    # A psychic power: it is chosen by being manifested.
    warp_charge: Annotated[int, whole(2, 20)] | None = None

    # A Tactic has a cost in command points. It may need a specialist, and exclude another Tactic that round.
    cost: Annotated[int, whole(0, 100)] | None = None
    phases: Several[PhaseName] = ()
    specialism: SpecialismField | None = None
    level: Annotated[int, whole(1, 40)] = 1
    excludes: Name | None = None

    # It is unapplied, wholly or in part, and could change what happens to the model in these roles.
    may_change: Several[Role] = ()

    @property
    def waits(self) -> bool:
        """Whether it is on only when chosen, or when something is so besides the kind of attack."""
        conditions = (effect.when.model_fields_set for effect in self.effects if effect.when)
        return self.chosen or any(each - {"during", "weapon"} for each in conditions)


Abilities = Annotated[tuple[Ability, ...], Field(max_length=300)]
