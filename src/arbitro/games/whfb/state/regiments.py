"""A unit in a saved game: what it is, where it stands, and all that has befallen it."""

from collections.abc import Collection
from typing import Annotated, Any, Self

from pydantic import SerializerFunctionWrapHandler, model_serializer, model_validator

from arbitro.core import ArbitroError, Step, Text
from arbitro.games.whfb.rules.dice.parties import Left, Party
from arbitro.games.whfb.rules.dice.shooting import MISSILES
from arbitro.games.whfb.state import forms
from arbitro.games.whfb.state.combats import Combatant
from arbitro.games.whfb.state.troops import Profile
from arbitro.geometry.shapes import PointField
from arbitro.inputs import Flag, Name, fold, pick, whole

Casualties = Annotated[int, whole(0, 100 * forms.MOST_MODELS)]

# The command group, in the order in which it falls.
COMMAND = ("musician", "standard", "champion")

# The marks that are cleared as a phase ends, as a side's turn does, and as a unit leaves a combat.
OF_A_PHASE = ("panic_tested", "phase_losses")
OF_A_TURN = (
    "moved",
    "marched",
    "may_shoot",
    "shot",
    "held_back",
    "free_to_march",
    "charge_spent",
    "fled",
    "rally_tested",
    "fought",
    "pursued",
)
OF_A_COMBAT = ("charged", "afraid", "has_fought", "won_last", "challenger")

_OF_A_COMBATANT = frozenset(Combatant.model_fields)
_OF_THE_PROFILE = Profile.model_fields.keys() - forms.Unit.model_fields.keys()


class Regiment(forms.Unit, Profile):
    """`models` are those still standing. With no `at`, the real table is the map."""

    name: Name
    side: Name
    models: forms.Some
    at: PointField | None = None  # type: ignore[assignment]
    casualties: Casualties = 0

    # The players keep these two, even on a map.
    high_ground: Flag = False
    defends_obstacle: Flag = False

    fleeing: Flag = False
    # It chose to flee a charge, and has not tried to rally since.
    feigning: Flag = False
    frenzy_lost: Flag = False
    terror_tested: Flag = False
    # It failed its last test for stupidity.
    stupid: Flag = False

    moved: Flag = False
    marched: Flag = False
    may_shoot: Flag = True
    shot: Flag = False
    # An enemy was too near for a march as the turn began, and has gone since; or none was, and one has come.
    held_back: Flag = False
    free_to_march: Flag = False
    # It has spent the turn on a charge, whether or not it dared make it.
    charge_spent: Flag = False
    fled: Flag = False
    rally_tested: Flag = False
    fought: Flag = False
    # With no map: it has pursued, and the players have yet to say whether it ran into anyone.
    pursued: Flag = False

    panic_tested: Flag = False
    # Models lost to shooting or magic in this phase.
    phase_losses: Casualties = 0

    # These two last until it has fought a round. One that is `afraid` hits only on 6.
    charged: Flag = False
    afraid: Flag = False
    has_fought: Flag = False
    won_last: Flag = False
    # Its champion or character who is in a challenge.
    challenger: Name | None = None

    @model_validator(mode="after")
    def _has_room_for_its_leaders(self) -> Self:
        if (leaders := len(self.heroes) + bool(self.champion)) > self.models:
            raise ArbitroError("models", Text("whfb.too_many_leaders", leaders=leaders, count=self.models))
        return self

    @model_serializer(mode="wrap")
    def _without_what_it_lacks(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """Most of a profile is rules that the unit does not have, and every action stores the state."""
        return {
            field: value
            for field, value in dump(self).items()
            if field not in _OF_THE_PROFILE or getattr(self, field) != _FRESH[field]
        }

    def objection(self, rule: str, why: str, **words: Any) -> Step:
        return Step(rule, Text(f"whfb-battle.no.{why}", unit=self.name, **words))

    def is_enemy_of(self, other: "Regiment") -> bool:
        return self.side != other.side and fold(self.side) != fold(other.side)

    @property
    def is_man_on_foot(self) -> bool:
        """Its profile can say more than a base that nobody has entered."""
        return super().is_man_on_foot and self.size == "man" and not self.mount

    @property
    def command_group(self) -> list[str]:
        return [member for member in COMMAND if getattr(self, member)]

    @property
    def rallied(self) -> bool:
        return self.rally_tested and not self.fleeing

    @property
    def only_reforms(self) -> bool:
        """WH-18: all that a unit does after rallying, but for fast cavalry that chose to flee."""
        return self.rallied and not (self.fast_cavalry and self.feigning)

    @property
    def is_frenzied(self) -> bool:
        return self.frenzy and not self.frenzy_lost

    @property
    def causes_terror(self) -> bool:
        return any(model.terror for model in (self, *self.heroes))

    @property
    def leads_with(self) -> int | None:
        """The general's Leadership, if the general is among its models."""
        heroes = (hero.leadership for hero in self.heroes if hero.general)
        return self.leadership if self.general else next(heroes, None)

    @property
    def has_battle_standard(self) -> bool:
        return self.bears_battle_standard or any(hero.battle_standard for hero in self.heroes)

    @property
    def is_armed(self) -> bool:
        """Whether any of its models has a missile weapon."""
        return any(model.missile for model in (self, *self.heroes))

    @property
    def moved_too_much_to_fire(self) -> bool:
        """WH-19: it has moved, and all its missile weapons are move-or-fire."""
        missiles = [MISSILES[model.missile] for model in (self, *self.heroes) if model.missile]
        return self.moved and bool(missiles) and all(each.move_or_fire for each in missiles)

    def missile_range(self, units: str) -> int:
        return next(MISSILES[model.missile].range(units) for model in (self, *self.heroes) if model.missile)

    @property
    def weapon_options(self) -> list[str]:
        """WH-25: the one in hand first. After a combat's first round there is no other."""
        return [self.weapon] if self.has_fought else list(dict.fromkeys((self.weapon, *self.weapons)))

    @property
    def duellists(self) -> list[tuple[str, Text | str]]:
        """WH-31: those who can fight a challenge, each as an action names it and as players do."""
        troops, *leaders = self.party().groups
        alone = [("troops", self.name)] if self.character and troops.models == 1 else []
        keys = [*["champion"] * bool(self.champion), *(hero.name or str(at) for at, hero in enumerate(self.heroes, 1))]
        return [*alone, *zip(keys, (group.name for group in leaders), strict=True)]

    @property
    def is_duelling(self) -> bool:
        return bool(self.challenger) and self.challenger in dict(self.duellists)

    def find_hero(self, name: str) -> int:
        """By name, or else by number."""
        return pick(name, {hero.name or str(at + 1): at for at, hero in enumerate(self.heroes)}, "hero", partial=True)

    def troop(self, **more: Any) -> Combatant:
        """As the dice see it now."""
        fields: dict[str, Any] = {field: value for field, value in vars(self).items() if field in _OF_A_COMBATANT}
        if self.frenzy_lost:
            fields |= {
                "frenzy": False,
                "heroes": tuple(each.model_copy(update={"frenzy": False}) for each in self.heroes),
            }
        fields |= {"first_round": not self.has_fought, "obstacle": self.defends_obstacle, **more}
        return Combatant.model_construct(**fields)

    def party(self, **more: Any) -> Party[Combatant]:
        return Party(self.troop(**more), self.side, self.name)

    @property
    def strength_in_all(self) -> int:
        """WH-26: its unit strength."""
        party = self.party()
        return party.muster(party.left).strength

    def counted(self) -> Self:
        """With those whom its profile names among its `command` and `characters`."""
        characters = max(self.characters, len(self.heroes))
        command = min(max(self.command, len(self.command_group)), self.models - characters)
        return self.model_copy(update={"command": command, "characters": characters})

    def less(self, count: int, command: int = 0, fallen: Collection[int] = ()) -> Self:
        """After casualties, of which so many are of the `command` group, and these are the `fallen` characters.

        The others leave from the back: the command group falls after the rest, and characters last.
        """
        models = self.models - count
        characters = min(self.characters - len(fallen), models)
        heroes = [hero for at, hero in enumerate(self.heroes) if at not in fallen][:characters]
        left = min(self.command - command, models - characters)
        # Another model picks up a standard or an instrument, so one who is singled out is the champion.
        group = [member for member in self.command_group if not (command and member == "champion")]
        lost = [member for member in self.command_group if member not in group[max(len(group) - left, 0) :]]
        counts = {"models": models, "command": left, "characters": characters, "casualties": self.casualties + count}
        front = {"frontage": max(min(self.frontage, models), 1), "heroes": tuple(heroes)}
        return self.model_copy(update=counts | front | fresh(*lost))

    def with_wounds(self, left: Left) -> Self:
        """With so many wounds left to each group of its party."""
        survivors = self.party().survivors(left)
        champion, heroes = (
            bool(self.champion and not survivors["champion"]),
            len(self.heroes) - len(survivors["heroes"]),
        )
        return self.less(self.models - survivors["models"], champion, range(heroes)).model_copy(update=survivors)


_FRESH = {name: field.get_default(call_default_factory=True) for name, field in Regiment.model_fields.items()}


def fresh(*marks: str) -> dict[str, Any]:
    """These marks, as they are when nothing has happened."""
    return {mark: _FRESH[mark] for mark in marks}
