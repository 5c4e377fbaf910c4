"""What weapons and armour do (WH-21, WH-25). Each sum keeps its terms, so that it can be shown."""

from operator import itemgetter
from typing import NamedTuple

from arbitro.games.whfb.state.troops import NO_SAVE, Fighter, Profile

# Terms, each with the word for its reason.
Sum = tuple[tuple[str, int], ...]

TWO_HANDED = frozenset({"two_hands", "halberd", "great", "flail"})
PISTOL_STRENGTH = 4
_AMOUNT = itemgetter(1)
_ARMOUR = {"none": 0, "light": 1, "heavy": 2}


class Moment(NamedTuple):
    """How a unit stands in this round."""

    charging: bool
    first_round: bool
    moved: bool
    afraid: bool
    beaten: bool


def terms(**amounts: int) -> Sum:
    """Those that count for something."""
    return tuple([(reason, int(amount)) for reason, amount in amounts.items() if amount])


def total(of: Sum) -> int:
    return sum(map(_AMOUNT, of))


def on_foot(model: Fighter) -> bool:
    return not model.mount and not (isinstance(model, Profile) and model.chariot)


def armour(model: Fighter, *, in_combat: bool = False) -> Sum:
    """The terms that improve a save from 7+."""
    if model.save is not None:
        worn = terms(save=NO_SAVE - model.save)
    elif model.armour or model.shield or model.barding:
        body = model.armour or "none"
        worn = terms(**{body: _ARMOUR[body]}, shield=model.shield, mount=bool(model.mount), barding=model.barding)
    else:
        worn = ()
    if in_combat and model.shield:
        worn += terms(no_shield=-(model.weapon in TWO_HANDED), parry=model.weapon == "hand" and on_foot(model))
    return worn + terms(modifier=model.modifiers.save) if model.modifiers else worn


def weapon_strength(model: Fighter, strength: int, moment: Moment) -> Sum:
    """A model's Strength with its weapon."""
    if fires_pistol(model, moment):
        return (("pistol", PISTOL_STRENGTH),)
    bonus = {
        "halberd": 1,
        "great": 2,
        "flail": 2 * moment.first_round,
        "morning_star": 1 * moment.first_round,
        "lance": 2 * moment.charging,
        "spear": 1 * (moment.charging and not on_foot(model)),
    }
    return (("profile", strength), *terms(**{model.weapon: bonus.get(model.weapon, 0)}))


def fires_pistol(model: Fighter, moment: Moment) -> bool:
    return model.weapon == "pistol" and moment.first_round
