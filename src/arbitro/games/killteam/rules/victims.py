"""KT-7 to KT-10: a model that can lose wounds, with all that protects it once the save has failed."""

from typing import NamedTuple

from arbitro.chance import Roll, shared
from arbitro.core import Text
from arbitro.games.killteam.rules.abilities import Cause, Effects, bearing_on_victim
from arbitro.games.killteam.rules.dice import DEFENDER, FACES, Rerolls, Spare
from arbitro.games.killteam.rules.tactics import title
from arbitro.games.killteam.state.abilities import Ability
from arbitro.games.killteam.state.profiles import MOST_FLESH_WOUNDS, PLAIN, Body

# Each with its cause.
Modifiers = tuple[tuple[int, Cause], ...]

_OUT_OF_ACTION_ON = 4


class Ignoring(NamedTuple):
    """KT-7: the roll with which a model ignores wounds, and what that needs."""

    roll: Roll
    need: int
    rerolls_ones: bool = False


class Victim(NamedTuple):
    name: str | Text
    injury: Roll
    owner: str
    rerolls: Rerolls
    cover: bool = False
    modifier: int = 0
    reanimation: bool = False
    ignoring: Ignoring | None = None
    ignoring_mortals: Ignoring | None = None
    # KT-31: what other abilities make of its wounds and injuries.
    intercepted_on: int | None = None
    revives_on: int | None = None
    one_die: bool = False
    no_roll: bool = False
    no_flesh_wounds: bool = False
    spares: tuple[Spare, ...] = ()
    diverted_on: int | None = None
    lowest_die: bool = False

    @property
    def own(self) -> bool:
        """Whether the injury roll is its own player's, or the enemy's (KT-14)."""
        return self.injury.by == self.owner

    def injury_modifiers(self, flesh_wounds: int) -> Modifiers:
        """KT-9."""
        return (flesh_wounds, "flesh_wounds"), (-self.cover, "cover"), (self.modifier, "other")

    def out_on(self, flesh_wounds: int) -> int:
        """The face that takes it out of action."""
        if flesh_wounds == MOST_FLESH_WOUNDS:
            return 1
        return max(1, _OUT_OF_ACTION_ON - sum([value for value, _ in self.injury_modifiers(flesh_wounds)]))

    def is_doomed(self, flesh_wounds: int) -> bool:
        """KT-10: a fourth flesh wound takes it out of action, so there is nothing to roll for."""
        return self.no_roll or (flesh_wounds == MOST_FLESH_WOUNDS and not self.reanimation)


def victim(
    name: str | Text,
    model: Body,
    rerolls: Rerolls,
    *,
    rolled_by: str,
    owner: str = DEFENDER,
    lists: str = "",
    cover: bool = False,
    modifier: int = 0,
    effects: Effects | None = None,
) -> Victim:
    """`lists` goes before the names of its lists of dice, as in `attacker_injury`."""
    effects = bearing_on_victim(model, PLAIN, None) if effects is None else effects
    injury, ignore = _its_rolls(name, rolled_by, owner, lists)
    return Victim(
        name,
        injury,
        owner,
        rerolls,
        cover and "ignores_cover" not in effects,
        modifier + effects.total("to_be_injured") + effects.total("to_injure"),
        model.reanimation,
        _ignoring(ignore, effects, effects.each("ignore_wounds")),
        _ignoring(ignore, effects, effects.each("ignore_wounds") + effects.each("ignore_mortals")),
        effects.easiest("intercepted_on"),
        effects.easiest("revives_on"),
        "one_injury_die" in effects,
        "no_injury_roll" in effects,
        "no_flesh_wounds" in effects,
        spares(effects, "injury", model, owner),
        effects.easiest("diverted_on"),
        "lowest_injury_die" in effects,
    )


def _ignoring(roll: Roll, effects: Effects, needs: list[int]) -> Ignoring | None:
    """A model with several ways to ignore wounds uses the best."""
    if not needs or min(needs) not in FACES:
        return None
    return Ignoring(roll, min(needs), len(needs) > 1 and "reroll_ignored_ones" in effects)


@shared
def _its_rolls(name: str | Text, rolled_by: str, owner: str, lists: str) -> tuple[Roll, Roll]:
    injury = Roll(f"{lists}injury", rolled_by, "KT-8", Text("killteam.roll.injury", model=name))
    return injury, Roll(f"{lists}ignore", owner, "KT-7", Text("killteam.roll.ignore"), quiet=6)


def spares(effects: Effects, roll: str, model: Body, player: str) -> tuple[Spare, ...]:
    """KT-31: the single re-rolls that a model has for this roll, the narrowest first."""
    change = "injury_rerolled" if roll == "injury" else "reroll_one"
    if change not in effects:
        return ()
    given = [((roll,) if rolls is True else rolls, by) for rolls, by in effects[change] if isinstance(by, Ability)]
    found = [
        Spare(f"{by.name}: {', '.join(rolls)}"[-200:], player, title(by))
        for rolls, by in sorted(given, key=lambda each: len(each[0]))
        if roll in rolls
    ]
    return tuple(each for each in found if each.token not in model.spent)
