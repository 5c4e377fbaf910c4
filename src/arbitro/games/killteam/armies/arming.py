"""What a player adds to a file's weapons. The bearer's abilities hold for them all the same."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from arbitro.armies.tree import READING, Gear, Profile
from arbitro.core import ArbitroError, Text
from arbitro.games.killteam.armies.models import read_model
from arbitro.games.killteam.armies.teams import WrittenModel
from arbitro.games.killteam.state import shorthand
from arbitro.games.killteam.state.characteristics import ap_data
from arbitro.games.killteam.state.datasheets import Carried, Model, label
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.inputs import field_name, fold, read, shown

_FOR_A_WEAPON = 2000
_PROFILE = {"name", "type", "strength", "ap", "damage"}


def armed(model: Model, sheet: WrittenModel, fields: object) -> Model:
    """With more on the weapon that `fields` name, or else with a new weapon. They may be typed on one line."""
    READING.spend(_FOR_A_WEAPON)
    if isinstance(fields, str):
        name, more = shorthand.addition(fields)
        fields = {"name": name, **shorthand.parse_weapon(more)} if more else shorthand.parse_weapon(fields)
    if not isinstance(fields, Mapping):
        raise ArbitroError("", Text("rulings.not_a_form", value=shown(fields)))
    fields = {field_name(key): value for key, value in fields.items()}
    name = str(fields.get("name", ""))
    if "type" in fields and all(fold(name) != fold(each.name or "") or not name for each in model.weapons):
        new = wielded(read(Weapon, fields), sheet)
        carried = [Carried(name=new.name, range=new.range)] if new.name else []
        return read(Model, dict(model) | {"weapons": (*model.weapons, new), "carried": (*model.carried, *carried)})
    old = model.weapon(name, "name")
    new = added_to(old, {key: value for key, value in fields.items() if key != "name"})
    return model.model_copy(update={"weapons": tuple(new if each is old else each for each in model.weapons)})


def added_to(weapon: Weapon, fields: Mapping[str, Any]) -> Weapon:
    """Modifiers and abilities come on top of those that it has. Any other field replaces its own."""
    more = read(Weapon, weapon.model_dump(mode="json", exclude_defaults=True) | dict(fields))
    summed = [name for name in map(field_name, fields) if name.endswith("_modifier") or name == "abilities"]
    return read(Weapon, dict(more) | {name: getattr(weapon, name) + getattr(more, name) for name in summed})


def wielded(weapon: Weapon, sheet: WrittenModel) -> Weapon:
    """A typed weapon with its bearer's abilities, as if the file had given it to the model."""
    values = {"type": weapon.type, "s": weapon.strength.to_data(), "ap": ap_data(weapon.ap), "d": weapon.damage}
    profile = Profile(label(weapon), "weapon", tuple((name, str(value)) for name, value in values.items()))
    bearer = read_model(replace(sheet, gear=[*sheet.gear, Gear(profile.name, (profile,))]))
    held = next((each for each in bearer.weapons if each.name == profile.name), weapon)
    typed = weapon.model_dump(mode="json", exclude_defaults=True, exclude=_PROFILE)
    return weapon if held is weapon else added_to(held.model_copy(update={"name": weapon.name}), typed)
