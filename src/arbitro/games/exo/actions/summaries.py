"""Actions in a few words, for a list of options and for the log."""

from collections.abc import Mapping
from typing import Any

from arbitro.core import Text
from arbitro.games.exo.actions.forms import Declaration
from arbitro.games.exo.rules.flying import Stance
from arbitro.games.exo.state.conditions import condition_title
from arbitro.games.exo.state.fields import parse_place
from arbitro.games.exo.state.words import deed_name, named, skill_name


def intent(action: Declaration) -> list[Text]:
    stance = Stance(action.defensive, action.offensive)
    return [*map(deed_name, action.actions), *[stance.text] * stance.taken] or [Text("exo.did.nothing")]


def describe(action: Mapping[str, Any]) -> Text:
    details: list[object] = [*action.get("weapons", ())]
    details += [named(action[field]) for field in ("post", "location", "system", "by") if field in action]
    details += [
        Text(f"exo.option.{field}", system=named(action[field])) for field in ("boost", "cut") if field in action
    ]
    details += [Text(f"exo.option.{field}") for field in ("reactor", "vent", "open") if field in action]
    if "to" in action:
        details.append(parse_place(action["to"]).text)
    if "damage_type" in action:
        details.append(Text(f"exo.entry.type_{action['damage_type']}"))
    if "skill" in action:
        details.append(skill_name(action["skill"]))
    if "condition" in action:
        details.append(condition_title(action["condition"]))
    text = deed_name(action["do"])
    if target := action.get("target", action.get("gunner")):
        text = Text("exo.option.target", deed=text, target=target)
    return Text("exo.option.details", deed=text, details=details) if details else text
