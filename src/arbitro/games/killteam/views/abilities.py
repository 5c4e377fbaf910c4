"""What an ability does, in the player's language, from its data."""

from typing import Any

from arbitro.core import Text
from arbitro.games.killteam.rules.tactics import title
from arbitro.games.killteam.state.abilities import Ability, Effect, When
from arbitro.games.killteam.state.effects import Changes, Strike, Trigger

_ROLLS = (
    "hits_on",
    "wounds_on",
    "save",
    "invulnerable",
    "ignore_wounds",
    "ignore_mortals",
    "intercepted_on",
    "diverted_on",
    "drills_on",
    "revives_on",
    "point_on",
    "shoots_again_on",
    "mends_on",
    "last_attack_on",
)
_AS_THEY_ARE = (
    "ap",
    "best_ap",
    "extra_ap",
    "less_damage",
    "charge_dice",
    "missed_on",
    "from_round",
    "markerlights",
    "enemy_leadership_up_to",
)
# The user's own words.
_NAMES = ("enemy", "weapon")


def label(*path: str) -> Text:
    return Text(".".join(("killteam-abilities", *path)))


def value_label(field: str, value: str) -> Text:
    if field == "specialism":
        return Text(f"killteam-tactics.specialism.{value}")
    return label("at" if (field, value) == ("at", "out_of_action") else "value", value)


def _value(field: str, value: Any) -> object:
    if field in _NAMES or field in _AS_THEY_ARE:
        return value
    if isinstance(value, Trigger | Strike):
        return f"{value.on}+"
    if isinstance(value, int):
        return f"{value}+" if field in _ROLLS else f"{value:+}"
    if isinstance(value, float):
        return Text("killteam-abilities.said.inches", value=value)
    if isinstance(value, str):
        return value_label(field, value)
    return [value_label(field, each) for each in value] if type(value) is tuple else str(value)


def _said(kind: str, field: str, value: Any) -> Text:
    named = label(kind, field)
    return named if value is True else Text("killteam-abilities.said.value", label=named, value=_value(field, value))


def _effect(effect: Effect) -> Text | list[Text]:
    changes = [_said("change", field, value) for field in Changes.model_fields if (value := getattr(effect, field))]
    given = {field: value for field, value in effect.when or () if value != When.model_fields[field].default}
    conditions = [_said("when", field, value) for field, value in given.items()]
    return Text("killteam-abilities.said.when", changes=changes, conditions=conditions) if conditions else changes


def describe(ability: Ability) -> list[object]:
    """A line for each effect, and one for what the players must check."""
    if isinstance(named := title(ability), Text):
        return [Text(f"{named.id}.does")]
    lines: list[object] = [Text("killteam-abilities.said.all", all=_effect(each)) for each in ability.effects]
    if ability.provided:
        near = [_value("within", ability.within)] if ability.within else []
        lines.append(
            Text("killteam-abilities.said.all", all=[label("value", ability.provided), *ability.keywords, *near])
        )
    return lines
