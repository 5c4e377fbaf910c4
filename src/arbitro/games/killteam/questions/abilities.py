"""`killteam.abilities`: the list that the rules read, for an editor or a manual."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel

from arbitro.chance import Amount
from arbitro.core import Answer, Step
from arbitro.engine import asks
from arbitro.games.killteam.rules.tactics import TACTICS, title
from arbitro.games.killteam.rules.traits import TRAITS, Trait
from arbitro.games.killteam.state.abilities import Ability, When
from arbitro.games.killteam.state.datasheets import Model
from arbitro.games.killteam.state.effects import ELSEWHERE, FACING, MAKING, Changes
from arbitro.games.killteam.state.profiles import Weapon
from arbitro.games.killteam.views.abilities import describe, label, value_label
from arbitro.inputs import Question, word

Schema = dict[str, Any]


class AbilitiesQuestion(Question):
    mode: Annotated[Literal["resolve", "odds"], word("resolve", "odds")] = "resolve"


def _schema(form: type[BaseModel], field: str) -> Schema:
    """A field's JSON Schema in one piece, with titles in the player's language. Null is left unsaid."""
    schema = _properties(form)[field]
    schema = schema.get("anyOf", [schema])[0]
    if "$ref" in schema:
        inner = get_args(form.model_fields[field].annotation)[0]
        parts = {name: _schema(inner, name) | {"title": label("part", name)} for name in inner.model_fields}
        required = [name for name, part in inner.model_fields.items() if part.is_required()]
        return {"type": "object", "properties": parts, "required": required}
    if "enum" in schema:
        return _one_of(field, schema)
    if "enum" in schema.get("items", ()):
        return {"type": "array", "items": _one_of(field, schema["items"])}
    default = form.model_fields[field].default
    default = default.to_data() if isinstance(default, Amount) else default
    plain = {key: value for key, value in schema.items() if key not in ("title", "default")}
    return plain | ({"default": default} if isinstance(default, int | str) else {})


def _one_of(field: str, schema: Schema) -> Schema:
    return {"oneOf": [{"const": each, "title": value_label(field, each)} for each in schema["enum"]]}


@cache
def _properties(form: type[BaseModel]) -> Schema:
    properties: Schema = form.model_json_schema()["properties"]
    return properties


def _described(listed: tuple[Trait, ...]) -> Iterator[dict[str, Any]]:
    for trait in listed:
        owner, field, part = trait.owner, trait.field, trait.part
        kind = "weapon" if owner == "weapon" else "model"
        schema, entry = _schema(Weapon if kind == "weapon" else Model, field), {"owner": owner, "field": field}
        # A part that needs the rest of its field cannot be set alone.
        if part and not schema["required"]:
            inner = {key: value for key, value in schema["properties"][part].items() if key != "title"}
            yield entry | {"part": part, "label": label(kind, field, part), "schema": inner}
        else:
            yield entry | {"label": label(kind, field), "schema": schema}


def _fields(form: type[BaseModel], kind: str, fields: Iterable[str]) -> list[dict[str, Any]]:
    return [{"field": field, "label": label(kind, field), "schema": _schema(form, field)} for field in fields]


def _effects() -> Iterator[dict[str, Any]]:
    for side, changes in ("making", MAKING), ("facing", FACING), ("elsewhere", ELSEWHERE):
        for roll, fields in groupby(changes, changes.__getitem__):
            about = {"side": side, "side_label": label("side", side), "roll": roll, "label": label("roll", roll)}
            yield about | {"changes": _fields(Changes, "change", fields)}


def _tactic(tactic: Ability) -> dict[str, Any]:
    needs = tactic.model_dump(mode="json", include={"name", "cost", "specialism", "level", "phases"})
    return needs | {"label": title(tactic), "does": describe(tactic)}


@asks(AbilitiesQuestion)
def abilities(question: AbilitiesQuestion) -> Answer:
    rolls = [
        {"roll": roll, "label": label("roll", roll), "abilities": list(_described(listed))}
        for roll, listed in TRAITS.items()
    ]
    result = {
        "rolls": rolls,
        "effects": list(_effects()),
        "when": _fields(When, "when", When.model_fields),
        "ability": _fields(Ability, "ability", (each for each in Ability.model_fields if each != "effects")),
        "tactics": list(map(_tactic, TACTICS.values())),
    }
    return Answer([Step("KT-19", label("listed"))], result=result)
